//! The facts about each op: one row in `table` drives import, export, text and checks.

pub mod batch;
mod calls;
mod definition;
pub mod infer;
mod judge;
pub mod names;
mod node;
mod operands;
pub mod options;
mod rules;
mod spelling;
mod syntax;
mod table;
mod types;
pub mod version;

use std::sync::LazyLock;

pub use calls::{Call, Shown};
pub use definition::{
    BiasOperand, BinaryResult, Count, CustomDefault, Flow, OpDef, OpRole, ProgramKeys,
};
pub use judge::scales::MOST_CHANNELS_READ;
pub use judge::wording::counted;
pub use judge::{
    Arg, Effect, Fault, Int, Ints, Op, Outcome, Port, ResultFacts, Runtime, Violation, computes,
    judge, judge_draft, view,
};
pub use node::{Known, Node, Operand, StoredTensors, Tensors};
pub use rules::slicing::Cut;
pub use spelling::{Spelling, spelling};
pub use syntax::Syntax;
pub use table::UNKNOWN;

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

/// Every op that the IR has a name for.
pub fn all() -> impl Iterator<Item = &'static OpDef> + Clone {
    table::FAMILIES.iter().copied().flatten()
}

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
        let Some((slot, value)) = def.when else { return false };
        Some(table.def()) == def.options && table.int(slot) == i64::from(value)
    };
    first.variant.and_then(|name| for_name(name.as_bytes())).filter(applies).unwrap_or(first)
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

/// What a strided slice takes from each dimension of its input, if it passes its rule.
pub fn strided_cuts(def: &OpDef, node: Node<'_>) -> Option<smallvec::SmallVec<[Cut; 4]>> {
    rules::slicing::cuts(&view(def, node)).ok().map(|(cuts, _)| cuts)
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
    let builtins = all().filter(|def| def.role == OpRole::Builtin);
    let missing: Vec<_> = builtins.filter(|def| def.rule.is_none()).map(|def| def.name).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
