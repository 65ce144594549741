//! A flexbuffer as a tree.

use flexbuffers::BitWidth;

use crate::base::ByteString;

/// The content of a flexbuffer, the format in which custom ops usually keep their options.
///
/// A [`Width`] is a minimum: a number that needs more gets more, and so does one that shares a
/// map or vector with something wider. Decoding gives the width that is stored.
///
/// `Display` gives one line, with nothing in it that a terminal would act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A signed integer.
    Int(i64, Width),
    /// An unsigned integer.
    UInt(u64, Width),
    /// A float of 32 or 64 bits.
    Float(f64, Width),
    /// A signed integer that is stored apart, so that it does not widen its neighbours.
    IndirectInt(i64, Width),
    /// An unsigned integer that is stored apart.
    IndirectUInt(u64, Width),
    /// A float that is stored apart.
    IndirectFloat(f64, Width),
    /// Text that is stored without its length, and so holds no zero byte.
    Key(ByteString),
    /// Text of any bytes.
    String(ByteString),
    /// Bytes that are not text.
    Blob(Vec<u8>),
    /// A list: how it is laid out, the width of each place in it, and its items.
    Vector(Layout, Width, Vec<Value>),
    /// Keys and their values, in the order in which they are written. Keys hold no zero byte.
    Map(Vec<(ByteString, Value)>),
}

/// The size of a number or an offset in a flexbuffer, in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Width {
    /// One byte.
    W8,
    /// Two bytes.
    W16,
    /// Four bytes.
    W32,
    /// Eight bytes.
    W64,
}

/// How a vector is stored. A kernel that asks for one layout sees the others as empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Each item has its own type.
    Untyped,
    /// All items have one type.
    Typed(Element),
    /// Two to four numbers of one type, stored without their count.
    Fixed(Element),
}

/// The type of the items of a typed or fixed vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element {
    /// [`Value::Bool`]
    Bool,
    /// [`Value::Int`]
    Int,
    /// [`Value::UInt`]
    UInt,
    /// [`Value::Float`]
    Float,
    /// [`Value::Key`]
    Key,
    /// [`Value::String`] without a zero byte: `VECTOR_STRING_DEPRECATED`.
    String,
}

impl Value {
    /// A signed integer in the smallest width.
    pub fn int(number: i64) -> Self {
        Self::Int(number, Width::of(number))
    }

    /// An unsigned integer in the smallest width.
    pub fn uint(number: u64) -> Self {
        Self::UInt(number, Width::of(number))
    }

    /// A float in 32 bits.
    pub fn f32(number: f32) -> Self {
        Self::Float(number.into(), Width::W32)
    }

    /// A float in 32 bits if they hold it exactly, and else in 64.
    pub fn f64(number: f64) -> Self {
        Self::Float(number, Width::of(number))
    }

    /// True or false.
    pub fn bool(truth: bool) -> Self {
        Self::Bool(truth)
    }

    /// Text of any bytes.
    pub fn string(text: impl Into<ByteString>) -> Self {
        Self::String(text.into())
    }

    /// A vector whose items each have their own type.
    pub fn vector(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Vector(Layout::Untyped, Width::W8, items.into_iter().collect())
    }

    /// A vector with the type of its first item. If there is none, it is a vector of keys.
    pub fn typed_vector(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let element = items.first().and_then(Self::element).unwrap_or(Element::Key);
        Self::Vector(Layout::Typed(element), Width::W8, items)
    }

    /// A map that is written in the order of `entries`.
    pub fn map<K: Into<ByteString>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        Self::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// The value under `key`, if this is a map that has one.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The value of a bool.
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Self::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    /// An integer of any kind, if it is not negative.
    pub fn as_u64(&self) -> Option<u64> {
        self.integer()?.try_into().ok()
    }

    /// An integer of any kind, if it fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.integer()?.try_into().ok()
    }

    /// A float of any kind.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Float(number, _) | Self::IndirectFloat(number, _) => Some(number),
            _ => None,
        }
    }

    /// The bytes of a key, a string or a blob.
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Key(text) | Self::String(text) => Some(text),
            Self::Blob(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The items of a vector of any layout.
    pub fn as_items(&self) -> Option<&[Self]> {
        match self {
            Self::Vector(_, _, items) => Some(items),
            _ => None,
        }
    }

    fn integer(&self) -> Option<i128> {
        match *self {
            Self::Int(number, _) | Self::IndirectInt(number, _) => Some(number.into()),
            Self::UInt(number, _) | Self::IndirectUInt(number, _) => Some(number.into()),
            _ => None,
        }
    }

    /// The type of a typed vector that could hold this.
    pub(super) fn element(&self) -> Option<Element> {
        Some(match self {
            Self::Bool(_) => Element::Bool,
            Self::Int(..) => Element::Int,
            Self::UInt(..) => Element::UInt,
            Self::Float(..) => Element::Float,
            Self::Key(_) => Element::Key,
            // Readers cannot know the width of its length, so they stop at the first zero.
            Self::String(text) if !text.contains(&0) => Element::String,
            _ => return None,
        })
    }
}

impl Width {
    /// Each stands at the position that is its code in a type byte.
    pub(crate) const ALL: [Self; 4] = [Self::W8, Self::W16, Self::W32, Self::W64];

    /// The size in bytes.
    pub fn bytes(self) -> usize {
        1 << self as usize
    }

    pub(super) fn of(number: impl Into<BitWidth>) -> Self {
        Self::ALL[number.into() as usize]
    }
}
