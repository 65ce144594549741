//! An options table as attributes, and back, by its descriptor.

mod composite;
mod dictionary;
mod enums;
mod stablehlo;

pub use composite::{is_kept_in_options, keeps_other_attributes};
pub use enums::case_attribute;
pub use stablehlo::{CONVOLUTION_DIMENSIONS, DOT_DIMENSIONS, FieldGroup, group};

use crate::base::{ByteString, Result, invalid};
use crate::ir::{Attribute, Attributes};
use crate::model::TensorType;
use crate::model::schema::{Field, FieldDef, Kind, Scalar, Table};
use crate::ops::OpDef;
use crate::ops::options::{Form, OptionDef, Presence};

/// An attribute with its name.
pub type Named = (ByteString, Attribute);

pub(super) fn declares(def: &OpDef, name: &[u8]) -> bool {
    let is = |candidate: &str| candidate.as_bytes() == name;
    let Some(table) = def.options else { return false };
    // The TFL dialect shows no field of bytes under the field's own name.
    let is_shown =
        |field: &FieldDef| def.is_stablehlo() || !matches!(field.kind, Kind::Scalars(Scalar::U8));
    table.field(name).is_some_and(is_shown)
        || def.is_stablehlo()
            && (def.option_defs().filter_map(|(_, option)| option.name).any(is)
                || group(table).is_some_and(|group| is(group.attribute)))
}

/// The names of the attributes that set options, except those that name subgraphs.
pub(super) fn names(def: &OpDef) -> impl Iterator<Item = &'static str> {
    let is_settable = |(field, option): &(&FieldDef, OptionDef)| match option.presence {
        Presence::Hidden if def.is_stablehlo() => field.name == composite::COMPOSITE_ATTRIBUTES,
        _ => !names_subgraphs(def, field),
    };
    let fields = def.option_defs().filter(is_settable);
    let gathered = def.options.and_then(group).map(|group| group.attribute);
    fields.map(|(field, option)| option.attribute(field)).chain(gathered)
}

fn names_subgraphs(def: &OpDef, field: &FieldDef) -> bool {
    def.calls.iter().any(|call| call.0 == field.slot)
}

/// The attributes that show `options`, except those that name subgraphs.
pub fn to_attributes(def: &OpDef, options: &Field, vhlo: bool) -> Vec<Named> {
    let Some(table_def) = def.options else { return Vec::new() };
    let stored = options.as_table().filter(|table| table.def() == table_def);
    let table = stored.cloned().unwrap_or(Table::new(table_def));
    if def.is_stablehlo() {
        return stablehlo::to_attributes(def, &table, vhlo);
    }
    let shown = def.option_defs().filter(|(field, option)| match option.presence {
        Presence::Required | Presence::Defaulted => true,
        Presence::Optional => stored.is_some(),
        Presence::Unsaid(unsaid) => !is_all(&table, field, unsaid),
        Presence::Hidden | Presence::ResultType(_) => false,
    });
    let show = |(field, option): (&FieldDef, OptionDef)| {
        let value = match option.form {
            Form::Dictionary => dictionary::decode(table.bytes(field.slot))?,
            _ => attribute(&table, field),
        };
        Some((ByteString::from_static(option.attribute(field)), value))
    };
    shown.filter_map(show).collect()
}

/// Whether a field, or each of its elements, is `value`. A string must be empty.
fn is_all(table: &Table, field: &FieldDef, value: i64) -> bool {
    match field.kind {
        Kind::String => table.bytes(field.slot).is_empty(),
        Kind::Scalars(_) | Kind::Enums(_) => table.ints(field.slot).all(|item| item == value),
        _ => table.int(field.slot) == value,
    }
}

fn attribute(table: &Table, field: &FieldDef) -> Attribute {
    let float = |bits: i64| Attribute::from(f32::from_bits(bits as u32));
    let number = table.int(field.slot);
    match field.kind {
        Kind::Scalar(Scalar::Bool) => (number != 0).into(),
        Kind::Scalar(Scalar::F32) => float(number),
        Kind::Scalar(Scalar::I64 | Scalar::U64) => number.into(),
        Kind::Enum(def) => enums::attribute(def, number, false),
        Kind::String => Attribute::String(table.bytes(field.slot).into()),
        Kind::Scalars(Scalar::F32) => table.ints(field.slot).map(float).collect(),
        Kind::Scalars(_) | Kind::Enums(_) => table.ints(field.slot).collect(),
        _ => (number as i32).into(),
    }
}

