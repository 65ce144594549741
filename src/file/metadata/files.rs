//! The zip after a model, which holds its labels and vocabularies.

use std::cell::OnceCell;
use std::io::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::Labels;
use crate::base::{ByteString, Bytes, Context, Result, invalid, limits};
use crate::file::StoredMember;
use crate::file::zip::{Archive, Writer};
use crate::model::Trailer;

/// The attached files. None is read until it is asked for.
#[derive(Default)]
pub struct Files {
    members: Vec<StoredMember>,
    /// The position of the first member of each name, and its labels once they are counted.
    by_name: FxHashMap<ByteString, (usize, OnceCell<Option<Labels>>)>,
}

impl Files {
    /// It is an error if the trailer holds a damaged zip. Any other trailer holds no files.
    pub fn of(trailer: Option<&Trailer>) -> Result<Self> {
        let bytes = trailer.map(|trailer| trailer.data.to_plain()).unwrap_or_default();
        if !holds_zip(&bytes) {
            return Ok(Self::default());
        }
        let members = list(&bytes).within(|| "the attached files")?;
        let mut by_name = FxHashMap::default();
        for (position, member) in members.iter().enumerate() {
            by_name.entry(member.name.clone()).or_insert((position, OnceCell::new()));
        }
        Ok(Self { members, by_name })
    }

    pub fn names(&self) -> impl Iterator<Item = &ByteString> {
        self.members.iter().map(|member| &member.name)
    }

    pub fn get(&self, name: &[u8]) -> Option<&StoredMember> {
        self.by_name.get(name).map(|(position, _)| &self.members[*position])
    }

    /// The name and the content of each file.
    pub fn read_all(&self) -> Result<Vec<(ByteString, Bytes)>> {
        let read = |member: &StoredMember| {
            let content = member.read().within(|| format!("attached file {}", member.name))?;
            Ok((member.name.clone(), content))
        };
        self.members.iter().map(read).collect()
    }

    /// `None` if the file is missing or cannot be unpacked.
    pub fn labels(&self, name: &[u8]) -> Option<&Labels> {
        let (position, labels) = self.by_name.get(name)?;
        let count = || self.members[*position].read().ok().map(|text| Labels::of(&text));
        labels.get_or_init(count).as_ref()
    }
}

fn holds_zip(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, b"PK\x03\x04").is_some()
}

fn list(zip: &Bytes) -> Result<Vec<StoredMember>> {
    let members = Archive::read(zip)?.files().cloned().collect::<Vec<_>>();
    let sizes = members.iter().map(|member| member.size);
    limits::bundle_content(zip.len()).check(sizes.fold(0, u64::saturating_add))?;
    Ok(members)
}

/// A trailer with all of `old` and with `new`, each of which replaces the old file of its name.
pub fn attach(old: Option<&Trailer>, new: &[(&str, &[u8])]) -> Result<Trailer> {
    let mut names = FxHashSet::default();
    for &(name, _) in new {
        limits::MEMBER_NAME_BYTES.check(name.len())?;
        super::extract::relative_path(&name.into())?;
        if !names.insert(name.as_bytes()) {
            return Err(invalid!("two of the files to attach are named \"{name}\""));
        }
    }
    let files = Files::of(old)?;
    let kept = files.members.iter().filter(|member| !names.contains(member.name.as_bytes()));
    limits::BUNDLE_MEMBERS.check(kept.count() + new.len())?;

    let old_bytes = old.map(|trailer| trailer.data.to_plain()).unwrap_or_default();
    let zip = write_zip(&old_bytes, new, &names).within(|| "the attached files")?;
    // tflite-support appends to the model's file, so its offsets count from the model's start.
    let absolute_offsets = !holds_zip(&old_bytes) || old.is_some_and(|old| old.absolute_offsets);
    Ok(Trailer { data: zip.into(), absolute_offsets })
}

fn write_zip(old: &Bytes, new: &[(&str, &[u8])], replaced: &FxHashSet<&[u8]>) -> Result<Vec<u8>> {
    // Bytes that mean nothing to us may do so to someone else, and stay in front of the zip.
    let old = if holds_zip(old) { Archive::read(old)? } else { Archive::empty_after(old.clone()) };
    let mut writer = Writer::succeeding(&old, Vec::new())?;
    for entry in old.entries.iter().filter(|entry| !replaced.contains(&*entry.member.name)) {
        writer.copy(entry)?;
    }
    for (name, content) in new {
        writer.add(name.as_bytes(), &|out| Ok(out.write_all(content)?))?;
    }
    writer.finish()
}
