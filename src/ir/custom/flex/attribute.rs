//! An `AttrValue` as an attribute, and back.

use prost::Message;

use super::dtype::DataType;
use super::proto::{self, AttrEntry, AttrKind, AttrValue, ListValue, NameAttrList, TensorShape};
use super::tensor;
use crate::base::{ByteString, Context, Result, limits, unsupported};
use crate::ir::custom::is_free_name;
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, Attributes, Float, Type, TypeKind};

const FUNCTION: &str = "tf_type.func";
const PLACEHOLDER: &str = "tf_type.placeholder";

/// `depth` counts the functions that enclose the entries.
pub fn decode_all(entries: Vec<AttrEntry>, depth: usize) -> Result<Attributes> {
    limits::TF_FUNCTION_DEPTH.check(depth)?;
    let entry = |AttrEntry { name, value }| {
        let name = ByteString::from(name);
        if !is_free_name(&name) {
            return Err(unsupported!("\"{name}\" cannot be the name of an attribute"));
        }
        let attribute = decode(value, depth).within(|| format!("attribute `{name}`"))?;
        Ok((name, attribute))
    };
    entries.into_iter().map(entry).collect()
}

/// Decodes a serialized `AttrValue`. If it is valid but no attribute can show it, as with a variant
/// tensor, it is kept as bytes.
pub fn decode(bytes: Vec<u8>, depth: usize) -> Result<Attribute> {
    let shown = match proto::decode::<AttrValue>(&bytes)?.kind {
        Some(kind) => attribute(kind, depth)?,
        None => bytes.is_empty().then_some(Attribute::Unit),
    };
    Ok(shown.unwrap_or_else(|| DialectAttributeForm::Bytes(bytes.into()).into()))
}

fn attribute(kind: AttrKind, depth: usize) -> Result<Option<Attribute>> {
    let tuple = |name: &str, items| DialectAttributeForm::Tuple { name: name.into(), items }.into();
    Ok(match kind {
        AttrKind::String(text) => {
            DataType::for_string(&text).is_none().then(|| Attribute::String(text.into()))
        }
        AttrKind::Int(number) => Some(number.into()),
        AttrKind::Float(bits) => Some(f32::from_bits(bits).into()),
        AttrKind::Bool(truth) => Some(truth.into()),
        AttrKind::Type(code) => DataType::for_code(code)
            .map(|dtype| Type::new(TypeKind::Scalar(dtype.element())).into()),
        AttrKind::Shape(shape) => {
            let is_sound = limits::RANK.check(shape.dimensions.len()).is_ok()
                && shape.dimensions.iter().all(|dimension| dimension.size >= -1);
            is_sound.then(|| {
                DialectAttributeForm::Dimensions(shape.sizes().map(Iterator::collect)).into()
            })
        }
        AttrKind::Tensor(bytes) => tensor::decode(&bytes)?.map(Attribute::from),
        AttrKind::Placeholder(name) => {
            Some(tuple(PLACEHOLDER, vec![Attribute::String(name.into())]))
        }
        AttrKind::Function(NameAttrList { name, attributes }) => {
            let symbol = Attribute::Symbol(name.into());
            Some(match decode_all(attributes, depth + 1)? {
                attributes if attributes.is_empty() => symbol,
                attributes => tuple(FUNCTION, vec![symbol, attributes.into()]),
            })
        }
        AttrKind::List(list) => {
            let items = list.into_items().map(|item| attribute(item, depth));
            items.collect::<Result<Option<Attribute>>>()?
        }
    })
}

pub fn encode_all<'a>(
    attributes: impl Iterator<Item = (&'a ByteString, &'a Attribute)>,
    depth: usize,
) -> Result<Vec<AttrEntry>> {
    limits::TF_FUNCTION_DEPTH.check(depth)?;
    let entry = |(name, attribute): (&ByteString, _)| {
        let value = encode(attribute, depth).within(|| format!("attribute `{name}`"))?;
        Ok(AttrEntry { name: name.to_vec(), value })
    };
    attributes.map(entry).collect()
}

pub fn encode(attribute: &Attribute, depth: usize) -> Result<Vec<u8>> {
    match (attribute, attribute.as_payload()) {
        (_, Some(bytes)) => Ok(bytes.bytes().into_owned()),
        (Attribute::Unit, _) => Ok(Vec::new()),
        _ => Ok(AttrValue { kind: Some(kind(attribute, depth)?) }.encode_to_vec()),
    }
}

pub fn kind(attribute: &Attribute, depth: usize) -> Result<AttrKind> {
    let mut list = ListValue::default();
    match attribute {
        Attribute::Array(items) => {
            for item in items.iter() {
                list.push(single(item, depth)?)?;
            }
        }
        Attribute::DenseArray(elements) => {
            let numbers = elements.ty().storage().zip(elements.raw());
            let (storage, raw) = numbers.ok_or_else(no_counterpart)?;
            for raw in raw {
                list.push(match storage {
                    _ if storage.is_integer() => AttrKind::Int(storage.integer(raw)),
                    _ if storage.is_float() => {
                        AttrKind::Float(Float { bits: raw, ty: storage }.to_f32()?.to_bits())
                    }
                    _ => AttrKind::Bool(raw != 0),
                })?;
            }
        }
        _ => return single(attribute, depth),
    }
    Ok(AttrKind::List(list))
}

fn single(attribute: &Attribute, depth: usize) -> Result<AttrKind> {
    let function = |name: &ByteString, attributes: &Attributes| {
        let attributes = encode_all(attributes.iter(), depth + 1)?;
        Ok(AttrKind::Function(NameAttrList { name: name.to_vec(), attributes }))
    };
    match (attribute, attribute.dialect_shape()) {
        (Attribute::String(text), _) => Ok(match DataType::for_string(text) {
            Some(dtype) => AttrKind::Type(dtype.code),
            None => AttrKind::String(text.to_vec()),
        }),
        (Attribute::Integer(number, _), _) => Ok(AttrKind::Int(*number)),
        (Attribute::Float(float), _) => Ok(AttrKind::Float(float.to_f32()?.to_bits())),
        (Attribute::Bool(truth), _) => Ok(AttrKind::Bool(*truth)),
        (Attribute::Type(ty), _) => (ty.element().and_then(DataType::for_element))
            .map(|dtype| AttrKind::Type(dtype.code))
            .ok_or_else(|| unsupported!("TensorFlow has no such type")),
        (Attribute::Elements(elements), _) => tensor::encode(elements).map(AttrKind::Tensor),
        (Attribute::Symbol(name), _) => function(name, &Attributes::default()),
        (_, Some(DialectAttributeForm::Dimensions(sizes))) => Ok(AttrKind::Shape(match sizes {
            Some(sizes) => TensorShape::ranked(sizes.iter().copied()),
            None => TensorShape { unknown_rank: true, ..TensorShape::default() },
        })),
        (_, Some(DialectAttributeForm::Tuple { name, items })) => {
            match (name.to_str(), items.as_slice()) {
                (Some(FUNCTION), [Attribute::Symbol(name), Attribute::Dictionary(attributes)]) => {
                    function(name, attributes)
                }
                (Some(PLACEHOLDER), [Attribute::String(name)]) => {
                    Ok(AttrKind::Placeholder(name.to_vec()))
                }
                _ => Err(no_counterpart()),
            }
        }
        _ => Err(no_counterpart()),
    }
}

fn no_counterpart() -> crate::base::Error {
    unsupported!("TensorFlow has no attribute of this kind")
}
