//! Long short-term memory.

mod basic;
mod float;
mod integer;
mod micro;

use smallvec::smallvec;

use super::recurrent::Pass;
use crate::base::Result;
use crate::eval::stablehlo::build::Values;
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::options::{LSTMKernelType, LSTMOptions};

pub fn lstm<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    if op.options::<LSTMOptions>().kernel_type == LSTMKernelType::Basic {
        return basic::run(op);
    }
    let run = if op.input(0)?.ty.is_float() {
        float::run
    } else if op.is_micro() {
        micro::run
    } else {
        integer::run
    };
    Ok(smallvec![run(Pass::only(op))?])
}

pub fn bidirectional<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    Pass::both(op, float::run)
}

/// The operands of one gate.
#[derive(Clone, Copy)]
struct Gate<'a> {
    /// Its position among the gates, which is also that of its intermediate tensor.
    position: usize,
    from_input: SourceTensor<'a>,
    from_output: SourceTensor<'a>,
    /// The weights of a peephole.
    from_cell: Option<SourceTensor<'a>>,
    /// The coefficients of layer normalization. A gate without them is not normalized.
    gain: Option<SourceTensor<'a>>,
    bias: SourceTensor<'a>,
}

/// One thing for each gate.
struct Gates<T> {
    /// With no input gate (CIFG), one minus the forget gate takes its place.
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

/// The two variable tensors: the previous step's output, and the cell state.
fn variables<'a>(pass: Pass<'_, 'a>) -> Result<[SourceTensor<'a>; 2]> {
    Ok([pass.operand("output_state")?, pass.operand("cell_state")?])
}
