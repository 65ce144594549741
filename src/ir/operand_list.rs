//! The operands of an operation, in 16 bytes.

use std::ops::{Deref, DerefMut};

use super::ValueId;

/// Nearly every op has no more operands than this.
const INLINE: usize = 3;

#[derive(Clone, Debug)]
pub(super) enum OperandList {
    Few(u8, [ValueId; INLINE]),
    /// The second box keeps the pointer thin.
    Many(Box<Box<[ValueId]>>),
}

impl From<&[ValueId]> for OperandList {
    #[inline]
    fn from(operands: &[ValueId]) -> Self {
        if operands.len() > INLINE {
            return Self::Many(Box::new(operands.into()));
        }
        let or_filler = |position| operands.get(position).copied().unwrap_or(ValueId::FIRST);
        Self::Few(operands.len() as u8, std::array::from_fn(or_filler))
    }
}

impl Deref for OperandList {
    type Target = [ValueId];

    #[inline]
    fn deref(&self) -> &[ValueId] {
        match self {
            Self::Few(len, operands) => &operands[..usize::from(*len)],
            Self::Many(operands) => operands,
        }
    }
}

impl DerefMut for OperandList {
    fn deref_mut(&mut self) -> &mut [ValueId] {
        match self {
            Self::Few(len, operands) => &mut operands[..usize::from(*len)],
            Self::Many(operands) => operands,
        }
    }
}
