//! MediaPipe bundles, which are zip archives.

use super::new_member::Edits;
use crate::base::output::Output;
use crate::base::{Bytes, Result, limits};
use crate::file::member::StoredMember;
use crate::file::zip::{Archive, Writer};

pub fn members(bytes: &Bytes) -> Result<Vec<StoredMember>> {
    Ok(Archive::read(bytes)?.files().cloned().collect())
}

pub fn write(bytes: &Bytes, edits: &Edits<'_>, out: &mut Output<'_>) -> Result<()> {
    let old = Archive::read(bytes)?;
    limits::BUNDLE_MEMBERS.check(old.entries.len() + edits.added.len())?;
    let mut new = Writer::succeeding(&old, out)?;
    for (position, entry) in old.entries.iter().enumerate() {
        match edits.replaced.get(&position) {
            Some(member) => new.replace(entry, member.content)?,
            None => new.copy(entry)?,
        }
    }
    edits.added.iter().try_for_each(|(name, member)| new.add(name, member.content))?;
    new.finish().map(drop)
}
