//! Changes how many samples a model takes at once.
//!
//! [`follow`] finds how each tensor depends on the batch, by the rows in [`crate::ops::batch`] and
//! by judging each operator with the new shapes. [`apply`] then changes the module.

mod apply;
mod crossings;
mod fixer;
mod follow;
mod lift;
mod placement;
mod repeat;
mod reshape;
mod samples;
mod sizes;
mod traced;
mod trial;

use apply::Applier;
use follow::{Changes, Crossing, Follower};
use placement::{Batch, Placement};

use crate::base::{Result, Warning, invalid, warning};
use crate::ir::Module;
use crate::model::StoredTensor;
use crate::ops::infer::StoredShapes;
use crate::transform::rewrite::Rewriter;
use crate::transform::rewrite::shapes::{Outline, follow_callees, store};

pub fn set_size(module: &mut Module, outline: &Outline, new: i32) -> Result<Vec<Warning>> {
    let leader = leading_input(outline)?;
    let batch = Batch { old: leader.shape[0], new };
    if batch.old == new {
        return Ok(Vec::new());
    }
    let old = outline.infer(StoredShapes::OfOpaqueOps);
    let mut follower = Follower::new(outline, &old, batch);
    let mut warnings = Vec::new();
    for (subgraph, position, tensor) in inputs(outline) {
        if tensor.shape.first() == Some(&batch.old) {
            follower.placements.insert(Crossing::Input { subgraph, position }, Placement::FIRST);
        } else if !tensor.shape.is_empty() {
            let (name, shape) = (tensor.name.abridged(), &tensor.shape);
            let warning = warning!(
                Interface,
                "all samples share the input \"{name}\", since its shape {shape:?} does not start \
                 with the batch size {}",
                batch.old
            );
            warnings.push(warning.within(format!("subgraph {subgraph}")));
        }
    }

    let mut all_changes = follower.plan().map_err(|error| match batch.old {
        1 => error,
        old => error.remarking(&format!(
            "the batch size is taken to be {old}, since \"{}\" has shape {:?}",
            leader.name.abridged(),
            leader.shape
        )),
    })?;
    let shapes = all_changes.iter_mut().map(|changes| std::mem::take(&mut changes.shapes));
    store(module, outline, &shapes.collect::<Vec<_>>())?;
    let builds_sizes_in = apply_all(module, outline, batch, &all_changes)?;
    follow_callees(module, outline);

    if builds_sizes_in {
        warnings.extend(lost_dynamic_dimension(outline));
    }
    warnings.extend(all_changes.into_iter().flat_map(|changes| changes.warnings));
    Ok(warnings)
}

/// Tells whether a size that the model left open is now built in.
fn apply_all(
    module: &mut Module,
    outline: &Outline,
    batch: Batch,
    all_changes: &[Changes],
) -> Result<bool> {
    // A function can hold many subgraphs as regions, and a rewriter indexes all of the function.
    let function_of = |subgraph: usize| outline.origins[subgraph].function;
    let mut subgraphs: Vec<_> = (0..all_changes.len()).collect();
    subgraphs.sort_by_key(|&subgraph| function_of(subgraph));
    let mut builds_sizes_in = false;
    for group in subgraphs.chunk_by(|&one, &other| function_of(one) == function_of(other)) {
        Rewriter::run(module, function_of(group[0]), |rewriter| -> Result<()> {
            for &subgraph in group {
                let applier = Applier::new(rewriter, outline, batch);
                builds_sizes_in |= applier.apply(subgraph, &all_changes[subgraph])?;
            }
            Ok(())
        })?;
    }
    Ok(builds_sizes_in)
}

/// Each input of an entry point, with its subgraph and its position.
fn inputs(outline: &Outline) -> impl Iterator<Item = (usize, usize, &StoredTensor)> {
    outline.entries().into_iter().flat_map(|subgraph| {
        let graph = &outline.model.subgraphs[subgraph];
        let inputs = graph.inputs.iter().enumerate();
        inputs
            .filter_map(move |(position, &index)| Some((subgraph, position, graph.tensor(index)?)))
    })
}

/// The input whose first size is taken as the batch size: the first of rank 2 or more, or else the
/// first vector. The inputs of subgraph 0 come before those of other entry points.
fn leading_input(outline: &Outline) -> Result<&StoredTensor> {
    let has_samples = |tensor: &StoredTensor| tensor.shape.first().is_some_and(|&size| size > 0);
    let candidates = inputs(outline).filter(|&(_, _, tensor)| has_samples(tensor));
    let found =
        candidates.min_by_key(|&(subgraph, _, tensor)| (subgraph != 0, tensor.shape.len() == 1));
    let (_, _, tensor) =
        found.ok_or_else(|| invalid!("no input has a dimension to hold the samples"))?;
    Ok(tensor)
}

/// The warning for a model with dynamic dimensions, once sizes that it computed are constants.
fn lost_dynamic_dimension(outline: &Outline) -> Option<Warning> {
    let is_dynamic =
        |tensor: &StoredTensor| tensor.dimensions().iter().skip(1).any(|&size| size < 0);
    let (_, _, input) = inputs(outline).find(|(_, _, tensor)| is_dynamic(tensor))?;
    Some(warning!(
        Shape,
        "sizes were built into the model, so the dynamic dimensions of \"{}\" may no longer \
         change from those in {:?}",
        input.name.abridged(),
        input.shape
    ))
}
