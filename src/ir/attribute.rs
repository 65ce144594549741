//! The constant properties of an operation.

use std::fmt;
use std::sync::Arc;

use super::{DialectAttribute, Elements, Type};
use crate::base::{ByteString, Result, invalid};
use crate::model::TensorType;

/// A constant value on an operation. Cloning it copies nothing large.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// A flag whose presence is all that it says.
    Unit,
    /// `true` or `false`.
    Bool(bool),
    /// An integer and its type. A `U64` is held by its bits.
    Integer(i64, TensorType),
    /// A float of any width.
    Float(Float),
    /// Text, or any other bytes.
    String(ByteString),
    /// The name of a function.
    Symbol(ByteString),
    /// A type.
    Type(Type),
    /// A list.
    Array(Arc<[Attribute]>),
    /// A list of numbers of one type, spelled `array<i64: 1, 2>`. The tensor has rank 1.
    DenseArray(Arc<Elements>),
    /// Named attributes.
    Dictionary(Attributes),
    /// A constant tensor.
    Elements(Arc<Elements>),
    /// An attribute that a dialect defines, such as `#tfl<mirror_pad_attr REFLECT>`.
    Dialect(DialectAttribute),
}

/// A float that keeps every bit, the payload of a NaN included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    pub(crate) bits: u64,
    pub(crate) ty: TensorType,
}

impl Float {
    /// The value.
    pub fn value(self) -> f64 {
        self.ty.float(self.bits)
    }

    /// The type.
    pub fn ty(self) -> TensorType {
        self.ty
    }

    /// The nearest `f32`. An `f32` keeps its exact bits. It fails if the value is too large.
    #[inline]
    pub(crate) fn to_f32(self) -> Result<f32> {
        match self.value() {
            _ if self.ty == TensorType::F32 => Ok(f32::from_bits(self.bits as u32)),
            value if TensorType::F32.overflows(value) => {
                Err(invalid!("{value:e} is too large for the f32 that a model stores it as"))
            }
            value => Ok(value as f32),
        }
    }
}

impl Attribute {
    pub(crate) fn dense_array(storage: TensorType, values: impl IntoIterator<Item = i64>) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        Self::DenseArray(Elements::from_raw(storage, &[values.len() as i32], values).into())
    }

    /// The value of a bool.
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Self::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The value of an integer.
    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(value, _) => Some(value),
            _ => None,
        }
    }

    /// The value of a float.
    pub fn as_float(&self) -> Option<f64> {
        match self {
            Self::Float(float) => Some(float.value()),
            _ => None,
        }
    }

    /// The text of a string, or the name in a symbol.
    pub fn as_string(&self) -> Option<&ByteString> {
        match self {
            Self::String(text) | Self::Symbol(text) => Some(text),
            _ => None,
        }
    }

    /// The type that this names.
    pub fn as_type(&self) -> Option<&Type> {
        match self {
            Self::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The items of a list.
    pub fn as_array(&self) -> Option<&[Attribute]> {
        match self {
            Self::Array(items) => Some(items),
            _ => None,
        }
    }

    /// The entries of a dictionary.
    pub fn as_dictionary(&self) -> Option<&Attributes> {
        match self {
            Self::Dictionary(entries) => Some(entries),
            _ => None,
        }
    }

    /// The value of a constant tensor.
    pub fn as_elements(&self) -> Option<&Elements> {
        match self {
            Self::Elements(elements) => Some(elements),
            _ => None,
        }
    }

    /// The integers or bools of a list, a dense array or a tensor.
    pub fn to_integers(&self) -> Option<Vec<i64>> {
        let integer = |item: &Self| item.as_integer().or(item.as_bool().map(i64::from));
        match self {
            Self::Array(items) => items.iter().map(integer).collect(),
            Self::DenseArray(elements) | Self::Elements(elements) => elements.integers(),
            _ => None,
        }
    }
}

macro_rules! conversions {
    ($($source:ty => |$value:ident| $attribute:expr;)*) => {$(
        impl From<$source> for Attribute {
            fn from($value: $source) -> Self {
                $attribute
            }
        }
    )*};
}

conversions! {
    bool => |value| Self::Bool(value);
    i32 => |value| Self::Integer(value.into(), TensorType::I32);
    i64 => |value| Self::Integer(value, TensorType::I64);
    f32 => |value| Self::Float(Float { bits: value.to_bits().into(), ty: TensorType::F32 });
    f64 => |value| Self::Float(Float { bits: value.to_bits(), ty: TensorType::F64 });
    &str => |text| Self::String(text.into());
    String => |text| Self::String(text.into());
    ByteString => |text| Self::String(text);
    Type => |ty| Self::Type(ty);
    Attributes => |entries| Self::Dictionary(entries);
    Elements => |elements| Self::Elements(elements.into());
    DialectAttribute => |attribute| Self::Dialect(attribute);
}

impl<T: Into<Attribute>> FromIterator<T> for Attribute {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}

/// Attributes by name, in sorted order. Operations with equal attributes can share them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Attributes(Option<Arc<[(ByteString, Attribute)]>>);

impl Attributes {
    #[inline]
    fn entries(&self) -> &[(ByteString, Attribute)] {
        self.0.as_deref().unwrap_or_default()
    }

    /// Equal for clones, and cheaper to hash than the attributes.
    pub(crate) fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |entries| entries.as_ptr().addr())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The names and values, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&ByteString, &Attribute)> + Clone {
        self.entries().iter().map(|(name, value)| (name, value))
    }

    /// The value with this name.
    #[inline]
    pub fn get(&self, name: impl AsRef<[u8]>) -> Option<&Attribute> {
        // A scan is faster for a few names, since it mostly compares only their lengths.
        const FEW: usize = 16;
        if self.entries().len() > FEW {
            return self.search(name.as_ref());
        }
        self.iter().find(|(key, _)| **key == name).map(|(_, value)| value)
    }

    #[cold]
    fn search(&self, name: &[u8]) -> Option<&Attribute> {
        let position = self.entries().binary_search_by(|(key, _)| key.as_bytes().cmp(name));
        Some(&self.entries()[position.ok()?].1)
    }

    /// Whether any name starts with `prefix`.
    pub(crate) fn has_prefix(&self, prefix: &[u8]) -> bool {
        let entries = self.entries();
        let first = entries.partition_point(|(name, _)| name.as_bytes() < prefix);
        entries.get(first).is_some_and(|(name, _)| name.starts_with(prefix))
    }

    /// Adds or replaces the value with this name.
    pub fn set(&mut self, name: impl Into<ByteString>, value: impl Into<Attribute>) {
        *self = self.entries().iter().cloned().chain([(name.into(), value.into())]).collect();
    }

    /// Takes out the value with this name.
    pub fn remove(&mut self, name: impl AsRef<[u8]>) -> Option<Attribute> {
        let removed = self.get(&name)?.clone();
        *self = self.entries().iter().filter(|(key, _)| *key != name).cloned().collect();
        Some(removed)
    }
}

/// Of two entries with one name, the later one counts.
impl<N: Into<ByteString>> FromIterator<(N, Attribute)> for Attributes {
    fn from_iter<I: IntoIterator<Item = (N, Attribute)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|(name, value)| (name.into(), value));
        let mut entries: Vec<(ByteString, _)> = entries.collect();
        if !entries.is_sorted_by(|a, b| a.0 < b.0) {
            entries.reverse();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            entries.dedup_by(|a, b| a.0 == b.0);
        }
        Self((!entries.is_empty()).then(|| entries.into()))
    }
}

impl fmt::Debug for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
