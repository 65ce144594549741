//! The `BASIC` kernel: one step of an LSTM with a single matrix for all gates. Its last two outputs
//! are intermediate results: the joined inputs, and the gates before their activations.

use smallvec::smallvec;

use super::{float, integer};
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, Values};
use crate::eval::stablehlo::fixed::{FixedWidth, Multiplier, Wide};
use crate::eval::stablehlo::rules::arithmetic::power_of_two;
use crate::eval::stablehlo::source::{Bounds, Lowering};
use crate::model::TensorType::{I16, I32, U8};

/// The integer bits of a quantized cell.
const CELL_BITS: i64 = 4;

/// The zero point of the quantized kernel's inputs and outputs, whatever their tensors say.
const MIDDLE: i64 = 128;

pub fn run<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let [input, old_output, _, _, old_cell] = op.inputs()?;
    let joined = op.builder.concatenate(&[input.value(), old_output.value()], 1);
    let step = if input.ty.is_float() { on_floats } else { on_integers };
    let [output, cell, sums] = step(op, joined)?;
    // The kernel copies the new state over the old one.
    old_output.define(output);
    old_cell.define(cell);
    Ok(smallvec![output, cell, joined, sums])
}

/// Splits the sums into the input gate, the new cell values, the forget gate and the output gate.
fn gates(sums: HloValue<'_>) -> [HloValue<'_>; 4] {
    let units = sums.size(1) / 4;
    [0, 1, 2, 3].map(|gate| sums.part(1, gate * units..(gate + 1) * units))
}

fn on_floats<'a>(op: &Lowering<'a>, joined: HloValue<'a>) -> Result<[HloValue<'a>; 3]> {
    let [.., weights, bias, old_cell] = op.values::<5>()?;
    let sums = Bounds::NONE.clamp_fused(joined.times_rows(weights) + bias);
    let [admit, news, keep, show] = gates(sums);
    let cell = float::logistic(admit) * news.tanh() + float::logistic(keep) * old_cell;
    Ok([float::logistic(show) * cell.tanh(), cell, sums])
}

fn on_integers<'a>(op: &Lowering<'a>, joined: HloValue<'a>) -> Result<[HloValue<'a>; 3]> {
    let ([.., weights, bias, old_cell], builder) = (op.inputs::<5>()?, op.builder);
    if power_of_two(old_cell.scale()?) != Some(CELL_BITS - 15) {
        return Err(unsupported!("the scale of {old_cell} must be 2^-11"));
    }
    let matrix = weights.widened(I32, weights.zero_point());
    let sums = (joined.convert(I32) - MIDDLE).times_rows(matrix) + bias.value();
    let sums = Multiplier::of(4096.0 * bias.scale()?)?.apply_rounding_up(sums.into());
    let sums = sums.saturate(I16).value(builder);

    let [admit, news, keep, show] = gates(sums).map(Wide::from);
    let gated =
        |gate, numbers| FixedWidth::SHORT.multiply(integer::logistic(builder, gate), numbers);
    let tanh = |numbers| integer::tanh(builder, numbers, integer::GATE_BITS);
    let admitted = gated(admit, tanh(news)).shift_rounding_away(CELL_BITS);
    let cell = (admitted + gated(keep, old_cell.value().into())).saturate(I16);
    let shown = gated(show, tanh(FixedWidth::SHORT.raise(cell, CELL_BITS - integer::GATE_BITS)));
    let output = (shown.shift_rounding_away(8) + MIDDLE).saturate(U8);
    Ok([output.value(builder).convert(U8), old_cell.narrow(cell), sums.convert(I16)])
}
