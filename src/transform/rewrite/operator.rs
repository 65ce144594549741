//! An operation that stands for an operator, seen through the control node that may wrap it.

use std::fmt;

use super::Tensor;
use crate::base::ByteString;
use crate::ir::{BlockId, Function, OpId, Operation, ValueId};
use crate::ops::OpRole;

/// What a model's file lists as an operator.
#[derive(Clone, Copy)]
pub struct Operator<'a> {
    pub(super) function: &'a Function,
    id: OpId,
    /// The operation that stands in the subgraph and has the results: `id`, or its control node.
    outer: OpId,
}

impl Function {
    /// Every operator in the order in which they run, each before those in its regions.
    pub fn operators(&self) -> impl Iterator<Item = Operator<'_>> {
        self.walk().filter_map(|op| Operator::exactly(self, op))
    }

    /// The operators that stand directly in a block.
    pub(crate) fn operators_in(&self, block: BlockId) -> impl Iterator<Item = Operator<'_>> {
        self.ops(block).filter_map(|op| self.operator(op))
    }

    /// The operator that an operation stands for, unless it was erased or is no operator.
    pub fn operator(&self, op: OpId) -> Option<Operator<'_>> {
        let operation = self.operation(op)?;
        if operation.role() != OpRole::ControlNode {
            return Operator::exactly(self, op);
        }
        Operator::exactly(self, self.wrapped(*operation.regions().first()?)?)
    }
}

impl<'a> Operator<'a> {
    fn exactly(function: &'a Function, id: OpId) -> Option<Self> {
        let op = function.op(id);
        let block = op.parent()?;
        let parent = function.parent_op(block);
        let is_operator = match op.role() {
            OpRole::Builtin | OpRole::UnknownBuiltin => true,
            OpRole::Custom | OpRole::NamedCustom | OpRole::CustomTf => true,
            // Another dialect's region ends in an op that has no row.
            OpRole::Undeclared => parent.is_none() || function.terminator(block) != Some(id),
            _ => false,
        };
        let outer = match parent.map(|parent| (parent, function.op(parent).role())) {
            Some((_, OpRole::CustomTf)) => return None,
            Some((node, OpRole::ControlNode)) => node,
            _ => id,
        };
        is_operator.then_some(Self { function, id, outer })
    }

    /// The operator that `op` stands for, or else the nearest one that has it in a region.
    pub(super) fn around(function: &'a Function, op: OpId) -> Option<Self> {
        function.enclosing_ops(op).find_map(|op| function.operator(op))
    }

    /// The handle that a [`Rewriter`](super::Rewriter) takes. It lasts until the operator is erased.
    pub fn id(self) -> OpId {
        self.id
    }

    /// The name, such as `tfl.conv_2d`.
    pub fn name(self) -> &'a ByteString {
        self.operation().name()
    }

    /// The operation, with the attributes and the location.
    pub fn operation(self) -> &'a Operation {
        self.function.op(self.id)
    }

    /// The inputs, with `None` for each that is left out.
    pub fn inputs(self) -> impl ExactSizeIterator<Item = Option<Tensor<'a>>> {
        self.operation().operands().iter().map(move |&operand| self.function.tensor(operand))
    }

    /// The input at a position, unless it is left out.
    pub fn input(self, position: usize) -> Option<Tensor<'a>> {
        self.function.tensor(*self.operation().operands().get(position)?)
    }

    /// The input with a name such as `filter` or `bias`, unless it is left out.
    pub fn input_named(self, name: &str) -> Option<Tensor<'a>> {
        self.input(self.operation().def()?.operands.position(name)?)
    }

    /// What the op calls the input at a position. Those of a list share one name.
    pub fn input_name(self, position: usize) -> Option<&'static str> {
        self.operation().def()?.operands.name(position)
    }

    /// The outputs, with `None` for each that is left out.
    pub fn outputs(self) -> impl ExactSizeIterator<Item = Option<Tensor<'a>>> {
        self.results().map(move |result| self.function.tensor(result))
    }

    /// The output at a position, unless it is left out.
    pub fn output(self, position: usize) -> Option<Tensor<'a>> {
        self.function.tensor(self.results().nth(position)?)
    }

    pub(crate) fn outer(self) -> OpId {
        self.outer
    }

    /// The block of its subgraph.
    pub(crate) fn block(self) -> Option<BlockId> {
        self.function.op(self.outer).parent()
    }

    /// The values that later operations read, without a control node's token.
    pub(super) fn results(self) -> impl ExactSizeIterator<Item = ValueId> + use<> {
        self.function.op(self.outer).results().take(self.operation().results().len())
    }

    /// This operator, and those in its regions.
    pub(crate) fn with_nested(self) -> impl Iterator<Item = Self> {
        self.function.walk_op(self.id).filter_map(move |op| Self::exactly(self.function, op))
    }

    /// Every tensor that it reads, or that is read in its regions.
    pub(crate) fn reads(self) -> impl Iterator<Item = Tensor<'a>> {
        let function = self.function;
        let operands = function.walk_op(self.id).flat_map(|op| function.op(op).operands());
        operands.filter_map(|&operand| function.tensor(operand))
    }
}

impl PartialEq for Operator<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.function, other.function) && self.id == other.id
    }
}

impl Eq for Operator<'_> {}

impl fmt::Debug for Operator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Operator").field(&self.id).field(self.name()).finish()
    }
}
