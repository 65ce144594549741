//! The text that LiteRT's `flatbuffer_to_string` prints. Tests match it line by line.

use std::io::{self, Write};

use super::quote::{self, StrayBytes};
use super::walk::{self, ShownField, ShownNumber};
use crate::model::schema::Table;

pub fn write(out: &mut impl Write, root: &Table) -> io::Result<()> {
    table(out, root, 0)?;
    out.write_all(b"\n\n")
}

fn table<W: Write>(out: &mut W, fields: &Table, depth: usize) -> io::Result<()> {
    out.write_all(b"{\n")?;
    for (index, (name, suffix, value)) in walk::fields(fields).enumerate() {
        if index > 0 {
            out.write_all(b",\n")?;
        }
        walk::write_indent(out, depth + 1)?;
        write!(out, "{name}{suffix}: ")?;
        match value {
            ShownField::Tag(member) => out.write_all(member.as_bytes()),
            ShownField::One(value) => number(out, value),
            ShownField::Many(values) => vector(out, values.iter(), number),
            ShownField::Text(text) => quote::write(out, text, StrayBytes::HexEscape),
            ShownField::Texts(texts) => {
                vector(out, texts, |out, text| quote::write(out, text, StrayBytes::HexEscape))
            }
            ShownField::Table(inner) => table(out, inner, depth + 1),
            ShownField::Tables(tables) => {
                vector(out, tables, |out, inner| table(out, inner, depth + 1))
            }
        }?;
    }
    out.write_all(b"\n")?;
    walk::write_indent(out, depth)?;
    out.write_all(b"}")
}

fn vector<W: Write, T>(
    out: &mut W,
    elements: impl IntoIterator<Item = T>,
    write: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[ ")?;
    for (index, element) in elements.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        write(out, element)?;
    }
    out.write_all(b" ]")
}

fn number(out: &mut impl Write, number: ShownNumber) -> io::Result<()> {
    match number {
        ShownNumber::Integer(integer) => walk::write_integer(out, integer),
        ShownNumber::Bool(truth) => write!(out, "{truth}"),
        ShownNumber::Member(name) => out.write_all(name.as_bytes()),
        ShownNumber::Float(float) if float.is_nan() => {
            out.write_all(if float.is_sign_negative() { b"-nan" } else { b"nan" })
        }
        ShownNumber::Float(float) => out.write_all(walk::six_places(float).as_bytes()),
    }
}
