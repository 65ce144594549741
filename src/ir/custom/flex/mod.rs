//! Flex ops, whose options are a vector of a TensorFlow op's name and its serialized `NodeDef`.

mod attribute;
pub mod dtype;
pub mod names;
pub mod proto;
mod signature;
mod tensor;
#[cfg(test)]
mod tests;

use prost::Message;

use self::dtype::DataType;
use self::proto::{AttrKind, NodeDef};
use super::Encoded;
use crate::base::{ByteString, Context, Payload, Result, invalid, unsupported};
use crate::ir::dialect;
use crate::ir::dialect::tf::{self, OpSide};
use crate::ir::{Attribute, Attributes, Function, OpName, OperationState, Type};
use crate::model::OperatorCode;
use crate::model::flexbuffer::{self, Value};

/// Gives `state`, which is that of a `tfl.custom`, the name, attributes and types of the TF op.
pub fn decode(code: &[u8], options: &[u8], state: OperationState) -> Result<OperationState> {
    let node = NodeDef::in_options(options)?;
    if code != flex_code(&node.op).as_bytes() {
        return Err(invalid!("its NodeDef is for the op \"{}\"", ByteString::from(node.op)));
    }
    let mut attributes = attribute::decode_all(node.attributes, 0)?;
    if let Some((name, _)) = attributes.iter().find(|(name, _)| !is_node_attribute(name)) {
        return Err(unsupported!("the attribute name `{name}` means something else in MLIR"));
    }
    if !node.device.is_empty() {
        attributes.set(NodeDef::DEVICE, ByteString::from(node.device));
    }
    let name = OpName::new([tf::PREFIX.as_bytes(), &node.op].concat());
    let mut state = OperationState { name, attributes, ..state };
    if let Some(op) = tf::for_name(&node.op) {
        signature::add_segment_sizes(op, &mut state)?;
        state.result_types = signature::retyped(op, &state.result_types).collect();
    }
    Ok(state)
}

/// The names of the subgraphs that the options of a custom op refer to, if it is a Flex op.
pub fn functions(code: &[u8], options: &Payload) -> Vec<ByteString> {
    let mut names = Vec::new();
    if code.starts_with(OperatorCode::FLEX_PREFIX.as_bytes())
        && let Ok(node) = NodeDef::in_options(&options.bytes())
        && let Ok(attributes) = attribute::decode_all(node.attributes, 0)
    {
        attributes.iter().for_each(|(_, value)| value.collect_symbols(&mut names));
    }
    names
}

/// Gives each result its `stored` type back, unless an edit changed its type after lifting.
pub fn restore_types(state: &mut OperationState, stored: Vec<Type>) {
    let Some(op) = op_name(state).ok().and_then(tf::for_name) else { return };
    let lifted = signature::retyped(op, &stored).zip(&stored);
    for (ty, (lifted, stored)) in state.result_types.iter_mut().zip(lifted) {
        if *ty == lifted {
            *ty = stored.clone();
        }
    }
}

/// The name that TensorFlow knows a `tf.*` op by.
pub fn op_name(state: &OperationState) -> Result<&[u8]> {
    let name = state.name.strip_prefix(tf::PREFIX.as_bytes()).filter(|name| !name.is_empty());
    name.ok_or_else(|| invalid!("the TensorFlow op has no name"))
}

fn flex_code(op_name: &[u8]) -> ByteString {
    [OperatorCode::FLEX_PREFIX.as_bytes(), op_name].concat().into()
}

/// Writes a `tf.*` op as a Flex op, with the bytes that LiteRT's converter gives it.
pub fn encode(
    state: &OperationState,
    function: &Function,
    remarks: &mut Vec<String>,
) -> Result<Encoded> {
    let name = op_name(state)?;
    let attributes = node_attributes(name, state, function, remarks);
    if attributes.is_empty() && tf::for_name(name).is_none() {
        remarks.push("it has no attributes; spell out any that TensorFlow needs, such as T".into());
    }
    let device = state.attributes.get(NodeDef::DEVICE).and_then(Attribute::as_string);
    let node = NodeDef {
        op: name.to_vec(),
        inputs: vec![Vec::new(); state.operands.len()],
        device: device.map(|device| device.to_vec()).unwrap_or_default(),
        attributes: attribute::encode_all(attributes.iter(), 0)?,
        debug_info: Some(Vec::new()),
    };
    let options = Value::vector([Value::string(name), Value::string(node.encode_to_vec())]);
    Ok(Encoded { code: flex_code(name), options: flexbuffer::encode(&options)? })
}

