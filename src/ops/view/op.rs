//! An operator with its tensors.

use super::arg::Arg;
use super::tensors::{Known, Operand, Tensors};
use super::violation::{Fault, Step, Stop};
use crate::model::StoredOperator;
use crate::ops::facts::{OpFacts, Port, Runtime};

/// An operator's inputs, outputs and options. Making one copies nothing.
#[derive(Clone, Copy)]
pub struct Op<'a> {
    pub def: &'a OpFacts,
    /// Whose kernel runs it.
    pub runtime: Runtime,
    pub operator: &'a StoredOperator,
    tensors: &'a dyn Tensors,
}

impl<'a> Op<'a> {
    #[inline]
    pub fn new(def: &'a OpFacts, operator: &'a StoredOperator, tensors: &'a dyn Tensors) -> Self {
        Self { def, runtime: Runtime::LiteRt, operator, tensors }
    }

    pub fn on(self, runtime: Runtime) -> Self {
        Self { runtime, ..self }
    }

    /// An input without what inference has found. `None` if it is left out, or beyond the last.
    #[inline]
    pub fn stored_input(&self, position: usize) -> Option<Operand<'a>> {
        self.tensors.operand(*self.operator.inputs.get(position)?)
    }

    #[inline]
    pub fn stored_output(&self, position: usize) -> Option<Operand<'a>> {
        self.tensors.operand(*self.operator.outputs.get(position)?)
    }

    /// The first `N` inputs, none of which may be left out.
    pub fn inputs<const N: usize>(&self) -> Step<[Arg<'a>; N]> {
        let mut inputs = [self.input(0)?; N];
        for (position, input) in inputs.iter_mut().enumerate().skip(1) {
            *input = self.input(position)?;
        }
        Ok(inputs)
    }

    pub fn input(&self, position: usize) -> Step<Arg<'a>> {
        self.optional(position).ok_or_else(|| self.left_out(Port::Input(position)))
    }

    #[inline]
    pub fn optional(&self, position: usize) -> Option<Arg<'a>> {
        let operand = self.stored_input(position)?;
        let known = self
            .tensors
            .inferred(self.operator.inputs[position])
            .unwrap_or_else(|| Known::stored(operand));
        Some(Arg::new(self.def, Port::Input(position), operand, known))
    }

    /// The number of inputs, including those that are left out.
    pub fn input_count(&self) -> usize {
        self.operator.inputs.len()
    }

    /// The inputs that are not left out.
    pub fn all_inputs(&self) -> impl Iterator<Item = Arg<'a>> {
        (0..self.input_count()).filter_map(|position| self.optional(position))
    }

    /// An output as it is stored, if the operator has it.
    #[inline]
    pub fn output(&self, position: usize) -> Option<Arg<'a>> {
        let operand = self.stored_output(position)?;
        Some(Arg::new(self.def, Port::Output(position), operand, Known::stored(operand)))
    }

    /// An output whose stored type or shape the rule needs, because the inputs and options do not
    /// decide it. The rule ends here if the operator lacks that output.
    pub fn given_output(&self, position: usize) -> Step<Arg<'a>> {
        self.output(position).ok_or(Stop::Unknown)
    }

    pub fn output_count(&self) -> usize {
        self.operator.outputs.len()
    }

    pub fn all_outputs(&self) -> impl Iterator<Item = Arg<'a>> {
        (0..self.output_count()).filter_map(|position| self.output(position))
    }

    pub fn at(&self, port: Port) -> Option<Arg<'a>> {
        match port {
            Port::Input(position) => self.optional(position),
            Port::Output(position) => self.output(position),
        }
    }

    pub fn intermediate_count(&self) -> usize {
        self.operator.intermediates().len()
    }

    pub fn is_micro(&self) -> bool {
        self.runtime == Runtime::Micro
    }

    #[cold]
    pub fn left_out(&self, port: Port) -> Stop {
        let message = format!("{} is left out, but the kernel needs it", self.def.label(port));
        Stop::violation(Fault::Operands, Some(port), message)
    }
}
