//! The subgraphs that an operation's regions stand for.

use rustc_hash::FxHashSet;

use crate::base::ByteString;
use crate::convert::derive::Usage;
use crate::ir::{BlockId, Function, Operation, ValueId};
use crate::ops::names::attribute;
use crate::ops::{OpDef, OpRole};

/// The regions of `op` that stand for subgraphs.
pub fn regions<'a>(def: &OpDef, op: &'a Operation) -> &'a [BlockId] {
    if def.calls.iter().any(|call| call.attribute().is_none()) { op.regions() } else { &[] }
}

fn sole_call(function: &Function, block: BlockId) -> Option<&Operation> {
    Some(function.op(function.wrapped(block)?)).filter(|op| op.role() == OpRole::Call)
}

/// For each region of `op` that only passes its inputs on to a function, that function's name.
/// Such a region needs no subgraph of its own, since the operator can name the function's.
pub fn direct_callees<'a>(
    function: &'a Function,
    def: &OpDef,
    op: &Operation,
) -> Vec<Option<&'a ByteString>> {
    let regions = regions(def, op);
    let passed = passed_to_calls(function, def, op);
    let callee = |&block: &BlockId| {
        let call = sole_call(function, block)?;
        let is_direct = if def.captures {
            passed.is_some()
        } else {
            call.operands() == function.arguments(block)
        };
        if is_direct { call.attribute(attribute::CALLEE)?.as_string() } else { None }
    };
    regions.iter().map(callee).collect()
}

/// For an op whose regions use outer values: the operands of the calls, if each region is only a
/// call and all calls have the same operands.
pub fn passed_to_calls<'a>(
    function: &'a Function,
    def: &OpDef,
    op: &Operation,
) -> Option<&'a [ValueId]> {
    if !def.captures {
        return None;
    }
    let operands = |&block: &BlockId| {
        let call = sole_call(function, block)?;
        let names_callee = call.attribute(attribute::CALLEE)?.as_string().is_some();
        (names_callee && function.arguments(block).is_empty()).then(|| call.operands())
    };
    let mut lists = regions(def, op).iter().map(operands);
    let first = lists.next().flatten()?;
    lists.all(|list| list == Some(first)).then_some(first)
}

/// The regions in `function` that become subgraphs of their own.
pub fn own_regions(function: &Function) -> impl Iterator<Item = BlockId> {
    // A function with one block has no regions, which saves the walk.
    let ops = (function.block_count() > 1).then(|| function.walk()).into_iter().flatten();
    ops.map(|op| function.op(op)).filter(|op| !op.regions().is_empty()).flat_map(|op| {
        let def = op.def();
        let callees = def.map(|def| direct_callees(function, def, op)).unwrap_or_default();
        op.regions()
            .iter()
            .zip(callees)
            .filter(|(_, callee)| callee.is_none())
            .map(|(&block, _)| block)
    })
}

/// The values from outside that the regions of `op` use, in the order of their first use.
pub fn captured(function: &Function, usage: &Usage, op: &Operation) -> Vec<ValueId> {
    let inner =
        op.regions().iter().flat_map(|&block| function.walk_block(block)).map(|op| function.op(op));
    let inner: Vec<_> = inner.collect();
    let blocks: FxHashSet<_> =
        inner.iter().flat_map(|op| op.regions()).chain(op.regions()).copied().collect();
    let mut seen = FxHashSet::default();
    let used = inner.iter().flat_map(|op| op.operands()).map(|&operand| usage.source(operand));
    let is_outer =
        |value: &ValueId| !function.block_of(*value).is_some_and(|block| blocks.contains(&block));
    used.filter(|value| {
        is_outer(value) && function.type_of(*value).is_tensor() && seen.insert(*value)
    })
    .collect()
}
