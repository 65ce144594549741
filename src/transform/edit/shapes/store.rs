//! Writes new shapes into the module.

use std::collections::BTreeMap;

use super::regions;
use super::snapshot::{Snapshot, positions};
use crate::base::{Context, Result, invalid};
use crate::ir::Module;
use crate::model::{Indices, StoredTensor};
use crate::transform::rewrite::Rewriter;

/// The new shapes in one subgraph, by the index of the tensor.
pub type Shapes = BTreeMap<usize, StoredShape>;

/// What a file stores of a tensor's shape.
pub struct StoredShape {
    pub sizes: Indices,
    /// The same, with -1 for each dynamic size.
    pub dimensions: Indices,
}

impl StoredShape {
    /// Takes the sizes that inference knows. The others, and which are dynamic, stay as in `old`.
    pub fn inferred(old: &StoredTensor, inferred: &[i32]) -> Self {
        let has_same_rank =
            old.shape.len() == inferred.len() && old.dimensions().len() == inferred.len();
        let pair = |(axis, &size): (usize, &i32)| match (has_same_rank, size >= 0) {
            (true, true) if old.dimensions()[axis] < 0 => (size, -1),
            (true, false) => (old.shape[axis], old.dimensions()[axis]),
            (_, true) => (size, size),
            // Converters store 1 for a dynamic size.
            (false, false) => (1, -1),
        };
        let (sizes, dimensions) = inferred.iter().enumerate().map(pair).unzip();
        Self { sizes, dimensions }
    }

    pub fn is_stored_in(&self, tensor: &StoredTensor) -> bool {
        let has_rank = tensor.has_rank || !tensor.shape.is_empty();
        has_rank && self.sizes == tensor.shape && *self.dimensions == *tensor.dimensions()
    }

    /// Fails if `tensor` cannot have this shape.
    fn check(&self, tensor: &StoredTensor) -> Result<()> {
        let resized = StoredTensor { shape: self.sizes.clone(), ..StoredTensor::default() };
        let bytes = resized.element_count().and_then(|count| tensor.ty.buffer_size(count));
        if tensor.ty.bits().is_some() && bytes.is_none() {
            return Err(invalid!("it would have the impossible shape {:?}", self.sizes));
        }
        let Some(quantization) = &tensor.quantization else { return Ok(()) };
        let (count, axis) = (quantization.scale.len(), quantization.dimension);
        let size = |shape: &[i32]| shape.get(usize::try_from(axis).ok()?).copied();
        let fits = |shape| size(shape).is_some_and(|size| size as usize == count);
        if count > 1 && fits(&tensor.shape) && !fits(&self.sizes) {
            return Err(invalid!(
                "it has {count} scales along dimension {axis}, and would have shape {:?}",
                self.sizes
            ));
        }
        Ok(())
    }
}

/// `all_shapes` has an entry for each subgraph of `snapshot`.
pub fn store(module: &mut Module, snapshot: &Snapshot, all_shapes: &[Shapes]) -> Result<()> {
    let changed = all_shapes.iter().enumerate().filter(|(_, shapes)| !shapes.is_empty());
    for (subgraph, shapes) in changed {
        let mut rewriter = Rewriter::new(module, snapshot.origins[subgraph].function);
        store_subgraph(&mut rewriter, snapshot, subgraph, shapes)
            .within(|| format!("subgraph {subgraph}"))?;
        store_captures(module, snapshot, subgraph, shapes);
    }
    if all_shapes.iter().any(|shapes| !shapes.is_empty()) {
        regions::follow_callees(module);
    }
    Ok(())
}

fn store_subgraph(
    rewriter: &mut Rewriter<'_>,
    snapshot: &Snapshot,
    subgraph: usize,
    shapes: &Shapes,
) -> Result<()> {
    let (graph, origins) = (&snapshot.model.subgraphs[subgraph], &snapshot.origins[subgraph]);
    let mut values = Vec::new();
    for (&index, shape) in shapes {
        let tensor = &graph.tensors[index];
        shape
            .check(tensor)
            .within(|| format!("tensor {index} (\"{}\")", tensor.name.abridged()))?;
        values.extend(origins.tensors[index].map(|value| (value, shape)));
    }
    // A tensor that several operators write has a value for each, and the origins name one.
    for (operator, &op) in graph.operators.iter().zip(&origins.operators) {
        for (&index, result) in operator.outputs.iter().zip(rewriter.function().op(op).results()) {
            let Ok(index) = usize::try_from(index) else { continue };
            if origins.tensors[index] != Some(result) {
                values.extend(shapes.get(&index).map(|shape| (result, shape)));
            }
        }
    }
    values
        .into_iter()
        .try_for_each(|(value, shape)| rewriter.set_shape(value, &shape.sizes, &shape.dimensions))
}

/// Resizes the inputs of a subgraph whose region uses outer values in their place. Those inputs
/// have no values of their own, and are kept as spare tensors.
fn store_captures(module: &mut Module, snapshot: &Snapshot, subgraph: usize, shapes: &Shapes) {
    let origins = &snapshot.origins[subgraph];
    let Some(block) = origins.block else { return };
    let function = &mut module.functions[origins.function];
    let Some(captures) = &function.block(block).record.captures else { return };
    let inputs = positions(&snapshot.model.subgraphs[subgraph].inputs);
    let shape_of = |(&spare, input): (&i32, usize)| Some((spare as u32, shapes.get(&input)?));
    let shapes: BTreeMap<_, _> = captures.iter().zip(inputs).filter_map(shape_of).collect();
    for spare in &mut function.block_mut(block).record.spares {
        if let Some(shape) = shapes.get(&spare.index) {
            spare.tensor.set_shape(&shape.sizes, &shape.dimensions);
        }
    }
}
