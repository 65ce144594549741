//! The fields of any table of the schema, under their names there.

use super::dictionary::{self, EntryReader, Writer};
use crate::base::{ByteString, Context, Result, invalid};
use crate::ir::Attribute;
use crate::ir::record::Patch;
use crate::model::TensorType;
use crate::model::schema::{Field, FieldDef, Kind, Scalar, Table, TableDef, UnionDef};

/// Names the member of a union.
pub const TABLE: &str = "table";
/// The fingerprint of what a record overrides.
pub const OVER: &str = "over";

pub fn write(out: &mut Writer, table: &Table) {
    for (def, value) in table.present() {
        out.put(def.name, write_field(def, value));
    }
}

pub fn attribute(table: &Table) -> Attribute {
    let mut out = Writer::default();
    write(&mut out, table);
    out.finish().into()
}

pub fn read(fields: &mut EntryReader<'_>, def: &'static TableDef) -> Result<Table> {
    let fields = read_fields(fields, def)?;
    Ok(fields.into_iter().fold(Table::new(def), |table, (slot, value)| table.with(slot, value)))
}

pub fn write_patch(patch: &Patch) -> Writer {
    let mut out = Writer::default();
    for (def, value) in
        patch.fields.iter().filter_map(|(slot, value)| Some((patch.table.field_at(*slot)?, value)))
    {
        out.put(def.name, write_field(def, value));
    }
    out.put(OVER, patch.basis);
    out
}

pub fn read_patch(fields: &mut EntryReader<'_>, table: &'static TableDef) -> Result<Patch> {
    Ok(Patch { table, fields: read_fields(fields, table)?, basis: fields.require(OVER)? })
}

fn read_fields(
    fields: &mut EntryReader<'_>,
    table: &'static TableDef,
) -> Result<Vec<(u16, Field)>> {
    let given = table.fields.iter().filter_map(|def| Some((def, fields.take(def.name)?)));
    given
        .map(|(def, attribute)| Ok((def.slot, read_field(def, attribute).within(|| def.name)?)))
        .collect()
}

/// A member of a union: a dictionary, only its name if it has no table, or `unit` for none.
pub fn write_member(value: &Field) -> Attribute {
    match value {
        Field::Table(table) => {
            let mut out = Writer::default();
            write(out.put(TABLE, table.def().name), table);
            out.finish().into()
        }
        Field::Tag(def) => def.name.into(),
        _ => Attribute::Unit,
    }
}

pub fn read_member(attribute: &Attribute, unions: &[&UnionDef]) -> Result<Field> {
    match attribute {
        Attribute::Unit => Ok(Field::Absent),
        Attribute::String(name) => member(name, unions).map(Field::Tag),
        _ => EntryReader::whole(attribute, |fields| {
            let def = member(&fields.require(TABLE)?, unions)?;
            read(fields, def).map(Field::Table)
        }),
    }
}

pub fn member(name: &ByteString, unions: &[&UnionDef]) -> Result<&'static TableDef> {
    unions
        .iter()
        .find_map(|union| union.member_named(name))
        .ok_or_else(|| invalid!("there is no table {name} here"))
}

fn write_field(def: &FieldDef, value: &Field) -> Attribute {
    let number = match value {
        Field::Scalar(number) => *number,
        _ => def.default,
    };
    match (def.kind, value) {
        (Kind::Scalar(Scalar::Bool), _) if number <= 1 => (number == 1).into(),
        (Kind::Scalar(Scalar::F32), _) => f32::from_bits(number as u32).into(),
        (Kind::Scalar(_), _) => number.into(),
        (Kind::Enum(members), _) => members.name_of(number).map_or(number.into(), Attribute::from),
        (Kind::Union(_), _) => write_member(value),
        (Kind::String, Field::Bytes(text)) => Attribute::String((**text).into()),
        (Kind::Scalars(Scalar::U8), Field::Bytes(data)) => dictionary::bytes(&data.clone().into()),
        (kind, Field::Bytes(data)) => {
            let scalar = kind.scalar().unwrap_or(Scalar::U8);
            let numbers = data.chunks_exact(scalar.size()).map(|bytes| scalar.decode(bytes));
            if scalar == Scalar::F32 {
                Attribute::dense_array(TensorType::F32, numbers)
            } else {
                numbers.collect()
            }
        }
        (_, Field::Table(table)) => attribute(table),
        (_, Field::Tables(tables)) => tables.iter().map(attribute).collect(),
        _ => Attribute::Unit,
    }
}

fn read_field(def: &FieldDef, attribute: &Attribute) -> Result<Field> {
    let table = |attribute, def| EntryReader::whole(attribute, |fields| read(fields, def));
    let fits = |number: &i64| def.kind.scalar().is_some_and(|scalar| scalar.holds(*number));
    let field = match (def.kind, attribute) {
        (_, Attribute::Unit) => Some(Field::Absent),
        (Kind::Union(union), _) => Some(read_member(attribute, &[union])?),
        (Kind::Table(def), _) => Some(table(attribute, def)?.into()),
        (Kind::Tables(def), Attribute::Array(items)) => {
            Some(items.iter().map(|item| table(item, def)).collect::<Result<Vec<_>>>()?.into())
        }
        (Kind::String, Attribute::String(text)) => Some(text.as_bytes().into()),
        (Kind::Enum(members), Attribute::String(name)) => members.value_of(name).map(Field::Scalar),
        (Kind::Scalar(Scalar::Bool), Attribute::Bool(flag)) => Some((*flag).into()),
        (Kind::Scalar(Scalar::F32), Attribute::Float(float)) => {
            Some(float.to_f32()?.to_bits().into())
        }
        (Kind::Scalar(_) | Kind::Enum(_), _) => {
            attribute.as_integer().filter(fits).map(Field::Scalar)
        }
        (Kind::Scalars(Scalar::U8), _) => {
            let data = attribute.as_elements().filter(|elements| elements.is_modest());
            data.map(|elements| elements.bytes().into_owned().into())
        }
        (Kind::Scalars(Scalar::F32), Attribute::DenseArray(floats))
            if floats.ty().storage() == Some(TensorType::F32) =>
        {
            Some(floats.bytes().into_owned().into())
        }
        (kind, Attribute::Array(_)) => {
            let numbers = attribute.to_integers().filter(|numbers| numbers.iter().all(fits));
            kind.scalar().zip(numbers).map(|(scalar, numbers)| Field::vector(scalar, numbers))
        }
        _ => None,
    };
    field.ok_or_else(|| invalid!("the value does not fit the field"))
}
