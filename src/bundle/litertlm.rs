//! LiteRT-LM bundles.
//!
//! ```text
//! "LITERTLM" | major, minor, patch, 0: u32 | end of header: u64 | header | sections
//! ```
//!
//! The header is a flatbuffer that gains fields with minor versions. Nothing of it is written
//! back, so unlike a model it is read leniently: only the few fields that locate and name sections.

use rustc_hash::FxHashSet;

use super::member::{Member, Packing};
use crate::base::{ByteString, Bytes, Error, Result, invalid, limits, unsupported};

const MAJOR_VERSION: u32 = 1;
const HEADER_START: usize = 32;

const ROOT_SECTIONS: usize = 1;
const SECTIONS_LIST: usize = 0;
const SECTION_ITEMS: usize = 0;
const SECTION_START: usize = 1;
const SECTION_END: usize = 2;
const SECTION_KIND: usize = 3;
const ITEM_KEY: usize = 0;
const ITEM_TAG: usize = 1;
const ITEM_VALUE: usize = 2;
const TEXT_VALUE: usize = 0;

const TEXT_TAG: u8 = 9;
const MODEL_KIND: u8 = 3;

pub fn begins(head: &[u8]) -> bool {
    head.starts_with(b"LITERTLM")
}

pub fn members(bytes: &Bytes) -> Result<Vec<Member>> {
    let sections = root(bytes)?.child(ROOT_SECTIONS)?.ok_or_else(damaged)?;
    let mut names = FxHashSet::default();
    let member = |(index, section): (usize, Table<'_>)| {
        let [kind] = section.scalar(SECTION_KIND)?;
        let mut name = name(kind, model_type(section)?);
        while !names.insert(name.clone()) {
            name.extend(format!(".{index}").bytes());
        }
        let name = ByteString::from(name);
        let start = u64::from_le_bytes(section.scalar(SECTION_START)?);
        let end = u64::from_le_bytes(section.scalar(SECTION_END)?);
        let size = end.checked_sub(start).ok_or_else(damaged)?;
        let stored = bytes.slice_at(start, size).ok_or_else(|| {
            invalid!(
                "member {name} ends at byte {end}, past the end of the file ({}); \
                 is the download complete?",
                bytes.len()
            )
        })?;
        let declared_model = kind == MODEL_KIND;
        Ok(Member { name, size, stored, packing: Packing::Plain, declared_model })
    };
    sections.children(SECTIONS_LIST)?.into_iter().enumerate().map(member).collect()
}

fn root(bytes: &[u8]) -> Result<Table<'_>> {
    let major = u32::from_le_bytes(array(bytes, 8)?);
    if major != MAJOR_VERSION {
        return Err(unsupported!(
            "the LiteRT-LM bundle has format {major}, and this tflir knows only {MAJOR_VERSION}"
        ));
    }
    let end = usize::try_from(u64::from_le_bytes(array(bytes, 24)?)).map_err(|_| damaged())?;
    let header = bytes.get(HEADER_START..end).ok_or_else(damaged)?;
    Ok(Table { header, at: follow(header, 0)? })
}

/// Sections have no names, but the runtime tells models apart by their `model_type`.
fn name(kind: u8, model_type: Option<&[u8]>) -> Vec<u8> {
    let noun = match kind {
        MODEL_KIND => return model_type.unwrap_or(b"model").to_vec(),
        4 | 6 => "tokenizer",
        5 | 8..=11 => "metadata",
        7 => "weights",
        _ => "data",
    };
    model_type.map_or_else(|| noun.into(), |owner| [owner, b".", noun.as_bytes()].concat())
}

fn model_type(section: Table<'_>) -> Result<Option<&[u8]>> {
    for item in section.children(SECTION_ITEMS)? {
        if item.text(ITEM_KEY)?.eq_ignore_ascii_case(b"model_type")
            && item.scalar(ITEM_TAG)? == [TEXT_TAG]
        {
            let text = item.child(ITEM_VALUE)?.ok_or_else(damaged)?.text(TEXT_VALUE)?;
            limits::MEMBER_NAME_BYTES.check(text.len())?;
            return Ok(Some(text).filter(|text| !text.is_empty()));
        }
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct Table<'a> {
    header: &'a [u8],
    at: usize,
}

impl<'a> Table<'a> {
    fn field(self, slot: usize) -> Result<Option<usize>> {
        let distance = i32::from_le_bytes(array(self.header, self.at)?);
        let vtable =
            usize::try_from(self.at as i64 - i64::from(distance)).map_err(|_| damaged())?;
        let entry = |at| array(self.header, vtable + at).map(u16::from_le_bytes).map(usize::from);
        let place = 4 + 2 * slot;
        let offset = if place < entry(0)? { entry(place)? } else { 0 };
        Ok((offset != 0).then_some(self.at + offset))
    }

    fn scalar<const N: usize>(self, slot: usize) -> Result<[u8; N]> {
        self.field(slot)?.map_or(Ok([0; N]), |at| array(self.header, at))
    }

    fn child(self, slot: usize) -> Result<Option<Self>> {
        self.field(slot)?.map(|at| self.table_behind(at)).transpose()
    }

    fn children(self, slot: usize) -> Result<Vec<Self>> {
        let (start, len) = self.vector(slot)?;
        limits::BUNDLE_MEMBERS.check(len)?;
        (0..len).map(|index| self.table_behind(start + 4 * index)).collect()
    }

    fn text(self, slot: usize) -> Result<&'a [u8]> {
        let (start, len) = self.vector(slot)?;
        self.header[start..].get(..len).ok_or_else(damaged)
    }

    /// The start of the elements, which is inside the header, and their stated count.
    fn vector(self, slot: usize) -> Result<(usize, usize)> {
        let Some(at) = self.field(slot)? else { return Ok((0, 0)) };
        let at = follow(self.header, at)?;
        let len = u32::from_le_bytes(array(self.header, at)?);
        Ok((at + 4, len as usize))
    }

    fn table_behind(self, offset_at: usize) -> Result<Self> {
        Ok(Self { at: follow(self.header, offset_at)?, ..self })
    }
}

fn follow(header: &[u8], at: usize) -> Result<usize> {
    Ok(at.saturating_add(u32::from_le_bytes(array(header, at)?) as usize))
}

fn array<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N]> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or_else(damaged)
}

fn damaged() -> Error {
    invalid!("the header of the LiteRT-LM bundle is damaged or cut short")
}
