//! Tables as JSON.

use std::io::{self, Write};

use super::{SKIPPED, appendix, float};
use crate::base::Bytes;
use crate::file::dump::quote::{self, StrayBytes};
use crate::file::dump::walk::{self, ShownField, ShownNumber};
use crate::model::StoredModel;
use crate::model::schema::Table;

/// Shapes stay on one line, and weights on lines that an editor or a diff can handle.
const NUMBERS_PER_LINE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Floats keep every bit, and short lists take one line.
    Exact,
    /// Character for character as `flatc` prints, with floats cut to six places.
    Flatc,
}

pub fn document(out: &mut impl Write, root: &Table, style: Style) -> io::Result<()> {
    table(out, root, 0, style)?;
    out.write_all(b"\n")
}

/// The `root` of a model, between a list of the parts that were `skipped` and what follows the
/// flatbuffer of `stored`, if there are any of those.
pub fn model(
    out: &mut impl Write,
    root: &Table,
    skipped: Vec<String>,
    stored: &StoredModel,
) -> io::Result<()> {
    let skipped: Vec<Bytes> = skipped.into_iter().map(|what| what.into_bytes().into()).collect();
    let mark = (!skipped.is_empty()).then_some((SKIPPED, "", ShownField::Texts(&skipped)));
    let rest = appendix::of(stored);
    let rest = (!rest.is_empty()).then_some((appendix::KEY, "", ShownField::Table(&rest)));
    object(out, mark.into_iter().chain(walk::fields(root)).chain(rest), 0, Style::Exact)?;
    out.write_all(b"\n")
}

fn table<W: Write>(out: &mut W, fields: &Table, depth: usize, style: Style) -> io::Result<()> {
    if style == Style::Flatc && fields.is_empty() {
        out.write_all(b"{\n")?;
        walk::write_indent(out, depth)?;
        return out.write_all(b"}");
    }
    object(out, walk::fields(fields), depth, style)
}

fn object<'a, W: Write>(
    out: &mut W,
    entries: impl Iterator<Item = (&'static str, &'static str, ShownField<'a>)>,
    depth: usize,
    style: Style,
) -> io::Result<()> {
    let inner = depth + 1;
    block(out, b"{}", depth, 1, entries, |out, (name, suffix, value)| {
        write!(out, "\"{name}{suffix}\": ")?;
        match value {
            ShownField::Tag(member) => write!(out, "\"{member}\""),
            ShownField::One(value) if style == Style::Flatc => short_number(out, value),
            ShownField::One(value) => number(out, value),
            ShownField::Many(values) if style == Style::Flatc => {
                block(out, b"[]", inner, 1, values.iter(), short_number)
            }
            ShownField::Many(values) => numbers(out, values.iter(), inner),
            ShownField::Text(text) => quote::write(out, text, StrayBytes::StandIn),
            ShownField::Texts(texts) => block(out, b"[]", inner, 1, texts, |out, text| {
                quote::write(out, text, StrayBytes::StandIn)
            }),
            ShownField::Table(child) => table(out, child, inner, style),
            ShownField::Tables(tables) => block(out, b"[]", inner, 1, tables, |out, child| {
                table(out, child, inner + 1, style)
            }),
        }
    })
}

fn numbers(
    out: &mut impl Write,
    values: impl ExactSizeIterator<Item = ShownNumber>,
    depth: usize,
) -> io::Result<()> {
    if values.len() > NUMBERS_PER_LINE {
        return block(out, b"[]", depth, NUMBERS_PER_LINE, values, number);
    }
    out.write_all(b"[")?;
    for (index, value) in values.enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        number(out, value)?;
    }
    out.write_all(b"]")
}

/// Writes `items` between brackets, on indented lines of their own.
fn block<W: Write, T>(
    out: &mut W,
    &[open, close]: &[u8; 2],
    depth: usize,
    per_line: usize,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(&[open])?;
    let mut count = 0;
    for item in items {
        if count % per_line == 0 {
            out.write_all(if count == 0 { b"\n" } else { b",\n" })?;
            walk::write_indent(out, depth + 1)?;
        } else {
            out.write_all(b", ")?;
        }
        write(out, item)?;
        count += 1;
    }
    if count > 0 {
        out.write_all(b"\n")?;
        walk::write_indent(out, depth)?;
    }
    out.write_all(&[close])
}

fn number(out: &mut impl Write, number: ShownNumber) -> io::Result<()> {
    match number {
        ShownNumber::Integer(integer) => walk::write_integer(out, integer),
        ShownNumber::Bool(truth) => write!(out, "{truth}"),
        ShownNumber::Member(name) => write!(out, "\"{name}\""),
        ShownNumber::Float(float) => float::write(out, float),
    }
}

fn short_number(out: &mut impl Write, value: ShownNumber) -> io::Result<()> {
    match value {
        // A float that six places would change is written in full.
        ShownNumber::Float(float)
            if float.is_finite() && walk::six_places(float).parse() == Ok(float) =>
        {
            out.write_all(walk::six_places(float).as_bytes())
        }
        _ => number(out, value),
    }
}
