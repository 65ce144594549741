//! The kinds of sections in a LiteRT-LM bundle, and the names that they go by.

use std::io::Write;
use std::ops::RangeInclusive;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use prost::Message;

use crate::base::sniff::{Looks, without_bom};
use crate::base::{ByteString, Bytes, Result, invalid, limits};
use crate::model::schema::litertlm::{
    AnySectionDataType as SectionKind, KeyValuePair, SectionObject, StringValue,
};
use crate::model::schema::{Field, Table};

/// Newer kinds of metadata section, for which our schema has no names.
const LATER_METADATA: RangeInclusive<i32> = 8..=11;
const MODEL_TYPE: &[u8] = b"model_type";

/// What a section is called, after the `model_type` of its owner and a dot.
const NOUNS: [(i32, &str); 6] = [
    (SectionKind::TFLiteModel, "model"),
    (SectionKind::SP_Tokenizer, "tokenizer"),
    (SectionKind::HF_Tokenizer_Zlib, "tokenizer"),
    (SectionKind::TFLiteWeights, "weights"),
    (SectionKind::LlmMetadataProto, "metadata"),
    (SectionKind::GenericBinaryData, "data"),
];

pub fn kind(section: &Table) -> i32 {
    section.int(SectionObject::DATA_TYPE) as i32
}

/// Sections have no names, but the runtime tells models apart by their `model_type`.
pub fn name(section: &Table) -> Result<Vec<u8>> {
    let owner = model_type(section).unwrap_or_default();
    limits::MEMBER_NAME_BYTES.check(owner.len())?;
    let noun = match kind(section) {
        SectionKind::TFLiteModel if !owner.is_empty() => return Ok(owner.to_vec()),
        later if LATER_METADATA.contains(&later) => "metadata",
        kind => NOUNS.iter().find(|(known, _)| *known == kind).map_or("data", |(_, noun)| noun),
    };
    Ok(if owner.is_empty() { noun.into() } else { [owner, b".", noun.as_bytes()].concat() })
}

fn model_type(section: &Table) -> Option<&[u8]> {
    let items = section.tables(SectionObject::ITEMS).iter();
    items
        .filter(|item| item.bytes(KeyValuePair::KEY).eq_ignore_ascii_case(MODEL_TYPE))
        .filter_map(|item| item.get(KeyValuePair::VALUE).as_table())
        .find(|value| value.def() == &StringValue)
        .map(|text| text.bytes(StringValue::VALUE))
}

/// Undoes [`name`]: the owner, and the kind if the name ends in a noun.
fn parse_name(name: &[u8]) -> (&[u8], Option<i32>) {
    let dot = name.iter().rposition(|&byte| byte == b'.');
    let (owner, last) = dot.map_or((&[][..], name), |dot| (&name[..dot], &name[dot + 1..]));
    let noun = NOUNS.iter().find(|(_, noun)| noun.as_bytes() == last);
    noun.map_or((name, None), |&(kind, _)| (owner, Some(kind)))
}

/// The kind of the section that is to hold `content` under `name`, and the bytes that it stores.
/// An old section keeps its kind, unless it is a tokenizer.
pub fn section_for(
    name: &ByteString,
    is_new: bool,
    content: Bytes,
) -> Result<(Option<i32>, Bytes)> {
    const MODEL_PREFIX: &[u8] = b"tf_lite_";
    let is_model = Looks::of(&content) == Looks::Model;
    let kind = match parse_name(name) {
        (_, Some(SectionKind::SP_Tokenizer)) => return tokenizer(content),
        (_, Some(SectionKind::LlmMetadataProto)) if <()>::decode(&content[..]).is_err() => {
            return Err(invalid!("it is no binary protobuf, as the metadata must be"));
        }
        _ if !is_new => None,
        (_, Some(kind)) if is_model == (kind == SectionKind::TFLiteModel) => Some(kind),
        (owner, None) if is_model && owner.starts_with(MODEL_PREFIX) && !owner.contains(&b'.') => {
            Some(SectionKind::TFLiteModel)
        }
        _ if is_model => {
            return Err(invalid!("a model goes by its model_type there, such as tf_lite_embedder"));
        }
        _ => {
            return Err(invalid!(
                "what is no model goes by tokenizer, metadata, data or MODEL_TYPE.weights there"
            ));
        }
    };
    Ok((kind, content))
}

/// Hugging Face's JSON is stored as its size in 8 bytes and a zlib stream. SentencePiece's protobuf
/// is stored as it is, and begins with its first field.
fn tokenizer(content: Bytes) -> Result<(Option<i32>, Bytes)> {
    let json = without_bom(&content);
    let (kind, stored) = match content[..] {
        [_, _, _, _, _, 0, 0, 0, 0x78, ..] => (SectionKind::HF_Tokenizer_Zlib, content),
        _ if json.trim_ascii_start().starts_with(b"{") => {
            let size = (json.len() as u64).to_le_bytes();
            let mut packed = ZlibEncoder::new(size.to_vec(), Compression::default());
            packed.write_all(json)?;
            (SectionKind::HF_Tokenizer_Zlib, packed.finish()?.into())
        }
        [0x0A, ..] => (SectionKind::SP_Tokenizer, content),
        _ => return Err(invalid!("it is neither a SentencePiece model nor a tokenizer.json")),
    };
    Ok((Some(kind), stored))
}

/// The entry of a section that [`name`] calls `name`. Its offsets only hold their places.
pub fn new_section(name: &[u8], kind: i32) -> Table {
    let (owner, _) = parse_name(name);
    let item = Table::new(&KeyValuePair)
        .with(KeyValuePair::KEY, MODEL_TYPE)
        .with(KeyValuePair::VALUE, Table::new(&StringValue).with(StringValue::VALUE, owner));
    Table::new(&SectionObject)
        .with(SectionObject::ITEMS, if owner.is_empty() { vec![] } else { vec![item] })
        .with(SectionObject::BEGIN_OFFSET, Field::Scalar(1))
        .with(SectionObject::END_OFFSET, Field::Scalar(1))
        .with(SectionObject::DATA_TYPE, Field::Scalar(kind.into()))
}
