//! An LSTM on floats, whose weights may be integers.

use super::{Gate, Gates, variables};
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::rules::hybrid::float_weights;
use crate::eval::stablehlo::rules::recurrent::{Matrix, Pass, activation};
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::options::ActivationFunctionType;

struct FloatGate<'a> {
    from_input: Matrix<'a>,
    from_output: Matrix<'a>,
    from_cell: Option<HloValue<'a>>,
    gain: Option<HloValue<'a>>,
    bias: HloValue<'a>,
}

impl<'a> FloatGate<'a> {
    fn new(op: &Lowering<'a>, gate: Gate<'a>) -> Result<Self> {
        Ok(Self {
            from_input: Matrix::new(op, gate.from_input)?,
            from_output: Matrix::new(op, gate.from_output)?,
            from_cell: gate.from_cell.map(float_weights).transpose()?,
            gain: gate.gain.map(SourceTensor::value),
            bias: gate.bias.value(),
        })
    }

    /// The gate before its activation.
    fn sum(&self, input: HloValue<'a>, output: HloValue<'a>, cell: HloValue<'a>) -> HloValue<'a> {
        let sum = self.from_input.apply(input) + self.from_output.apply(output);
        let sum = self.from_cell.map_or(sum, |weights| sum + cell * weights);
        self.gain.map_or(sum, |gain| normalized(sum) * gain) + self.bias
    }
}

pub fn logistic(x: HloValue<'_>) -> HloValue<'_> {
    x.map("stablehlo.logistic")
}

fn normalized(rows: HloValue<'_>) -> HloValue<'_> {
    let deviations = rows - rows.sum_rows() / rows.size(1);
    let variance = (deviations * deviations).sum_rows() / rows.size(1);
    deviations * (variance + 1e-8).map("stablehlo.rsqrt")
}

fn clipped(numbers: HloValue<'_>, limit: f32) -> HloValue<'_> {
    if limit > 0.0 { numbers.clamp(-limit, limit) } else { numbers }
}

pub fn run<'a>(pass: Pass<'_, 'a>) -> Result<HloValue<'a>> {
    let op = pass.op;
    if matches!(op.activation(), None | Some(ActivationFunctionType::Other(_))) {
        return Err(unsupported!(
            "without an activation, the kernel reads a stale buffer for its cell"
        ));
    }
    let (gates, activate) = (Gates::of(pass, |gate| FloatGate::new(op, gate))?, activation(op)?);
    let projection =
        pass.optional("projection_weights").map(|weights| Matrix::new(op, weights)).transpose()?;
    pass.run(variables(pass)?, |input, [output, cell]| {
        let keep = logistic(gates.forget.sum(input, output, cell));
        let admit =
            gates.input.map_or_else(|| -keep + 1, |gate| logistic(gate.sum(input, output, cell)));
        let news = activate(gates.cell.sum(input, output, cell));
        let cell = clipped(keep * cell + admit * news, op.cell_clip());
        let hidden = logistic(gates.output.sum(input, output, cell)) * activate(cell);
        let Some(projection) = projection else { return [hidden, cell] };
        let output = projection.apply(hidden);
        let output = pass.optional("projection_bias").map_or(output, |bias| output + bias.value());
        [clipped(output, op.projection_clip()), cell]
    })
}
