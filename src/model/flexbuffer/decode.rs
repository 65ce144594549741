//! Reads a flexbuffer, checking every offset and counting the work.

use std::ops::Range;

use flexbuffers::FlexBufferType as Type;

use super::value::{Element, Layout, Value, Width};
use crate::base::limits::{self, Limit};
use crate::base::{ByteString, Error, Result, invalid, packed};

pub fn decode(bytes: &[u8]) -> Result<Value> {
    let mut decoder = Decoder::new(bytes);
    decoder.value(decoder.root()?, 0)
}

/// The bytes of the value under `key` in the root map. `None` if there is no such key, or if its
/// slot holds an offset and not the value itself.
pub fn inline_entry(bytes: &[u8], key: &str) -> Result<Option<Range<usize>>> {
    let mut decoder = Decoder::new(bytes);
    let entries = decoder.entries(decoder.root()?)?;
    let entry = entries.iter().find(|entry| entry.key == key && entry.value.ty.is_inline());
    Ok(entry.map(|MapEntry { value, .. }| value.at..value.at + value.width.bytes()))
}

/// A place that holds a scalar or an offset.
#[derive(Clone, Copy)]
struct Slot {
    at: usize,
    width: Width,
    ty: Type,
    /// The width of what the offset leads to.
    target_width: Width,
}

struct MapEntry {
    key: ByteString,
    key_at: usize,
    value: Slot,
}

struct Decoder<'a> {
    bytes: &'a [u8],
    values: Budget,
    text: Budget,
}

struct Budget {
    limit: Limit,
    spent: usize,
}

impl Budget {
    fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        self.limit.check(self.spent)
    }
}

fn damaged(why: &str, at: usize) -> Error {
    invalid!("not a flexbuffer: {why} (at its byte {at})")
}

