//! Replaces and erases operators.

use super::ranges::swap_identities;
use super::visibility::{Visibility, visibility};
use super::{Operator, Rewriter, Tensor, order};
use crate::base::{Result, invalid};
use crate::ir::{OpId, OperationState, ValueId};

/// One output of an operator that is being replaced.
struct Substitution {
    old: ValueId,
    new: ValueId,
    /// Whether `new` gets the name, record and range of `old`. It does if nothing else uses `new`.
    takes_over: bool,
}

impl Rewriter<'_> {
    /// Puts a new operator in the place of `op`, to write the same tensors.
    ///
    /// Their types stay as they are, unless `state` has result types.
    pub fn replace_op(&mut self, op: OpId, mut state: OperationState) -> Result<OpId> {
        let old = self.operator(op)?;
        if state.result_types.is_empty() {
            let types = old.results().map(|result| self.function().type_of(result).clone());
            state.result_types.extend(types);
        }
        if state.location.is_unknown() {
            state.location = old.operation().location().clone();
        }
        self.check_output_count(old, state.result_types.len())?;
        let (op, place) = (old.id(), old.outer());
        let new = self.insert(place, state)?;
        let function = self.function();
        let pairs = self.operator(op)?.results().zip(function.op(new).results());
        let pairs = pairs.map(|(old, new)| Substitution { old, new, takes_over: true });
        self.substitute(op, pairs.collect(), &[new])?;
        Ok(new)
    }

    /// Erases `op`, and makes the users of its outputs read `values` instead.
    ///
    /// An operator's output that nothing but `op` reads also takes over the name and the calibrated
    /// range of the output that it replaces. Types are left as they are.
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) -> Result<()> {
        let operator = self.operator(op)?;
        self.check_output_count(operator, values.len())?;
        let (mut substitutions, mut producers) = (Vec::<Substitution>::new(), Vec::new());
        for (old, &new) in operator.outputs().flatten().zip(values) {
            let new = self.tensor(new)?;
            if new.producer() == Some(operator) {
                return Err(invalid!("{} cannot be replaced by its own output", operator.name()));
            }
            old.readers().try_for_each(|(_, reader)| self.require_visible(new.id(), reader))?;
            let is_first = substitutions.iter().all(|earlier| earlier.new != new.id());
            let takes_over = is_first && self.is_private_to(new, operator);
            if !takes_over {
                self.require_unpinned(old)?;
            }
            substitutions.push(Substitution { old: old.id(), new: new.id(), takes_over });
            producers.extend(new.producer().map(Operator::outer));
        }
        self.substitute(operator.id(), substitutions, &producers)
    }

    /// Erases an operator whose outputs nothing reads, with all that is in its regions.
    pub fn erase(&mut self, op: OpId) -> Result<()> {
        let operator = self.operator(op)?;
        for output in operator.outputs().flatten() {
            if output.readers().next().is_some() {
                return Err(invalid!(
                    "{} cannot be erased while its outputs are used",
                    operator.name()
                ));
            }
            self.require_unpinned(output)?;
        }
        self.substitute(operator.id(), Vec::new(), &[])
    }

    /// Makes every operator that runs after `new` is written read that instead of `old`.
    ///
    /// Where `old` is an output of the subgraph, `new` becomes that output.
    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) -> Result<()> {
        let (old, new) = (self.tensor(old)?, self.tensor(new)?.id());
        let is_later = |&(_, reader): &(_, OpId)| {
            visibility(self.function(), new, reader) != Visibility::TooLate
        };
        let readers: Vec<_> = old.readers().filter(is_later).collect();
        readers.iter().try_for_each(|&(_, reader)| self.require_visible(new, reader))?;
        self.maybe_unused.push(old.id());
        self.redirect(readers, new);
        Ok(())
    }

    pub(super) fn redirect(&mut self, readers: Vec<(ValueId, OpId)>, new: ValueId) {
        for (old, reader) in readers {
            let new = self.readable(new, reader);
            self.function_mut().replace_operand(reader, old, new);
        }
    }

    fn check_output_count(&self, operator: Operator<'_>, given: usize) -> Result<()> {
        let (name, count) = (operator.name(), operator.outputs().len());
        if operator.outputs().any(|output| output.is_none()) {
            return Err(invalid!("{name} has an output that is left out, and cannot be replaced"));
        }
        match count == given {
            true => Ok(()),
            false => Err(invalid!("{name} has {count} outputs, but {given} are to replace them")),
        }
    }

    fn require_unpinned(&self, tensor: Tensor<'_>) -> Result<()> {
        if self.is_pinned(tensor) {
            let name = tensor.name().cloned().unwrap_or_default();
            return Err(invalid!(
                "\"{name}\" is needed: a signature or another tensor refers to it"
            ));
        }
        Ok(())
    }

    /// Whether an operator of the same subgraph writes `tensor` for `reader` alone, or for nobody.
    fn is_private_to(&self, tensor: Tensor<'_>, reader: Operator<'_>) -> bool {
        tensor.producer().is_some_and(|producer| producer.block() == reader.block())
            && tensor.users().all(|user| user == reader)
            && !tensor.is_output()
            && !self.is_pinned(tensor)
    }

    /// Applies what has been checked, and removes `op`.
    fn substitute(&mut self, op: OpId, all: Vec<Substitution>, producers: &[OpId]) -> Result<()> {
        for Substitution { old, new, takes_over } in all {
            let range = self.take_range(old);
            if takes_over {
                self.take_range(new);
                swap_identities(self.function_mut(), old, new);
            }
            self.redirect(self.tensor(old)?.readers().collect(), new);
            if takes_over {
                self.put_range(new, range);
            }
        }
        let operator = self.operator(op)?;
        let (outer, results) = (operator.outer(), operator.results());
        for result in results {
            self.take_range(result);
        }
        let function = self.function_mut();
        order::hand_on(function, outer, producers);
        let operands = function.walk_op(op).flat_map(|op| function.op(op).operands());
        let operands: Vec<_> = operands.copied().collect();
        function.remove(outer);
        self.maybe_unused.extend(operands);
        Ok(())
    }
}
