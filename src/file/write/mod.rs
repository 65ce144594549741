//! Writes a model: tables first, then its payloads, streamed from wherever they are.
//!
//! ```text
//! header | tables | vectors | appended data | programs | padding | trailer
//! `------ flatbuffer -------'
//! ```

mod section;
mod tables;

use std::io::Write;

use rustc_hash::FxHashMap;
use section::{ALIGNMENT, Finished, Referent, Section};
use smallvec::SmallVec;

use super::layout::SHARED_FROM;
use super::{dispatch, trailer};
use crate::base::output::{Output, Progress};
use crate::base::sniff::MODEL_IDENTIFIER;
use crate::base::{Payload, Result, limits, parallel};
use crate::model::schema::Table;
use crate::model::{StoredModel, StoredOperator};

/// The root offset and the identifier, padded.
const HEADER: usize = ALIGNMENT;
/// XNNPACK reads up to 16 bytes past a tensor, so the last buffer must not end the file.
const PADDING: u64 = 16;
/// Neighbouring payloads under this size are gathered, so many at a time, and written together.
const SMALL: usize = 2048;
const GATHERED: usize = 512;

/// A file that is laid out and ready to be written.
#[derive(Default)]
pub struct Image {
    header: Vec<u8>,
    sections: Vec<Finished>,
    pieces: Vec<PlacedPayload>,
    len: u64,
}

struct PlacedPayload {
    position: u64,
    data: Payload,
    /// Whether a length stands before the data, as for a flatbuffer vector.
    is_vector: bool,
}

impl PlacedPayload {
    /// What stands right before the data.
    fn prefix(&self) -> SmallVec<[u8; 4]> {
        let length = (self.data.len() as u32).to_le_bytes();
        SmallVec::from_buf_and_len(length, if self.is_vector { length.len() } else { 0 })
    }

    fn start(&self) -> u64 {
        self.position - self.prefix().len() as u64
    }
}

/// The part of the file that `pieces` take, and where it starts.
fn gather(pieces: &[PlacedPayload]) -> (u64, Vec<u8>) {
    let (start, last) = (pieces[0].start(), &pieces[pieces.len() - 1]);
    let mut bytes = vec![0; (last.position - start) as usize + last.data.len()];
    for piece in pieces {
        let (before, room) = bytes.split_at_mut((piece.position - start) as usize);
        before[(piece.start() - start) as usize..].copy_from_slice(&piece.prefix());
        piece.data.read(0, &mut room[..piece.data.len()]);
    }
    (start, bytes)
}

impl Image {
    /// Sections that need no linking go to `out` as they are built, if that is a file. They then
    /// take no memory, and writing overlaps with building.
    pub fn of(model: &StoredModel, out: &mut Output<'_>) -> Result<Self> {
        model.unread.refuse_unknown()?;
        // The options of operators hold the offsets of their programs. No size depends on those
        // offsets, so a first pass with zeros finds them, and a second pass writes them.
        let (image, offsets) = Self::lay_out(model, &vec![0; model.programs.len()], out)?;
        if offsets.is_empty() { Ok(image) } else { Ok(Self::lay_out(model, &offsets, out)?.0) }
    }

    /// A file that is already laid out.
    pub fn verbatim(data: Payload) -> Self {
        let len = data.len() as u64;
        Self {
            pieces: vec![PlacedPayload { position: 0, data, is_vector: false }],
            len,
            ..Self::default()
        }
    }

    /// The size of the file in bytes.
    pub fn size(&self) -> u64 {
        self.len
    }

    /// Lays out the file with `program_offsets` in the options of the operators that run programs.
    /// Also returns the offsets at which the programs really end up.
    fn lay_out(
        model: &StoredModel,
        program_offsets: &[u64],
        out: &mut Output<'_>,
    ) -> Result<(Self, Vec<u64>)> {
        let places =
            model.programs.iter().map(|program| (program.offset, program.data.len() as u64));
        let moves: FxHashMap<_, _> = places.zip(program_offsets).collect();
        let custom_options = |operator: &StoredOperator| {
            let options = operator.custom_options()?;
            let offset = dispatch::program_of(model, operator).and_then(|place| moves.get(&place));
            let moved = offset
                .and_then(|offset| dispatch::with_offset(model.code(operator), options, **offset));
            Some(moved.map_or_else(|| options.clone(), Payload::from))
        };
        let (mut sections, mut position) = (Vec::new(), HEADER as u64);
        tables::sections(model, &custom_options, |mut section| {
            if section.links.is_empty() && out.write_ahead(position, &section.bytes)? {
                section.bytes = Vec::new();
            }
            position += section.len as u64;
            sections.push(section);
            Ok(())
        })?;
        let mut image = Self::link(sections, MODEL_IDENTIFIER)?;
        let offsets = (model.programs.iter())
            .map(|program| image.place(program.data.clone(), false, dispatch::alignment(program)));
        let offsets = offsets.collect();
        image.len += PADDING;
        if let Some(trailer) = &model.trailer {
            let position = image.len.next_multiple_of(ALIGNMENT as u64);
            image.place(trailer::placed(trailer, position)?, false, 1);
        }
        Ok((image, offsets))
    }

