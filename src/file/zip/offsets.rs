//! Moves an archive within a file, and changes no byte of it but its offsets.

use std::ops::Range;

use rawzip::extra_fields::ExtraFieldId;
use rawzip::{ZipArchive, ZipFileHeaderRecord};

use crate::base::little_endian;

/// A 32-bit field with this value says that the real one is among the 64-bit extensions.
const EXTENDED: u64 = u32::MAX as u64;

/// Places in an entry of the central directory: its two sizes, its offset and its name.
const SIZES_AT: [usize; 2] = [20, 24];
const ENTRY_OFFSET_AT: usize = 42;
const NAME_AT: usize = 46;
/// Where the end record, and its 64-bit form, have the offset of the central directory.
const DIRECTORY_OFFSET_AT: usize = 16;
const DIRECTORY_OFFSET_64_AT: usize = 48;
/// The locator stands just before the end record, and has the offset of the 64-bit one.
const LOCATOR: &[u8] = b"PK\x06\x07";
const LOCATOR_SIZE: usize = 20;
const LOCATOR_OFFSET_AT: usize = 8;

/// The bytes of `file` from `from` on, for a file in which they start at `to`.
///
/// Gives `None` unless they hold an archive whose offsets count from the start of `file`, and whose
/// fields have room for the new ones.
pub fn moved(file: &[u8], from: usize, to: u64) -> Option<Vec<u8>> {
    let fields = offset_fields(file)?;
    let mut archive = file.get(from..)?.to_vec();
    for field in fields {
        let old = little_endian::read(file.get(field.clone())?);
        let new = old.checked_sub(from as u64)?.checked_add(to)?;
        if field.len() == 4 && new >= EXTENDED {
            return None;
        }
        let place = &mut archive[field.start.checked_sub(from)?..][..field.len()];
        place.copy_from_slice(&new.to_le_bytes()[..field.len()]);
    }
    Some(archive)
}

fn offset_fields(file: &[u8]) -> Option<Vec<Range<usize>>> {
    let archive = ZipArchive::from_slice(file).ok()?;
    let value = |field: &Range<usize>| file.get(field.clone()).map(little_endian::read);
    let end = archive.eocd_offset() as usize;

    let mut fields = vec![field(end + DIRECTORY_OFFSET_AT, 4)];
    let locator = end.checked_sub(LOCATOR_SIZE).filter(|&at| file[at..].starts_with(LOCATOR));
    let locator = locator.map(|at| field(at + LOCATOR_OFFSET_AT, 8));
    if let Some(locator) = &locator {
        let end_64 = usize::try_from(value(locator)?).ok().filter(|&at| at < end)?;
        fields.retain(|field| value(field) != Some(EXTENDED));
        fields.push(field(end_64 + DIRECTORY_OFFSET_64_AT, 8));
    }
    // The reader also finds a directory whose stated offset counts from elsewhere.
    if fields.iter().any(|field| value(field) != Some(archive.directory_offset())) {
        return None;
    }
    fields.extend(locator);
    for record in archive.entries() {
        fields.push(entry_offset(file, &record.ok()?)?);
    }
    Some(fields)
}

/// The field of a directory entry that says where its file is.
fn entry_offset(file: &[u8], record: &ZipFileHeaderRecord<'_>) -> Option<Range<usize>> {
    let entry = record.central_directory_offset() as usize;
    let is_extended =
        |at| file.get(field(entry + at, 4)).map(little_endian::read) == Some(EXTENDED);
    if !is_extended(ENTRY_OFFSET_AT) {
        return Some(field(entry + ENTRY_OFFSET_AT, 4));
    }
    // In the extension, the offset follows those of the sizes that are extended too.
    let skipped = 8 * SIZES_AT.into_iter().filter(|&at| is_extended(at)).count();
    let mut at = entry + NAME_AT + record.file_path().len();
    for (id, data) in record.extra_fields() {
        at += 4;
        if id == ExtraFieldId::ZIP64 {
            return (skipped + 8 <= data.len()).then(|| field(at + skipped, 8));
        }
        at += data.len();
    }
    None
}

fn field(at: usize, size: usize) -> Range<usize> {
    at..at + size
}
