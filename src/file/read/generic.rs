//! Reads any table by its descriptor.

use super::view::View;
use crate::base::{Context, Result, invalid};
use crate::model::newer_schema;
use crate::model::schema::{Field, FieldDef, Kind, Table, TableDef, UnionDef};

/// What becomes of a scalar that is stored although it has its default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Defaults {
    /// It reads as absent, so that tables with the same meaning are equal.
    Dropped,
    /// It reads as it is stored, for showing the file itself.
    Kept,
}

pub fn table(view: View<'_>, defaults: Defaults) -> Result<Table> {
    let mut table = Table::new(view.def);
    for def in view
        .def
        .fields
        .iter()
        .filter(|def| view.has(def.slot) || matches!(def.kind, Kind::Union(_)))
    {
        match field(view, def, defaults)? {
            Field::Scalar(number) if number == def.default && defaults == Defaults::Dropped => {}
            value => table.set_verbatim(def.slot, value),
        }
    }
    Ok(table)
}

fn field(view: View<'_>, def: &FieldDef, defaults: Defaults) -> Result<Field> {
    let slot = def.slot;
    let member = |def| view.table(slot, def)?.map(|inner| table(inner, defaults)).transpose();
    Ok(match (def.kind, def.kind.scalar()) {
        (Kind::Union(def), _) => union(view, slot, def, defaults)?,
        (Kind::Scalar(_) | Kind::Enum(_), Some(scalar)) => {
            view.scalar(slot, scalar.size())?.map(|bytes| scalar.decode(bytes)).into()
        }
        (Kind::Strings, _) => Field::Strings(view.strings(slot)?.into()),
        (Kind::Table(def), _) => member(def)?.into(),
        (Kind::Tables(def), _) => tables(view, slot, defaults, |_| Ok(def))?.into(),
        (Kind::Unions(def), _) => {
            let tags = view.vector::<1>(slot - 1)?;
            let member = |index: usize| match tags.get(index) {
                Some(&[tag]) => known_member(def, tag),
                None => Err(invalid!("a member of a union has no tag").at(view.at)),
            };
            tables(view, slot, defaults, member)?.into()
        }
        (_, scalar) => {
            let range = view.locate(slot, scalar.map_or(1, |s| s.size()))?.unwrap_or_default();
            view.reader.spend(range.len())?;
            Field::Bytes(view.reader.share(range))
        }
    })
}

#[inline]
pub fn union(view: View<'_>, slot: u16, def: &UnionDef, defaults: Defaults) -> Result<Field> {
    let tag = view.u8(slot - 1)?;
    let Some(member) = def.member(tag) else {
        if tag != 0 {
            view.reader
                .source
                .meet_unknown(format!("union {} has tag {tag}", def.name), view.at)?;
        }
        return Ok(Field::Absent);
    };
    let Some(inner) = view.table(slot, member)? else { return Ok(Field::Tag(member)) };
    if inner.is_empty() {
        return Ok(Field::Table(Table::new(member)));
    }
    table(inner, defaults).map(Field::Table).map_err(|error| view.in_field(error, slot))
}

fn known_member(def: &UnionDef, tag: u8) -> Result<&'static TableDef> {
    def.member(tag).ok_or_else(|| newer_schema(&format!("union {} has tag {tag}", def.name)))
}

pub fn tables(
    view: View<'_>,
    slot: u16,
    defaults: Defaults,
    def: impl Fn(usize) -> Result<&'static TableDef>,
) -> Result<Vec<Table>> {
    let vector = view.tables(slot)?;
    let element = |index| table(vector.get(view.reader, index, def(index)?)?, defaults);
    let name = view.def.field_at(slot).map_or("", |field| field.name);
    (0..vector.len).map(|index| element(index).within(|| format!("{name}[{index}]"))).collect()
}
