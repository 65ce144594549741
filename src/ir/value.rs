//! An argument or a result, as a function holds it.

use super::record::TensorRecord;
use super::{BlockId, OpId, Type};
use crate::base::ByteString;

#[derive(Clone, Debug)]
pub(crate) struct ValueData {
    pub ty: Type,
    /// The name of the tensor. Without one, export makes one up.
    pub name: Option<ByteString>,
    pub record: TensorRecord,
    /// An [`Owner`] in four bytes: the index of the defining operation, the bitwise complement of
    /// the block's index for an argument, or [`NOBODY`].
    owner: i32,
}

const NOBODY: i32 = i32::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Argument(BlockId),
    Result(OpId),
    /// It was an argument, and has been dropped.
    Nobody,
}

impl Owner {
    #[inline]
    fn packed(self) -> i32 {
        match self {
            Self::Argument(block) => !(block.index() as i32),
            Self::Result(op) => op.index() as i32,
            Self::Nobody => NOBODY,
        }
    }
}

impl ValueData {
    #[inline]
    pub(super) fn new(ty: Type, owner: Owner) -> Self {
        Self { ty, name: None, record: TensorRecord::default(), owner: owner.packed() }
    }

    #[inline]
    pub fn owner(&self) -> Owner {
        match usize::try_from(self.owner) {
            Ok(op) => Owner::Result(OpId::new(op)),
            Err(_) if self.owner == NOBODY => Owner::Nobody,
            Err(_) => Owner::Argument(BlockId::new(!self.owner as usize)),
        }
    }

    pub(super) fn set_owner(&mut self, owner: Owner) {
        self.owner = owner.packed();
    }
}
