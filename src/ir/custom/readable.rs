//! Shows a flexbuffer map as a dictionary, in which every value keeps its type and width.

use super::{Encoded, is_free_name};
use crate::base::{ByteString, Context, Result, invalid, limits, unsupported};
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, Attributes, Elements, Float, Operation, OperationState};
use crate::model::TensorType;
use crate::model::flexbuffer::{self, Element, Layout, Value, Width};
use crate::ops::names;
use crate::ops::names::attribute::{CUSTOM_CODE, CUSTOM_OPTION};

// A kind of value that MLIR has no attribute for is a dictionary with one of these keys.
const INDIRECT: &str = "tflir.indirect";
const FIXED: &str = "tflir.fixed";
const KEY: &str = "tflir.key";
const KEYS: &str = "tflir.keys";
const STRINGS: &str = "tflir.strings";

const NUMBERS: [(Element, Width, TensorType); 11] = [
    (Element::Bool, Width::W8, TensorType::Bool),
    (Element::Int, Width::W8, TensorType::I8),
    (Element::Int, Width::W16, TensorType::I16),
    (Element::Int, Width::W32, TensorType::I32),
    (Element::Int, Width::W64, TensorType::I64),
    (Element::UInt, Width::W8, TensorType::U8),
    (Element::UInt, Width::W16, TensorType::U16),
    (Element::UInt, Width::W32, TensorType::U32),
    (Element::UInt, Width::W64, TensorType::U64),
    (Element::Float, Width::W32, TensorType::F32),
    (Element::Float, Width::W64, TensorType::F64),
];

/// The options of a `tfl.custom`, whether they are bytes or a dictionary.
pub fn options(op: &Operation) -> Result<Value> {
    if op.name() == names::CUSTOM
        && let Some(options) = op.attribute(CUSTOM_OPTION)
    {
        if let Some(entries) = options.as_dictionary() {
            return map(entries, 0);
        }
        if let Some(bytes) = options.as_payload() {
            return flexbuffer::decode(&bytes.bytes());
        }
    }
    Err(invalid!("{} has no custom options", op.name()))
}

/// The options among the attributes of a `tfl.custom`, if they are shown as a dictionary.
pub(super) fn entries(attributes: &Attributes) -> Option<&Attributes> {
    attributes.get(CUSTOM_OPTION)?.as_dictionary()
}

/// `None` for options that are no flexbuffer map, such as the many that are a C struct.
pub(super) fn decode(options: &[u8]) -> Result<Option<Attributes>> {
    match flexbuffer::decode(options) {
        Ok(Value::Map(entries)) => dictionary(&entries, |_, value| attribute(value)).map(Some),
        _ => Ok(None),
    }
}

pub(super) fn encode(state: &OperationState) -> Result<Encoded> {
    let code = state.attributes.get(CUSTOM_CODE).and_then(Attribute::as_string);
    let code = code.ok_or_else(|| invalid!("the attribute `{CUSTOM_CODE}` is missing"))?.clone();
    let entries = entries(&state.attributes).cloned().unwrap_or_default();
    Ok(Encoded { code, options: flexbuffer::encode(&map(&entries, 0)?)? })
}

/// The entries of a map as attributes, if each key can be the name of one.
pub(super) fn dictionary(
    entries: &[(ByteString, Value)],
    convert: impl Fn(&[u8], &Value) -> Result<Attribute>,
) -> Result<Attributes> {
    let entry = |(key, value): &(ByteString, Value)| match is_free_name(key) {
        true => Ok((key.clone(), convert(key, value).within(|| format!("option `{key}`"))?)),
        false => Err(unsupported!("the key \"{key}\" cannot be the name of an attribute")),
    };
    let attributes: Attributes = entries.iter().map(entry).collect::<Result<_>>()?;
    match attributes.iter().count() == entries.len() {
        true => Ok(attributes),
        false => Err(unsupported!("a map has the same key twice")),
    }
}

fn attribute(value: &Value) -> Result<Attribute> {
    let tagged = |tag: &str, inner: Attribute| Attributes::from_iter([(tag, inner)]).into();
    let list = |items: &[Value]| items.iter().map(attribute).collect::<Result<Attribute>>();
    let texts = |items: &[Value]| items.iter().filter_map(Value::as_bytes).map(text).collect();
    Ok(match *value {
        Value::Null => Attribute::Unit,
        Value::Bool(truth) => truth.into(),
        Value::Int(_, width) => number(value, Element::Int, width),
        Value::UInt(_, width) => number(value, Element::UInt, width),
        Value::Float(_, width) => number(value, Element::Float, width),
        Value::IndirectInt(_, width) => tagged(INDIRECT, number(value, Element::Int, width)),
        Value::IndirectUInt(_, width) => tagged(INDIRECT, number(value, Element::UInt, width)),
        Value::IndirectFloat(_, width) => tagged(INDIRECT, number(value, Element::Float, width)),
        Value::Key(ref key) => tagged(KEY, text(key)),
        Value::String(ref string) => string.clone().into(),
        Value::Blob(ref bytes) => DialectAttributeForm::Bytes(bytes.clone().into()).into(),
        Value::Vector(layout, width, ref items) => match layout {
            Layout::Untyped => list(items)?,
            Layout::Typed(Element::Key) => tagged(KEYS, texts(items)),
            Layout::Typed(Element::String) => tagged(STRINGS, texts(items)),
            Layout::Typed(element) => numbers(items, element, width),
            Layout::Fixed(element) => tagged(FIXED, numbers(items, element, width)),
        },
        Value::Map(ref entries) => dictionary(entries, |_, value| attribute(value))?.into(),
    })
}

fn text(bytes: &[u8]) -> Attribute {
    Attribute::String(bytes.into())
}

