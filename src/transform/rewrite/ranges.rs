//! Moves a tensor's name, record and calibrated range from one value to another.

use super::Rewriter;
use crate::ir::{Attributes, Function, OperationState, ValueId};
use crate::ops::names;

/// Makes two values trade the tensors of the file that they stand for. Their types stay.
pub(super) fn swap_identities(function: &mut Function, one: ValueId, other: ValueId) {
    let (first, second) = (function.value(one).clone(), function.value(other).clone());
    for (value, new) in [(one, second), (other, first)] {
        let value = function.value_mut(value);
        (value.name, value.record) = (new.name, new.record);
    }
    if function.overrides(one).is_some() || function.overrides(other).is_some() {
        let mut carried = function.change_overrides(one, std::mem::take);
        function.change_overrides(other, |overrides| std::mem::swap(overrides, &mut carried));
        function.change_overrides(one, |overrides| *overrides = carried);
    }
}

impl Rewriter<'_> {
    /// Removes the calibrated range of a tensor, and returns the attributes that held it.
    pub(super) fn take_range(&mut self, value: ValueId) -> Option<Attributes> {
        let function = self.function_mut();
        let ops = function.tensor(value)?.range_ops();
        let range = function.op(*ops.last()?).attributes().clone();
        for &op in ops.iter().rev() {
            if let (&[source], Some(result)) =
                (function.op(op).operands(), function.op(op).result(0))
            {
                function.replace_all_uses(result, source);
            }
            function.remove(op);
        }
        Some(range)
    }

    /// Gives a tensor that has no calibrated range the one that [`Self::take_range`] gave.
    pub(super) fn put_range(&mut self, value: ValueId, range: Option<Attributes>) {
        let function = self.function_mut();
        let (Some(range), Some(block)) = (range, function.block_of(value)) else { return };
        let next = match function.definition(value) {
            Some(op) => function.next_op(op),
            None => function.ops(block).next(),
        };
        let state = OperationState::new(names::STATS).operands([value]).attributes(range);
        let op =
            function.insert(block, next, state.result_types([function.type_of(value).clone()]));
        if let Some(ranged) = function.op(op).result(0) {
            function.replace_all_uses(value, ranged);
        }
    }
}
