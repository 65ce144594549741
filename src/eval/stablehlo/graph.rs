//! Turns one subgraph into a function, an operator at a time.

use std::cell::Cell;

use super::build::{Builder, HloValue, Values};
use super::program::{Converted, Program};
use super::rules::{self, ConversionRule};
use super::source::{Lowering, Source, SourceTensor};
use super::state::State;
use crate::base::{ByteString, Error, Result, invalid, unsupported};
use crate::ir::Module;
use crate::model::{self, TensorType};
use crate::ops;
use crate::ops::infer::Certainty;

pub struct SubgraphConverter<'a> {
    program: &'a Program<'a>,
    index: usize,
    subgraph: &'a model::Subgraph,
    origins: Vec<ElementOrigin>,
    /// Whether something was refused, here or in a subgraph that this one runs.
    is_refused: bool,
    /// The last tensors that can be computed before the refused operators.
    cut: Vec<usize>,
}

/// Where the elements of a tensor come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ElementOrigin {
    /// Nothing has written the tensor so far. It is a constant or a variable, or has no elements.
    Stored,
    Argument,
    Computed,
    /// From something that was refused, or that depends on such a thing.
    Refused,
}

/// Why an operator was not converted.
enum Failure {
    Own(Error),
    /// The reason is listed elsewhere: for an earlier operator, or in a subgraph that it runs.
    Inherited,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Own(error)
    }
}

impl<'a> SubgraphConverter<'a> {
    pub fn new(program: &'a Program<'a>, index: usize) -> Self {
        let subgraph = &program.model.subgraphs[index];
        let origins = vec![ElementOrigin::Stored; subgraph.tensors.len()];
        Self { program, index, subgraph, origins, is_refused: false, cut: Vec::new() }
    }

    /// Gives the function. If anything is refused, it gives `None`, and the program lists why.
    pub fn convert(mut self) -> Option<Converted> {
        let (program, subgraph) = (self.program, self.subgraph);
        let builder = &Builder::new(&program.library);
        let state = &State::passed(&program.variables, builder);
        let values = &vec![Cell::new(None); subgraph.tensors.len()];
        let (index, readers) = (self.index, &count_readers(subgraph));
        let source = &Source { program, index, subgraph, builder, state, values, readers };

        for input in self.ports(source, &subgraph.inputs, "input") {
            self.take_input(input);
        }
        for position in 0..subgraph.operators.len() {
            self.step(&Lowering::new(source, position), position);
        }
        let outputs = self.ports(source, &subgraph.outputs, "output");
        let results = self.results(&outputs);
        if self.is_refused {
            self.offer_cut(&outputs);
            return None;
        }
        let used = state.used();
        let results: Values<'_> =
            results.into_iter().chain(used.iter().map(|&n| state.read(n))).collect();
        let name = match self.is_entry() {
            true => ByteString::from_static(Module::MAIN),
            false => format!("subgraph_{}", self.index).into(),
        };
        let callee = builder.finish(name, !self.is_entry(), &results);
        Some(Converted { callee, state: used, changes_state: state.has_changed() })
    }

    fn is_entry(&self) -> bool {
        self.index == self.program.entry
    }

