//! Custom ops named `stablehlo.*`, whose options are a map with an entry for each attribute.
//!
//! The map has only numbers, strings and vectors, so the key decides the attribute's type.

use super::{Encoded, readable};
use crate::base::{ByteString, Context, Result, invalid, limits, unsupported};
use crate::ir::dialect::options::{self, FieldGroup};
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, Elements, OpName, OperationState, Type};
use crate::model::TensorType;
use crate::model::flexbuffer::{self, Layout, Value};
use crate::model::schema::{EnumDef, FieldDef, Kind, Scalar};
use crate::ops;
use crate::ops::names;
use crate::ops::names::attribute::VALUE;
use crate::ops::options::{Form, OptionDef};
use crate::ops::{OpDef, OpRole};

/// These builtins say what type an attribute has. An attribute of the same name has that type in
/// every StableHLO op, even in one that has no row.
const MODELS: [&str; 3] =
    ["stablehlo.compare", "stablehlo.convolution", "stablehlo.rng_bit_generator"];

/// The option of a builtin that an attribute of this name is modelled on.
fn model_option(key: &[u8]) -> Option<(&'static FieldDef, OptionDef)> {
    let defs = MODELS.iter().filter_map(|name| ops::for_name(name.as_bytes()));
    let mut options = defs.flat_map(|def| def.option_defs());
    options.find(|(field, option)| option.attribute(field).as_bytes() == key)
}

fn enumeration(key: &[u8]) -> Option<&'static EnumDef> {
    match model_option(key)?.0.kind {
        Kind::Enum(def) | Kind::Enums(def) => Some(def),
        _ => None,
    }
}

fn row(code: &[u8]) -> Option<&'static OpDef> {
    ops::for_name(code).or_else(|| ops::for_custom_code(code))
}

/// The dimension numbers of an op. The map holds them as a vector, in the order of their fields.
fn dimension_numbers(code: &[u8]) -> Option<&'static FieldGroup> {
    options::group(row(code)?.options?)
}

fn is_list(group: &FieldGroup, field: &str) -> bool {
    group.table.field(field).is_some_and(|field| matches!(field.kind, Kind::Scalars(_)))
}

/// Gives `state`, which is that of a `tfl.custom`, the name and attributes of the StableHLO op.
pub fn decode(code: &ByteString, options: &[u8], state: OperationState) -> Result<OperationState> {
    let def = ops::for_name(code);
    if row(code).is_some_and(OpDef::has_regions) {
        return Err(unsupported!("the op needs a region, which a custom op does not store"));
    }
    let entries = match options {
        [] => Vec::new(),
        _ => match flexbuffer::decode(options)? {
            Value::Map(entries) => entries,
            _ => return Err(invalid!("the options are no map")),
        },
    };
    let group = dimension_numbers(code);
    let attributes = readable::dictionary(&entries, |key, value| {
        match (group, state.result_types.as_slice()) {
            (Some(group), _) if key == group.attribute.as_bytes() => structure(group, value),
            (_, [ty]) if code == names::STABLEHLO_CONST && key == VALUE.as_bytes() => {
                constant(ty, value)
            }
            _ => attribute(key, value),
        }
    })?;
    let state = OperationState { name: OpName::new(code.clone()), attributes, ..state };
    if let Some(def) = def {
        check(def, &state)?;
    }
    Ok(state)
}

/// Refuses an op whose operands, results or attributes do not fit its row.
fn check(def: &OpDef, state: &OperationState) -> Result<()> {
    let (operands, results) = (state.operands.len(), state.result_types.len());
    if def.role == OpRole::Terminator
        || !def.operands.count().contains(&operands)
        || ![ops::Count::Any, ops::Count::Exactly(results)].contains(&def.results)
    {
        return Err(invalid!("the op cannot have {operands} operands and {results} results"));
    }
    if def.role == OpRole::Constant && state.attributes.get(VALUE).is_none() {
        return Err(invalid!("the option `{VALUE}` is missing"));
    }
    options::from_attributes(def, &state.attributes, |_| None).map(drop)
}

