//! The entries of an archive, each left where it is.

use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use crate::base::sniff::{self, Looks};
use crate::base::{ByteString, Bytes, Context, Error, Result, invalid, limits};
use crate::file::member::{Packing, StoredMember};
use crate::model::Trailer;

#[derive(Default)]
pub struct Archive {
    /// What stands before the first entry, and belongs to none.
    pub(super) prefix: Bytes,
    /// All of them, even if several have the same name.
    pub entries: Vec<Entry>,
    pub(super) comment: Vec<u8>,
}

/// A file or a folder, with what a copy of it keeps.
pub struct Entry {
    pub member: StoredMember,
    pub(super) is_folder: bool,
    pub(super) checksum: u32,
    pub(super) modified: Option<UtcDateTime>,
    pub(super) mode: u32,
}

pub fn begins(head: &[u8]) -> bool {
    sniff::is_zip(head) && Looks::of(head) != Looks::Model
}

/// Whether `bytes` end as an archive does, whatever they begin with.
pub fn is_archive(bytes: &[u8]) -> bool {
    ZipArchive::from_slice(bytes).is_ok()
}

impl Archive {
    pub fn read(bytes: &Bytes) -> Result<Self> {
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let (mut entries, mut start) = (Vec::new(), archive.directory_offset());
        for (position, record) in archive.entries().enumerate() {
            limits::BUNDLE_MEMBERS.check(position + 1)?;
            let record = record.map_err(damaged)?;
            start = start.min(record.local_header_offset());
            entries.push(Entry {
                member: member(&archive, &record, position)?,
                is_folder: record.is_dir(),
                checksum: record.crc32(),
                modified: modified(&record),
                mode: record.mode().value(),
            });
        }
        let prefix = bytes.slice_at(0, start).unwrap_or_default();
        Ok(Self { prefix, entries, comment: archive.comment().as_bytes().to_vec() })
    }

    pub fn empty_after(prefix: Bytes) -> Self {
        Self { prefix, ..Self::default() }
    }

    /// The entries that are no folders.
    pub fn files(&self) -> impl Iterator<Item = &StoredMember> {
        self.entries.iter().filter(|entry| !entry.is_folder).map(|entry| &entry.member)
    }
}

fn member(
    archive: &ZipSliceArchive<&Bytes>,
    record: &ZipFileHeaderRecord<'_>,
    position: usize,
) -> Result<StoredMember> {
    let name = ByteString::from(record.file_path().as_bytes());
    let entry = archive.get_entry(record.wayfinder()).map_err(damaged);
    let (start, end) = entry.within(|| format!("member {name}"))?.compressed_data_range();
    let stored = archive.get_ref().slice_at(start, end - start).unwrap_or_default();
    let packing = match record.compression_method() {
        _ if record.flags().is_encrypted() => Packing::Unreadable { because: "is encrypted" },
        CompressionMethod::STORE => Packing::Plain,
        CompressionMethod::DEFLATE => Packing::Deflated { checksum: record.crc32() },
        _ => Packing::Unreadable { because: "is compressed, but not deflated" },
    };
    let size = match packing {
        Packing::Plain => stored.len() as u64,
        _ => record.uncompressed_size_hint(),
    };
    // For each file, the macOS archiver stores its attributes in a file with the same extension
    // under `__MACOSX/`. That is no model.
    let declared_model = name.ends_with(b".tflite") && !name.starts_with(b"__MACOSX/");
    Ok(StoredMember { name, size, route: vec![position], stored, packing, declared_model })
}

/// Most archives give no time zone, and the writer takes only UTC. The clock's reading is kept.
fn modified(record: &ZipFileHeaderRecord<'_>) -> Option<UtcDateTime> {
    let time = record.last_modified();
    let (hour, minute, second) = (time.hour(), time.minute(), time.second());
    UtcDateTime::from_components(time.year(), time.month(), time.day(), hour, minute, second, 0)
}

/// The name and the size of each file in `trailer`; none if it is not a sound zip.
pub fn attached_files(trailer: &Trailer) -> Vec<(ByteString, u64)> {
    let archive = Archive::read(&trailer.data.to_plain()).unwrap_or_default();
    archive.files().map(|member| (member.name.clone(), member.size)).collect()
}

fn damaged(error: rawzip::Error) -> Error {
    invalid!("the zip archive cannot be read ({error}); is the download complete?")
}