/// The narrowest type for `element` that has at least this `width`. A bool of any width is `Bool`.
fn number_type(element: Element, width: Width) -> TensorType {
    let row = NUMBERS.iter().find(|row| row.0 == element && row.1 >= width);
    row.map_or(TensorType::Bool, |row| row.2)
}

fn number(value: &Value, element: Element, width: Width) -> Attribute {
    let ty = number_type(element, width);
    match element {
        Element::Float => Attribute::Float(Float { bits: raw(value, ty).cast_unsigned(), ty }),
        _ => Attribute::Integer(raw(value, ty), ty),
    }
}

fn numbers(items: &[Value], element: Element, width: Width) -> Attribute {
    let ty = number_type(element, width);
    Attribute::dense_array(ty, items.iter().map(|item| raw(item, ty)))
}

/// The bits that store a number or a bool as a `ty`.
fn raw(value: &Value, ty: TensorType) -> i64 {
    match *value {
        Value::Bool(truth) => truth.into(),
        Value::Int(number, _) | Value::IndirectInt(number, _) => number,
        Value::UInt(number, _) | Value::IndirectUInt(number, _) => number.cast_signed(),
        _ => ty.float_bits(value.as_f64().unwrap_or_default()).cast_signed(),
    }
}

fn map(entries: &Attributes, depth: usize) -> Result<Value> {
    let entry = |(key, attribute): (&ByteString, &Attribute)| {
        Ok((key.clone(), value(attribute, depth + 1).within(|| format!("option `{key}`"))?))
    };
    entries.iter().map(entry).collect::<Result<_>>().map(Value::Map)
}

fn value(attribute: &Attribute, depth: usize) -> Result<Value> {
    limits::FLEXBUFFER_DEPTH.check(depth)?;
    Ok(match attribute {
        Attribute::Unit => Value::Null,
        Attribute::Bool(truth) => Value::Bool(*truth),
        Attribute::Integer(number, ty) => scalar(number.cast_unsigned(), *ty)?,
        Attribute::Float(float) => scalar(float.bits, float.ty)?,
        Attribute::String(text) => Value::String(text.clone()),
        Attribute::Array(items) => {
            let items = items.iter().map(|item| value(item, depth + 1));
            Value::vector(items.collect::<Result<Vec<_>>>()?)
        }
        Attribute::DenseArray(elements) => vector(elements, Layout::Typed)?,
        Attribute::Dictionary(entries) => {
            match entries.iter().find(|(key, _)| !is_free_name(key)) {
                None => map(entries, depth)?,
                Some((tag, inner)) if entries.iter().count() == 1 => untag(tag, inner)?,
                Some((tag, _)) => return Err(invalid!("`{tag}` must be alone in its dictionary")),
            }
        }
        _ => match attribute.as_payload() {
            Some(bytes) => Value::Blob(bytes.bytes().into_owned()),
            None => return Err(invalid!("a flexbuffer cannot hold this kind of attribute")),
        },
    })
}

fn untag(tag: &ByteString, inner: &Attribute) -> Result<Value> {
    let wrong = |expected: &str| invalid!("`{tag}` must be {expected}");
    let texts = |element, item: fn(ByteString) -> Value| {
        let items = inner.as_array().and_then(|items| {
            items.iter().map(|text| text.as_string().cloned().map(item)).collect()
        });
        let items = items.ok_or_else(|| wrong("a list of strings"))?;
        Ok(Value::Vector(Layout::Typed(element), Width::W8, items))
    };
    match (tag.to_str(), inner) {
        (Some(INDIRECT), Attribute::Integer(..) | Attribute::Float(_)) => match value(inner, 0)? {
            Value::Int(number, width) => Ok(Value::IndirectInt(number, width)),
            Value::UInt(number, width) => Ok(Value::IndirectUInt(number, width)),
            Value::Float(number, width) => Ok(Value::IndirectFloat(number, width)),
            _ => Err(wrong("a number")),
        },
        (Some(INDIRECT), _) => Err(wrong("a number")),
        (Some(FIXED), Attribute::DenseArray(elements)) => vector(elements, Layout::Fixed),
        (Some(FIXED), _) => Err(wrong("an array such as array<i32: 1, 2>")),
        (Some(KEY), Attribute::String(key)) => Ok(Value::Key(key.clone())),
        (Some(KEY), _) => Err(wrong("a string")),
        (Some(KEYS), _) => texts(Element::Key, Value::Key),
        (Some(STRINGS), _) => texts(Element::String, Value::String),
        _ => Err(invalid!("`{tag}` is no kind of flexbuffer value")),
    }
}

fn number_kind(ty: Option<TensorType>) -> Result<(Element, Width, TensorType)> {
    let row = NUMBERS.into_iter().find(|row| Some(row.2) == ty);
    row.ok_or_else(|| invalid!("a flexbuffer holds integers of 8 to 64 bits, f32 and f64"))
}

fn scalar(raw: u64, ty: TensorType) -> Result<Value> {
    Ok(match number_kind(Some(ty))? {
        (Element::Int, width, _) => Value::Int(ty.integer(raw), width),
        (Element::UInt, width, _) => Value::UInt(ty.integer(raw).cast_unsigned(), width),
        (Element::Float, width, _) => Value::Float(ty.float(raw), width),
        _ => Value::Bool(raw != 0),
    })
}

fn vector(elements: &Elements, layout: fn(Element) -> Layout) -> Result<Value> {
    let (element, width, ty) = number_kind(elements.ty().storage())?;
    let raw = elements.raw().ok_or_else(|| invalid!("the array's data does not fit its type"))?;
    let items = raw.into_iter().map(|raw| scalar(raw, ty)).collect::<Result<_>>()?;
    Ok(Value::Vector(layout(element), width, items))
}
