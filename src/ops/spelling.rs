//! The names of the ops that have a row.

use std::fmt;
use std::num::NonZeroU16;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{OpDef, table};
use crate::base::ByteString;

/// A name and its row, in two bytes. A StableHLO op has two names, since VHLO spells it otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spelling(NonZeroU16);

static SPELLINGS: LazyLock<Vec<(ByteString, &OpDef)>> = LazyLock::new(|| {
    let spellings = |def: &'static OpDef| {
        let names = [ByteString::from_static(def.name)].into_iter().chain(def.vhlo_name());
        names.map(move |name| (name, def))
    };
    table::all().chain([&table::UNKNOWN]).flat_map(spellings).collect()
});

static BY_NAME: LazyLock<FxHashMap<&[u8], Spelling>> = LazyLock::new(|| {
    let numbers = std::iter::successors(Some(NonZeroU16::MIN), |number| number.checked_add(1));
    SPELLINGS.iter().map(|(name, _)| name.as_bytes()).zip(numbers.map(Spelling)).collect()
});

#[inline]
pub fn spelling(name: &[u8]) -> Option<Spelling> {
    BY_NAME.get(name).copied()
}

impl Spelling {
    #[inline]
    fn entry(self) -> &'static (ByteString, &'static OpDef) {
        &SPELLINGS[usize::from(self.0.get()) - 1]
    }

    #[inline]
    pub fn name(self) -> &'static ByteString {
        &self.entry().0
    }

    #[inline]
    pub fn def(self) -> &'static OpDef {
        self.entry().1
    }
}

impl fmt::Debug for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}
