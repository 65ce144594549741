//! The text that LiteRT's `flatbuffer_to_string` prints. Tests match it line by line.

use std::io::{self, Write};

use super::quote::{self, StrayBytes};
use super::walk::{self, Number, Shown};
use crate::schema::Table;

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
            Shown::Tag(member) => out.write_all(member.as_bytes()),
            Shown::One(value) => number(out, value),
            Shown::Many(values) => vector(out, values.iter(), number),
            Shown::Text(text) => quote::write(out, text, StrayBytes::HexEscape),
            Shown::Texts(texts) => {
                vector(out, texts, |out, text| quote::write(out, text, StrayBytes::HexEscape))
            }
            Shown::Table(inner) => table(out, inner, depth + 1),
            Shown::Tables(tables) => vector(out, tables, |out, inner| table(out, inner, depth + 1)),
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

fn number(out: &mut impl Write, number: Number) -> io::Result<()> {
    match number {
        Number::Integer(integer) => walk::write_integer(out, integer),
        Number::Bool(truth) => write!(out, "{truth}"),
        Number::Member(name) => out.write_all(name.as_bytes()),
        Number::Float(float) if float.is_nan() => {
            out.write_all(if float.is_sign_negative() { b"-nan" } else { b"nan" })
        }
        Number::Float(float) => out.write_all(walk::six_places(float).as_bytes()),
    }
}