fn attribute(key: &[u8], value: &Value) -> Result<Attribute> {
    let Value::Vector(layout, _, items) = value else { return scalar(key, value) };
    let is_numeric = |item: &Value| matches!(item, Value::Int(..) | Value::UInt(..));
    let model = model_option(key);
    let is_flags = model.is_some_and(|(field, _)| field.kind.scalar() == Some(Scalar::Bool));
    if enumeration(key).is_some() {
        items.iter().map(|item| scalar(key, item)).collect()
    } else if model.is_some_and(|(_, option)| option.form == Form::Pairs) {
        let numbers = integers(value)?;
        let pairs = match i32::try_from(numbers.len() / 2) {
            Ok(pairs) if numbers.len() % 2 == 0 => pairs,
            _ => return Err(invalid!("it must be pairs of integers")),
        };
        Ok(Elements::from_raw(TensorType::I64, &[pairs, 2], numbers).into())
    } else if is_flags || *layout == Layout::Typed(flexbuffer::Element::Bool) {
        let flags = integers(value)?.into_iter().map(|number| i64::from(number != 0));
        Ok(Attribute::dense_array(TensorType::Bool, flags))
    } else if items.iter().all(is_numeric) && (*layout != Layout::Untyped || !items.is_empty()) {
        Ok(Attribute::dense_array(TensorType::I64, integers(value)?))
    } else {
        items.iter().map(|item| attribute(b"", item)).collect()
    }
}

fn scalar(key: &[u8], value: &Value) -> Result<Attribute> {
    match (value, enumeration(key)) {
        (_, Some(def)) => (value.as_bytes().and_then(|case| options::case_attribute(def, case)))
            .ok_or_else(|| invalid!("{value} is none of its cases")),
        (Value::Bool(truth), _) => Ok((*truth).into()),
        (Value::String(text) | Value::Key(text), _) => Ok(text.clone().into()),
        _ => (value.as_i64().map(Attribute::from))
            .or(value.as_f64().map(|number| (number as f32).into()))
            .ok_or_else(|| unsupported!("StableHLO has no attribute for this kind of value")),
    }
}

fn integer(value: &Value) -> Option<i64> {
    if let Value::Bool(truth) = *value { Some(truth.into()) } else { value.as_i64() }
}

fn integers(vector: &Value) -> Result<Vec<i64>> {
    let numbers = vector.as_items().and_then(|items| items.iter().map(integer).collect());
    numbers.ok_or_else(|| invalid!("it must be a vector of integers"))
}

fn structure(group: &FieldGroup, value: &Value) -> Result<Attribute> {
    let items = value.as_items().filter(|items| items.len() == group.fields.len());
    let items = items.ok_or_else(|| invalid!("it must list {}", group.fields.join(", ")))?;
    let mut fields = Vec::new();
    for (&name, item) in group.fields.iter().zip(items) {
        // StableHLO leaves out a field that is empty or zero.
        let field = if is_list(group, name) {
            Some(integers(item)?).filter(|list| !list.is_empty()).map(Attribute::from_iter)
        } else {
            let number = item.as_i64().ok_or_else(|| invalid!("{name} must be an integer"))?;
            (number != 0).then(|| number.into())
        };
        fields.extend(field.map(|field| (name, field)));
    }
    Ok(Attribute::structure(group.name, fields))
}

/// The map holds a constant's elements in a flat vector, so the result gives their type.
fn constant(ty: &Type, value: &Value) -> Result<Attribute> {
    let misfit = || invalid!("it does not fit the type of the result");
    let (storage, shape) = ty.storage().zip(ty.shape()).ok_or_else(misfit)?;
    let raw = |item: &Value| match (storage.is_float(), item) {
        (true, _) => Some(storage.float_bits(item.as_f64()?).cast_signed()),
        (false, Value::UInt(number, _)) if storage == TensorType::U64 => Some(number.cast_signed()),
        (false, _) => integer(item).filter(|n| (storage.range().0..=storage.range().1).contains(n)),
    };
    let raw: Option<Vec<_>> = value.as_items().and_then(|items| items.iter().map(raw).collect());
    let is_scalar = storage.is_float() || storage.is_integer() || storage == TensorType::Bool;
    let elements = Elements::from_raw(storage, shape, raw.ok_or_else(misfit)?);
    if is_scalar && elements.ty() == ty && elements.fits() {
        Ok(elements.into())
    } else {
        Err(misfit())
    }
}

