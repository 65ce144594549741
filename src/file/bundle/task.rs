//! MediaPipe bundles, which are zip archives.

use crate::base::output::{Content, Output};
use crate::base::{Bytes, Result};
use crate::file::member::StoredMember;
use crate::file::zip::{Archive, Writer};

pub fn members(bytes: &Bytes) -> Result<Vec<StoredMember>> {
    Ok(Archive::read(bytes)?.files().cloned().collect())
}

/// Writes the bundle with `content` in place of the entry at `position`.
pub fn write(
    bytes: &Bytes,
    position: usize,
    content: Content<'_>,
    out: &mut Output<'_>,
) -> Result<()> {
    let old = Archive::read(bytes)?;
    let mut new = Writer::succeeding(&old, out)?;
    for (index, entry) in old.entries.iter().enumerate() {
        if index == position { new.replace(entry, content)? } else { new.copy(entry)? }
    }
    new.finish().map(drop)
}
