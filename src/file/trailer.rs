//! What follows the flatbuffer. If it is a zip, its offsets move with it.

use crate::base::{Bytes, Payload, Result, little_endian, unsupported};
use crate::model::Trailer;

const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const END_RECORD: &[u8] = b"PK\x05\x06";
const END_RECORD_SIZE: usize = 22;
/// Where the end record has the size and the offset of the central directory.
const DIRECTORY_SIZE_AT: usize = 12;
const DIRECTORY_OFFSET_AT: usize = 16;
/// The size of a directory entry without its name, its extra field and its comment.
const ENTRY_SIZE: usize = 46;
/// Where a directory entry has the lengths of those three, and the offset of its member.
const LENGTHS_AT: [usize; 3] = [28, 30, 32];
const MEMBER_OFFSET_AT: usize = 42;

/// The trailer of `file`. `extent` is the end of the last part that the model refers to.
pub fn find(file: &Bytes, extent: usize) -> Option<Trailer> {
    let rest = file.slice(extent..file.len())?;
    // Leading zeros are taken for padding and dropped. Writers add such padding, ours too.
    let start = extent + rest.iter().position(|&byte| byte != 0)?;
    let data = file.slice(start..file.len())?;
    Some(match rebased(&data, start as u64, 0) {
        Some(zip) => Trailer { data: zip, absolute_offsets: true },
        None => Trailer { data: data.into(), absolute_offsets: false },
    })
}

pub fn is_zip(trailer: &Trailer) -> bool {
    end_record(&trailer.data.bytes()).is_some()
}

/// The bytes of `trailer` if it is written at `position`.
pub fn placed(trailer: &Trailer, position: u64) -> Result<Payload> {
    if !trailer.absolute_offsets {
        return Ok(trailer.data.clone());
    }
    rebased(&trailer.data.bytes().into_owned().into(), 0, position).ok_or_else(|| {
        unsupported!(
            "the attached zip is damaged, or its 32-bit offsets cannot reach byte {position}"
        )
    })
}

/// Whether `trailer` can be written anywhere that its offsets reach.
pub fn is_movable(trailer: &Trailer) -> bool {
    placed(trailer, 0).is_ok()
}

/// Rewrites the offsets of a zip that starts at byte `from` of a file, for a start at byte `to`.
/// Gives `None` if the offsets do not fit `from`, or if the new ones need more than 32 bits.
fn rebased(zip: &Bytes, from: u64, to: u64) -> Option<Payload> {
    let end = end_record(zip)?;
    let size = number(zip, end + DIRECTORY_SIZE_AT, 4)?;
    let start = end.checked_sub(size)?;
    if number(zip, end + DIRECTORY_OFFSET_AT, 4)? as u64 != from + start as u64 {
        return None;
    }

    let mut directory = zip[start..].to_vec();
    let mut offsets = vec![size + DIRECTORY_OFFSET_AT];
    let mut entry = 0;
    while entry < size {
        if !directory[entry..].starts_with(DIRECTORY_ENTRY) {
            return None;
        }
        offsets.push(entry + MEMBER_OFFSET_AT);
        let lengths = LENGTHS_AT.map(|field| number(&directory, entry + field, 2));
        entry += ENTRY_SIZE + lengths.into_iter().sum::<Option<usize>>()?;
    }
    for at in offsets {
        let moved = (number(&directory, at, 4)? as u64).checked_sub(from)? + to;
        directory[at..at + 4].copy_from_slice(&u32::try_from(moved).ok()?.to_le_bytes());
    }
    Some([&zip[..start], &directory].concat().into())
}

/// The position of the zip's end-of-central-directory record. Only a comment may follow that.
fn end_record(zip: &[u8]) -> Option<usize> {
    let search_from = zip.len().saturating_sub(END_RECORD_SIZE + usize::from(u16::MAX));
    Some(search_from + memchr::memmem::rfind(&zip[search_from..], END_RECORD)?)
}

fn number(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    usize::try_from(little_endian::read(bytes.get(at..at + size)?)).ok()
}
