//! An LSTM with inputs and weights of 8 bits, and with gates and a cell of 16.

use super::{Gate, Gates, variables};
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{Builder, HloValue};
use crate::eval::stablehlo::fixed::{FixedWidth, Multiplier, Wide, inverse_square_root};
use crate::eval::stablehlo::rules::arithmetic::power_of_two;
use crate::eval::stablehlo::rules::recurrent::{Pass, integer_product};
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::TensorType::{I8, I16};
use crate::model::constant::Encoding;

/// The integer bits of a gate before its activation.
pub const GATE_BITS: i64 = 3;

/// The sum of the products of weights and a row of bytes, in a new scale.
struct Product<'a> {
    weights: SourceTensor<'a>,
    zero_point: i64,
    bias: Option<SourceTensor<'a>>,
    factor: Multiplier<'a>,
}

impl<'a> Product<'a> {
    fn new(
        weights: SourceTensor<'a>,
        bias: Option<SourceTensor<'a>>,
        from: Encoding,
        to: f32,
    ) -> Result<Self> {
        let factor = Multiplier::of(weights.scale()? * from.scale / to)?;
        Ok(Self { weights, zero_point: from.zero_point, bias, factor })
    }

    fn apply(&self, rows: HloValue<'a>) -> Wide<'a> {
        let sums = integer_product(rows, self.zero_point, self.weights);
        self.factor.apply(self.bias.map_or(sums, |bias| sums + bias.value()).into())
    }
}

struct IntegerGate<'a> {
    operands: Gate<'a>,
    from_input: Product<'a>,
    from_output: Product<'a>,
    from_cell: Option<(SourceTensor<'a>, Multiplier<'a>)>,
    layer_norm: Option<LayerNorm<'a>>,
}

#[derive(Clone, Copy)]
struct LayerNorm<'a> {
    gain: SourceTensor<'a>,
    /// Applies the scale of `gain`.
    factor: Multiplier<'a>,
    /// The kernel uses this in place of a variance of zero.
    least_variance: i64,
}

impl<'a> IntegerGate<'a> {
    fn new(op: &Lowering<'a>, gate: Gate<'a>, output: Encoding, cell_scale: f32) -> Result<Self> {
        // A gate that is normalized has a scale of its own, and gets its bias afterwards.
        let (scale, bias) = match gate.gain {
            Some(_) => (op.intermediate(gate.position)?.scale()?, None),
            None => (1.0 / 4096.0, Some(gate.bias)),
        };
        let peephole = |weights: SourceTensor<'a>| -> Result<_> {
            Ok((weights, Multiplier::of(cell_scale * weights.scale()? / scale)?))
        };
        let layer_norm = |gain: SourceTensor<'a>| -> Result<_> {
            let least_variance = i64::from((10_000.0 * gain.scale()?) as i32).max(1);
            let factor = Multiplier::of(gain.scale()?)?.shifted(12);
            Ok(LayerNorm { gain, factor, least_variance })
        };
        Ok(Self {
            operands: gate,
            from_input: Product::new(gate.from_input, bias, op.input(0)?.encoding()?, scale)?,
            from_output: Product::new(gate.from_output, None, output, scale)?,
            from_cell: gate.from_cell.map(peephole).transpose()?,
            layer_norm: gate.gain.map(layer_norm).transpose()?,
        })
    }

    /// The gate before its activation. The kernel saturates after each term.
    fn sum(&self, input: HloValue<'a>, output: HloValue<'a>, cell: Wide<'a>) -> Wide<'a> {
        let mut sum = self.from_input.apply(input).saturate(I16);
        sum = (sum + self.from_output.apply(output)).saturate(I16);
        if let Some((weights, factor)) = self.from_cell {
            sum = (sum + factor.apply(cell * weights.value())).saturate(I16);
        }
        let Some(LayerNorm { gain, factor, least_variance }) = self.layer_norm else { return sum };
        let normal = normalized(sum.value(input.builder), least_variance);
        let weighted = normal * gain.value() + self.operands.bias.value();
        factor.apply(weighted.shift_rounding_away(10)).saturate(I16)
    }
}

