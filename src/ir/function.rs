//! A function and the arenas that hold its operations, values and blocks.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::OnceLock;

use super::record::{SubgraphRecord, TensorRecord};
use super::{Attributes, Location, Operation, Type};
use crate::base::ByteString;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It means something only to the function that gave it out. Passing it to another one is
        /// a bug in the caller, and may panic like any index out of range.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            pub(crate) fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

ids! {
    /// An operation of a [`Function`].
    OpId;
    /// An argument of a block, or a result of an operation.
    ValueId;
    /// The body of a [`Function`], or a region of one of its operations.
    BlockId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Argument(BlockId),
    Result(OpId),
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub ty: Type,
    pub owner: Owner,
    /// The name of the tensor. Without one, export makes one up.
    pub name: Option<ByteString>,
    pub record: TensorRecord,
}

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
    pub(super) operations: Vec<Operation>,
    pub(crate) values: Vec<Value>,
    pub(super) blocks: Vec<Block>,
    /// For each value, the operations that use it or once did. Built when first asked for.
    pub(super) users: OnceLock<Vec<Vec<OpId>>>,
}

impl Function {
    /// A function with an empty body. It needs a `func.return` at its end before it is exported.
    pub fn new(name: impl Into<ByteString>) -> Self {
        Self {
            name: name.into(),
            is_private: false,
            is_entry: false,
            attributes: Attributes::default(),
            location: Location::default(),
            operations: Vec::new(),
            values: Vec::new(),
            blocks: vec![Block::default()],
            users: OnceLock::new(),
        }
    }

    /// The name by which other functions refer to it.
    pub fn name(&self) -> &ByteString {
        &self.name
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
        let mut pending: Vec<OpId> = self.block(block).first.into_iter().collect();
        std::iter::from_fn(move || {
            let id = pending.pop()?;
            let op = self.op(id);
            pending.extend(op.next);
            pending.extend(op.regions.iter().rev().filter_map(|&region| self.block(region).first));
            Some(id)
        })
    }

    /// An operation.
    #[inline]
    pub fn op(&self, op: OpId) -> &Operation {
        &self.operations[op.index()]
    }

    /// An operation, to change its attributes.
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
        match self.value(value).owner {
            Owner::Result(op) => Some(op),
            Owner::Argument(_) => None,
        }
    }

    /// The operations that use a value, each once, in the order in which they were created.
    ///
    /// The first call takes time in proportion to the function, later ones to their answer.
    pub fn users(&self, value: ValueId) -> Vec<OpId> {
        let all = self.users.get_or_init(|| {
            let mut users = vec![Vec::new(); self.values.len()];
            for (index, op) in self.operations.iter().enumerate() {
                op.operands
                    .iter()
                    .for_each(|operand| users[operand.index()].push(OpId::new(index)));
            }
            users
        });
        let mut users = all.get(value.index()).cloned().unwrap_or_default();
        users.sort_unstable();
        users.dedup();
        users.retain(|&op| self.op(op).parent.is_some() && self.op(op).operands.contains(&value));
        users
    }

    /// The one operation in a block, if all else that the block does is to hand on its results.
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

    /// The block in which a value is defined, unless its operation was erased.
    pub(crate) fn block_of(&self, value: ValueId) -> Option<BlockId> {
        match self.value(value).owner {
            Owner::Argument(block) => Some(block),
            Owner::Result(op) => self.op(op).parent,
        }
    }

    #[inline]
    pub(crate) fn value(&self, value: ValueId) -> &Value {
        &self.values[value.index()]
    }

    #[inline]
    pub(crate) fn value_mut(&mut self, value: ValueId) -> &mut Value {
        &mut self.values[value.index()]
    }

    #[inline]
    pub(crate) fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }

    pub(crate) fn block_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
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
