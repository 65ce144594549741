//! Turns tables and flexbuffers into the one kind of tree that reports show and compare.

use super::flex;
use crate::base::ByteString;
use crate::model::flexbuffer::{self, Value as Flex, Width};
use crate::model::schema::tflite::FullyConnectedOptions;
use crate::model::schema::{Field, FieldDef, Kind, Scalar, Table};
use crate::model::{OperatorCode, StoredOperator};
use crate::report::Value;

/// Every field of `table`, an absent one with its default. An absent `quant_spec` is left out.
pub fn table(table: &Table) -> Value {
    let is_unsaid = |def: &FieldDef| {
        *table.def() == FullyConnectedOptions
            && def.slot == FullyConnectedOptions::QUANT_SPEC
            && table.get(def.slot).is_absent()
    };
    let entry = |def: &FieldDef| (ByteString::from_static(def.name), field(table, def));
    Value::Map(table.def().fields.iter().filter(|def| !is_unsaid(def)).map(entry).collect())
}

/// The table that a union holds. If the union has a type and no table, the name of that type.
pub fn union(member: &Field) -> Value {
    match member {
        Field::Table(inner) => table(inner),
        Field::Tag(def) => Value::Symbol(def.name),
        _ => Value::Null,
    }
}

pub fn custom_options(operator: &StoredOperator) -> Value {
    operator.custom_options().map_or(Value::Null, |options| opaque(&options.bytes()))
}

/// The attributes of a Flex op, which say more than the bytes of its options.
pub fn flex_attributes(code: &OperatorCode, operator: &StoredOperator) -> Option<Value> {
    if !code.is_flex() {
        return None;
    }
    flex::attributes(&operator.custom_options()?.bytes())
}

fn field(owner: &Table, def: &FieldDef) -> Value {
    let slot = def.slot;
    match def.kind {
        Kind::Scalar(_) | Kind::Enum(_) => scalar(def.kind, owner.int(slot)),
        Kind::Scalars(Scalar::U8) => opaque(owner.bytes(slot)),
        Kind::Scalars(_) | Kind::Enums(_) => {
            Value::List(owner.ints(slot).map(|number| scalar(def.kind, number)).collect())
        }
        Kind::String => Value::from_text(owner.bytes(slot)),
        Kind::Strings => {
            Value::List(owner.strings(slot).iter().map(|text| Value::from_text(text)).collect())
        }
        Kind::Table(_) | Kind::Union(_) => union(owner.get(slot)),
        Kind::Tables(_) | Kind::Unions(_) => {
            Value::List(owner.tables(slot).iter().map(table).collect())
        }
    }
}

fn scalar(kind: Kind, stored: i64) -> Value {
    match (kind, kind.scalar()) {
        (Kind::Enum(def) | Kind::Enums(def), _) => {
            def.name_of(stored).map_or(Value::Int(stored.into()), Value::Symbol)
        }
        (_, Some(Scalar::Bool)) => Value::Bool(stored != 0),
        (_, Some(Scalar::F32)) => Value::from_f32(f32::from_bits(stored as u32)),
        (_, Some(Scalar::U64)) => Value::Int((stored as u64).into()),
        _ => Value::Int(stored.into()),
    }
}

/// Decodes `bytes` if they are a flexbuffer map or a list with items, and else keeps them as bytes.
/// Almost any bytes can be read as a flexbuffer of one number, so such a result is not trusted.
fn opaque(bytes: &[u8]) -> Value {
    match flexbuffer::decode(bytes).map(flex) {
        Ok(Value::Map(entries)) => Value::Map(entries),
        Ok(Value::List(items)) if !items.is_empty() => Value::List(items),
        _ => Value::Bytes(bytes.to_vec()),
    }
}

fn flex(value: Flex) -> Value {
    match value {
        Flex::Null => Value::Null,
        Flex::Bool(flag) => Value::Bool(flag),
        Flex::Int(number, _) | Flex::IndirectInt(number, _) => Value::Int(number.into()),
        Flex::UInt(number, _) | Flex::IndirectUInt(number, _) => Value::Int(number.into()),
        Flex::Float(number, Width::W64) | Flex::IndirectFloat(number, Width::W64) => {
            Value::Float(number)
        }
        Flex::Float(number, _) | Flex::IndirectFloat(number, _) => Value::from_f32(number as f32),
        // A Flex op keeps a protobuf in a string, which may be UTF-8 by chance.
        Flex::String(bytes) if bytes.iter().any(|byte| matches!(byte, ..b'\t' | 0x0E..b' ')) => {
            Value::Bytes(bytes.to_vec())
        }
        Flex::Key(bytes) | Flex::String(bytes) => Value::from_text(&bytes),
        Flex::Blob(bytes) => Value::Bytes(bytes),
        Flex::Vector(_, _, items) => Value::List(items.into_iter().map(flex).collect()),
        Flex::Map(entries) => {
            Value::Map(entries.into_iter().map(|(key, value)| (key, flex(value))).collect())
        }
    }
}
