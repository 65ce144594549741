//! A value of any table, driven by its descriptor.

use std::sync::Arc;

use super::descriptor::{FieldDef, Scalar, TableDef};
use crate::base::Bytes;
use crate::base::digest::Digest;

/// The fields of one table, by slot. Cloning it copies nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    def: &'static TableDef,
    /// Empty while every field is absent, so that the many empty tables cost nothing.
    fields: Option<Arc<[Field]>>,
}

/// The value of one field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Field {
    #[default]
    Absent,
    /// A number, a bool or an enum; for a float, its bits.
    Scalar(i64),
    /// A string, or the little-endian elements of a vector of scalars.
    Bytes(Bytes),
    /// A vector of strings.
    Strings(Arc<[Bytes]>),
    /// A table, or the member of a union.
    Table(Table),
    /// A vector of tables or of unions.
    Tables(Arc<[Table]>),
    /// A union that has a tag but no table.
    Tag(&'static TableDef),
}

impl Table {
    pub const fn new(def: &'static TableDef) -> Self {
        Self { def, fields: None }
    }

    pub fn def(&self) -> &'static TableDef {
        self.def
    }

    /// Whether every field is absent.
    pub fn is_empty(&self) -> bool {
        self.fields.is_none()
    }

    #[inline]
    pub fn get(&self, slot: u16) -> &Field {
        let field = self.fields.as_ref().and_then(|fields| fields.get(usize::from(slot)));
        field.unwrap_or(&Field::Absent)
    }

    /// Sets a field. A scalar that has its default becomes absent, so equal tables compare equal.
    pub fn set(&mut self, slot: u16, value: impl Into<Field>) {
        match value.into() {
            Field::Scalar(number) if number == self.default(slot) => {
                self.set_verbatim(slot, Field::Absent);
            }
            value => self.set_verbatim(slot, value),
        }
    }

    /// Sets a field, even to its default.
    pub fn set_verbatim(&mut self, slot: u16, value: Field) {
        let is_absent = |field: &Field| matches!(field, Field::Absent);
        let clears = is_absent(&value);
        if clears && is_absent(self.get(slot)) {
            return;
        }
        let absent = || (0..self.def.slot_count()).map(|_| Field::Absent).collect();
        let fields = Arc::make_mut(self.fields.get_or_insert_with(absent));
        if let Some(field) = fields.get_mut(usize::from(slot)) {
            *field = value;
        }
        if clears && fields.iter().all(is_absent) {
            self.fields = None;
        }
    }

    #[must_use]
    pub fn with(mut self, slot: u16, value: impl Into<Field>) -> Self {
        self.set(slot, value);
        self
    }

    /// Every field that the schema declares, present or not.
    pub fn fields(&self) -> impl Iterator<Item = (&'static FieldDef, &Field)> {
        self.def.fields.iter().map(|def| (def, self.get(def.slot)))
    }

    /// The fields that are present.
    pub fn present(&self) -> impl Iterator<Item = (&'static FieldDef, &Field)> {
        self.fields().filter(|(_, value)| !matches!(value, Field::Absent))
    }

    fn default(&self, slot: u16) -> i64 {
        self.def.field_at(slot).map_or(0, |field| field.default)
    }

    /// A scalar, or its default.
    pub fn int(&self, slot: u16) -> i64 {
        match self.get(slot) {
            Field::Scalar(number) => *number,
            _ => self.default(slot),
        }
    }

    /// A string or the raw elements of a vector; empty if absent.
    pub fn bytes(&self, slot: u16) -> &[u8] {
        match self.get(slot) {
            Field::Bytes(bytes) => bytes,
            _ => &[],
        }
    }

    /// The elements of a vector of scalars; for floats, their bits.
    pub fn ints(&self, slot: u16) -> impl ExactSizeIterator<Item = i64> {
        let scalar = self.def.field_at(slot).and_then(|field| field.kind.scalar());
        let scalar = scalar.unwrap_or(Scalar::U8);
        self.bytes(slot).chunks_exact(scalar.size()).map(move |bytes| scalar.decode(bytes))
    }

    pub fn strings(&self, slot: u16) -> &[Bytes] {
        match self.get(slot) {
            Field::Strings(strings) => strings,
            _ => &[],
        }
    }

    pub fn tables(&self, slot: u16) -> &[Table] {
        match self.get(slot) {
            Field::Tables(tables) => tables,
            _ => &[],
        }
    }

    /// Adds the fields that are present to `digest`. Absent ones are left out, so that a new field
    /// in the schema changes no fingerprint.
    pub fn digest(&self, digest: &mut Digest) {
        digest.bytes(self.def.name.as_bytes());
        for (def, value) in self.present() {
            value.digest(digest.number(def.slot));
        }
        digest.number(-1);
    }
}

impl Field {
    /// A vector of `scalar`, each element cut to that size.
    pub fn vector<T: Into<i64>>(scalar: Scalar, elements: impl IntoIterator<Item = T>) -> Self {
        let bytes = |element: T| element.into().to_le_bytes().into_iter().take(scalar.size());
        elements.into_iter().flat_map(bytes).collect::<Vec<u8>>().into()
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn as_table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    /// The member that a union holds or names.
    pub fn table_def(&self) -> Option<&'static TableDef> {
        match self {
            Self::Table(table) => Some(table.def),
            Self::Tag(def) => Some(def),
            _ => None,
        }
    }

    /// About how many bytes this takes in a flatbuffer, and never fewer.
    pub fn encoded_size(&self) -> u64 {
        const OVERHEAD: u64 = 32;
        let table = |table: &Table| -> u64 {
            if table.is_empty() {
                return OVERHEAD;
            }
            OVERHEAD + table.present().map(|(_, field)| field.encoded_size()).sum::<u64>()
        };
        match self {
            Self::Absent => 0,
            Self::Scalar(_) | Self::Tag(_) => OVERHEAD,
            Self::Bytes(bytes) => OVERHEAD + bytes.len() as u64,
            Self::Strings(strings) => {
                OVERHEAD + strings.iter().map(|text| OVERHEAD + text.len() as u64).sum::<u64>()
            }
            Self::Table(inner) => table(inner),
            Self::Tables(tables) => OVERHEAD + tables.iter().map(table).sum::<u64>(),
        }
    }

    pub fn digest(&self, digest: &mut Digest) {
        match self {
            Self::Absent => _ = digest.number(0),
            Self::Scalar(number) => _ = digest.number(1).number(*number),
            Self::Bytes(bytes) => _ = digest.number(2).bytes(bytes),
            Self::Table(table) => table.digest(digest.number(3)),
            Self::Tables(tables) => {
                digest.number(4).number(tables.len() as i64);
                tables.iter().for_each(|table| table.digest(digest));
            }
            Self::Tag(def) => _ = digest.number(5).bytes(def.name.as_bytes()),
            Self::Strings(strings) => {
                digest.number(6).number(strings.len() as i64);
                strings.iter().for_each(|text| _ = digest.bytes(text));
            }
        }
    }
}

macro_rules! scalar_fields {
    ($($number:ty),*) => {$(
        impl From<$number> for Field {
            fn from(number: $number) -> Self {
                Self::Scalar(number as i64)
            }
        }
    )*};
}

scalar_fields!(bool, i8, i32, u32, i64, u64);

impl From<Vec<u8>> for Field {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl From<&[u8]> for Field {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}

impl From<Table> for Field {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Vec<Table>> for Field {
    fn from(tables: Vec<Table>) -> Self {
        Self::Tables(tables.into())
    }
}

impl<T: Into<Field>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}
