//! The attributes that composites and custom calls keep in a flexbuffer.
//!
//! What has no attribute form is left out here. The bytes then differ from the derived ones, so a
//! record keeps them.

use super::Named;
use crate::base::{ByteString, Result, invalid, limits};
use crate::ir::dialect;
use crate::ir::{Attribute, Attributes, Elements};
use crate::model::TensorType;
use crate::model::flexbuffer::{self, Value};
use crate::model::schema::Table;
use crate::model::schema::tflite::{
    StableHLOCompositeOptions as Composite, StablehloCustomCallOptions as CustomCall,
};
use crate::ops::OpDef;

pub(super) const COMPOSITE_ATTRIBUTES: &str = "composite_attributes";
const HAS_SIDE_EFFECT: &str = "has_side_effect";
/// Marks the key of a map that holds a tensor.
const TENSOR_PREFIX: &[u8] = b"_TENSOR_V1_";
const TENSOR_KEYS: [&str; 3] = ["TENSOR_SHAPE", "TENSOR_TYPE", "TENSOR_DATA"];

pub(super) fn to_attributes(def: &OpDef, table: &Table, vhlo: bool) -> Vec<Named> {
    if *table.def() == Composite {
        let entries: Attributes =
            decode(table.bytes(Composite::COMPOSITE_ATTRIBUTES)).into_iter().collect();
        if entries.is_empty() && !vhlo {
            return Vec::new();
        }
        return vec![(COMPOSITE_ATTRIBUTES.into(), entries.into())];
    }
    if *table.def() != CustomCall {
        return Vec::new();
    }
    let mut attributes = decode(table.bytes(CustomCall::CUSTOM_ATTRIBUTES));
    attributes.retain(|(name, value)| is_kept_in_options(def, name, value));
    if vhlo {
        let lists = def
            .dialect
            .attributes
            .iter()
            .copied()
            .chain(def.calls.iter().filter_map(|c| c.attribute()));
        attributes.extend(lists.map(|name| (name.into(), Attribute::Array([].into()))));
    }
    attributes
}

pub(super) fn from_attributes(
    def: &OpDef,
    attributes: &Attributes,
    table: &mut Table,
) -> Result<()> {
    if *table.def() == Composite {
        let entries = match attributes.get(COMPOSITE_ATTRIBUTES) {
            Some(Attribute::Dictionary(entries)) => entries,
            Some(_) => return Err(invalid!("`{COMPOSITE_ATTRIBUTES}` must be a dictionary")),
            None => &Attributes::default(),
        };
        table.set(Composite::COMPOSITE_ATTRIBUTES, encode(entries)?);
    } else if *table.def() == CustomCall {
        let extras = attributes.iter().filter(|(name, value)| is_kept_in_options(def, name, value));
        let extras = extras.map(|(name, value)| (name.clone(), value.clone()));
        let side_effect =
            (HAS_SIDE_EFFECT.into(), (table.int(CustomCall::HAS_SIDE_EFFECT) != 0).into());
        table.set(CustomCall::CUSTOM_ATTRIBUTES, encode(&extras.chain([side_effect]).collect())?);
    }
    Ok(())
}

/// Whether the op's options have room for attributes that are not its own.
pub fn keeps_other_attributes(def: &OpDef) -> bool {
    def.options == Some(&CustomCall)
}

/// Whether the op's options keep this attribute. It must be a bool or a string, and not one of the
/// op's own.
pub fn is_kept_in_options(def: &OpDef, name: &[u8], value: &Attribute) -> bool {
    keeps_other_attributes(def)
        && !dialect::declares(def, name)
        && matches!(value, Attribute::Bool(_) | Attribute::String(_))
}

fn decode(bytes: &[u8]) -> Vec<Named> {
    let Ok(Value::Map(entries)) = flexbuffer::decode(bytes) else { return Vec::new() };
    let entry = |(key, value): &(ByteString, Value)| match key.strip_prefix(TENSOR_PREFIX) {
        Some(name) => Some((ByteString::from(name), tensor(value)?.into())),
        None => Some((key.clone(), attribute(value)?)),
    };
    entries.iter().filter_map(entry).filter(|(name, _)| !name.is_empty()).collect()
}

pub(super) fn attribute(value: &Value) -> Option<Attribute> {
    match value {
        Value::Bool(flag) => Some((*flag).into()),
        Value::String(text) => Some(text.clone().into()),
        _ if value.as_i64().is_some() => value.as_i64().map(Attribute::from),
        _ if value.as_f64().is_some() => value.as_f64().map(|float| (float as f32).into()),
        _ => Some(value.as_items()?.iter().filter_map(attribute).collect()),
    }
}

fn tensor(map: &Value) -> Option<Elements> {
    let [shape, ty, data] = TENSOR_KEYS.map(|key| map.get(key));
    let size = |size: &Value| i32::try_from(size.as_i64()?).ok();
    let shape: Vec<_> = shape?.as_items()?.iter().map(size).collect::<Option<_>>()?;
    limits::RANK.check(shape.len()).ok()?;
    let ty = TensorType::from_code(ty?.as_i64()?)?;
    if ![TensorType::F32, TensorType::I32, TensorType::I64].contains(&ty) {
        return None;
    }
    let raw = |item: &Value| match ty {
        TensorType::F32 => {
            Some(ty.float_bits(item.as_f64().or(item.as_i64().map(|n| n as f64))?) as i64)
        }
        _ => item.as_i64(),
    };
    let raw: Vec<_> = data?.as_items()?.iter().map(raw).collect::<Option<_>>()?;
    Some(Elements::from_raw(ty, &shape, raw)).filter(Elements::fits)
}

fn encode(entries: &Attributes) -> Result<Vec<u8>> {
    let entry = |(name, attribute): (&ByteString, &Attribute)| {
        let entry = match attribute {
            Attribute::Elements(elements) => {
                tensor_value(elements).map(|v| ([TENSOR_PREFIX, name].concat().into(), v))
            }
            _ => value(attribute).map(|value| (name.clone(), value)),
        };
        entry.ok_or_else(|| {
            invalid!("the attribute `{name}` must be a bool, an integer, an f32, a string, a list, or a tensor of i32, i64 or f32")
        })
    };
    flexbuffer::encode(&Value::map(
        entries.iter().map(entry).collect::<Result<Vec<(ByteString, _)>>>()?,
    ))
}

pub(super) fn value(attribute: &Attribute) -> Option<Value> {
    Some(match attribute {
        Attribute::Bool(flag) => Value::bool(*flag),
        Attribute::String(text) => Value::string(text.clone()),
        Attribute::Integer(number, _) => Value::int(*number),
        Attribute::Float(float) => Value::f32(float.to_f32().ok()?),
        Attribute::Array(items) => {
            Value::vector(items.iter().map(value).collect::<Option<Vec<_>>>()?)
        }
        _ => return None,
    })
}

fn tensor_value(elements: &Elements) -> Option<Value> {
    let ty = elements.ty().storage()?;
    let item = |raw| match ty {
        TensorType::F32 => Some(Value::f32(f32::from_bits(raw as u32))),
        TensorType::I32 | TensorType::I64 => Some(Value::int(ty.integer(raw))),
        _ => None,
    };
    let shape = Value::vector(elements.ty().shape()?.iter().map(|&size| Value::int(size.into())));
    let data = Value::vector(elements.raw()?.into_iter().map(item).collect::<Option<Vec<_>>>()?);
    Some(Value::map(TENSOR_KEYS.into_iter().zip([shape, Value::int(ty.code().into()), data])))
}
