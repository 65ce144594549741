//! The attributes of a Flex op, as reports show and compare them.

use crate::base::{ByteString, limits};
use crate::ir::custom::flex::dtype::DataType;
use crate::ir::custom::flex::proto::{self, AttrEntry, AttrKind, AttrValue, NodeDef};
use crate::report::Value;

/// The attributes in `options` by name, or `None` if there is no sound `NodeDef`.
pub fn attributes(options: &[u8]) -> Option<Value> {
    let node = NodeDef::in_options(options).ok()?;
    let mut entries = entries(node.attributes, 0)?;
    if !node.device.is_empty() {
        entries.push((NodeDef::DEVICE.into(), Value::from_text(&node.device)));
    }
    Some(Value::Map(entries))
}

/// `depth` counts the functions that enclose the entries.
fn entries(stored: Vec<AttrEntry>, depth: usize) -> Option<Vec<(ByteString, Value)>> {
    limits::TF_FUNCTION_DEPTH.check(depth).ok()?;
    let entry = |AttrEntry { name, value: bytes }| {
        let shown = match proto::decode::<AttrValue>(&bytes).ok()?.kind {
            Some(kind) => value(kind, depth)?,
            None => Value::Null,
        };
        Some((name.into(), shown))
    };
    stored.into_iter().map(entry).collect()
}

fn value(kind: AttrKind, depth: usize) -> Option<Value> {
    let integer = |number: i64| Value::Int(number.into());
    Some(match kind {
        AttrKind::String(bytes) | AttrKind::Placeholder(bytes) => Value::from_text(&bytes),
        AttrKind::Int(number) => integer(number),
        AttrKind::Float(bits) => Value::from_f32(f32::from_bits(bits)),
        AttrKind::Bool(truth) => Value::Bool(truth),
        AttrKind::Type(code) => {
            DataType::for_code(code).map_or(integer(code.into()), |dtype| Value::Symbol(dtype.name))
        }
        AttrKind::Shape(shape) => {
            shape.sizes().map_or(Value::Null, |sizes| Value::List(sizes.map(integer).collect()))
        }
        AttrKind::Tensor(bytes) => Value::Bytes(bytes),
        AttrKind::Function(function) => {
            let attributes = Value::Map(entries(function.attributes, depth + 1)?);
            Value::Map(vec![(function.name.into(), attributes)])
        }
        AttrKind::List(list) => {
            Value::List(list.into_items().map(|item| value(item, depth)).collect::<Option<_>>()?)
        }
    })
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;
    use crate::model::flexbuffer;

    #[test]
    fn attributes_are_shown_by_name() {
        let entry = |name: &str, kind| AttrEntry {
            name: name.into(),
            value: AttrValue { kind: Some(kind) }.encode_to_vec(),
        };
        let stored =
            vec![entry("T", AttrKind::Type(1)), entry("alpha", AttrKind::Float(0.1f32.to_bits()))];
        let node = NodeDef { attributes: stored, ..NodeDef::default() }.encode_to_vec();
        let items = [b"Op".to_vec(), node].map(flexbuffer::Value::string);
        let options = flexbuffer::encode(&flexbuffer::Value::vector(items)).unwrap();
        assert_eq!(attributes(&options).unwrap().to_string(), "{T: DT_FLOAT, alpha: 0.1}");
        assert_eq!(attributes(&options[1..4]), None);
    }
}
