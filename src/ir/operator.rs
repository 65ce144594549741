//! An operation that stands for an operator, seen through the control node that may wrap it.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{BlockId, Function, OpId, Operation, Tensor, ValueId};
use crate::base::ByteString;
use crate::ops::{self, OpDef, OpRole};

/// What a model's file lists as an operator.
#[derive(Clone, Copy)]
pub struct Operator<'a> {
    pub(crate) function: &'a Function,
    pub(crate) op: &'a Operation,
    /// Its row. An op without one has [`ops::UNKNOWN`], which says nothing of it.
    pub(crate) def: &'static OpDef,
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
        is_operator.then(|| Self::new(function, id, outer))
    }

    /// For callers that know `id` to be an operator, and `outer` to be it or its control node.
    #[inline]
    pub(crate) fn new(function: &'a Function, id: OpId, outer: OpId) -> Self {
        let op = function.op(id);
        Self { function, op, def: op.def().unwrap_or(&ops::UNKNOWN), id, outer }
    }

    /// The operator that `op` stands for, or else the nearest one that has it in a region.
    pub(crate) fn around(function: &'a Function, op: OpId) -> Option<Self> {
        function.enclosing_ops(op).find_map(|op| function.operator(op))
    }

    /// The handle that a [`Rewriter`](crate::rewrite::Rewriter) takes. It lasts until the operator is erased.
    pub fn id(self) -> OpId {
        self.id
    }

    /// The name, such as `tfl.conv_2d`.
    pub fn name(self) -> &'a ByteString {
        self.op.name()
    }

    /// The operation, with the attributes and the location.
    pub fn operation(self) -> &'a Operation {
        self.op
    }

    /// The inputs, with `None` for each that is left out.
    pub fn inputs(self) -> impl ExactSizeIterator<Item = Option<Tensor<'a>>> {
        self.op.operands().iter().map(move |&operand| self.function.tensor(operand))
    }

    /// The input at a position, unless it is left out.
    pub fn input(self, position: usize) -> Option<Tensor<'a>> {
        self.function.tensor(*self.op.operands().get(position)?)
    }

    /// The input with a name such as `filter` or `bias`, unless it is left out.
    pub fn input_named(self, name: &str) -> Option<Tensor<'a>> {
        self.input(self.def.operands.position(name)?)
    }

    /// What the op calls the input at a position. Those of a list share one name.
    pub fn input_name(self, position: usize) -> Option<&'static str> {
        self.def.operands.name(position)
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
    pub(crate) fn results(self) -> impl ExactSizeIterator<Item = ValueId> + use<> {
        self.function.op(self.outer).results().take(self.op.results().len())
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

impl<'a> Tensor<'a> {
    /// The operator that writes it. An input of the subgraph has none, and nor has a constant.
    pub fn producer(self) -> Option<Operator<'a>> {
        self.function.operator(self.function.definition(self.id())?)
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

    /// Whether it is an output of its subgraph.
    pub fn is_output(self) -> bool {
        let end = self.function.terminator(self.block());
        let end = end.filter(|&end| self.function.operator(end).is_none());
        end.is_some_and(|end| {
            self.values().iter().any(|&value| self.function.is_used_by(value, end))
        })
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
