//! Decides between the shape that a file stores for a result and the one that is inferred.

use super::value::{InferredValue, differ, is_static};
use super::{InferOptions, StoredShapes};
use crate::model::{StoredModel, StoredTensor};
use crate::ops::{Effect, Fault, Flow, Int, Ints, OpDef, Port, Runtime, Violation};

#[derive(Clone, Copy)]
pub struct StoredShapePolicy {
    runtime: Runtime,
    stored_shapes: StoredShapes,
    /// Whether the stored size of a dynamic dimension is only a placeholder, and is not checked.
    /// Where no input can be resized, that size is checked like any other.
    has_placeholder_sizes: bool,
}

impl StoredShapePolicy {
    pub fn new(model: &StoredModel, options: InferOptions<'_>) -> Self {
        Self {
            runtime: options.runtime,
            stored_shapes: options.stored_shapes,
            has_placeholder_sizes: options.keeps_dynamic_sizes || has_dynamic_input(model),
        }
    }

    /// Compares an inferred result with its stored shape, and gives a violation if they differ.
    /// Where the policy says to use the stored shape, it puts that into `value`.
    pub fn meet(
        &self,
        def: &OpDef,
        port: Port,
        tensor: &StoredTensor,
        value: &mut InferredValue,
    ) -> Option<Violation> {
        let Self { runtime, stored_shapes, .. } = *self;
        let is_in_full = !tensor.shape.is_empty() && is_static(tensor.dimensions());
        let is_binding = runtime == Runtime::Micro || def.litert.trusts_stored_shape && is_in_full;
        let is_open = !value.shape.as_deref().is_some_and(is_static);
        let stored = if is_binding {
            Some(&tensor.shape[..])
        } else if is_open || self.has_placeholder_sizes {
            declared_shape(tensor)
        } else {
            stored_shape(tensor)
        };
        let mismatch = stored.zip(value.shape.as_deref()).filter(|(a, b)| differ(a, b));
        let follows_from_earlier = value.marks.is_stale && !is_binding;
        let violation = match mismatch {
            Some(shapes) if stored_shapes == StoredShapes::Checked && !follows_from_earlier => {
                Some(stale_shape(def, port, shapes, runtime, is_binding))
            }
            _ => None,
        };
        value.marks.is_stale = mismatch.is_some() || value.marks.is_stale && stored.is_none();
        value.marks.is_suspect |= violation.as_ref().is_some_and(Violation::is_fatal);

        let takes_stored = match stored_shapes {
            StoredShapes::Checked => is_binding,
            StoredShapes::OfOpaqueOps if def.rule.is_none() => is_in_full,
            StoredShapes::Ignored | StoredShapes::OfOpaqueOps => {
                is_binding && is_open && def.flow == Flow::ReadsVariable
            }
            StoredShapes::Fallback => is_open,
        };
        if takes_stored
            && let Some(stored) = stored_shape(tensor)
            && value.shape.as_deref() != Some(stored)
        {
            value.shape = Some(stored.into());
            value.elements = None;
            value.marks.is_stale = false;
        }
        violation
    }
}

fn has_dynamic_input(model: &StoredModel) -> bool {
    model.subgraphs.iter().any(|subgraph| {
        let mut inputs = subgraph.inputs.iter().filter_map(|&index| subgraph.tensor(index));
        inputs.any(|input| !is_static(input.dimensions()))
    })
}

/// The shape in the file, unless the file does not even give the rank.
pub fn stored_shape(tensor: &StoredTensor) -> Option<&[i32]> {
    (tensor.has_rank || !tensor.shape.is_empty()).then_some(&tensor.shape)
}

/// As [`stored_shape`], but with -1 for each dynamic dimension.
pub fn declared_shape(tensor: &StoredTensor) -> Option<&[i32]> {
    stored_shape(tensor).map(|_| tensor.dimensions())
}

/// LiteRT mostly replaces a stale shape. TFLite Micro reserves memory by it.
#[cold]
fn stale_shape(
    def: &OpDef,
    port: Port,
    (stored, inferred): (&[i32], &[i32]),
    runtime: Runtime,
    is_binding: bool,
) -> Violation {
    let [stored, inferred] =
        [stored, inferred].map(|shape| shape.iter().copied().map(Int::from_size).collect::<Ints>());
    let count = |shape: &Ints| shape.iter().copied().product::<Int>();
    // Dimensions of size 1 do not change where an element stands.
    let sizes = |shape: &Ints| shape.iter().copied().filter(|size| !size.is(1)).collect::<Ints>();
    let is_rearranged = count(&inferred).is_above(0) && sizes(&stored) != sizes(&inferred);
    let (effect, consequence) = match runtime {
        Runtime::Micro if count(&stored).differs(count(&inferred)) => {
            (Effect::Fails, ", and TFLite Micro goes by the stored one")
        }
        Runtime::Micro if is_rearranged => {
            (Effect::Miscomputes, ", and TFLite Micro goes by the stored one")
        }
        Runtime::LiteRt if is_binding && def.flow == Flow::Plain => {
            (Effect::Fails, ", and this kernel goes by the stored one")
        }
        _ => (Effect::Runs, ""),
    };
    let name = def.label(port);
    let message = format!(
        "{name} is stored with shape {stored:?}, but the op gives {inferred:?}{consequence}"
    );
    Violation::new(Fault::StoredShape, Some(port), message).with_effect(effect)
}
