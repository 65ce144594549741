//! Changes how many samples a model takes at once.
//!
//! [`follow`] finds how each tensor depends on the batch, by the rows in [`crate::ops::batch`] and
//! by judging each operator with the new shapes. [`apply`] then changes the module.

mod apply;
mod crossings;
mod follow;
mod placement;
mod repeat;
mod reshape;
mod samples;
mod sizes;
mod traced;
mod trial;

use apply::Applier;
use follow::{Crossing, Follower};
use placement::{Batch, Placement};

use super::snapshot::Snapshot;
use super::{regions, store};
use crate::base::{Result, Warning, invalid, warning};
use crate::infer::StoredShapes;
use crate::ir::Module;
use crate::model::Tensor;
use crate::rewrite::Rewriter;

pub fn set_size(module: &mut Module, snapshot: &Snapshot, new: i32) -> Result<Vec<Warning>> {
    let batch = Batch { old: old_size(snapshot)?, new };
    if batch.old == new {
        return Ok(Vec::new());
    }
    let old = snapshot.infer(StoredShapes::OfOpaqueOps);
    let mut follower = Follower::new(snapshot, &old, batch);
    let mut warnings = Vec::new();
    for (subgraph, position, tensor) in inputs(snapshot) {
        if tensor.shape.first() == Some(&batch.old) {
            let first = Placement { axis: 0, run: 1 };
            follower.placements.insert(Crossing::Input { subgraph, position }, first);
        } else if !tensor.shape.is_empty() {
            let (name, shape) = (tensor.name.abridged(), &tensor.shape);
            let warning = warning!(
                Shape,
                "all samples share the input \"{name}\", since its shape {shape:?} does not start \
                 with the batch size {}",
                batch.old
            );
            warnings.push(warning.within(format!("subgraph {subgraph}")));
        }
    }

    let mut all_changes = follower.plan()?;
    let shapes = all_changes.iter_mut().map(|changes| std::mem::take(&mut changes.shapes));
    store::store(module, snapshot, &shapes.collect::<Vec<_>>())?;
    let mut builds_sizes_in = false;
    for (subgraph, changes) in all_changes.iter().enumerate() {
        builds_sizes_in |=
            Rewriter::run(module, snapshot.origins[subgraph].function, |rewriter| {
                Applier::new(rewriter, snapshot, batch).apply(subgraph, changes)
            })?;
    }
    regions::follow_callees(module);

    if builds_sizes_in {
        warnings.extend(lost_dynamic_dimension(snapshot));
    }
    warnings.extend(all_changes.into_iter().flat_map(|changes| changes.warnings));
    Ok(warnings)
}

/// Each input of an entry point, with its subgraph and its position.
fn inputs(snapshot: &Snapshot) -> impl Iterator<Item = (usize, usize, &Tensor)> {
    snapshot.entries().into_iter().flat_map(|subgraph| {
        let graph = &snapshot.model.subgraphs[subgraph];
        let inputs = graph.inputs.iter().enumerate();
        inputs
            .filter_map(move |(position, &index)| Some((subgraph, position, graph.tensor(index)?)))
    })
}

/// The first size of the first input that has a dimension besides, or else of the first vector.
fn old_size(snapshot: &Snapshot) -> Result<i32> {
    let shapes = inputs(snapshot).map(|(subgraph, _, tensor)| (subgraph, &tensor.shape));
    let shapes = shapes.filter(|(_, shape)| shape.first().is_some_and(|&size| size > 0));
    let found = shapes.min_by_key(|&(subgraph, shape)| (subgraph != 0, shape.len() == 1));
    let (_, shape) =
        found.ok_or_else(|| invalid!("no input has a dimension to hold the samples"))?;
    Ok(shape[0])
}

/// The warning for a model with dynamic dimensions, once sizes that it computed are constants.
fn lost_dynamic_dimension(snapshot: &Snapshot) -> Option<Warning> {
    let is_dynamic = |tensor: &Tensor| tensor.dimensions().iter().skip(1).any(|&size| size < 0);
    let (_, _, input) = inputs(snapshot).find(|(_, _, tensor)| is_dynamic(tensor))?;
    Some(warning!(
        Shape,
        "sizes were built into the model, so the dynamic dimensions of \"{}\" may no longer \
         change from those in {:?}",
        input.name.abridged(),
        input.shape
    ))
}
