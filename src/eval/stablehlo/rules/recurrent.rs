//! Plain recurrent layers and SVDF, and what they share with LSTMs.

use smallvec::smallvec;

use super::activation::fused_bounds;
use super::extreme::Extreme;
use super::hybrid::{self, RowSpread};
use crate::base::{Result, invalid, unsupported};
use crate::eval::stablehlo::build::{HloValue, Values};
use crate::eval::stablehlo::fixed::Multiplier;
use crate::eval::stablehlo::source::{Bounds, Lowering, SourceTensor};
use crate::model::TensorType::I32;
use crate::model::options::ActivationFunctionType::Tanh;
use crate::model::options::SVDFOptions;

/// One pass of a layer over its input.
#[derive(Clone, Copy)]
pub struct Pass<'o, 'a> {
    pub op: &'o Lowering<'a>,
    /// What the names of its operands start with: `fw_`, `bw_`, or nothing.
    prefix: &'static str,
}

impl<'o, 'a> Pass<'o, 'a> {
    pub fn only(op: &'o Lowering<'a>) -> Self {
        Self { op, prefix: "" }
    }

    /// Runs a layer in both directions, and joins the outputs if the op asks for that.
    pub fn both(op: &'o Lowering<'a>, run: fn(Self) -> Result<HloValue<'a>>) -> Result<Values<'a>> {
        if op.named("aux_input").is_some_and(|input| input.count() > 0) {
            return Err(unsupported!("it has an auxiliary input"));
        }
        let outputs = [run(Self { op, prefix: "fw_" })?, run(Self { op, prefix: "bw_" })?];
        Ok(if op.merges_outputs() {
            smallvec![op.builder.concatenate(&outputs, 2)]
        } else {
            outputs.into()
        })
    }

    pub fn optional(self, name: &str) -> Option<SourceTensor<'a>> {
        self.op.named(&format!("{}{name}", self.prefix))
    }

    pub fn operand(self, name: &str) -> Result<SourceTensor<'a>> {
        self.optional(name).ok_or_else(|| invalid!("{}{name} is left out", self.prefix))
    }

    /// Runs `step` for each time step, on a matrix with a row for each sample. The state starts as
    /// what `variables` hold, and is written back to them at the end. The first tensor of the state
    /// is also the output of a step.
    pub fn run<const N: usize>(
        self,
        variables: [SourceTensor<'a>; N],
        step: impl FnOnce(HloValue<'a>, [HloValue<'a>; N]) -> [HloValue<'a>; N],
    ) -> Result<HloValue<'a>> {
        let (op, input) = (self.op, self.op.input(0)?.value());
        let is_batch_major = op.is_time_major() == Some(false);
        let order: &[usize] = if is_batch_major { &[1, 0, 2] } else { &[0, 1, 2] };
        let reversed: &[usize] = if self.prefix == "bw_" { &[0] } else { &[] };
        let sequence = if input.rank() == 2 { input.expand(0) } else { input.transpose(order) };
        let batch = sequence.size(1);
        let first = variables.map(|state| {
            state.value().reshape(&[batch, state.count().checked_div(batch).unwrap_or(0)])
        });
        let (outputs, last) = sequence.reverse(reversed).scan(first, step);
        for (variable, value) in variables.into_iter().zip(last) {
            variable.define(value.reshape(&variable.shape()));
        }
        Ok(if input.rank() == 2 { last[0] } else { outputs.reverse(reversed).transpose(order) })
    }
}

/// Weights that a row of floats is multiplied by.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    weights: HloValue<'a>,
    /// How the row is rounded first, if the weights are integers.
    spread: Option<RowSpread>,
}

impl<'a> Matrix<'a> {
    pub fn new(op: &Lowering<'a>, weights: SourceTensor<'a>) -> Result<Self> {
        let is_hybrid = !weights.ty.is_float();
        if is_hybrid {
            // Refuses per-axis scales, since these kernels read only one scale for each matrix.
            weights.scale()?;
        }
        Ok(Self {
            weights: hybrid::float_weights(weights)?,
            spread: is_hybrid.then(|| RowSpread::of(op)),
        })
    }

