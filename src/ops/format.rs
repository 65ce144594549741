//! The version of all that export derives.

use std::fmt;

/// A version of the text format: of how records are spelled, and of what export derives where
/// there is none.
///
/// Stored text leaves unsaid whatever export derives, so a module carries the format that its
/// records were made for, and is exported by the rules of that format for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format(u8);

impl Format {
    pub const FIRST: Self = Self(1);
    /// What import gives, and what text from other tools is exported by.
    pub const CURRENT: Self = Self::FIRST;

    /// The format with this number, if this release knows it.
    pub fn numbered(number: i64) -> Option<Self> {
        let format = Self(number.try_into().ok()?);
        (Self::FIRST..=Self::CURRENT).contains(&format).then_some(format)
    }

    pub fn number(self) -> i32 {
        self.0.into()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