pub fn encode(state: &OperationState) -> Result<Encoded> {
    let group = dimension_numbers(&state.name);
    let entry = |(name, attribute): (&ByteString, &Attribute)| {
        let value = match group {
            Some(group) if name == group.attribute => structure_value(group, attribute),
            _ => value(attribute, 0),
        };
        Ok((name.clone(), value.within(|| format!("attribute `{name}`"))?))
    };
    let entries = state.attributes.iter().map(entry).collect::<Result<_>>()?;
    Ok(Encoded {
        code: ByteString::clone(&state.name),
        options: flexbuffer::encode(&Value::Map(entries))?,
    })
}

fn value(attribute: &Attribute, depth: usize) -> Result<Value> {
    limits::FLEXBUFFER_DEPTH.check(depth)?;
    Ok(match (attribute, attribute.as_case()) {
        (_, Some(text)) => Value::string(text.clone()),
        (Attribute::Bool(truth), _) => Value::bool(*truth),
        (Attribute::Integer(number, _), _) => Value::int(*number),
        (Attribute::Float(float), _) => Value::f32(float.to_f32()?),
        (Attribute::DenseArray(elements) | Attribute::Elements(elements), _) => flat(elements)?,
        (Attribute::Array(items), _) => {
            let is_typed = !items.is_empty() && items.iter().all(|item| item.as_case().is_some());
            let items = items.iter().map(|item| value(item, depth + 1));
            let items = items.collect::<Result<Vec<_>>>()?;
            if is_typed { Value::typed_vector(items) } else { Value::vector(items) }
        }
        _ => return Err(unsupported!("a custom op cannot hold this kind of attribute")),
    })
}

fn structure_value(group: &FieldGroup, attribute: &Attribute) -> Result<Value> {
    let wrong =
        || invalid!("it must be a #{} with the fields {}", group.name, group.fields.join(", "));
    let Some(DialectAttributeForm::Struct { fields, .. }) = attribute.dialect_shape() else {
        return Err(wrong());
    };
    if !fields.iter().all(|(name, _)| group.fields.iter().any(|known| name == known)) {
        return Err(wrong());
    }
    let item = |name: &&str| match (attribute.field(name), is_list(group, name)) {
        (None, true) => Some(Value::vector([])),
        (None, false) => Some(Value::int(0)),
        (Some(list), true) => Some(Value::vector(list.to_integers()?.into_iter().map(Value::int))),
        (Some(number), false) => number.as_integer().map(Value::int),
    };
    group.fields.iter().map(item).collect::<Option<Vec<_>>>().map(Value::vector).ok_or_else(wrong)
}

fn flat(elements: &Elements) -> Result<Value> {
    let storage = match elements.ty().storage() {
        Some(storage) if elements.fits() => storage,
        _ => return Err(invalid!("the tensor's data is missing")),
    };
    let unheld = || unsupported!("a custom op cannot hold {storage} data");
    if storage.bits() > Some(64) {
        return Err(unheld());
    }
    // No flexbuffer with more values could be read back.
    limits::flexbuffer_values(usize::MAX).check(elements.ty().element_count().unwrap_or(0))?;
    let item = |raw| match storage {
        TensorType::Bool => Some(Value::bool(raw != 0)),
        TensorType::U64 => Some(Value::uint(raw)),
        _ if storage.is_integer() => Some(Value::int(storage.integer(raw))),
        _ => storage.is_float().then(|| Value::f64(storage.float(raw))),
    };
    let raw = elements.raw().ok_or_else(|| limits::ATTRIBUTE_SPLAT_BYTES.exceeded())?;
    let items = raw.into_iter().map(item).collect::<Option<Vec<_>>>();
    items.map(Value::typed_vector).ok_or_else(unheld)
}
