//! Changes the shapes that a whole module stores.

mod batch;
mod built_in;
mod faults;
mod propagate;

use built_in::Resizing;
use rustc_hash::{FxHashMap, FxHashSet};

use super::select::Names;
use crate::base::{Result, Warning, invalid, limits, warning};
use crate::ir::Module;
use crate::model::StoredTensor;
use crate::ops::infer::{InputShape, StoredShapes};
use crate::transform::rewrite::shapes::{Outline, positions, store};

pub fn infer_shapes(module: &mut Module) -> Result<Vec<Warning>> {
    set_input_shapes(module, &[])
}

pub fn set_input_shapes(module: &mut Module, shapes: &[(&str, &[i32])]) -> Result<Vec<Warning>> {
    let outline = &Outline::of(module)?;
    let input_shapes = find_inputs(module, outline, shapes)?;
    let sizes = propagate::infer_sizes(outline, &input_shapes);
    faults::refuse_added(outline, outline, &sizes)?;
    if !input_shapes.is_empty() {
        let old = outline.infer(StoredShapes::OfOpaqueOps);
        Resizing { outline, old: &old, new: &sizes }.refuse_built_in_sizes()?;
    }
    let (all_shapes, mut warnings) = propagate::shapes_to_store(outline, &input_shapes, &sizes);
    // Nothing tells whether such an op takes the new size, or whether the ops after it do.
    if let Some(dead_end) = warnings.first().filter(|_| !input_shapes.is_empty()) {
        module.baseline.doubt = Some(dead_end.clone());
    }
    let resized = input_shapes.iter().map(|input| outline.tensor(input.subgraph, input.tensor));
    warnings.extend(resized.filter_map(stays_dynamic));
    store(module, outline, &all_shapes).map(|()| warnings)
}

pub fn set_batch(module: &mut Module, size: u32) -> Result<Vec<Warning>> {
    let size = i32::try_from(size).ok().filter(|&size| size > 0);
    let size = size.ok_or_else(|| invalid!("a batch size must be from 1 to {}", i32::MAX))?;
    let old = &Outline::of(module)?;
    let mut warnings = batch::set_size(module, old, size)?;
    let new = &Outline::of(module)?;
    let sizes = propagate::infer_sizes(new, &[]);
    faults::refuse_added(old, new, &sizes)?;
    // The edit has failed by now if samples reach an op whose shapes cannot be inferred. So the
    // stored shapes of such an op still hold, and need no warning that they may be stale.
    let (all_shapes, _) = propagate::shapes_to_store(new, &[], &sizes);
    for subgraph in new.entries() {
        let inputs = positions(&new.model.subgraphs[subgraph].inputs);
        warnings.extend(inputs.filter_map(|input| stays_dynamic(new.tensor(subgraph, input))));
    }
    store(module, new, &all_shapes).map(|()| warnings)
}

/// NPUs and GPU delegates refuse such an input, whatever size it stores.
fn stays_dynamic(input: &StoredTensor) -> Option<Warning> {
    let axes = input.dimensions().iter().enumerate().filter(|&(_, &size)| size < 0);
    let axes: Vec<_> = axes.map(|(axis, _)| axis.to_string()).collect();
    let noun = if axes.len() == 1 { "dimension" } else { "dimensions" };
    (!axes.is_empty()).then(|| {
        warning!(
            Dynamic,
            "input \"{}\" stays dynamic in {noun} {}; `--static` fixes the sizes",
            input.name.abridged_tensor_name(),
            axes.join(", ")
        )
    })
}

/// Fails if any operator would stop on the shapes that reach it.
pub fn require_runnable(module: &Module) -> Result<()> {
    faults::require_runnable(&Outline::of(module)?)
}

fn find_inputs(
    module: &Module,
    outline: &Outline,
    shapes: &[(&str, &[i32])],
) -> Result<Vec<InputShape>> {
    if shapes.is_empty() {
        return Ok(Vec::new());
    }
    let (names, mut inputs) = (Names::of(module), FxHashMap::default());
    for subgraph in outline.entries() {
        let origin = &outline.origins[subgraph];
        for tensor in positions(&outline.model.subgraphs[subgraph].inputs) {
            inputs.extend(
                origin.values[tensor].map(|it| ((origin.function, it), (subgraph, tensor))),
            );
        }
    }
    let mut seen = FxHashSet::default();
    let find = |&(name, shape): &(&str, &[i32])| {
        let found = names.find(name)?[0].tensor;
        let listed = &names.tensors[found];
        let place = listed.values.iter().find_map(|&value| inputs.get(&(listed.function, value)));
        let Some(&(subgraph, tensor)) = place else {
            return Err(invalid!("{listed} is no input of the model; `--inputs` can make it one"));
        };
        if !seen.insert(found) {
            return Err(invalid!("{listed} is given two shapes"));
        }
        limits::RANK.check(shape.len())?;
        if shape.iter().any(|&size| size < 1) {
            return Err(invalid!("{listed} cannot have shape {shape:?}: sizes must be positive"));
        }
        Ok(InputShape { subgraph, tensor, shape: shape.into() })
    };
    shapes.iter().map(find).collect()
}
