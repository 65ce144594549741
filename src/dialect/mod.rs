//! The facts about each op: one row in `ops.rs` drives import, export, text and checks.

mod definition;
mod infer;
pub mod names;
mod ops;
pub mod options;
pub mod syntax;
pub mod tf;
mod verify;
pub mod version;

use std::sync::LazyLock;

pub use definition::{Call, Count, Inference, OpDef, Role, Shown, Syntax};
pub use infer::result_type;
use rustc_hash::FxHashMap;
pub use verify::{describe, verify};

use crate::base::ByteString;
use crate::ir::{Function, OpId, Operation, ValueId};
use crate::schema::Field;

static BY_NAME: LazyLock<FxHashMap<ByteString, &OpDef>> = LazyLock::new(|| {
    let spellings = |def: &'static OpDef| {
        let versioned = def.vhlo_name().map(|name| (name, def));
        [(ByteString::from_static(def.name), def)].into_iter().chain(versioned)
    };
    ops::OPS.iter().chain([&ops::UNKNOWN]).flat_map(spellings).collect()
});

static BY_CODE: LazyLock<Vec<Option<&OpDef>>> = LazyLock::new(|| {
    let mut defs = vec![None; crate::schema::tflite::BuiltinOperator.members.len()];
    for def in ops::OPS.iter().rev() {
        if let Some(code) = def.code {
            defs[code as usize] = Some(def);
        }
    }
    defs
});

pub fn all() -> &'static [OpDef] {
    ops::OPS
}

/// The op with this name in any of its spellings. Most `tf.*` ops have no row.
#[inline]
pub fn for_name(name: &[u8]) -> Option<&'static OpDef> {
    BY_NAME.get(name).copied()
}

/// The first op with this builtin code.
#[inline]
pub fn for_code(builtin: i32) -> Option<&'static OpDef> {
    *BY_CODE.get(usize::try_from(builtin).ok()?)?
}

/// The op that an operator imports as, which may depend on its options.
#[inline]
pub fn for_operator(builtin: i32, options: &Field) -> &'static OpDef {
    let Some(first) = for_code(builtin) else { return &ops::UNKNOWN };
    let applies = |def: &&OpDef| {
        let table = options.as_table().filter(|table| Some(table.def()) == def.options);
        table
            .zip(def.when)
            .is_some_and(|(table, (slot, value))| table.int(slot) == i64::from(value))
    };
    first.variant.and_then(|name| for_name(name.as_bytes())).filter(applies).unwrap_or(first)
}

/// Like [`for_name`], and quicker: an operation mostly has the very string that its row has.
#[inline]
pub fn for_op(op: &Operation) -> Option<&'static OpDef> {
    BY_NAME.get::<ByteString>(&op.name).copied()
}

#[inline]
pub fn role(op: &Operation) -> Role {
    for_op(op).map_or(Role::Undeclared, |def| def.role)
}

/// The operation that defines `value`, if it has this role.
pub fn defined_by(function: &Function, value: ValueId, wanted: Role) -> Option<OpId> {
    function.definition(value).filter(|&op| role(function.op(op)) == wanted)
}

/// The subgraph indices that an options table names.
pub fn callees(options: &Field) -> Vec<i64> {
    let Some(table) = options.as_table() else { return Vec::new() };
    let def = ops::OPS.iter().find(|def| def.options == Some(table.def()));
    def.into_iter().flat_map(|def| def.calls).flat_map(|call| call.indices(table)).collect()
}

/// The names of the functions that an operation refers to in its attributes.
pub fn referenced_functions(op: &Operation) -> Vec<ByteString> {
    let mut names = Vec::new();
    op.attributes().iter().for_each(|(_, value)| value.collect_symbols(&mut names));
    // Some ops spell a reference as a string.
    let calls = for_name(&op.name).into_iter().flat_map(|def| def.calls);
    names.extend(calls.flat_map(|call| call.names(op)));
    names
}

#[test]
fn every_op_code_has_a_row() {
    let members = crate::schema::tflite::BuiltinOperator.members;
    let missing: Vec<_> =
        (0..).zip(members).filter(|&(code, _)| for_code(code).is_none()).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
