//! What the schema says about tables, fields, enums and unions.

use std::fmt;
use std::hash::{Hash, Hasher};

pub struct TableDef {
    pub name: &'static str,
    pub fields: &'static [FieldDef],
}

#[derive(Debug)]
pub struct FieldDef {
    pub name: &'static str,
    /// The position in the vtable. The tag of a union stands one slot earlier.
    pub slot: u16,
    pub kind: Kind,
    /// The value of an absent scalar; for a float, its bits.
    pub default: i64,
    /// The alignment that the schema forces on a vector.
    pub align: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Scalar(Scalar),
    Scalars(Scalar),
    Enum(&'static EnumDef),
    Enums(&'static EnumDef),
    String,
    Strings,
    Table(&'static TableDef),
    Tables(&'static TableDef),
    Union(&'static UnionDef),
    Unions(&'static UnionDef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
}

#[derive(Debug)]
pub struct EnumDef {
    pub name: &'static str,
    pub storage: Scalar,
    /// Each member's value is its position.
    pub members: &'static [&'static str],
}

#[derive(Debug)]
pub struct UnionDef {
    pub name: &'static str,
    /// Each member's tag is its position plus one. Tag 0 means none.
    pub members: &'static [&'static TableDef],
}

impl TableDef {
    pub fn field(&'static self, name: impl AsRef<[u8]>) -> Option<&'static FieldDef> {
        self.fields.iter().find(|field| field.name.as_bytes() == name.as_ref())
    }

    pub fn field_at(&'static self, slot: u16) -> Option<&'static FieldDef> {
        self.fields.iter().find(|field| field.slot == slot)
    }

    #[inline]
    pub fn slot_count(&self) -> usize {
        self.fields.last().map_or(0, |field| usize::from(field.slot) + 1)
    }
}

impl PartialEq for TableDef {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for TableDef {}

impl Hash for TableDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for TableDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Kind {
    /// How a scalar, or each element of a vector of scalars, is stored.
    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) | Self::Scalars(scalar) => Some(scalar),
            Self::Enum(def) | Self::Enums(def) => Some(def.storage),
            _ => None,
        }
    }
}

impl Scalar {
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 => 8,
        }
    }

    /// Reads [`Self::size`] little-endian bytes. A float gives its bits, and a `U64` may wrap.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> i64 {
        self.truncate(bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte)))
    }

    /// Whether `value` survives being stored.
    pub fn holds(self, value: i64) -> bool {
        self.truncate(value) == value
    }

    #[inline]
    fn truncate(self, value: i64) -> i64 {
        match self {
            Self::Bool | Self::U8 => (value as u8).into(),
            Self::I8 => (value as i8).into(),
            Self::U16 => (value as u16).into(),
            Self::I32 => (value as i32).into(),
            Self::U32 | Self::F32 => (value as u32).into(),
            Self::I64 | Self::U64 => value,
        }
    }
}

impl EnumDef {
    pub fn name_of(&self, value: impl TryInto<usize>) -> Option<&'static str> {
        self.members.get(value.try_into().ok()?).copied()
    }

    pub fn value_of(&self, name: impl AsRef<[u8]>) -> Option<i64> {
        let position = self.members.iter().position(|member| member.as_bytes() == name.as_ref());
        position.map(|position| position as i64)
    }
}

impl UnionDef {
    pub fn member(&self, tag: u8) -> Option<&'static TableDef> {
        self.members.get(usize::from(tag).checked_sub(1)?).copied()
    }

    pub fn member_named(&self, name: impl AsRef<[u8]>) -> Option<&'static TableDef> {
        self.members.iter().copied().find(|member| member.name.as_bytes() == name.as_ref())
    }

    pub fn tag_of(&self, table: &TableDef) -> Option<u8> {
        let position = self.members.iter().position(|member| *member == table)?;
        u8::try_from(position + 1).ok()
    }
}