    /// Gives each section and payload its position, and fills in the placeholders.
    /// The root is the first table of the first section.
    fn link(mut sections: Vec<Finished>, identifier: &str) -> Result<Self> {
        let mut image = Self { len: HEADER as u64, ..Self::default() };
        let (mut ends, mut tables) = (Vec::new(), Vec::new());
        for section in &mut sections {
            image.len += section.len as u64;
            ends.push(image.len);
            tables.push(std::mem::take(&mut section.tables));
        }

        // The first pass places all that is in the flatbuffer, and the second what follows it.
        for appended in [false, true] {
            let mut placed = FxHashMap::default();
            let mut position = |data: &Payload| {
                let mut place = || image.place(data.clone(), !appended, 1);
                let is_shared = data.len() >= SHARED_FROM && data.as_plain().is_some();
                if is_shared {
                    *placed.entry(data.identity()).or_insert_with(place)
                } else {
                    place()
                }
            };
            for (Finished { bytes, links, .. }, end) in sections.iter_mut().zip(&ends) {
                for (place, target) in links.iter() {
                    let (here, at) = (end - *place as u64, bytes.len() - place);
                    let (offsets, _) = bytes[at..].as_chunks_mut::<4>();
                    let offset =
                        |to: u64, index: u64| ((to - here - 4 * index) as u32).to_le_bytes();
                    match (target, appended) {
                        (Referent::Tables { section }, false) => {
                            let places = &tables[*section];
                            for ((index, slot), &place) in (0..).zip(offsets).zip(places) {
                                *slot = offset(ends[*section] - u64::from(place), index);
                            }
                        }
                        (Referent::Vector(data), false) => {
                            offsets[0] = offset(position(data) - 4, 0)
                        }
                        (Referent::Appended(data), true) => {
                            bytes[at..at + 8].copy_from_slice(&position(data).to_le_bytes())
                        }
                        _ => {}
                    }
                }
            }
            if !appended {
                limits::FLATBUFFER_BYTES.check(image.len + PADDING)?;
            }
        }

        let mut header = (ends[0] as u32 - tables[0][0]).to_le_bytes().to_vec();
        header.extend(identifier.as_bytes());
        header.resize(HEADER, 0);
        Ok(Self { header, sections, ..image })
    }

    fn place(&mut self, data: Payload, is_vector: bool, alignment: u64) -> u64 {
        let earliest = self.len + if is_vector { 4 } else { 0 };
        let position = earliest.next_multiple_of(alignment.max(ALIGNMENT as u64));
        self.len = position + data.len() as u64;
        self.pieces.push(PlacedPayload { position, data, is_vector });
        position
    }

    pub fn write(&self, out: &mut Output<'_>, progress: &Progress) -> Result<()> {
        out.expect(self.len, progress);
        out.write_all(&self.header)?;
        for Finished { len, bytes, .. } in &self.sections {
            if bytes.is_empty() { out.skip(*len)? } else { out.write_all(bytes)? }
        }
        // A copy of a small payload is mostly a wait for memory, so other cores gather those.
        for run in self.pieces.chunk_by(|a, b| a.data.len().max(b.data.len()) < SMALL) {
            if let [piece] = run {
                out.pad_to(piece.start());
                out.write_all(&piece.prefix())?;
                out.payload(&piece.data)?;
            } else {
                parallel::pipeline(run.chunks(GATHERED), gather, |(start, bytes)| {
                    out.pad_to(start);
                    out.write_all(&bytes)
                })?;
            }
        }
        out.pad_to(self.len);
        Ok(())
    }
}

/// A whole flatbuffer in memory with `root` as its root. `identifier` is empty or four bytes long.
pub fn encode_root(root: &Table, identifier: &str) -> Result<Vec<u8>> {
    let section = Section::of(std::slice::from_ref(root), Section::generic)?;
    let Image { mut header, sections, .. } = Image::link(vec![section], identifier)?;
    header.extend(sections.into_iter().flat_map(|section| section.bytes));
    Ok(header)
}