impl<'a> Decoder<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let values = Budget { limit: limits::flexbuffer_values(bytes.len()), spent: 0 };
        let text = Budget { limit: limits::flexbuffer_text(bytes.len()), spent: 0 };
        Self { bytes, values, text }
    }

    fn root(&self) -> Result<Slot> {
        let type_at = before(self.bytes.len(), 2)?;
        let width = self.width(type_at + 1, Width::W8)?;
        self.slot(before(type_at, width.bytes())?, width, type_at)
    }

    fn value(&mut self, slot: Slot, depth: usize) -> Result<Value> {
        limits::FLEXBUFFER_DEPTH.check(depth)?;
        let (at, width) = match slot.ty.is_inline() {
            true => (slot.at, slot.width),
            false => (self.follow(slot.at, slot.width)?, slot.target_width),
        };
        Ok(match slot.ty {
            Type::Null => Value::Null,
            Type::Bool => Value::Bool(self.uint(at, width)? != 0),
            Type::Int => Value::Int(self.int(at, width)?, width),
            Type::UInt => Value::UInt(self.uint(at, width)?, width),
            Type::Float => Value::Float(self.float(at, width)?, width),
            Type::IndirectInt => Value::IndirectInt(self.int(at, width)?, width),
            Type::IndirectUInt => Value::IndirectUInt(self.uint(at, width)?, width),
            Type::IndirectFloat => Value::IndirectFloat(self.float(at, width)?, width),
            Type::Key => Value::Key(self.key(at)?),
            Type::String => Value::String(self.counted_bytes(at, width)?.into()),
            Type::Blob => Value::Blob(self.counted_bytes(at, width)?.into()),
            Type::Map => self.map(slot, depth)?,
            ty => self.vector(ty, at, width, depth)?,
        })
    }

    fn vector(&mut self, ty: Type, at: usize, width: Width, depth: usize) -> Result<Value> {
        let layout = layout(ty);
        let len = match ty.fixed_length_vector_length() {
            Some(len) => len,
            None => self.length(at, width)?,
        };
        let slots = self.slots(at, width, len, ty.typed_vector_type())?;
        let item = |slot| match self.value(slot, depth + 1)? {
            Value::Key(text) if layout == Layout::Typed(Element::String) => Ok(Value::String(text)),
            item => Ok(item),
        };
        Ok(Value::Vector(layout, width, slots.into_iter().map(item).collect::<Result<_>>()?))
    }

    fn map(&mut self, slot: Slot, depth: usize) -> Result<Value> {
        let mut entries = self.entries(slot)?;
        // Builders write each key and value as it comes, and sort only their slots. So positions
        // tell the order of writing. A key that is shared with another map was written earlier,
        // so an entry goes by its key or its value, whichever stands later.
        entries.sort_by_cached_key(|&MapEntry { key_at, value, .. }| {
            let is_apart = value.ty.is_reference();
            let value_at =
                if is_apart { self.follow(value.at, value.width).unwrap_or(0) } else { 0 };
            (value_at.max(key_at), key_at)
        });
        let entry = |MapEntry { key, value, .. }| Ok((key, self.value(value, depth + 1)?));
        entries.into_iter().map(entry).collect::<Result<_>>().map(Value::Map)
    }

    /// The entries of the map that `slot` leads to, sorted by key.
    fn entries(&mut self, slot: Slot) -> Result<Vec<MapEntry>> {
        let (at, width) = (self.follow(slot.at, slot.width)?, slot.target_width);
        let header = before(at, 3 * width.bytes())?;
        let keys_at = self.follow(header, width)?;
        let key_width = self.width(header + width.bytes(), width)?;
        let len = self.length(at, width)?;
        if self.length(keys_at, key_width)? != len {
            return Err(damaged("a map has more or fewer keys than values", at));
        }
        let mut entries = Vec::new();
        for (index, value) in self.slots(at, width, len, None)?.into_iter().enumerate() {
            let key_at = self.follow(keys_at + index * key_width.bytes(), key_width)?;
            entries.push(MapEntry { key: self.key(key_at)?, key_at, value });
        }
        // Kernels find keys by binary search, and would miss some in an unsorted map. Encoding
        // sorts the keys, which would change what a kernel sees, so such a map is refused.
        match entries.is_sorted_by_key(|entry| &entry.key) {
            true => Ok(entries),
            false => Err(damaged("the keys of a map are out of order", keys_at)),
        }
    }

    /// The slots of a vector. Without a `common` type, their types follow them.
    fn slots(
        &mut self,
        at: usize,
        width: Width,
        len: usize,
        common: Option<Type>,
    ) -> Result<Vec<Slot>> {
        let types_at = at + self.range(at, len.saturating_mul(width.bytes()))?.len();
        self.values.spend(len)?;
        let slot = |index| match (at + index * width.bytes(), common) {
            (at, Some(ty)) => Ok(Slot { at, width, ty, target_width: Width::W8 }),
            (at, None) => self.slot(at, width, types_at + index),
        };
        (0..len).map(slot).collect()
    }

    fn slot(&self, at: usize, width: Width, type_at: usize) -> Result<Slot> {
        let type_byte = self.range(type_at, 1)?[0];
        let ty =
            Type::try_from(type_byte >> 2).map_err(|_| damaged("a type is unknown", type_at))?;
        Ok(Slot { at, width, ty, target_width: Width::ALL[usize::from(type_byte & 3)] })
    }

    fn key(&mut self, at: usize) -> Result<ByteString> {
        let len = self.bytes.get(at..).and_then(|rest| memchr::memchr(0, rest));
        let len = len.ok_or_else(|| damaged("a key has no end", at))?;
        self.text.spend(len)?;
        Ok(self.range(at, len)?.into())
    }

    fn counted_bytes(&mut self, at: usize, width: Width) -> Result<&'a [u8]> {
        let bytes = self.range(at, self.length(at, width)?)?;
        self.text.spend(bytes.len())?;
        Ok(bytes)
    }

    fn follow(&self, at: usize, width: Width) -> Result<usize> {
        before(at, self.size(at, width)?)
    }

    fn length(&self, items_at: usize, width: Width) -> Result<usize> {
        self.size(before(items_at, width.bytes())?, width)
    }

    fn width(&self, at: usize, width: Width) -> Result<Width> {
        let bytes = self.size(at, width)?;
        let found = Width::ALL.into_iter().find(|width| width.bytes() == bytes);
        found.ok_or_else(|| damaged("a width is not 1, 2, 4 or 8", at))
    }

    fn size(&self, at: usize, width: Width) -> Result<usize> {
        Ok(self.uint(at, width)?.try_into().unwrap_or(usize::MAX))
    }

    fn uint(&self, at: usize, width: Width) -> Result<u64> {
        let mut bytes = [0; 8];
        bytes[..width.bytes()].copy_from_slice(self.range(at, width.bytes())?);
        Ok(u64::from_le_bytes(bytes))
    }

    fn int(&self, at: usize, width: Width) -> Result<i64> {
        Ok(packed::signed(self.uint(at, width)?, 8 * width.bytes()))
    }

    fn float(&self, at: usize, width: Width) -> Result<f64> {
        match (width, self.uint(at, width)?) {
            (Width::W64, bits) => Ok(f64::from_bits(bits)),
            (Width::W32, bits) => Ok(f32::from_bits(bits as u32).into()),
            _ => Err(damaged("a float has fewer than 32 bits", at)),
        }
    }

    fn range(&self, at: usize, len: usize) -> Result<&'a [u8]> {
        let bytes = self.bytes.get(at..).and_then(|rest| rest.get(..len));
        bytes.ok_or_else(|| damaged("a value reaches past the end", at))
    }
}

fn before(at: usize, distance: usize) -> Result<usize> {
    at.checked_sub(distance).ok_or_else(|| damaged("a value lies before the start", at))
}

#[expect(deprecated, reason = "LiteRT still writes vectors of strings")]
fn layout(vector: Type) -> Layout {
    let element = match vector.typed_vector_type() {
        None => return Layout::Untyped,
        Some(Type::Bool) => Element::Bool,
        Some(Type::Int) => Element::Int,
        Some(Type::UInt) => Element::UInt,
        Some(Type::Float) => Element::Float,
        Some(_) if vector == Type::VectorString => Element::String,
        Some(_) => Element::Key,
    };
    if vector.is_fixed_length_vector() { Layout::Fixed(element) } else { Layout::Typed(element) }
}
