//! What the integer kernel of an LSTM needs besides its weights and biases.

use super::retyper::quantized;
use crate::base::Result;
use crate::ir::{Operator, Type};
use crate::model::TensorType::I16;
use crate::model::constant::Encoding;
use crate::ops::names::attribute::INTERMEDIATES;
use crate::transform::rewrite::Rewriter;

/// The kernel's own scale for a gate before its activation.
const GATE: Encoding = Encoding { scale: 1.0 / 4096.0, zero_point: 0 };
/// How far a cell that is not clipped may grow. `tanh` is flat long before.
const LARGEST_CELL: f32 = 32.0;

/// Gives the states and the intermediate tensors their types. `result` is that of the output.
pub fn set_states(rewriter: &mut Rewriter<'_>, op: Operator<'_>, result: &Type) -> Result<()> {
    let clip = op.options()?.float("cell_clip").filter(|&clip| clip > 0.0);
    let largest = clip.unwrap_or(LARGEST_CELL).clamp(1.0, LARGEST_CELL).log2().ceil().exp2();
    let cell = quantized(I16, Encoding { scale: largest / 32768.0, zero_point: 0 })?;
    for (name, like) in [("output_state", result), ("cell_state", &cell)] {
        op.input_named(name)
            .map_or(Ok(()), |state| rewriter.set_elements_like(state.id(), like))?;
    }
    let gate = quantized(I16, GATE)?;
    for (name, like) in INTERMEDIATES.iter().zip([&gate, &gate, &gate, &gate, result]) {
        rewriter.set_attribute(op.id(), *name, like.with_shape(&[0]))?;
    }
    Ok(())
}
