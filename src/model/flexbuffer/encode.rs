//! Writes a flexbuffer with the bytes that the C++ builder gives under its default flags.

use flexbuffers::FlexBufferType as Type;
use rustc_hash::FxHashMap;

use super::value::{Element, Layout, Value, Width};
use crate::base::{ByteString, Result, invalid, limits};

pub fn encode(value: &Value) -> Result<Vec<u8>> {
    let mut encoder = Encoder::default();
    let root = encoder.value(value, 0)?;
    let width = encoder.slot_width(root, 0);
    encoder.align(width);
    encoder.slot(root, width);
    encoder.bytes.extend([root.type_byte(Width::W8), width.bytes() as u8]);
    Ok(encoder.bytes)
}

/// A value whose slot in its parent is not written yet. Whatever it points to is already written.
#[derive(Clone, Copy)]
struct Item {
    ty: Type,
    width: Width,
    content: ItemContent,
}

#[derive(Clone, Copy)]
enum ItemContent {
    Bits(u64),
    Float(f64),
    Position(usize),
}

impl Item {
    fn int(number: i64, width: Width) -> Self {
        let content = ItemContent::Bits(number.cast_unsigned());
        Self { ty: Type::Int, width: width.max(Width::of(number)), content }
    }

    fn unsigned(ty: Type, number: u64, width: Width) -> Self {
        Self { ty, width: width.max(Width::of(number)), content: ItemContent::Bits(number) }
    }

    fn float(number: f64, width: Width) -> Self {
        let needed = if number.is_nan() { Width::W32 } else { Width::of(number) };
        Self { ty: Type::Float, width: width.max(needed), content: ItemContent::Float(number) }
    }

    fn type_byte(self, slot_width: Width) -> u8 {
        let width = if self.ty.is_inline() { self.width.max(slot_width) } else { self.width };
        (self.ty as u8) << 2 | width as u8
    }
}

#[derive(Default)]
struct Encoder<'a> {
    bytes: Vec<u8>,
    keys: FxHashMap<&'a [u8], Item>,
}

impl<'a> Encoder<'a> {
    fn value(&mut self, value: &'a Value, depth: usize) -> Result<Item> {
        limits::FLEXBUFFER_DEPTH.check(depth)?;
        Ok(match *value {
            Value::Null => Item::unsigned(Type::Null, 0, Width::W8),
            Value::Bool(truth) => Item::unsigned(Type::Bool, truth.into(), Width::W8),
            Value::Int(number, width) => Item::int(number, width),
            Value::UInt(number, width) => Item::unsigned(Type::UInt, number, width),
            Value::Float(number, width) => Item::float(number, width),
            Value::IndirectInt(number, width) => {
                self.indirect(Type::IndirectInt, Item::int(number, width))
            }
            Value::IndirectUInt(number, width) => {
                self.indirect(Type::IndirectUInt, Item::unsigned(Type::UInt, number, width))
            }
            Value::IndirectFloat(number, width) => {
                self.indirect(Type::IndirectFloat, Item::float(number, width))
            }
            Value::Key(ref key) => self.key(key)?,
            Value::String(ref text) => self.counted_bytes(Type::String, text, b"\0"),
            Value::Blob(ref bytes) => self.counted_bytes(Type::Blob, bytes, b""),
            Value::Vector(layout, width, ref values) => {
                let ty = vector_type(layout, values)?;
                let items = values.iter().map(|value| self.value(value, depth + 1));
                let items = items.collect::<Result<Vec<_>>>()?;
                let width = width.max(self.run_width(&items, 1, 1));
                self.align(width);
                self.run(ty, &items, width)
            }
            Value::Map(ref entries) => self.map(entries, depth)?,
        })
    }

    fn map(&mut self, entries: &'a [(ByteString, Value)], depth: usize) -> Result<Item> {
        // The C++ builder sizes a map's offsets as if keys and values took turns in one vector.
        const STRIDE: usize = 2;
        let mut items = Vec::with_capacity(entries.len());
        for (name, value) in entries {
            items.push((name, (self.key(name)?, self.value(value, depth + 1)?)));
        }
        items.sort_by_key(|(name, _)| *name);
        let (keys, values): (Vec<_>, Vec<_>) = items.into_iter().map(|(_, pair)| pair).unzip();

        let key_width = self.run_width(&keys, 1, STRIDE);
        self.align(key_width);
        let keys = self.run(Type::VectorKey, &keys, key_width);
        let width = self.slot_width(keys, 0).max(self.run_width(&values, 3, STRIDE));
        self.align(width);
        self.slot(keys, width);
        self.number(key_width.bytes() as u64, width);
        Ok(self.run(Type::Map, &values, width))
    }

