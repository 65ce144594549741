//! LiteRT-LM bundles.
//!
//! ```text
//! "LITERTLM" | major, minor, patch, 0: u32 | end of header: u64 | header | sections
//! ```
//!
//! The header is a flatbuffer that gains fields with minor versions. Reading skips those that our
//! schema lacks. Writing changes only the offsets of the sections, where they stand, unless one is
//! added or changes its kind.

use std::io::Write;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::new_member::Edits;
use super::sections::{kind, name, new_section};
use crate::base::output::Output;
use crate::base::{
    ByteString, Bytes, Context, Error, Payload, Result, invalid, limits, little_endian, unsupported,
};
use crate::file::member::{Packing, StoredMember};
use crate::file::read::view::Flatbuffer;
use crate::file::read::{Defaults, read_known};
use crate::file::write::encode_root;
use crate::model::schema::litertlm::{
    AnySectionDataType as SectionKind, LiteRTLMMetaData, SectionMetadata, SectionObject,
};
use crate::model::schema::{Field, Table};

const MAJOR_VERSION: u64 = 1;
const MAJOR_VERSION_AT: Range<usize> = 8..12;
const HEADER_END_AT: Range<usize> = 24..32;
const HEADER_START: u64 = 32;
/// The runtime maps each section, which therefore starts at a multiple of this.
const BLOCK_SIZE: u64 = 16 << 10;

pub fn begins(head: &[u8]) -> bool {
    head.starts_with(b"LITERTLM")
}

pub fn members(bytes: &Bytes) -> Result<Vec<StoredMember>> {
    let (header, _unknown) = read_known(&header(bytes)?, &LiteRTLMMetaData, Defaults::Dropped)
        .within(|| "the header of the LiteRT-LM bundle")?;
    let list = header.get(LiteRTLMMetaData::SECTION_METADATA).as_table().ok_or_else(damaged)?;
    let sections = list.tables(SectionMetadata::OBJECTS);
    limits::BUNDLE_MEMBERS.check(sections.len())?;

    let mut names = FxHashSet::default();
    let mut members = Vec::new();
    for (index, section) in sections.iter().enumerate() {
        let mut name = name(section)?;
        while !names.insert(name.clone()) {
            name.extend(format!(".{index}").bytes());
        }
        members.push(member(bytes, section, name.into(), index)?);
    }
    Ok(members)
}

pub fn write(bytes: &Bytes, edits: &Edits<'_>, out: &mut Output<'_>) -> Result<()> {
    let old = members(bytes)?.into_iter().map(|member| Payload::from(member.stored));
    let old: Vec<_> = old.collect();
    let added = edits.added.iter().map(|(_, member)| Some(member));
    let new: Vec<_> = (0..old.len()).map(|at| edits.replaced.get(&at)).chain(added).collect();

    let header = with_sections(header(bytes)?, edits)?;
    let header_end = HEADER_START + header.len() as u64;
    let (mut places, mut end) = (Vec::new(), header_end);
    for (position, member) in new.iter().enumerate() {
        let start = end.next_multiple_of(BLOCK_SIZE);
        end = start
            + match member {
                Some(member) => Output::measure(member.content)?,
                None => old[position].len() as u64,
            };
        places.push([start, end]);
    }

    out.write_all(&bytes[..HEADER_END_AT.start])?;
    out.write_all(&header_end.to_le_bytes())?;
    out.write_all(&with_places(&header, &places)?)?;
    for (position, (member, [start, _])) in new.into_iter().zip(places).enumerate() {
        out.pad_to(start);
        match member {
            Some(member) => Output::to_writer(out, member.content)?,
            None => out.payload(&old[position])?,
        }
    }
    Ok(())
}

