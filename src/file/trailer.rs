//! What follows the flatbuffer. If it is a zip, its offsets move with it.

use crate::base::{Bytes, Payload, Result, little_endian, unsupported};
use crate::model::Trailer;

const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const END_RECORD: &[u8] = b"PK\x05\x06";
const END_RECORD_SIZE: usize = 22;

/// The trailer of `file`, in which nothing past `extent` is referred to.
pub fn find(file: &Bytes, extent: usize) -> Option<Trailer> {
    let rest = file.slice(extent..file.len())?;
    // Writers pad with zeros, this one too, so they are not kept.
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

/// Moves a zip whose offsets assume that it starts at `from`, or gives `None` if they do not.
fn rebased(zip: &Bytes, from: u64, to: u64) -> Option<Payload> {
    let end = end_record(zip)?;
    let size = number(zip, end + 12, 4)?;
    let start = end.checked_sub(size)?;
    if number(zip, end + 16, 4)? as u64 != from + start as u64 {
        return None;
    }

    let mut directory = zip[start..].to_vec();
    let mut offsets = vec![size + 16];
    let mut entry = 0;
    while entry < size {
        directory[entry..].starts_with(DIRECTORY_ENTRY).then_some(())?;
        offsets.push(entry + 42);
        let variable = [28, 30, 32].map(|field| number(&directory, entry + field, 2));
        entry += 46 + variable.into_iter().sum::<Option<usize>>()?;
    }
    for at in offsets {
        let moved = (number(&directory, at, 4)? as u64).checked_sub(from)? + to;
        directory[at..at + 4].copy_from_slice(&u32::try_from(moved).ok()?.to_le_bytes());
    }
    Some([&zip[..start], &directory].concat().into())
}

/// Where the record stands that ends a zip, which only a comment may follow.
fn end_record(zip: &[u8]) -> Option<usize> {
    let search_from = zip.len().saturating_sub(END_RECORD_SIZE + usize::from(u16::MAX));
    Some(search_from + memchr::memmem::rfind(&zip[search_from..], END_RECORD)?)
}

fn number(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    usize::try_from(little_endian::read(bytes.get(at..at + size)?)).ok()
}
