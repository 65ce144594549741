//! LiteRT-LM bundles.
//!
//! ```text
//! "LITERTLM" | major, minor, patch, 0: u32 | end of header: u64 | header | sections
//! ```
//!
//! The header is a flatbuffer that gains fields with minor versions. It is never written back, so
//! fields that our schema lacks are simply skipped.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashSet;

use super::member::{Packing, StoredMember};
use crate::base::{
    ByteString, Bytes, Context, Error, Result, invalid, limits, little_endian, unsupported,
};
use crate::file::{self, Defaults};
use crate::model::schema::Table;
use crate::model::schema::litertlm::{
    AnySectionDataType as SectionKind, KeyValuePair, LiteRTLMMetaData, SectionMetadata,
    SectionObject, StringValue,
};

const MAJOR_VERSION: u64 = 1;
const MAJOR_VERSION_AT: Range<usize> = 8..12;
const HEADER_END_AT: Range<usize> = 24..32;
const HEADER_START: u64 = 32;
/// Newer kinds of metadata section, for which our schema has no names.
const LATER_METADATA: RangeInclusive<i32> = 8..=11;

pub fn begins(head: &[u8]) -> bool {
    head.starts_with(b"LITERTLM")
}

pub fn members(bytes: &Bytes) -> Result<Vec<StoredMember>> {
    let header = header(bytes)?;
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
        members.push(member(bytes, section, name.into())?);
    }
    Ok(members)
}

fn header(bytes: &Bytes) -> Result<Table> {
    let number = |range| bytes.get(range).map(little_endian::read).ok_or_else(damaged);
    let major = number(MAJOR_VERSION_AT)?;
    if major != MAJOR_VERSION {
        return Err(unsupported!(
            "the LiteRT-LM bundle has format {major}, and this tflir knows only {MAJOR_VERSION}"
        ));
    }
    let size = number(HEADER_END_AT)?.checked_sub(HEADER_START).ok_or_else(damaged)?;
    let header = bytes.slice_at(HEADER_START, size).ok_or_else(damaged)?;
    let (root, _unknown) = file::read_known(&header, &LiteRTLMMetaData, Defaults::Dropped)
        .within(|| "the header of the LiteRT-LM bundle")?;
    Ok(root)
}

fn member(bytes: &Bytes, section: &Table, name: ByteString) -> Result<StoredMember> {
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
    Ok(StoredMember { name, size, stored, packing: Packing::Plain, declared_model })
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