/// Writes a `tf.*` op as a custom op of its own name, whose options map its attributes.
pub fn encode_as_map(
    state: &OperationState,
    function: &Function,
    remarks: &mut Vec<String>,
) -> Result<Encoded> {
    let name = op_name(state)?;
    let mut entries = Vec::new();
    for (key, attribute) in node_attributes(name, state, function, remarks).iter() {
        match option(attribute::kind(attribute, 0).within(|| format!("attribute `{key}`"))?) {
            Some(value) => entries.push((key.clone(), value)),
            None => remarks.push(format!("a custom op cannot hold `{key}`, so it is left out")),
        }
    }
    Ok(Encoded { code: name.into(), options: flexbuffer::encode(&Value::Map(entries))? })
}

/// An attribute as the flexbuffer value that LiteRT's converter writes for a custom op, or `None`
/// if it writes none for this kind.
fn option(kind: AttrKind) -> Option<Value> {
    match kind {
        AttrKind::String(text) => Some(Value::string(text)),
        AttrKind::Int(number) => Some(Value::int(number)),
        AttrKind::Float(bits) => Some(Value::f32(f32::from_bits(bits))),
        AttrKind::Bool(truth) => Some(Value::bool(truth)),
        AttrKind::Type(code) => Some(Value::int(DataType::for_code(code)?.storage.code().into())),
        AttrKind::List(list) => {
            let is_held = |item: &AttrKind| {
                matches!(item, AttrKind::String(_) | AttrKind::Int(_) | AttrKind::Float(_))
            };
            let items =
                list.into_items().map(|item| if is_held(&item) { option(item) } else { None });
            let items: Vec<_> = items.collect::<Option<_>>()?;
            if items.is_empty() { None } else { Some(Value::typed_vector(items)) }
        }
        AttrKind::Shape(_)
        | AttrKind::Tensor(_)
        | AttrKind::Placeholder(_)
        | AttrKind::Function(_) => None,
    }
}

/// The attributes that TensorFlow's kernel is given.
fn node_attributes(
    name: &[u8],
    state: &OperationState,
    function: &Function,
    remarks: &mut Vec<String>,
) -> Attributes {
    let mut all = match tf::for_name(name) {
        Some(op) => signature::with_implicit_attributes(op, state, function, remarks),
        None => state.attributes.clone(),
    };
    // The dialect renames this one, since `template` is a keyword of C++.
    if name == b"StringFormat"
        && let Some(template) = all.remove("strtemplate")
        && all.get("template").is_none()
    {
        all.set("template", template);
    }
    // Of the attributes that are left out, only these get a warning. `name` gets none: a converter
    // puts it on every node, and no kernel reads it.
    let is_lost = |name: &ByteString, value: &Attribute| match name.to_str() {
        Some(NodeDef::DEVICE) => value.as_string().is_none(),
        _ => name.contains(&b'.') && !dialect::is_converter_note(name),
    };
    let lost = all.iter().filter(|(name, value)| is_lost(name, value));
    remarks.extend(lost.map(|(name, _)| dialect::unknown_attribute(name, [])));
    let kept = all.iter().filter(|(name, _)| is_node_attribute(name));
    kept.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Whether an attribute of this name goes into the `attr` map of a `NodeDef`. `device` and `name`
/// are fields of their own, segment sizes are MLIR's, and a name with a dot is another dialect's.
fn is_node_attribute(name: &[u8]) -> bool {
    let [operands, results] = OpSide::BOTH.map(OpSide::sizes_attribute);
    ![NodeDef::DEVICE, "name", operands, results].map(str::as_bytes).contains(&name)
        && !name.contains(&b'.')
}
