//! LiteRT-LM bundles.
//!
//! ```text
//! "LITERTLM" | major, minor, patch, 0: u32 | end of header: u64 | header | sections
//! ```
//!
//! The header is a flatbuffer that gains fields with minor versions. Reading skips those that our
//! schema lacks, and writing changes only the offsets of the sections, where they stand.

use std::io::Write;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashSet;

use crate::base::output::{Content, Output};
use crate::base::{
    ByteString, Bytes, Context, Error, Result, invalid, limits, little_endian, unsupported,
};
use crate::file::member::{Packing, StoredMember};
use crate::file::read::view::Flatbuffer;
use crate::file::read::{Defaults, read_known};
use crate::model::schema::Table;
use crate::model::schema::litertlm::{
    AnySectionDataType as SectionKind, KeyValuePair, LiteRTLMMetaData, SectionMetadata,
    SectionObject, StringValue,
};

const MAJOR_VERSION: u64 = 1;
const MAJOR_VERSION_AT: Range<usize> = 8..12;
const HEADER_END_AT: Range<usize> = 24..32;
const HEADER_START: u64 = 32;
/// The runtime maps each section, which therefore starts at a multiple of this.
const BLOCK_SIZE: u64 = 16 << 10;
/// Newer kinds of metadata section, for which our schema has no names.
const LATER_METADATA: RangeInclusive<i32> = 8..=11;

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

/// Writes the bundle with `content` in place of the section at `position`.
pub fn write(
    bytes: &Bytes,
    position: usize,
    content: Content<'_>,
    out: &mut Output<'_>,
) -> Result<()> {
    let (header, members) = (header(bytes)?, members(bytes)?);
    let mut places = Vec::new();
    let mut end = HEADER_START + header.len() as u64;
    for (index, member) in members.iter().enumerate() {
        let start = end.next_multiple_of(BLOCK_SIZE);
        end = start + if index == position { Output::measure(content)? } else { member.size };
        places.push([start, end]);
    }

    out.write_all(&bytes[..HEADER_START as usize])?;
    out.write_all(&with_places(&header, &places)?)?;
    for (index, (member, [start, _])) in members.into_iter().zip(places).enumerate() {
        out.pad_to(start);
        if index == position {
            Output::to_writer(out, content)?;
        } else {
            out.payload(&member.stored.into())?;
        }
    }
    Ok(())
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

fn kind(section: &Table) -> i32 {
    section.int(SectionObject::DATA_TYPE) as i32
}

/// Sections have no names, but the runtime tells models apart by their `model_type`.
fn name(section: &Table) -> Result<Vec<u8>> {
    let owner = model_type(section).unwrap_or_default();
    limits::MEMBER_NAME_BYTES.check(owner.len())?;
    let noun = match kind(section) {
        SectionKind::TFLiteModel if !owner.is_empty() => return Ok(owner.to_vec()),
        SectionKind::TFLiteModel => "model",
        SectionKind::SP_Tokenizer | SectionKind::HF_Tokenizer_Zlib => "tokenizer",
        SectionKind::TFLiteWeights => "weights",
        SectionKind::LlmMetadataProto => "metadata",
        later if LATER_METADATA.contains(&later) => "metadata",
        _ => "data",
    };
    Ok(if owner.is_empty() { noun.into() } else { [owner, b".", noun.as_bytes()].concat() })
}

fn model_type(section: &Table) -> Option<&[u8]> {
    let items = section.tables(SectionObject::ITEMS).iter();
    items
        .filter(|item| item.bytes(KeyValuePair::KEY).eq_ignore_ascii_case(b"model_type"))
        .filter_map(|item| item.get(KeyValuePair::VALUE).as_table())
        .find(|value| value.def() == &StringValue)
        .map(|text| text.bytes(StringValue::VALUE))
}

fn damaged() -> Error {
    invalid!("the header of the LiteRT-LM bundle is damaged or cut short")
}
