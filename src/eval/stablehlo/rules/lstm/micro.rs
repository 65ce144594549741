//! The integer LSTM of TFLite Micro, which is put together from its kernels for dense layers,
//! products and 16-bit activations. Its inputs have 8 or 16 bits.

use super::{Gate, Gates, variables};
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::fixed::power_of_two;
use crate::eval::stablehlo::fixed::{Multiplier, Wide};
use crate::eval::stablehlo::rules::activation::{logistic_of_steps, tanh_of_steps};
use crate::eval::stablehlo::rules::recurrent::Pass;
use crate::eval::stablehlo::source::SourceTensor;
use crate::model::TensorType::{I16, I32, I64};

/// The scales of a gate before its activation, and after it.
const GATE_SCALE: f32 = 1.0 / 4096.0;
const SHARE_SCALE: f32 = 1.0 / 32768.0;

/// A dense layer from rows like `source` to a gate.
struct Dense<'a> {
    source: SourceTensor<'a>,
    weights: SourceTensor<'a>,
    bias: Option<SourceTensor<'a>>,
    factor: Multiplier<'a>,
}

impl<'a> Dense<'a> {
    fn new(
        source: SourceTensor<'a>,
        weights: SourceTensor<'a>,
        bias: Option<SourceTensor<'a>>,
    ) -> Result<Self> {
        let factor = f64::from(source.scale()?) * f64::from(weights.scale()? / GATE_SCALE);
        if source.ty == I16 {
            Multiplier::check_long(factor)?;
        }
        Ok(Self { source, weights, bias, factor: Multiplier::of(factor)? })
    }

    fn apply(&self, rows: HloValue<'a>) -> Wide<'a> {
        let element = if self.source.ty == I16 { I64 } else { I32 };
        let weights = self.weights.widened(element, self.weights.zero_point());
        let sums = (rows.convert(element) - self.source.zero_point()).times_rows(weights);
        let sums = self.bias.map_or(sums, |bias| sums + bias.value()).into();
        let scaled =
            if element == I64 { self.factor.apply_to_long(sums) } else { self.factor.apply(sums) };
        scaled.saturate(I16)
    }
}

pub fn run<'a>(pass: Pass<'_, 'a>) -> Result<HloValue<'a>> {
    let (op, builder, input) = (pass.op, pass.op.builder, pass.op.input(0)?);
    let [output_state, cell_state] = variables(pass)?;
    let cell_scale = cell_state.scale()?;
    let Some(exponent @ -24..=0) = power_of_two(cell_scale) else {
        return Err(unsupported!("the scale of {cell_state} must be a power of two, up to 1"));
    };
    let gates = Gates::of(pass, |Gate { from_input, from_output, bias, .. }| {
        Ok([
            Dense::new(input, from_input, Some(bias))?,
            Dense::new(output_state, from_output, None)?,
        ])
    })?;
    let input_gate = gates.input.ok_or_else(|| unsupported!("it has no input gate"))?;
    let to_kept = Multiplier::of(SHARE_SCALE)?;
    let to_cell = Multiplier::of_product(SHARE_SCALE, SHARE_SCALE, cell_scale)?;
    let to_output = Multiplier::of_product(SHARE_SCALE, SHARE_SCALE, output_state.scale()?)?;
    let clip = ((f64::from(op.cell_clip()) / f64::from(cell_scale)) as i64).min(i16::MAX.into());

    pass.run([output_state, cell_state], |input, [output, cell]| {
        // The tables of the activations take steps that are a third of a gate's.
        let steps = |[from_input, from_output]: &[Dense<'a>; 2]| {
            (from_input.apply(input) + from_output.apply(output)).saturate(I16) * 3
        };
        let open = |gate| logistic_of_steps(builder, steps(gate));
        let kept = to_kept.apply(open(&gates.forget) * cell).saturate(I16);
        let admitted = open(&input_gate) * tanh_of_steps(builder, steps(&gates.cell));
        let cell = (kept + to_cell.apply(admitted).saturate(I16)).saturate(I16);
        let cell = if op.cell_clip() > 0.0 { cell.clamp(-clip, clip) } else { cell };
        let cell_steps = match exponent + 12 {
            bits @ 0.. => cell * (3 << bits),
            bits => (cell * 3).shift_rounding_up(-bits),
        };
        let shown = to_output.apply(open(&gates.output) * tanh_of_steps(builder, cell_steps));
        let output = (shown + output_state.zero_point()).saturate(output_state.ty);
        [output_state.narrow(output), cell_state.narrow(cell)]
    })
}
