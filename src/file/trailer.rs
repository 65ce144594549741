//! What follows the flatbuffer. If it is a zip, its offsets move with it.

use super::zip;
use crate::base::{Bytes, Payload, Result, unsupported};
use crate::model::Trailer;

/// The trailer of `file`. `extent` is the end of the last part that the model refers to.
pub fn find(file: &Bytes, extent: usize) -> Option<Trailer> {
    let rest = file.slice(extent..file.len())?;
    // Leading zeros are taken for padding and dropped. Writers add such padding, ours too.
    let start = extent + rest.iter().position(|&byte| byte != 0)?;
    Some(match zip::moved(file, start, 0) {
        Some(zip) => Trailer { data: zip.into(), absolute_offsets: true },
        None => Trailer { data: file.slice(start..file.len())?.into(), absolute_offsets: false },
    })
}

pub fn is_zip(trailer: &Trailer) -> bool {
    zip::is_archive(&trailer.data.bytes())
}

/// The bytes of `trailer` if it is written at `position`.
pub fn placed(trailer: &Trailer, position: u64) -> Result<Payload> {
    if !trailer.absolute_offsets {
        return Ok(trailer.data.clone());
    }
    zip::moved(&trailer.data.bytes(), 0, position).map(Payload::from).ok_or_else(|| {
        unsupported!(
            "the attached zip is damaged, or its 32-bit offsets cannot reach byte {position}"
        )
    })
}

/// Whether `trailer` can be written anywhere that its offsets reach.
pub fn is_movable(trailer: &Trailer) -> bool {
    placed(trailer, 0).is_ok()
}
