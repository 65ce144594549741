//! Long short-term memory.

mod float;
mod integer;

use smallvec::smallvec;

use super::recurrent::Pass;
use crate::base::{Result, unsupported};
use crate::stablehlo::build::{Value, Values};
use crate::stablehlo::source::{Operator, Tensor};

pub fn lstm<'a>(op: &Operator<'a>) -> Result<Values<'a>> {
    if op.has_option("kernel_type") && op.case("kernel_type") == Some("BASIC") {
        return basic(op);
    }
    let run = if op.input(0)?.ty.is_float() { float::run } else { integer::run };
    Ok(smallvec![run(Pass::only(op))?])
}

pub fn bidirectional<'a>(op: &Operator<'a>) -> Result<Values<'a>> {
    Pass::both(op, float::run)
}

/// The operands of one gate.
#[derive(Clone, Copy)]
struct Gate<'a> {
    /// Its position among the gates, which is also that of its intermediate tensor.
    position: usize,
    from_input: Tensor<'a>,
    from_output: Tensor<'a>,
    /// The weights of a peephole.
    from_cell: Option<Tensor<'a>>,
    /// What a normalized gate is multiplied by. Without this, it is not normalized.
    gain: Option<Tensor<'a>>,
    bias: Tensor<'a>,
}

/// One thing for each gate.
struct Gates<T> {
    /// Without one, a cell takes in as much as it forgets.
    input: Option<T>,
    forget: T,
    cell: T,
    output: T,
}

impl<T> Gates<T> {
    fn of<'a>(pass: Pass<'_, 'a>, prepare: impl Fn(Gate<'a>) -> Result<T>) -> Result<Self> {
        let gate = |position, name: &str, bias: &str| {
            prepare(Gate {
                position,
                from_input: pass.operand(&format!("input_to_{name}_weights"))?,
                from_output: pass.operand(&format!("recurrent_to_{name}_weights"))?,
                from_cell: pass.optional(&format!("cell_to_{name}_weights")),
                gain: pass.optional(&format!("{name}_layer_norm_coefficients")),
                bias: pass.operand(bias)?,
            })
        };
        let has_input = pass.optional("input_to_input_weights").is_some();
        Ok(Self {
            input: has_input.then(|| gate(0, "input", "input_gate_bias")).transpose()?,
            forget: gate(1, "forget", "forget_gate_bias")?,
            cell: gate(2, "cell", "cell_bias")?,
            output: gate(3, "output", "output_gate_bias")?,
        })
    }
}

/// The output of the last step and the cell.
fn variables<'a>(pass: Pass<'_, 'a>) -> Result<[Tensor<'a>; 2]> {
    Ok([pass.operand("output_state")?, pass.operand("cell_state")?])
}

fn logistic(x: Value<'_>) -> Value<'_> {
    x.map("stablehlo.logistic")
}

/// One step with a single matrix for all gates. It also gives what it computed on the way.
fn basic<'a>(op: &Operator<'a>) -> Result<Values<'a>> {
    let [input, old_output, weights, bias, old_cell] = op.inputs()?;
    if !input.ty.is_float() {
        return Err(unsupported!("tflir has no rule for its quantized basic kernel"));
    }
    let joined = op.builder.concatenate(&[input.value(), old_output.value()], 1);
    let (sums, [_, units]) = (joined.times_rows(weights.value()) + bias.value(), old_cell.sizes()?);
    let [admit, news, keep, show] =
        [0, 1, 2, 3].map(|gate| sums.part(1, gate * units..(gate + 1) * units));
    let cell = logistic(admit) * news.tanh() + logistic(keep) * old_cell.value();
    let output = logistic(show) * cell.tanh();
    // The kernel copies the new state over the old one.
    old_output.define(output);
    old_cell.define(cell);
    Ok(smallvec![output, cell, joined, sums])
}
