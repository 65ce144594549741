//! An argument or a result, as a function holds it.

use super::record::TensorRecord;
use super::{BlockId, OpId, Type};
use crate::base::ByteString;

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub ty: Type,
    /// The name of the tensor. Without one, export makes one up.
    pub name: Option<ByteString>,
    pub record: TensorRecord,
    /// The index of the operation that defines it, or the complement of its block's.
    owner: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Argument(BlockId),
    Result(OpId),
}

impl Value {
    #[inline]
    pub(super) fn new(ty: Type, owner: Owner) -> Self {
        let owner = match owner {
            Owner::Argument(block) => !(block.index() as i32),
            Owner::Result(op) => op.index() as i32,
        };
        Self { ty, name: None, record: TensorRecord::default(), owner }
    }

    #[inline]
    pub fn owner(&self) -> Owner {
        match usize::try_from(self.owner) {
            Ok(op) => Owner::Result(OpId::new(op)),
            Err(_) => Owner::Argument(BlockId::new(!self.owner as usize)),
        }
    }
}