    pub fn apply(self, rows: HloValue<'a>) -> HloValue<'a> {
        match self.spread {
            // A list of weights stands for a diagonal matrix.
            _ if self.weights.rank() == 1 => rows * self.weights,
            Some(spread) => spread.round_rows(rows).times_rows(self.weights),
            None => rows.times_rows(self.weights),
        }
    }
}

/// The activation of a recurrent op on floats.
pub fn activation<'a>(
    op: &Lowering<'a>,
) -> Result<impl Fn(HloValue<'a>) -> HloValue<'a> + Copy + use<'a>> {
    let bounds = if op.activation() == Some(Tanh) { None } else { Some(fused_bounds(op)?) };
    Ok(move |x: HloValue<'a>| match bounds {
        None => x.tanh(),
        Some(Bounds::NONE) => x,
        Some(bounds) => Extreme::clamp(x, bounds),
    })
}

pub fn rnn<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    rnn_pass(Pass::only(op))
}

pub fn bidirectional_rnn<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    Pass::both(op, rnn_pass)
}

fn rnn_pass<'a>(pass: Pass<'_, 'a>) -> Result<HloValue<'a>> {
    let weights = Matrix::new(pass.op, pass.operand("weights")?)?;
    let recurrent = Matrix::new(pass.op, pass.operand("recurrent_weights")?)?;
    let (bias, activate) = (pass.operand("bias")?.value(), activation(pass.op)?);
    pass.run([pass.operand("hidden_state")?], |input, [hidden]| {
        [activate(weights.apply(input) + bias + recurrent.apply(hidden))]
    })
}

/// Each filter computes one feature of the input, and appends it to its memory in the state. Its
/// result is the sum of that memory, weighted by the time weights.
pub fn svdf<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input, features, times], state, output) = (op.inputs()?, op.input(4)?, op.output()?);
    let ([batch, units], [filters, memory]) = (output.sizes()?, times.sizes()?);
    let filtered = |newest: HloValue<'a>, weights: HloValue<'a>| {
        let older = state.value().reshape(&[batch, filters, memory]).part(2, 1..memory);
        let remembered = op.builder.concatenate(&[older, newest.expand(2)], 2);
        state.define(remembered.reshape(&state.shape()));
        let products = (remembered.convert(weights.element()) - state.zero_point()) * weights;
        let by_unit = products.reshape(&[batch, units, op.options::<SVDFOptions>().rank, memory]);
        let sums = by_unit.reduce("stablehlo.add", &[2, 3]);
        op.optional(3).map_or(sums, |bias| sums + bias.value())
    };
    if input.ty.is_float() {
        let newest = Matrix::new(op, features)?.apply(input.value());
        return Ok(activation(op)?(filtered(newest, hybrid::float_weights(times)?)));
    }
    // The integer kernel demands the activation `RELU`, but only clamps to the output's range.
    let to_state = Multiplier::of(input.scale()? * features.scale()? / state.scale()?)?;
    let to_output = Multiplier::of(state.scale()? * times.scale()? / output.scale()?)?;
    let newest = integer_product(input.value(), input.zero_point(), features);
    // The zero point is added after the clamp, and may wrap.
    let newest =
        state.narrow(to_state.apply(newest.into()).saturate(state.ty) + state.zero_point());
    let sums = filtered(newest, times.value().convert(I32));
    output.encode(to_output.apply(sums.into()), Bounds::NONE)
}

/// Multiplies rows of quantized numbers by a matrix of integers.
pub fn integer_product<'a>(
    rows: HloValue<'a>,
    zero_point: i64,
    weights: SourceTensor<'a>,
) -> HloValue<'a> {
    (rows.convert(I32) - zero_point).times_rows(weights.value().convert(I32))
}
