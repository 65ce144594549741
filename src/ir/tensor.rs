//! All the values that stand for one tensor, seen as one.

use std::fmt;

use smallvec::SmallVec;

use super::{BlockId, Function, OpId, Type, ValueId};
use crate::base::ByteString;
use crate::ops::OpRole;

/// An input of a subgraph, a constant, or an output of an operator.
#[derive(Clone, Copy)]
pub struct Tensor<'a> {
    pub(crate) function: &'a Function,
    /// The value that has the tensor's name and record.
    id: ValueId,
}

impl Function {
    /// The tensor that a value stands for, unless it was erased or is no tensor.
    pub fn tensor(&self, mut value: ValueId) -> Option<Tensor<'_>> {
        let is_tensor = self.values.get(value.index())?.ty.is_tensor();
        if !is_tensor || self.is_only_a_call(self.block_of(value)?) {
            return None;
        }
        while let Some(source) = self.passed_on_by(value) {
            value = source;
        }
        let id = self.yielded_as(value).or_else(|| self.original_of(value)).unwrap_or(value);
        Some(Tensor { function: self, id })
    }

    /// The inputs of the function.
    pub fn input_tensors(&self) -> impl ExactSizeIterator<Item = Option<Tensor<'_>>> {
        self.arguments(self.body()).iter().map(|&value| self.tensor(value))
    }

    /// The outputs of the function.
    pub fn output_tensors(&self) -> impl ExactSizeIterator<Item = Option<Tensor<'_>>> {
        self.outputs(self.body()).iter().map(|&value| self.tensor(value))
    }

    /// Whether a region stands for no subgraph of its own, but for the function that it calls.
    fn is_only_a_call(&self, block: BlockId) -> bool {
        block != self.body()
            && self.wrapped(block).is_some_and(|op| self.op(op).role() == OpRole::Call)
    }

    /// If `value` is the result of a `quantfork.stats`, which only adds a range, that op's operand.
    fn passed_on_by(&self, value: ValueId) -> Option<ValueId> {
        let op = self.op(self.definition(value)?);
        match (op.role(), op.operands()) {
            // The order is checked, since in a module built by hand such ops could form a cycle.
            (OpRole::Stats, &[operand]) if self.is_defined_before(operand, value) => Some(operand),
            _ => None,
        }
    }

    fn is_defined_before(&self, operand: ValueId, value: ValueId) -> bool {
        match self.definition(operand).zip(self.definition(value)) {
            Some((first, second)) if self.op(first).parent() == self.op(second).parent() => {
                self.place_in_block(first) < self.place_in_block(second)
            }
            Some(_) => operand < value,
            None => true,
        }
    }

    /// The result of the control node that hands `value` on.
    fn yielded_as(&self, value: ValueId) -> Option<ValueId> {
        let inner = self.op(self.definition(value)?);
        let node = self.op(self.parent_op(inner.parent()?)?);
        if node.role() != OpRole::ControlNode {
            return None;
        }
        node.result(value.index() - inner.result(0)?.index())
    }
}

impl<'a> Tensor<'a> {
    /// The handle that a [`Rewriter`](crate::rewrite::Rewriter) and an
    /// [`OperationState`](crate::ir::OperationState) take.
    pub fn id(self) -> ValueId {
        self.id
    }

    /// The type.
    pub fn ty(self) -> &'a Type {
        self.function.type_of(self.id)
    }

    /// The name, if it has been given one.
    pub fn name(self) -> Option<&'a ByteString> {
        self.function.name_of(self.id)
    }

    /// Whether it is an input of its subgraph.
    pub fn is_input(self) -> bool {
        self.function.definition(self.id).is_none()
    }

    /// The block of its subgraph.
    pub(crate) fn block(self) -> BlockId {
        self.function.block_of(self.id).unwrap_or(self.function.body())
    }

    /// All values that stand for the tensor: its own first, then the other copies of a constant,
    /// then the results of range ops. Each such result comes after the op's operand.
    pub(crate) fn values(self) -> SmallVec<[ValueId; 2]> {
        let mut values: SmallVec<[_; 2]> =
            std::iter::once(self.id).chain(self.function.repeats_of(self.id)).collect();
        let mut next = 0;
        while let Some(&value) = values.get(next) {
            let results =
                self.function.range_ops_on(value).filter_map(|op| self.function.op(op).result(0));
            values.extend(results.filter(|&result| self.function.passed_on_by(result).is_some()));
            next += 1;
        }
        values
    }

    /// The operations that give its calibrated range. The last one counts.
    pub(crate) fn range_ops(self) -> SmallVec<[OpId; 1]> {
        let ops = self.values().into_iter().filter_map(|value| self.function.definition(value));
        ops.filter(|&op| self.function.op(op).role() == OpRole::Stats).collect()
    }

    /// Pairs of one of its values and an operation that reads it, terminators included.
    pub(crate) fn readers(self) -> impl Iterator<Item = (ValueId, OpId)> {
        let function = self.function;
        let uses = |value| function.each_user(value).map(move |op| (value, op));
        let uses = self.values().into_iter().flat_map(uses);
        uses.filter(|&(_, op)| function.op(op).role() != OpRole::Stats)
    }
}

impl PartialEq for Tensor<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.function, other.function) && self.id == other.id
    }
}

impl Eq for Tensor<'_> {}

impl fmt::Debug for Tensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tensor").field(&self.id).field(&self.name()).finish()
    }
}
