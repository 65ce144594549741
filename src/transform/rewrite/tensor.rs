//! All the values that stand for one tensor, seen as one.

use std::fmt;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Operator;
use crate::base::{ByteString, Payload, Result};
use crate::convert::derive::{self, TensorUse};
use crate::ir::{Attribute, BlockId, Elements, Function, OpId, Operation, Type, ValueId};
use crate::model;
use crate::ops::OpRole;
use crate::ops::names::attribute;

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
    /// The handle that a [`Rewriter`](super::Rewriter) and an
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

    /// The operator that writes it. An input of the subgraph has none, and nor has a constant.
    pub fn producer(self) -> Option<Operator<'a>> {
        self.function.operator(self.function.definition(self.id)?)
    }

    /// The operators that read it, each once. Being an output of the subgraph does not count.
    pub fn users(self) -> impl Iterator<Item = Operator<'a>> {
        let (function, block) = (self.function, self.block());
        let mut seen = FxHashSet::default();
        let is_single = self.values().len() == 1 && function.block_count() == 1;
        let readers = self.readers().map(|(_, op)| op);
        let readers = readers.filter(move |&op| Some(op) != function.terminator(block));
        let operators = readers.filter_map(|op| Operator::around(function, op));
        operators.filter(move |operator| is_single || seen.insert(operator.id()))
    }

    /// Whether it is an input of its subgraph.
    pub fn is_input(self) -> bool {
        self.function.definition(self.id).is_none()
    }

    /// Whether it is an output of its subgraph.
    pub fn is_output(self) -> bool {
        let end = self.function.terminator(self.block());
        let end = end.filter(|&end| self.function.operator(end).is_none());
        end.is_some_and(|end| {
            self.values().iter().any(|&value| self.function.is_used_by(value, end))
        })
    }

    /// Whether operators keep state in it from one run to the next.
    pub fn is_variable(self) -> bool {
        self.stored().is_ok_and(|tensor| tensor.is_variable)
    }

    /// The elements of a dense constant whose data is in the model.
    pub fn constant(self) -> Option<&'a Elements> {
        let op =
            self.defining_constant().filter(|op| op.attribute(attribute::SPARSITY).is_none())?;
        let elements = op.attribute(attribute::VALUE).and_then(Attribute::as_elements)?;
        (!self.is_variable()).then_some(elements)
    }

    /// The lowest and the highest value that calibration saw in a float tensor.
    pub fn range(self) -> Option<(f32, f32)> {
        let parameters = self.stored().ok()?.quantization?;
        let lowest = parameters.min.iter().map(|min| min.0).reduce(f32::min)?;
        Some((lowest, parameters.max.iter().map(|max| max.0).reduce(f32::max)?))
    }

    /// The tensor that export would write.
    pub(crate) fn stored(self) -> Result<model::StoredTensor> {
        let is_state = self.values().iter().any(|&value| self.function.is_used_as_state(value));
        let usage = TensorUse { stats: self.range_ops().last().copied(), is_state };
        derive::stored::tensor(self.function, usage, self.id)
    }

    /// The content of the buffer of `stored`, which is what [`Self::stored`] gave.
    pub(crate) fn data(self, stored: &model::StoredTensor) -> Result<Payload> {
        derive::stored::data(self.function, self.id, stored)
    }

    /// The operation that defines it, if no operator writes it and no caller passes it.
    pub(crate) fn defining_constant(self) -> Option<&'a Operation> {
        derive::tensor::constant(self.function, self.id)
    }

    /// The block of its subgraph.
    pub(crate) fn block(self) -> BlockId {
        self.function.block_of(self.id).unwrap_or(self.function.body())
    }

    /// All values that stand for the tensor: its own first, then the other copies of a constant,
    /// then the results of range ops. Each such result comes after the op's operand.
    pub(super) fn values(self) -> SmallVec<[ValueId; 2]> {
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
    pub(super) fn range_ops(self) -> SmallVec<[OpId; 1]> {
        let ops = self.values().into_iter().filter_map(|value| self.function.definition(value));
        ops.filter(|&op| self.function.op(op).role() == OpRole::Stats).collect()
    }

    /// Pairs of one of its values and an operation that reads it, terminators included.
    pub(super) fn readers(self) -> impl Iterator<Item = (ValueId, OpId)> {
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
