//! A function and the arenas that hold its operations, values and blocks.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::arena::Arena;
use super::lookup::Lookup;
use super::record::{SubgraphRecord, TensorOverrides};
use super::value::{Owner, ValueData};
use super::{Attributes, BlockId, Location, OpId, Operation, Type, ValueId};
use crate::base::ByteString;

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub(super) arguments: Vec<ValueId>,
    pub(super) first: Option<OpId>,
    pub(super) last: Option<OpId>,
    pub(super) parent: Option<OpId>,
    pub record: SubgraphRecord,
}

/// A subgraph of a model: arguments, operations in the order in which they run, and a return.
///
/// It owns everything in it, so that functions can be worked on side by side.
#[derive(Clone, Debug)]
pub struct Function {
    pub(crate) name: ByteString,
    pub(crate) is_private: bool,
    /// Whether it is an entry point, whose arguments and results text lists by name.
    pub(crate) is_entry: bool,
    /// Attributes that mean nothing to a model, kept for going from text to text.
    pub(crate) attributes: Attributes,
    pub(crate) location: Location,
    pub(super) operations: Arena<Operation>,
    pub(crate) values: Arena<ValueData>,
    pub(super) blocks: Arena<Block>,
    /// For the few values whose tensors differ from what their types say.
    pub(super) overrides: Arc<FxHashMap<ValueId, TensorOverrides>>,
    /// Where it starts in the text, if it was parsed.
    pub(crate) text_start: Option<usize>,
    /// For each operation that was parsed, where it stands in the text.
    pub(crate) text_offsets: Vec<usize>,
    pub(super) lookup: OnceLock<Box<Lookup>>,
    pub(super) checkpoint: Option<Box<Checkpoint>>,
}

/// A function's position when a transaction began, and all that an edit can change in it besides
/// its arenas, which save their own items.
#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    pub position: usize,
    pub name: ByteString,
    pub is_private: bool,
    pub is_entry: bool,
    pub attributes: Attributes,
    pub overrides: Arc<FxHashMap<ValueId, TensorOverrides>>,
}

impl Function {
    /// A function with an empty body. It needs a `func.return` at its end before it is exported.
    pub fn new(name: impl Into<ByteString>) -> Self {
        let mut function = Self {
            name: name.into(),
            is_private: false,
            is_entry: false,
            attributes: Attributes::default(),
            location: Location::default(),
            operations: Arena::default(),
            values: Arena::default(),
            blocks: Arena::default(),
            overrides: Arc::default(),
            text_start: None,
            text_offsets: Vec::new(),
            lookup: OnceLock::new(),
            checkpoint: None,
        };
        function.add_block();
        function
    }

    /// The name by which other functions refer to it.
    pub fn name(&self) -> &ByteString {
        &self.name
    }

    /// The name of its subgraph in the file, which need not be unique.
    pub(crate) fn subgraph_name(&self) -> &ByteString {
        self.block(self.body()).record.name.as_ref().unwrap_or(&self.name)
    }

    /// The outermost block.
    pub fn body(&self) -> BlockId {
        BlockId::new(0)
    }

    /// The arguments of a block. Those of the body are the function's inputs.
    pub fn arguments(&self, block: BlockId) -> &[ValueId] {
        &self.block(block).arguments
    }

    /// The operands of a block's last operation. Those of the body are the function's outputs.
    pub fn outputs(&self, block: BlockId) -> &[ValueId] {
        self.terminator(block).map_or(&[], |op| self.op(op).operands())
    }

    /// The last operation of a block.
    pub fn terminator(&self, block: BlockId) -> Option<OpId> {
        self.block(block).last
    }

    /// The operations that stand directly in a block, in order.
    pub fn ops(&self, block: BlockId) -> impl Iterator<Item = OpId> + Clone {
        std::iter::successors(self.block(block).first, |&op| self.op(op).next)
    }

    /// Every operation, each before those in its regions.
    pub fn walk(&self) -> impl Iterator<Item = OpId> {
        self.walk_block(self.body())
    }

    pub(crate) fn walk_block(&self, block: BlockId) -> impl Iterator<Item = OpId> {
        let mut next = self.block(block).first;
        // Where to go on once the regions that are being walked are done.
        let mut postponed = Vec::new();
        std::iter::from_fn(move || {
            let id = next.or_else(|| postponed.pop())?;
            let op = self.op(id);
            next = op.next;
            if !op.regions().is_empty() {
                postponed.extend(next.take());
                postponed.extend(op.regions().iter().rev().filter_map(|&r| self.block(r).first));
            }
            Some(id)
        })
    }

