//! Puts new operands, outputs and ops in the place of old ones, whose names and indices they get.

use super::Rewriter;
use crate::base::{Result, invalid};
use crate::ir::{BlockId, OpId, OperationState, ValueId};

impl Rewriter<'_> {
    /// Changes the operands at some positions. One step for all keeps this linear for a wide op.
    pub(crate) fn replace_operands(
        &mut self,
        op: OpId,
        changes: &[(usize, ValueId)],
    ) -> Result<()> {
        let mut operands = self.function().op(op).operands().to_vec();
        for &(position, new) in changes {
            self.require_visible(new, op)?;
            let new = self.readable(new, op);
            self.maybe_unused.push(std::mem::replace(&mut operands[position], new));
        }
        self.function_mut().set_operands(op, &operands);
        Ok(())
    }

    /// Changes an operator into another op in place. Unlike [`Self::replace_op`], this does not
    /// visit the readers of its outputs. Neither op may have regions or state.
    pub(crate) fn turn_into(&mut self, op: OpId, state: OperationState) -> Result<()> {
        state.operands.iter().try_for_each(|&operand| self.require_visible(operand, op))?;
        let operands: Vec<_> = state.operands.iter().map(|&it| self.readable(it, op)).collect();
        let function = self.function_mut();
        function.set_operands(op, &operands);
        let operation = function.op_mut(op);
        operation.set_name(state.name);
        operation.attributes = state.attributes;
        operation.set_record(None);
        Ok(())
    }

    /// Changes the outputs of a subgraph at some positions. Applications find each new one under
    /// the old one's name.
    pub(crate) fn replace_outputs(
        &mut self,
        block: BlockId,
        changes: &[(usize, ValueId)],
    ) -> Result<()> {
        let end = self.function().terminator(block).ok_or_else(|| invalid!("it has no outputs"))?;
        let outputs = self.function().outputs(block).to_vec();
        self.replace_operands(end, changes)?;
        for &(position, new) in changes {
            let old = self.tensor(outputs[position])?;
            // A tensor that is an input too, or that others refer to, is still needed under its name.
            let is_needed = old.is_input() || old.is_output() || self.is_pinned(old);
            if !is_needed && old.block() == block {
                self.hand_over(old.id(), new);
            }
        }
        Ok(())
    }

    /// If `old` is a constant that nothing reads any more, `new` gets its name and its index.
    pub(crate) fn succeed_constant(&mut self, old: ValueId, new: ValueId) {
        let (Ok(tensor), Ok(successor)) = (self.tensor(old), self.tensor(new)) else { return };
        let is_unused = tensor.constant().is_some() && tensor.readers().next().is_none();
        if is_unused && tensor.block() == successor.block() && !self.is_pinned(tensor) {
            self.hand_over(old, new);
        }
    }

    fn hand_over(&mut self, old: ValueId, new: ValueId) {
        let function = self.function_mut();
        if function.name_of(new).is_some() {
            return;
        }
        let old = function.value_mut(old);
        let (name, index) = (old.name.take(), old.record.index());
        old.record.set_index(None);
        let new = function.value_mut(new);
        new.name = name;
        new.record.set_index(index);
    }
}
