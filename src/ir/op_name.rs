//! The name of an operation, looked up in the op table once.

use std::fmt;
use std::ops::Deref;

use crate::base::ByteString;
use crate::ops::{self, OpDef, Spelling};

#[derive(Clone, Debug)]
pub(crate) enum OpName {
    Known(Spelling),
    /// It has no row: a `tf.*` op, a lifted custom op, or a mistake.
    Other(ByteString),
}

impl OpName {
    pub fn new(name: impl Into<ByteString>) -> Self {
        let name = name.into();
        ops::spelling(&name).map_or(Self::Other(name), Self::Known)
    }

    pub fn def(&self) -> Option<&'static OpDef> {
        match self {
            Self::Known(spelling) => Some(spelling.def()),
            Self::Other(_) => None,
        }
    }
}

impl Default for OpName {
    fn default() -> Self {
        Self::Other(ByteString::default())
    }
}

impl Deref for OpName {
    type Target = ByteString;

    #[inline]
    fn deref(&self) -> &ByteString {
        match self {
            Self::Known(spelling) => spelling.name(),
            Self::Other(name) => name,
        }
    }
}

impl fmt::Display for OpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
