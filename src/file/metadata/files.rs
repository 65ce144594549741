//! The zip after a model, which holds its labels and vocabularies.

use std::cell::OnceCell;
use std::io::{Cursor, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::base::sniff::without_bom;
use crate::base::{ByteString, Bytes, Context, Result, invalid, limits};
use crate::file::bundle::{self, StoredMember};
use crate::model::Trailer;

/// The attached files. None is read until it is asked for.
#[derive(Default)]
pub struct Files {
    members: Vec<StoredMember>,
    /// The position of the first member of each name, and its labels once they are counted.
    by_name: FxHashMap<ByteString, (usize, OnceCell<Option<Labels>>)>,
}

/// A file read as one label a line.
#[derive(Clone)]
pub struct Labels {
    pub count: usize,
    pub first: Vec<ByteString>,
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
    let members = bundle::zip_members(zip)?;
    let sizes = members.iter().map(|member| member.size);
    limits::bundle_content(zip.len()).check(sizes.fold(0, u64::saturating_add))?;
    Ok(members)
}

impl Labels {
    fn of(text: &[u8]) -> Self {
        const SHOWN: usize = 3;
        const LONGEST: usize = 48;
        // Applications count an empty line as a label, so it counts here too.
        let lines = || without_bom(text).split_inclusive(|&byte| byte == b'\n');
        let shown = |line: &[u8]| {
            let label = String::from_utf8_lossy(line.trim_ascii_end());
            label.chars().take(LONGEST).collect::<String>().into()
        };
        Self { count: lines().count(), first: lines().take(SHOWN).map(shown).collect() }
    }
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

    let old_bytes = old.map(|trailer| trailer.data.bytes()).unwrap_or_default();
    let zip = write_zip(&old_bytes, new, &names)
        .map_err(|error| invalid!("the zip of attached files cannot be written ({error})"))?;
    // tflite-support appends to the model's file, so its offsets count from the model's start.
    let absolute_offsets = !holds_zip(&old_bytes) || old.is_some_and(|old| old.absolute_offsets);
    Ok(Trailer { data: zip.into(), absolute_offsets })
}

fn write_zip(old: &[u8], new: &[(&str, &[u8])], replaced: &FxHashSet<&[u8]>) -> ZipResult<Vec<u8>> {
    let mut writer = if holds_zip(old) { copy_zip(old, replaced)? } else { zip_after(old) };
    // Runtimes read the files in place, and refuse a compressed one.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in new {
        writer.start_file(name, options)?;
        writer.write_all(content)?;
    }
    Ok(writer.finish()?.into_inner())
}

/// Starts a zip behind bytes that mean nothing to us, and that may to someone else.
fn zip_after(prefix: &[u8]) -> ZipWriter<Cursor<Vec<u8>>> {
    let mut cursor = Cursor::new(prefix.to_vec());
    cursor.set_position(prefix.len() as u64);
    ZipWriter::new(cursor)
}

/// Starts a zip with what stands before the files of `old`, its comment, and the files that stay.
fn copy_zip(old: &[u8], replaced: &FxHashSet<&[u8]>) -> ZipResult<ZipWriter<Cursor<Vec<u8>>>> {
    let mut archive = ZipArchive::new(Cursor::new(old))?;
    let mut start = archive.central_directory_start();
    for index in 0..archive.len() {
        start = start.min(archive.by_index_raw(index)?.header_start());
    }
    let mut writer = zip_after(old.get(..start as usize).unwrap_or_default());
    writer.set_raw_comment(archive.comment().into())?;
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        if !replaced.contains(file.name_raw()) {
            writer.raw_copy_file(file)?;
        }
    }
    Ok(writer)
}

#[test]
fn labels_are_counted_however_the_file_was_saved() {
    for text in ["cat\ndog\n", "cat\ndog", "\u{feff}cat\r\ndog\r\n"] {
        let labels = Labels::of(text.as_bytes());
        assert_eq!((labels.count, labels.first), (2, vec!["cat".into(), "dog".into()]), "{text:?}");
    }
}
