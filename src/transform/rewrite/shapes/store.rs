//! Writes new shapes into the module.

use std::collections::BTreeMap;

use super::outline::Outline;
use super::regions::{self, Resized};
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
        has_rank && *self.sizes == *tensor.shape && *self.dimensions == *tensor.dimensions()
    }

    /// Fails if `tensor` cannot have this shape.
    fn check(&self, tensor: &StoredTensor) -> Result<()> {
        let resized = StoredTensor { shape: self.sizes[..].into(), ..StoredTensor::default() };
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

/// `all_shapes` has an entry for each subgraph of `outline`. A shape that its tensor cannot have is
/// refused before anything changes.
pub fn store(module: &mut Module, outline: &Outline, all_shapes: &[Shapes]) -> Result<()> {
    let changes = all_shapes.iter().enumerate().flat_map(|(subgraph, shapes)| {
        shapes.iter().map(move |(&tensor, shape)| (subgraph, tensor, shape))
    });
    for (subgraph, tensor, shape) in changes.clone() {
        let tensor = outline.tensor(subgraph, tensor);
        shape.check(tensor).within(|| format!("tensor \"{}\"", tensor.name.abridged()))?;
    }
    let mut resized = Resized::default();
    for (subgraph, tensor, StoredShape { sizes, dimensions }) in changes {
        let origin = &outline.origins[subgraph];
        let Some(value) = origin.values[tensor] else { continue };
        Rewriter::new(module, origin.function).set_shape(value, sizes, dimensions)?;
        let function = &module.functions[origin.function];
        if function.block_count() > 1
            && let Some(index) = function.value(value).record.index()
            && let Some(block) = function.block_of(value)
        {
            resized.insert((origin.function, block, index), (sizes, dimensions));
        }
    }
    if all_shapes.iter().any(|shapes| !shapes.is_empty()) {
        regions::follow_captures(module, outline, resized);
        regions::follow_callees(module, outline);
    }
    Ok(())
}
