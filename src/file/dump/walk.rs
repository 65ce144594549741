//! The fields of a table as a dump and JSON show them.

use std::io::{self, Write};

use crate::base::Bytes;
use crate::model::schema::{EnumDef, Field, Kind, Scalar, Table};

/// What is added to the name of a union to name its tag.
pub const TAG_SUFFIX: &str = "_type";

pub enum ShownField<'a> {
    /// The member that a union holds. Its table, if it has one, follows as a field of its own.
    Tag(&'static str),
    One(ShownNumber),
    Many(ShownNumbers<'a>),
    Text(&'a [u8]),
    Texts(&'a [Bytes]),
    Table(&'a Table),
    Tables(&'a [Table]),
}

#[derive(Clone, Copy)]
pub enum ShownNumber {
    /// Also a bool or an enum that has no name for its value.
    Integer(i128),
    Bool(bool),
    Float(f32),
    Member(&'static str),
}

#[derive(Clone, Copy)]
pub struct ShownNumbers<'a> {
    bytes: &'a [u8],
    scalar: Scalar,
    names: Option<&'static EnumDef>,
}

/// The present fields in the order of their slots, each with its name and the name's suffix.
pub fn fields(table: &Table) -> impl Iterator<Item = (&'static str, &'static str, ShownField<'_>)> {
    table.present().flat_map(|(def, value)| {
        let tag = if matches!(def.kind, Kind::Union(_)) { value.table_def() } else { None };
        let tag = tag.map(|member| (def.name, TAG_SUFFIX, ShownField::Tag(member.name)));
        tag.into_iter().chain(shown(def.kind, value).map(|value| (def.name, "", value)))
    })
}

fn shown(kind: Kind, value: &Field) -> Option<ShownField<'_>> {
    let names = match kind {
        Kind::Enum(def) | Kind::Enums(def) => Some(def),
        _ => None,
    };
    Some(match (value, kind.scalar()) {
        (Field::Scalar(bits), scalar) => ShownField::One(ShownNumber::new(*bits, scalar?, names)),
        (Field::Bytes(bytes), Some(scalar)) => {
            ShownField::Many(ShownNumbers { bytes, scalar, names })
        }
        (Field::Bytes(bytes), None) => ShownField::Text(bytes),
        (Field::Strings(strings), _) => ShownField::Texts(strings),
        (Field::Table(table), _) => ShownField::Table(table),
        (Field::Tables(tables), _) => ShownField::Tables(tables),
        (Field::Absent | Field::Tag(_), _) => return None,
    })
}

impl ShownNumber {
    #[inline]
    fn new(bits: i64, scalar: Scalar, names: Option<&'static EnumDef>) -> Self {
        match (scalar, names.and_then(|def| def.name_of(bits))) {
            (_, Some(name)) => Self::Member(name),
            (Scalar::Bool, _) if bits <= 1 => Self::Bool(bits == 1),
            (Scalar::F32, _) => Self::Float(f32::from_bits(bits as u32)),
            (Scalar::U64, _) => Self::Integer(bits.cast_unsigned().into()),
            _ => Self::Integer(bits.into()),
        }
    }
}

impl ShownNumbers<'_> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = ShownNumber> {
        let Self { bytes, scalar, names } = self;
        let elements = bytes.chunks_exact(scalar.size());
        elements.map(move |element| ShownNumber::new(scalar.decode(element), scalar, names))
    }
}

#[inline]
pub fn write_integer(out: &mut impl Write, number: i128) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    // Nearly every number is a byte of a weight, and narrow types print much faster.
    let text = match u8::try_from(number) {
        Ok(byte) => digits.format(byte),
        Err(_) => digits.format(number),
    };
    out.write_all(text.as_bytes())
}

/// A float as the FlatBuffers tools print it, without the zeros at the end.
pub fn six_places(float: f32) -> String {
    let padded = format!("{float:.6}");
    let digits = padded.trim_end_matches('0');
    format!("{digits}{}", if digits.ends_with('.') { "0" } else { "" })
}

pub fn write_indent(out: &mut impl Write, depth: usize) -> io::Result<()> {
    (0..depth).try_for_each(|_| out.write_all(b"  "))
}
