//! The text, and the state that all its parsers share.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::remarks::Remarks;
use crate::base::limits::{self, Limit};
use crate::base::{Bytes, Payload, Result};
use crate::convert::text::link::LinkedFile;
use crate::ir::{Attribute, Location, Type};

/// Choices for parsing text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Folders below which linked weights may lie, besides the folder of the text itself.
    pub allowed_dirs: Vec<PathBuf>,
}

pub struct SourceText<'t> {
    pub bytes: &'t Bytes,
    /// The file that the text is, if it is one.
    pub path: Option<&'t Path>,
    pub options: &'t ParseOptions,
    pub attribute_aliases: FxHashMap<&'t [u8], Alias<Attribute>>,
    pub type_aliases: FxHashMap<&'t [u8], Alias<Type>>,
    pub location_aliases: FxHashMap<&'t [u8], Location>,
    /// For the location of each alias, by its identity, how long its definition is.
    pub location_sizes: FxHashMap<usize, usize>,
    /// How many bytes of names and records have been taken out of shared locations.
    taken: AtomicUsize,
    /// The blobs at the end of the text, found when the first is needed.
    pub resources: OnceLock<FxHashMap<Vec<u8>, Payload>>,
    /// The file of linked weights.
    pub linked: Option<LinkedFile>,
    pub budget: Limit,
    pub remarks: Remarks,
}

/// What an alias stands for, and how deep and long that would be if it were written out.
#[derive(Clone)]
pub struct Alias<T> {
    pub value: T,
    pub depth: usize,
    pub size: usize,
}

impl<'t> SourceText<'t> {
    pub fn new(bytes: &'t Bytes, path: Option<&'t Path>, options: &'t ParseOptions) -> Self {
        Self {
            bytes,
            path,
            options,
            attribute_aliases: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            location_aliases: FxHashMap::default(),
            location_sizes: FxHashMap::default(),
            taken: AtomicUsize::new(0),
            resources: OnceLock::new(),
            linked: None,
            budget: limits::text_expansion(bytes.len()),
            remarks: Remarks::default(),
        }
    }

    /// Where `name` stands at `from` or soon after. Attributes do not keep their own offsets.
    pub fn find(&self, name: &[u8], from: usize) -> usize {
        const REACH: usize = 4096;
        let rest = self.bytes.get(from..).unwrap_or_default();
        from + memchr::memmem::find(&rest[..rest.len().min(REACH)], name).unwrap_or(0)
    }

    /// Counts the bytes that an operation copies from its location against the budget. Any number
    /// of operations can share one long location through an alias.
    pub fn take_from_location(&self, bytes: usize) -> Result<()> {
        // A smaller copy costs about as much as the operation itself, and is not worth an atomic
        // update.
        const NEGLIGIBLE: usize = 512;
        match bytes {
            ..NEGLIGIBLE => Ok(()),
            _ => self.budget.check(self.taken.fetch_add(bytes, Relaxed).saturating_add(bytes)),
        }
    }
}
