//! Shared, immutable bytes: a range of a mapped file or of a vector.

use std::fmt;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::Read;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memmap2::Mmap;

use super::error::{Context, Result};

/// A cheap handle that keeps its source alive, so that no lifetime shows in the API.
#[derive(Clone, Default)]
pub struct Bytes {
    source: Option<Arc<Backing>>,
    range: Range<usize>,
}

enum Backing {
    Owned(Vec<u8>),
    Mapped(MappedFile),
}

pub struct MappedFile {
    map: Mmap,
    pub file: File,
    pub path: PathBuf,
}

impl Bytes {
    /// Maps a regular file, and reads anything else, such as a pipe.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = File::open(path)?;
            let metadata = file.metadata()?;
            if !metadata.is_file() || metadata.len() == 0 {
                let mut bytes = Vec::new();
                file.read_to_end(&mut bytes)?;
                return Ok(bytes.into());
            }
            // SAFETY: The map is only read, and every access is checked against its length. That
            // nobody changes the file meanwhile is a documented duty of the caller.
            #[allow(unsafe_code)]
            let map = unsafe { Mmap::map(&file) }?;
            let range = 0..map.len();
            let source = Backing::Mapped(MappedFile { map, file, path: path.to_owned() });
            Ok(Self { source: Some(Arc::new(source)), range })
        };
        open().in_file(path)
    }

    /// The length, which is known without following the pointer to the source as `Deref` does.
    #[inline]
    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// A part of these bytes, or `None` if `range` does not lie inside them.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        if self.get(range.clone())?.is_empty() {
            return Some(Self::default());
        }
        let start = self.range.start;
        Some(Self { source: self.source.clone(), range: start + range.start..start + range.end })
    }

    /// Like [`Self::slice`], for numbers that come from a file.
    pub fn slice_at(&self, offset: u64, len: u64) -> Option<Self> {
        let end = usize::try_from(offset.checked_add(len)?).ok()?;
        self.slice(usize::try_from(offset).ok()?..end)
    }

    /// The file that these bytes are mapped from, and their offset in it.
    pub fn origin(&self) -> Option<(&MappedFile, u64)> {
        match self.source.as_deref()? {
            Backing::Mapped(file) => Some((file, self.range.start as u64)),
            Backing::Owned(_) => None,
        }
    }

    /// Where these bytes start in `whole`, if they are a part of the same file or vector.
    pub fn offset_in(&self, whole: &Self) -> Option<u64> {
        let (own, other) = self.source.as_ref().zip(whole.source.as_ref())?;
        if !Arc::ptr_eq(own, other) {
            return None;
        }
        self.range.start.checked_sub(whole.range.start).map(|offset| offset as u64)
    }

    /// All of the file or vector that these bytes are a part of.
    pub fn whole(&self) -> Self {
        Self { source: self.source.clone(), range: 0..self.source_bytes().len() }
    }

    #[inline]
    fn source_bytes(&self) -> &[u8] {
        match self.source.as_deref() {
            Some(Backing::Owned(bytes)) => bytes,
            Some(Backing::Mapped(file)) => &file.map,
            None => &[],
        }
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        let range = 0..bytes.len();
        Self { source: (!bytes.is_empty()).then(|| Arc::new(Backing::Owned(bytes))), range }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.source_bytes()[self.range.clone()]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<[u8]>(&**self, &**other) || **self == **other
    }
}

impl Eq for Bytes {}

impl Hash for Bytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{} bytes: {:02x?}>", self.len(), &self[..self.len().min(16)])
    }
}
