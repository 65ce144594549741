//! Lets a new tensor go by the name and the index of the one that it has taken the place of.

use super::Rewriter;
use crate::base::{Result, invalid};
use crate::ir::{BlockId, ValueId};

impl Rewriter<'_> {
    /// Makes `new` an output of a subgraph. Applications find it under the old output's name.
    pub(crate) fn set_output(
        &mut self,
        block: BlockId,
        position: usize,
        new: ValueId,
    ) -> Result<()> {
        let function = self.function();
        let end = function.terminator(block).zip(function.outputs(block).get(position));
        let (end, &old) = end.ok_or_else(|| invalid!("there is no output {position}"))?;
        let old = self.tensor(old)?;
        // A tensor that is an input too, or that others refer to, is still needed under its name.
        let is_free = !old.is_input() && old.block() == block && !self.is_pinned(old);
        let old = old.id();
        self.require_visible(new, end)?;
        let operand = self.readable(new, end);
        self.function_mut().set_operand(end, position, operand)?;
        self.maybe_unused.push(old);
        if is_free && !self.tensor(old)?.is_output() {
            self.hand_over(old, new);
        }
        Ok(())
    }

    /// If `old` is a constant that nothing reads any more, `new` goes by its name and its index.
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