    /// Writes the length, the slots and the types of `items`, as far as a `ty` has them.
    fn run(&mut self, ty: Type, items: &[Item], width: Width) -> Item {
        if ty.has_length_slot() {
            self.number(items.len() as u64, width);
        }
        let run = self.here(ty, width);
        items.iter().for_each(|&item| self.slot(item, width));
        if ty.is_heterogenous() {
            self.bytes.extend(items.iter().map(|item| item.type_byte(width)));
        }
        run
    }

    /// The width that `items` need if they are written next, after `header` other slots.
    fn run_width(&self, items: &[Item], header: usize, stride: usize) -> Width {
        let width = |(index, &item)| self.slot_width(item, header + stride * index);
        items.iter().enumerate().map(width).fold(Width::of(items.len()), Width::max)
    }

    /// The width that `item` needs if it is written after `preceding` more slots of that width.
    fn slot_width(&self, item: Item, preceding: usize) -> Width {
        let ItemContent::Position(target) = item.content else { return item.width };
        let reaches = |width: &Width| {
            let at = self.bytes.len().next_multiple_of(width.bytes()) + preceding * width.bytes();
            Width::of(at - target) <= *width
        };
        Width::ALL.into_iter().find(reaches).unwrap_or(Width::W64)
    }

    fn key(&mut self, key: &'a ByteString) -> Result<Item> {
        if key.contains(&0) {
            return Err(invalid!("the flexbuffer key \"{key}\" holds a zero byte"));
        }
        let item = self.here(Type::Key, Width::W8);
        Ok(*self.keys.entry(key).or_insert_with(|| {
            self.bytes.extend(key.iter().chain(b"\0"));
            item
        }))
    }

    fn counted_bytes(&mut self, ty: Type, bytes: &[u8], terminator: &[u8]) -> Item {
        let width = Width::of(bytes.len());
        self.align(width);
        self.number(bytes.len() as u64, width);
        let item = self.here(ty, width);
        self.bytes.extend(bytes.iter().chain(terminator));
        item
    }

    fn indirect(&mut self, ty: Type, number: Item) -> Item {
        self.align(number.width);
        let item = self.here(ty, number.width);
        self.slot(number, number.width);
        item
    }

    fn here(&self, ty: Type, width: Width) -> Item {
        Item { ty, width, content: ItemContent::Position(self.bytes.len()) }
    }

    fn slot(&mut self, item: Item, width: Width) {
        let bits = match item.content {
            ItemContent::Bits(bits) => bits,
            ItemContent::Float(number) if width == Width::W64 => number.to_bits(),
            ItemContent::Float(number) => (number as f32).to_bits().into(),
            ItemContent::Position(target) => (self.bytes.len() - target) as u64,
        };
        self.number(bits, width);
    }

    fn number(&mut self, bits: u64, width: Width) {
        self.bytes.extend(&bits.to_le_bytes()[..width.bytes()]);
    }

    fn align(&mut self, width: Width) {
        self.bytes.resize(self.bytes.len().next_multiple_of(width.bytes()), 0);
    }
}

#[expect(deprecated, reason = "LiteRT still writes vectors of strings")]
fn vector_type(layout: Layout, items: &[Value]) -> Result<Type> {
    if let Layout::Typed(element) | Layout::Fixed(element) = layout
        && let Some(stranger) = items.iter().find(|item| item.element() != Some(element))
    {
        return Err(invalid!("a flexbuffer vector of type {element:?} cannot hold {stranger}"));
    }
    Ok(match (layout, items.len()) {
        (Layout::Untyped, _) => Type::Vector,
        (Layout::Typed(Element::Bool), _) => Type::VectorBool,
        (Layout::Typed(Element::Int), _) => Type::VectorInt,
        (Layout::Typed(Element::UInt), _) => Type::VectorUInt,
        (Layout::Typed(Element::Float), _) => Type::VectorFloat,
        (Layout::Typed(Element::Key), _) => Type::VectorKey,
        (Layout::Typed(Element::String), _) => Type::VectorString,
        (Layout::Fixed(Element::Int), len @ 2..=4) => {
            [Type::VectorInt2, Type::VectorInt3, Type::VectorInt4][len - 2]
        }
        (Layout::Fixed(Element::UInt), len @ 2..=4) => {
            [Type::VectorUInt2, Type::VectorUInt3, Type::VectorUInt4][len - 2]
        }
        (Layout::Fixed(Element::Float), len @ 2..=4) => {
            [Type::VectorFloat2, Type::VectorFloat3, Type::VectorFloat4][len - 2]
        }
        (Layout::Fixed(_), _) => {
            return Err(invalid!("a fixed flexbuffer vector holds two to four numbers"));
        }
    })
}