/// `header` with the sections that are added, and the new kinds of those that are replaced.
fn with_sections(header: Bytes, edits: &Edits<'_>) -> Result<Bytes> {
    let (root, unknown) = read_known(&header, &LiteRTLMMetaData, Defaults::Kept)?;
    let list = root.get(LiteRTLMMetaData::SECTION_METADATA).as_table().ok_or_else(damaged)?;
    let mut sections = list.tables(SectionMetadata::OBJECTS).to_vec();
    for (position, section) in sections.iter_mut().enumerate() {
        if let Some(kind) = edits.replaced.get(&position).and_then(|member| member.kind) {
            section.set(SectionObject::DATA_TYPE, Field::Scalar(kind.into()));
        }
    }
    sections.extend(
        edits.added.iter().filter_map(|(name, member)| Some(new_section(name, member.kind?))),
    );
    if sections == list.tables(SectionMetadata::OBJECTS) {
        return Ok(header);
    }
    if let Some(part) = unknown.first() {
        return Err(unsupported!("its header is newer than this tflir, and so must stay: {part}"));
    }
    let list = list.clone().with(SectionMetadata::OBJECTS, sections);
    let new = encode_root(&root.with(LiteRTLMMetaData::SECTION_METADATA, list), "")?;
    if HEADER_START + new.len() as u64 > BLOCK_SIZE {
        return Err(unsupported!(
            "its header would pass the {BLOCK_SIZE} bytes that are read of it"
        ));
    }
    Ok(new.into())
}

/// `header` with another start and end for each section.
fn with_places(header: &Bytes, places: &[[u64; 2]]) -> Result<Vec<u8>> {
    let source = Flatbuffer::lenient(header);
    let reader = source.reader();
    let root = reader.root(&LiteRTLMMetaData)?;
    let list = root.table(LiteRTLMMetaData::SECTION_METADATA, &SectionMetadata)?;
    let sections = list.ok_or_else(damaged)?.tables(SectionMetadata::OBJECTS)?;

    let (mut changed, mut taken) = (header.to_vec(), FxHashSet::default());
    for (index, place) in places.iter().enumerate() {
        let section = sections.get(&reader, index, &SectionObject)?;
        let slots = [SectionObject::BEGIN_OFFSET, SectionObject::END_OFFSET];
        for (slot, offset) in slots.into_iter().zip(place) {
            let field = section.scalar(slot, size_of::<u64>())?.ok_or_else(damaged)?;
            let at = field.as_ptr().addr() - header.as_ptr().addr();
            if !taken.insert(at) {
                return Err(damaged());
            }
            changed[at..][..field.len()].copy_from_slice(&offset.to_le_bytes());
        }
    }
    Ok(changed)
}

fn header(bytes: &Bytes) -> Result<Bytes> {
    let number = |range| bytes.get(range).map(little_endian::read).ok_or_else(damaged);
    let major = number(MAJOR_VERSION_AT)?;
    if major != MAJOR_VERSION {
        return Err(unsupported!(
            "the LiteRT-LM bundle has format {major}, and this tflir knows only {MAJOR_VERSION}"
        ));
    }
    let size = number(HEADER_END_AT)?.checked_sub(HEADER_START).ok_or_else(damaged)?;
    bytes.slice_at(HEADER_START, size).ok_or_else(damaged)
}

fn member(bytes: &Bytes, section: &Table, name: ByteString, index: usize) -> Result<StoredMember> {
    let start = section.int(SectionObject::BEGIN_OFFSET).cast_unsigned();
    let end = section.int(SectionObject::END_OFFSET).cast_unsigned();
    let size = end.checked_sub(start).ok_or_else(damaged)?;
    let stored = bytes.slice_at(start, size).ok_or_else(|| {
        invalid!(
            "member {name} ends at byte {end}, past the end of the file ({}); \
             is the download complete?",
            bytes.len()
        )
    })?;
    let declared_model = kind(section) == SectionKind::TFLiteModel;
    Ok(StoredMember {
        name,
        size,
        route: vec![index],
        stored,
        packing: Packing::Plain,
        declared_model,
    })
}

fn damaged() -> Error {
    invalid!("the header of the LiteRT-LM bundle is damaged or cut short")
}