    /// The inputs or the outputs of the function. Handles of variables are left out, except in
    /// `@main`, since inference has already found which variable each one stands for.
    fn ports<'s>(
        &self,
        source: &'s Source<'s>,
        indices: &[i32],
        side: &'static str,
    ) -> Vec<SourceTensor<'s>> {
        let tensors = indices.iter().filter_map(|&index| source.tensor(index, side));
        tensors.filter(|tensor| self.is_entry() || tensor.ty != TensorType::Resource).collect()
    }

    fn take_input(&mut self, input: SourceTensor<'_>) {
        self.origins[input.index] = ElementOrigin::Argument;
        let ty = match input.is_constant() {
            true => Err(unsupported!("{input} is also a constant")),
            false => input.program_type(),
        };
        match ty {
            Ok(ty) => input.define_as_argument(ty),
            Err(error) => self.refuse_port(input, &error),
        }
    }

    fn results<'s>(&mut self, outputs: &[SourceTensor<'s>]) -> Vec<HloValue<'s>> {
        let mut results = Vec::new();
        for &output in outputs {
            if self.origins[output.index] != ElementOrigin::Refused {
                results.push(output.value());
                if let Err(error) = output.builder().take_fault() {
                    self.refuse_port(output, &error);
                }
            }
        }
        results
    }

    fn refuse_port(&mut self, port: SourceTensor<'_>, error: &Error) {
        self.origins[port.index] = ElementOrigin::Refused;
        self.is_refused = true;
        // A shape that comes from a custom op is unknown, and that op is listed itself.
        let is_consequence = port.certainty() == Certainty::Unknown;
        self.program.refusals.borrow_mut().add_port(self.index, port.index, error, is_consequence);
    }

    fn step(&mut self, op: &Lowering<'_>, position: usize) {
        let outcome = self.apply_rule(op, position);
        // A fault in the builder wins over the rule's own error, which may only follow from it.
        let outcome = op.builder.take_fault().map_err(Failure::Own).and(outcome);
        if let Err(Failure::Own(error)) = &outcome {
            self.program.refusals.borrow_mut().add_operator(self.index, position, op.code, error);
        }
        self.is_refused |= outcome.is_err();
        let depends_on_refused = self.is_refused
            && op.all_inputs().any(|input| self.origins[input.index] == ElementOrigin::Refused);
        let origin = if outcome.is_err() || depends_on_refused {
            ElementOrigin::Refused
        } else {
            ElementOrigin::Computed
        };
        for output in op.all_outputs() {
            self.origins[output.index] = origin;
        }
        if origin == ElementOrigin::Refused {
            let inputs = op.all_inputs().filter(|input| input.program_type().is_ok());
            let computed =
                inputs.filter(|input| self.origins[input.index] == ElementOrigin::Computed);
            self.cut.extend(computed.map(|input| input.index));
            op.all_outputs().for_each(SourceTensor::define_as_placeholder);
        }
    }

    fn apply_rule(&self, op: &Lowering<'_>, position: usize) -> Result<(), Failure> {
        let rule = rules::find(op.code)?;
        if is_spared(op, SourceTensor::is_unused) {
            return Ok(());
        }
        if let Some(violation) = self.program.violation(self.index, position) {
            return Err(invalid!("{}", violation.message).into());
        }
        self.convert_callees(op)?;
        let is_data = |tensor: &SourceTensor<'_>| tensor.ty != TensorType::Resource;
        for input in op.all_inputs().filter(is_data) {
            match input.check() {
                Err(_) if self.origins[input.index] == ElementOrigin::Refused => {
                    return Err(Failure::Inherited);
                }
                checked => checked?,
            }
        }
        for output in op.all_outputs().filter(is_data) {
            output.check()?;
            if self.origins[output.index] != ElementOrigin::Stored || output.is_constant() {
                return Err(
                    unsupported!("{output} overwrites a tensor that has other elements").into()
                );
            }
        }
        // If inference knows the outputs, as it does for `SHAPE`, each becomes a constant when it
        // is first read.
        if is_spared(op, SourceTensor::is_known) {
            return Ok(());
        }
        let results = match rule {
            ConversionRule::One(rule) => Values::from_elem(rule(op)?, 1),
            ConversionRule::Many(rule) => rule(op)?,
        };
        if results.len() != op.all_outputs().filter(is_data).count() {
            return Err(unsupported!("it has other outputs than its op gives").into());
        }
        for (output, result) in op.all_outputs().filter(is_data).zip(results) {
            output.define(result);
        }
        Ok(())
    }

    /// Converts all the subgraphs that an operator runs, so that each lists its refusals.
    fn convert_callees(&self, op: &Lowering<'_>) -> Result<(), Failure> {
        let mut is_complete = true;
        for subgraph in op.subgraphs() {
            is_complete &= self.program.function(subgraph)?.is_some();
        }
        if is_complete { Ok(()) } else { Err(Failure::Inherited) }
    }

    /// Tells the refusals at which tensors the entry point can be cut, so that the rest converts.
    fn offer_cut(mut self, outputs: &[SourceTensor<'_>]) {
        if self.is_entry() {
            let outputs = outputs.iter().map(|output| output.index);
            self.cut
                .extend(outputs.filter(|&index| self.origins[index] == ElementOrigin::Computed));
            self.program.refusals.borrow_mut().set_cut(self.index, self.cut);
        }
    }
}

/// Whether an operator can be left out: it has no side effects, and each output passes `test`.
fn is_spared<'s>(op: &Lowering<'s>, test: fn(SourceTensor<'s>) -> bool) -> bool {
    let has_effects = op.def.flow != ops::Flow::Plain || op.def.operands.has_state();
    !has_effects && op.all_outputs().next().is_some() && op.all_outputs().all(test)
}

fn count_readers(subgraph: &model::Subgraph) -> Vec<u32> {
    let mut counts = vec![0_u32; subgraph.tensors.len()];
    let inputs = subgraph.operators.iter().flat_map(|operator| &operator.inputs);
    let read = inputs.chain(&subgraph.outputs).filter_map(|&index| usize::try_from(index).ok());
    read.for_each(|index| counts[index] = counts[index].saturating_add(1));
    counts
}