/// Subtracts each row's mean and divides by its standard deviation. The result has 10 bits of
/// fraction.
fn normalized(rows: HloValue<'_>, least_variance: i64) -> Wide<'_> {
    let count = rows.size(1).max(1);
    let mean = (Wide::from(rows.sum_rows()) << 10) / count;
    let variance =
        (Wide::from((rows * rows).sum_rows()) * ((1 << 20) / count) - mean * mean) / (1 << 20);
    let factor = inverse_square_root((variance - 1).if_negative(least_variance, variance));
    factor.apply((Wide::from(rows) << 10) - mean)
}

pub fn logistic<'a>(builder: &'a Builder, x: Wide<'a>) -> Wide<'a> {
    Wide::from(builder.outlined("logistic", GATE_BITS, &[x.value(builder)], |own, bits| {
        FixedWidth::SHORT.logistic(own[0].into(), bits).value(own[0].builder)
    }))
}

pub fn tanh<'a>(builder: &'a Builder, x: Wide<'a>, integer_bits: i64) -> Wide<'a> {
    Wide::from(builder.outlined("tanh", integer_bits, &[x.value(builder)], |own, bits| {
        FixedWidth::SHORT.tanh(own[0].into(), bits).value(own[0].builder)
    }))
}

/// A function that clamps stored integers of `tensor` to the real range from `-limit` to `limit`.
/// If the limit is less than one step of its scale, nothing is clamped.
fn clipper<'a>(tensor: SourceTensor<'a>, limit: f32) -> Result<impl Fn(Wide<'a>) -> Wide<'a>> {
    let limit = ((limit / tensor.scale()?) as i64).min(tensor.ty.range().1);
    Ok(move |numbers: Wide<'a>| if limit > 0 { numbers.clamp(-limit, limit) } else { numbers })
}

pub fn run<'a>(pass: Pass<'_, 'a>) -> Result<HloValue<'a>> {
    let (op, builder) = (pass.op, pass.op.builder);
    let [output_state, cell_state] = variables(pass)?;
    if op.intermediate(5).is_ok() {
        return Err(unsupported!("tflir has no rule for its kernel with gates of 8 bits"));
    }
    let Some(exponent @ -15..=-9) = power_of_two(cell_state.scale()?) else {
        return Err(unsupported!(
            "the scale of {cell_state} must be a power of two, from 2^-15 to 2^-9"
        ));
    };
    if pass.optional("cell_to_forget_weights").is_some()
        && output_state.count() != cell_state.count()
    {
        return Err(unsupported!(
            "the kernel misplaces peepholes where a projection changes the size"
        ));
    }
    let (output, hidden) = (output_state.encoding()?, op.intermediate(4)?.encoding()?);
    let gates =
        Gates::of(pass, |gate| IntegerGate::new(op, gate, output, 2f32.powi(exponent as i32)))?;
    let to_hidden = Multiplier::of((2f64.powi(-30) / f64::from(hidden.scale)) as f32)?;
    // Before a projection, the kernel applies the zero point with the other sign.
    let projected = Encoding { zero_point: -hidden.zero_point, ..hidden };
    let project =
        |weights| Product::new(weights, pass.optional("projection_bias"), projected, output.scale);
    let projection = pass.optional("projection_weights").map(project).transpose()?;
    let clip_cell = clipper(cell_state, op.cell_clip())?;
    let clip_output = clipper(op.output()?, op.projection_clip())?;

    pass.run([output_state, cell_state], |input, [old_output, cell]| {
        let cell = Wide::from(cell);
        let open =
            |gate: &IntegerGate<'a>, cell| logistic(builder, gate.sum(input, old_output, cell));
        let keep = open(&gates.forget, cell);
        let admit = gates.input.as_ref().map_or_else(|| -keep + 32767, |gate| open(gate, cell));
        let news = tanh(builder, gates.cell.sum(input, old_output, cell), GATE_BITS);
        let cell = (keep * cell).shift_rounding_away(15)
            + (admit * news).shift_rounding_away(30 + exponent).wrap(16);
        let cell = clip_cell(cell.saturate(I16));
        let shown = to_hidden.apply(open(&gates.output, cell) * tanh(builder, cell, 15 + exponent));
        let new_output = match &projection {
            None => (shown + hidden.zero_point).saturate(I8),
            Some(projection) => {
                let shown = (shown + projected.zero_point).saturate(I8).value(builder);
                clip_output((projection.apply(shown) + output.zero_point).saturate(I8))
            }
        };
        [output_state.narrow(new_output), cell_state.narrow(cell)]
    })
}
