//! Writes a piece of text, spelling out its payloads on the way.

use std::collections::BTreeMap;
use std::io::Write;

use super::printer::Piece;
use crate::base::digest::Fingerprint;
use crate::base::output::Output;
use crate::base::payload::CHUNK;
use crate::base::{Payload, Result, parallel};

/// Adds the piece's resources to `resources`.
pub fn write(
    out: &mut Output<'_>,
    mut piece: Piece,
    resources: &mut BTreeMap<Fingerprint, Payload>,
) -> Result<()> {
    resources.extend(std::mem::take(&mut piece.resources));
    let parts = piece.holes.iter().flat_map(|(at, data)| {
        parallel::ranges(data.len(), CHUNK).map(move |part| (*at, data, part))
    });
    let spell = |(at, data, part): (usize, &Payload, std::ops::Range<usize>)| {
        (at, const_hex::encode_upper(data.range(part.start, part.end)))
    };
    let mut written = 0;
    parallel::pipeline(parts, spell, |(at, hex)| {
        out.write_all(&piece.text[written..at])?;
        written = at;
        out.write_all(hex.as_bytes())
    })?;
    Ok(out.write_all(&piece.text[written..])?)
}