/// The options that `attributes` say, with every subgraph index left at its default.
pub fn from_attributes(
    def: &OpDef,
    attributes: &Attributes,
    result_storage: impl Fn(usize) -> Option<TensorType>,
) -> Result<Field> {
    let Some(table_def) = def.options else { return Ok(Field::Absent) };
    if def.is_stablehlo() {
        return stablehlo::from_attributes(def, table_def, attributes).map(Field::Table);
    }
    let mut table = Table::new(table_def);
    def.dialect
        .when
        .iter()
        .chain(def.dialect.defaults)
        .for_each(|&(slot, value)| table.set(slot, value));
    for (field, option) in def.option_defs() {
        let name = option.attribute(field);
        match (option.presence, attributes.get(name)) {
            (Presence::Hidden, _) => {}
            (Presence::ResultType(index), _) => {
                table.set(field.slot, result_storage(index).map(TensorType::code));
            }
            (_, Some(attribute)) if option.form == Form::Dictionary => {
                table.set(field.slot, dictionary::encode(name, attribute)?);
            }
            (_, Some(attribute)) => table.set(field.slot, value(field, attribute)?),
            (Presence::Required, None) => return Err(missing(name)),
            (Presence::Unsaid(_), None) => {}
            (_, None) if matches!(field.kind, Kind::Scalars(_) | Kind::String) => {
                table.set(field.slot, Vec::<u8>::new());
            }
            (_, None) => {}
        }
    }
    Ok(table.into())
}

/// The options that import never shows as attributes, but that `attributes` set anyway. Each comes
/// with its slot.
pub fn hidden_from_attributes(def: &OpDef, attributes: &Attributes) -> Result<Vec<(u16, Field)>> {
    let is_hidden = |(field, option): &(&FieldDef, OptionDef)| {
        matches!(option.presence, Presence::Hidden | Presence::ResultType(_))
            && !def.is_stablehlo()
            && !names_subgraphs(def, field)
    };
    let given = def.option_defs().filter(is_hidden).filter_map(|(field, option)| {
        let attribute = attributes.get(option.attribute(field))?;
        Some(value(field, attribute).map(|value| (field.slot, value)))
    });
    given.collect()
}

fn missing(name: &str) -> crate::base::Error {
    invalid!("the attribute `{name}` is missing")
}

/// The field that `attribute` says.
fn value(field: &FieldDef, attribute: &Attribute) -> Result<Field> {
    let wrong = |expected: &str| invalid!("the attribute `{}` must be {expected}", field.name);
    let element = |attribute: &Attribute| match (field.kind, attribute) {
        (Kind::Enum(def) | Kind::Enums(def), _) => {
            enums::value(def, attribute).map_err(|cases| wrong(&cases))
        }
        (kind, Attribute::Float(float)) if kind.scalar() == Some(Scalar::F32) => {
            Ok(float.to_f32()?.to_bits().into())
        }
        (kind, _) => match (kind.scalar(), attribute) {
            (Some(Scalar::F32), _) => Err(wrong("a float, such as 1.0 : f32")),
            (Some(Scalar::Bool), Attribute::Bool(flag)) => Ok((*flag).into()),
            (Some(Scalar::Bool), _) => Err(wrong("true or false")),
            (Some(scalar), Attribute::Integer(number, _)) if scalar.holds(*number) => Ok(*number),
            (scalar, _) => {
                Err(wrong(&format!("an integer of {} bits", 8 * scalar.map_or(8, Scalar::size))))
            }
        },
    };
    match (field.kind, field.kind.scalar()) {
        (Kind::Scalars(_) | Kind::Enums(_), Some(scalar)) => {
            let elements = match attribute.as_array() {
                Some(items) => items.iter().map(element).collect::<Result<_>>()?,
                None if scalar == Scalar::F32 => return Err(wrong("a list")),
                None => {
                    let fit =
                        |numbers: &Vec<i64>| numbers.iter().all(|&number| scalar.holds(number));
                    attribute.to_integers().filter(fit).ok_or_else(|| wrong("a list"))?
                }
            };
            Ok(Field::vector(scalar, elements))
        }
        (Kind::String, _) => {
            Ok(attribute.as_string().ok_or_else(|| wrong("a string"))?.as_bytes().into())
        }
        _ => element(attribute).map(Field::Scalar),
    }
}