    /// An operation, and all that is in its regions.
    pub(crate) fn walk_op(&self, op: OpId) -> impl Iterator<Item = OpId> {
        let inner = self.op(op).regions().iter().flat_map(|&region| self.walk_block(region));
        std::iter::once(op).chain(inner)
    }

    /// The body, and every region that is still in it.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = BlockId> {
        let ops = (self.block_count() > 1).then(|| self.walk()).into_iter().flatten();
        std::iter::once(self.body()).chain(ops.flat_map(|op| self.op(op).regions()).copied())
    }

    /// The values that are defined directly in `block`.
    pub(crate) fn values_in(&self, block: BlockId) -> impl Iterator<Item = ValueId> + Clone {
        let results = self.ops(block).flat_map(|op| self.op(op).results());
        self.arguments(block).iter().copied().chain(results)
    }

    /// An operation.
    #[inline]
    pub fn op(&self, op: OpId) -> &Operation {
        &self.operations[op.index()]
    }

    /// An operation, unless it was erased or the handle is another function's.
    pub(crate) fn operation(&self, op: OpId) -> Option<&Operation> {
        self.operations.get(op.index()).filter(|operation| operation.parent.is_some())
    }

    /// An operation, then the one that has it in a region, and so on outwards.
    pub(crate) fn enclosing_ops(&self, op: OpId) -> impl Iterator<Item = OpId> {
        std::iter::successors(Some(op), |&op| self.parent_op(self.op(op).parent?))
    }

    /// An operation, to change its attributes.
    #[inline]
    pub fn op_mut(&mut self, op: OpId) -> &mut Operation {
        &mut self.operations[op.index()]
    }

    /// The type of a value.
    #[inline]
    pub fn type_of(&self, value: ValueId) -> &Type {
        &self.value(value).ty
    }

    /// The name of a value's tensor, if it has been given one.
    pub fn name_of(&self, value: ValueId) -> Option<&ByteString> {
        self.value(value).name.as_ref()
    }

    /// The operation that defines a value, or `None` for an argument.
    #[inline]
    pub fn definition(&self, value: ValueId) -> Option<OpId> {
        match self.value(value).owner() {
            Owner::Result(op) => Some(op),
            Owner::Argument(_) | Owner::Nobody => None,
        }
    }

    /// The operation in a block that holds only it and a terminator that returns its results.
    pub(crate) fn wrapped(&self, block: BlockId) -> Option<OpId> {
        let mut ops = self.ops(block);
        let (op, _end) = (ops.next()?, ops.next()?);
        let forwards = self.op(op).results().eq(self.outputs(block).iter().copied());
        (forwards && ops.next().is_none()).then_some(op)
    }

    /// The operation that a block is a region of.
    pub(crate) fn parent_op(&self, block: BlockId) -> Option<OpId> {
        self.block(block).parent
    }

    /// The block in which a value is defined, unless it or its operation was erased.
    pub(crate) fn block_of(&self, value: ValueId) -> Option<BlockId> {
        match self.value(value).owner() {
            Owner::Argument(block) => match self.parent_op(block) {
                Some(op) if self.op(op).parent.is_none() => None,
                _ => Some(block),
            },
            Owner::Result(op) => self.op(op).parent,
            Owner::Nobody => None,
        }
    }

    #[inline]
    pub(crate) fn value(&self, value: ValueId) -> &ValueData {
        &self.values[value.index()]
    }

    #[inline]
    pub(crate) fn value_mut(&mut self, value: ValueId) -> &mut ValueData {
        &mut self.values[value.index()]
    }

    #[inline]
    pub(crate) fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }

    pub(crate) fn block_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
    }

    /// What the record of a value says beyond its indices and flags.
    #[inline]
    pub(crate) fn overrides(&self, value: ValueId) -> Option<&TensorOverrides> {
        self.overrides.get(&value)
    }

    /// The values that have [overrides](Self::overrides), erased ones included, in no order.
    pub(crate) fn overridden_values(&self) -> impl Iterator<Item = ValueId> {
        self.overrides.keys().copied()
    }

    /// Changes the [overrides](Self::overrides) of a value, which start out empty.
    pub(crate) fn change_overrides<T>(
        &mut self,
        value: ValueId,
        change: impl FnOnce(&mut TensorOverrides) -> T,
    ) -> T {
        let all = Arc::make_mut(&mut self.overrides);
        let mut overrides = all.remove(&value).unwrap_or_default();
        let result = change(&mut overrides);
        if !overrides.is_empty() {
            all.insert(value, overrides);
        }
        result
    }

    /// The size of the arena of operations, erased ones included.
    pub(crate) fn op_count(&self) -> usize {
        self.operations.len()
    }

    /// The size of the arena of blocks, detached ones included.
    pub(crate) fn block_count(&self) -> usize {
        self.blocks.len()
    }
}
