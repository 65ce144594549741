//! How each kind of option is read from a table, and the macros that the generated file uses.

use std::fmt;
use std::marker::PhantomData;

use crate::base::Bytes;
use crate::model::TensorType;
use crate::model::schema::{Field, Scalar, Table, TableDef};

/// A struct for one table of options.
pub trait OptionTable: Default {
    fn def() -> &'static TableDef;

    /// `table` must be of [`Self::def`].
    fn read(table: &Table) -> Self;
}

/// The type of one option.
pub trait OptionField: Default {
    fn read(table: &Table, slot: u16) -> Self;

    /// The option with this name, of an operator that has no table.
    fn zero(_name: &'static str) -> Self {
        Self::default()
    }
}

impl OptionField for i64 {
    #[inline]
    fn read(table: &Table, slot: u16) -> Self {
        table.int(slot)
    }
}

impl OptionField for bool {
    #[inline]
    fn read(table: &Table, slot: u16) -> Self {
        table.int(slot) != 0
    }
}

impl OptionField for f32 {
    fn read(table: &Table, slot: u16) -> Self {
        Self::from_bits(table.int(slot) as u32)
    }
}

impl OptionField for Option<Bytes> {
    fn read(table: &Table, slot: u16) -> Self {
        if let Field::Bytes(bytes) = table.get(slot) { Some(bytes.clone()) } else { None }
    }
}

/// A member of the schema's `TensorType`, or a number that is none. The default is `FLOAT32`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ElementType(i64);

impl ElementType {
    pub fn known(self) -> Option<TensorType> {
        TensorType::from_code(self.0)
    }
}

impl OptionField for ElementType {
    #[inline]
    fn read(table: &Table, slot: u16) -> Self {
        Self(table.int(slot))
    }
}

impl PartialEq<TensorType> for ElementType {
    fn eq(&self, other: &TensorType) -> bool {
        self.known() == Some(*other)
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.known() {
            Some(ty) => ty.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

/// A vector of numbers, which stay in the file until they are asked for.
#[derive(Clone, Debug, Default)]
pub struct List<T> {
    /// The name of the option, for messages.
    pub name: &'static str,
    bytes: Option<Bytes>,
    scalar: Option<Scalar>,
    element: PhantomData<T>,
}

impl<T: Default> OptionField for List<T> {
    fn read(table: &Table, slot: u16) -> Self {
        let Some(field) = table.def().field_at(slot) else { return Self::default() };
        let bytes = Option::read(table, slot);
        Self { name: field.name, bytes, scalar: field.kind.scalar(), element: PhantomData }
    }

    fn zero(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }
}

impl<T> List<T> {
    /// Whether the table lacks it. An empty list is not absent.
    pub fn is_absent(&self) -> bool {
        self.bytes.is_none()
    }

    pub fn len(&self) -> usize {
        self.stored().len()
    }

    fn stored(&self) -> impl ExactSizeIterator<Item = i64> {
        let scalar = self.scalar.unwrap_or(Scalar::U8);
        let bytes = self.bytes.as_deref().unwrap_or_default();
        bytes.chunks_exact(scalar.size()).map(move |bytes| scalar.decode(bytes))
    }
}

impl List<i64> {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = i64> {
        self.stored()
    }
}

impl List<f32> {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = f32> {
        self.stored().map(|bits| f32::from_bits(bits as u32))
    }
}

macro_rules! tables {
    ($($table:ident { $($slot:literal $field:ident: $ty:ty),* })*) => {$(
        #[derive(Clone, Debug)]
        pub struct $table {
            $(pub $field: $ty,)*
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($field: super::OptionField::zero(stringify!($field)),)* }
            }
        }

        impl super::OptionTable for $table {
            #[inline]
            fn def() -> &'static $crate::model::schema::TableDef {
                &$crate::model::schema::tflite::$table
            }

            #[inline]
            fn read(table: &$crate::model::schema::Table) -> Self {
                Self { $($field: super::OptionField::read(table, $slot),)* }
            }
        }
    )*};
}

macro_rules! enums {
    ($($name:ident { $first:ident = 0 $(, $member:ident = $value:literal)* })*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[allow(clippy::enum_variant_names, reason = "the schema names them")]
        pub enum $name {
            #[default]
            $first,
            $($member,)*
            /// A number that the schema has no name for.
            Other(i64),
        }

        impl super::OptionField for $name {
            #[inline]
            fn read(table: &$crate::model::schema::Table, slot: u16) -> Self {
                match table.int(slot) {
                    0 => Self::$first,
                    $($value => Self::$member,)*
                    other => Self::Other(other),
                }
            }
        }

        /// The name in the schema, such as `RELU6`.
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let value: usize = match *self {
                    Self::$first => 0,
                    $(Self::$member => $value,)*
                    Self::Other(number) => return number.fmt(f),
                };
                f.pad($crate::model::schema::tflite::$name.members[value])
            }
        }
    )*};
}

pub(super) use {enums, tables};
