//! What the op table means for operations in the IR.

mod attributes;
pub mod options;
pub mod syntax;
pub mod tf;
mod verify;
mod warnings;

pub use attributes::{
    declares, is_converter_note, known_attributes, takes_attribute, unknown_attribute,
};
pub use verify::{describe, describe_function, describe_value, verify, verify_attributes};
pub use warnings::OpWarnings;

use crate::base::ByteString;
use crate::ir::{Attribute, Function, OpId, Operation, ValueId};
use crate::ops::names::attribute;
use crate::ops::{OpDef, OpRole};

/// The operation that defines `value`, if it has this role.
pub fn defined_by(function: &Function, value: ValueId, wanted: OpRole) -> Option<OpId> {
    function.definition(value).filter(|&op| function.op(op).role() == wanted)
}

/// The attributes in which an op names functions.
pub fn callee_attributes(def: &OpDef) -> impl Iterator<Item = &'static str> {
    let callee = (def.role == OpRole::Call).then_some(attribute::CALLEE);
    def.calls.iter().filter_map(|call| call.attribute()).chain(callee)
}

/// The functions that `op` names in one attribute, as symbols or as strings.
pub fn callee_names(op: &Operation, attribute: &str) -> Vec<ByteString> {
    let Some(value) = op.attribute(attribute) else { return Vec::new() };
    let items = value.as_array().unwrap_or(std::slice::from_ref(value));
    items.iter().filter_map(Attribute::as_string).cloned().collect()
}
