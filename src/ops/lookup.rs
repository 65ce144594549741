//! Finds the row of an op.

use std::sync::LazyLock;

use super::definition::OpDef;
use super::spelling::{Spelling, spelling};
use super::table::{self, all};
use crate::model::OperatorCode;
use crate::model::schema::Field;
use crate::model::schema::tflite::BuiltinOperator;

static BY_CODE: LazyLock<Vec<Option<&OpDef>>> = LazyLock::new(|| {
    let mut defs = vec![None; BuiltinOperator.members.len()];
    for def in all() {
        if let Some(code) = def.code {
            defs[code as usize].get_or_insert(def);
        }
    }
    defs
});

static CALLERS: LazyLock<Vec<&OpDef>> =
    LazyLock::new(|| all().filter(|def| !def.calls.is_empty()).collect());

/// The op with this name in any of its spellings. Most `tf.*` ops have no row.
#[inline]
pub fn for_name(name: &[u8]) -> Option<&'static OpDef> {
    spelling(name).map(Spelling::def)
}

/// The first op with this builtin code.
#[inline]
pub fn for_code(builtin: i32) -> Option<&'static OpDef> {
    *BY_CODE.get(usize::try_from(builtin).ok()?)?
}

/// What is known of the custom op with this code.
pub fn for_custom_code(code: &[u8]) -> Option<&'static OpDef> {
    table::CUSTOM_OPS.iter().find(|def| def.name.as_bytes() == code)
}

/// The op that an operator imports as, which may depend on its options.
#[inline]
pub fn for_operator(code: &OperatorCode, options: &Field) -> &'static OpDef {
    let Some(first) = for_code(code.builtin) else { return &table::UNKNOWN };
    let applies = |def: &&OpDef| {
        let Some(table) = options.as_table() else { return false };
        let Some((slot, value)) = def.dialect.when else { return false };
        Some(table.def()) == def.options && table.int(slot) == i64::from(value)
    };
    first
        .dialect
        .variant
        .and_then(|name| for_name(name.as_bytes()))
        .filter(applies)
        .unwrap_or(first)
}

/// The row that an operator is judged by. A custom op that anything is known about has its own.
#[inline]
pub fn for_kernel(code: &OperatorCode, options: &Field) -> &'static OpDef {
    let custom = if code.is_custom() { for_custom_code(&code.custom) } else { None };
    custom.unwrap_or_else(|| for_operator(code, options))
}

/// The subgraph indices that an options table names.
pub fn callees(options: &Field) -> Vec<i64> {
    let Some(table) = options.as_table() else { return Vec::new() };
    let def = CALLERS.iter().find(|def| def.options == Some(table.def()));
    def.into_iter().flat_map(|def| def.calls).flat_map(|call| call.indices(table)).collect()
}

#[test]
fn every_op_code_has_a_row() {
    let members = BuiltinOperator.members;
    let missing: Vec<_> =
        (0..).zip(members).filter(|&(code, _)| for_code(code).is_none()).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_builtin_op_has_a_rule() {
    let builtins = all().filter(|def| def.role == super::OpRole::Builtin);
    let missing: Vec<_> = builtins.filter(|def| def.rule.is_none()).map(|def| def.name).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn batching_names_operands_that_the_op_has() {
    for def in all().chain(table::CUSTOM_OPS) {
        let Some(row) = def.batching else { continue };
        let sizes = row.repeats_size_in.map(|(name, _)| name);
        for name in sizes.into_iter().chain(row.repeats_data_by) {
            assert!(def.operands.position(name).is_some(), "{} has no {name}", def.name);
        }
    }
}
