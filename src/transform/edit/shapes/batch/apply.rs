//! Makes the planned changes to the operators of one subgraph.

use super::fixer::{Before, Fixer, vector};
use super::follow::{BatchChange, Changes, PortFix};
use super::placement::Batch;
use super::traced::Fix;
use crate::base::{Context, Result, invalid, unsupported};
use crate::ir::{OpId, OperationState, ValueId};
use crate::transform::rewrite::shapes::{OperatorIndex, Outline};
use crate::transform::rewrite::{Rewriter, Tensor};

pub struct Applier<'r, 'm> {
    fixer: Fixer<'r, 'm>,
    outline: &'r Outline,
    /// Pairs of a tensor that has lost a reader and of what that reads now, in the order of the edits.
    replaced: Vec<(ValueId, ValueId)>,
}

impl<'r, 'm> Applier<'r, 'm> {
    pub fn new(rewriter: &'r mut Rewriter<'m>, outline: &'r Outline, batch: Batch) -> Self {
        Self { fixer: Fixer::new(rewriter, batch), outline, replaced: Vec::new() }
    }

    /// Tells whether a size that the model left open is now built in.
    pub fn apply(mut self, subgraph: usize, changes: &Changes) -> Result<bool> {
        for (operator, change) in &changes.operators {
            let at = OperatorIndex { subgraph, operator: *operator };
            let applied = match change {
                BatchChange::Inputs(fixes) => self.fix_inputs(at, fixes),
                BatchChange::Lift(lift) => self.lift(at, &lift.lifted, &lift.lowered),
                BatchChange::Target(shape) => self.set_target(at, shape),
            };
            applied.map_err(|error| self.outline.error_at(at, error))?;
        }
        if !changes.outputs.is_empty() {
            self.fix_outputs(subgraph, &changes.outputs)
                .within(|| format!("subgraph {subgraph}"))?;
        }
        for (old, new) in std::mem::take(&mut self.replaced) {
            self.fixer.rewriter.succeed_constant(old, new);
            self.erase_computation(old);
        }
        Ok(self.fixer.builds_sizes_in)
    }

    fn fix_inputs(&mut self, at: OperatorIndex, all_fixes: &[PortFix]) -> Result<()> {
        let operator = self.fixer.rewriter.operator(self.outline.origin(at).1)?;
        let inputs: Vec<_> = operator.inputs().map(|input| Some(input?.id())).collect();
        let op = operator.id();
        let mut changes = Vec::new();
        for &(position, ref fixes) in all_fixes {
            let Some(old) = inputs.get(position).copied().flatten() else {
                return Err(unsupported!("one of its inputs cannot be replaced"));
            };
            let new = self.fixer.fixed(old, fixes, Before::Operator(op))?;
            self.replaced.push((old, new));
            changes.push((position, new));
        }
        self.fixer.rewriter.replace_operands(op, &changes)
    }

    fn fix_outputs(&mut self, subgraph: usize, all_fixes: &[PortFix]) -> Result<()> {
        let block = self.outline.origins[subgraph].block;
        let mut changes = Vec::new();
        for &(position, ref fixes) in all_fixes {
            let output = self.fixer.rewriter.function().outputs(block)[position];
            let old = self.fixer.rewriter.tensor(output)?.id();
            let new = self.fixer.fixed(old, fixes, Before::EndOf(block));
            changes.push((position, new.within(|| format!("output {position}"))?));
        }
        self.fixer.rewriter.replace_outputs(block, &changes)
    }

    /// Adds a copy of the operator that gives the shape `lifted`. The operator itself becomes the
    /// `RESHAPE` to `lowered`, so its readers need no change.
    fn lift(&mut self, at: OperatorIndex, lifted: &[i32], lowered: &[i32]) -> Result<()> {
        let operator = self.fixer.rewriter.operator(self.outline.origin(at).1)?;
        let (op, operation) = (operator.id(), operator.operation());
        let output = operator.output(0).ok_or_else(|| invalid!("it has no output"))?;
        let copy = OperationState::new(operation.name().clone())
            .operands(operation.operands().iter().copied())
            .attributes(operation.attributes().clone())
            .result_types([output.ty().with_shape(lifted)]);
        let result = self.fixer.add(copy, Before::Operator(op))?;
        self.replace_by_reshape(op, result, lowered)
    }

    /// Makes an operator reshape to `shape`. One without an input for the target, such as a
    /// `SQUEEZE`, becomes a `RESHAPE`.
    fn set_target(&mut self, at: OperatorIndex, shape: &[i32]) -> Result<()> {
        let operator = self.fixer.rewriter.operator(self.outline.origin(at).1)?;
        if operator.input(1).is_some() {
            return self.fix_inputs(at, &[(1, vec![Fix::Constant(vector(shape)?)])]);
        }
        self.replace_by_reshape(operator.id(), operator.operation().operands()[0], shape)
    }

    fn replace_by_reshape(&mut self, op: OpId, input: ValueId, shape: &[i32]) -> Result<()> {
        let target = self.fixer.rewriter.constant(vector(shape)?)?;
        self.fixer.builds_sizes_in = true;
        let reshape = OperationState::new("tfl.reshape").operands([input, target]);
        self.fixer.rewriter.turn_into(op, reshape)
    }

    /// Erases the operators that did nothing but compute a shape that is now a constant.
    fn erase_computation(&mut self, value: ValueId) {
        let is_read = |tensor: Tensor<'_>| tensor.is_output() || tensor.users().next().is_some();
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            let producer =
                self.fixer.rewriter.tensor(value).ok().and_then(|tensor| tensor.producer());
            let Some(producer) = producer else { continue };
            let is_evaluated = producer.operation().def().is_some_and(|def| def.values.is_some());
            if !is_evaluated || producer.outputs().flatten().any(is_read) {
                continue;
            }
            let inputs: Vec<_> = producer.inputs().flatten().map(|input| input.id()).collect();
            // It stays if a signature or another tensor refers to its output.
            if self.fixer.rewriter.erase(producer.id()).is_ok() {
                pending.extend(inputs);
            }
        }
    }
}
