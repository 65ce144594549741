//! What the op table means for operations in the IR.

mod infer;
pub mod options;
pub mod syntax;
pub mod tf;
mod verify;

pub use infer::result_type;
pub use verify::{describe, verify};

use crate::base::ByteString;
use crate::ir::{Attribute, Function, OpId, Operation, ValueId};
use crate::ops::{self, Call, OpDef, OpRole};

#[inline]
pub fn for_op(op: &Operation) -> Option<&'static OpDef> {
    ops::for_name(&op.name)
}

#[inline]
pub fn role(op: &Operation) -> OpRole {
    for_op(op).map_or(OpRole::Undeclared, |def| def.role)
}

/// The operation that defines `value`, if it has this role.
pub fn defined_by(function: &Function, value: ValueId, wanted: OpRole) -> Option<OpId> {
    function.definition(value).filter(|&op| role(function.op(op)) == wanted)
}

/// Whether an attribute is one of the op's own.
pub fn declares(def: &OpDef, name: &[u8]) -> bool {
    let is = |candidate: &str| candidate.as_bytes() == name;
    !def.undeclared.is_some_and(is)
        && (def.attributes.iter().copied().any(is)
            || def.calls.iter().filter_map(|call| call.attribute()).any(is)
            || options::declares(def, name))
}

/// The functions that `op` names in the attribute for `call`.
pub fn callee_names(op: &Operation, call: Call) -> Vec<ByteString> {
    let Some(value) = call.attribute().and_then(|name| op.attribute(name)) else {
        return Vec::new();
    };
    let items = value.as_array().unwrap_or(std::slice::from_ref(value));
    items.iter().filter_map(Attribute::as_string).cloned().collect()
}

/// The names of the functions that an operation refers to in its attributes.
pub fn referenced_functions(op: &Operation) -> Vec<ByteString> {
    let mut names = Vec::new();
    op.attributes().iter().for_each(|(_, value)| value.collect_symbols(&mut names));
    // Some ops spell a reference as a string.
    let calls = for_op(op).into_iter().flat_map(|def| def.calls);
    names.extend(calls.flat_map(|&call| callee_names(op, call)));
    names
}
