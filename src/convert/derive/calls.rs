//! The subgraphs that an operation's regions stand for.

use rustc_hash::FxHashSet;

use crate::base::{ByteString, Result, invalid};
use crate::ir::{BlockId, Function, Module, Operation, Operator, ValueId, dialect};
use crate::model::schema::{Field, Scalar};
use crate::ops::names::attribute;
use crate::ops::{Call, OpDef, OpRole};

/// A subgraph that an operator runs.
#[derive(Clone, Copy)]
pub enum Callee<'a> {
    Function(&'a ByteString),
    /// One of the operator's own regions.
    Region(BlockId),
}

/// The regions of `op` that stand for subgraphs.
fn regions<'a>(def: &OpDef, op: &'a Operation) -> &'a [BlockId] {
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
        let is_direct = if def.dialect.captures() {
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
    if !def.dialect.captures() {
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
fn own_regions(function: &Function) -> impl Iterator<Item = BlockId> {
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

/// The values from outside that the regions of `op` use, in the order of their first use. `source`
/// gives the value that owns the tensor of another.
pub fn captured(
    Operator { function, op, .. }: Operator<'_>,
    source: impl Fn(ValueId) -> ValueId,
) -> Vec<ValueId> {
    let inner =
        op.regions().iter().flat_map(|&block| function.walk_block(block)).map(|op| function.op(op));
    let inner: Vec<_> = inner.collect();
    let blocks: FxHashSet<_> =
        inner.iter().flat_map(|op| op.regions()).chain(op.regions()).copied().collect();
    let mut seen = FxHashSet::default();
    let used = inner.iter().flat_map(|op| op.operands()).map(|&operand| source(operand));
    let is_outer =
        |value: &ValueId| !function.block_of(*value).is_some_and(|block| blocks.contains(&block));
    used.filter(|value| {
        is_outer(value) && function.type_of(*value).is_tensor() && seen.insert(*value)
    })
    .collect()
}

/// Each block that becomes a subgraph, with the position of its function, in the file's order.
pub fn subgraph_order(module: &Module, functions: &[&Function]) -> Vec<(usize, BlockId)> {
    // Without records, entry points come first and regions last.
    let mut order: Vec<_> = (0..functions.len()).collect();
    let first = module.entry_index();
    order.sort_by_key(|&position| (Some(position) != first, !functions[position].is_entry));
    let bodies = order.iter().map(|&position| (position, functions[position].body()));
    let regions = order
        .iter()
        .flat_map(|&position| own_regions(functions[position]).map(move |block| (position, block)));
    let mut graphs: Vec<_> = bodies.chain(regions).collect();
    if let Some((_, rest)) = graphs.split_first_mut() {
        rest.sort_by_key(|&(position, block)| {
            functions[position].block(block).record.index.unwrap_or(u32::MAX)
        });
    }
    graphs
}

/// Fills in the indices of the subgraphs that an operation names or holds.
pub fn link(
    Operator { function, op, def, .. }: Operator<'_>,
    options: &mut Field,
    mut index_of: impl FnMut(Callee<'_>) -> Result<usize>,
) -> Result<()> {
    let Field::Table(table) = options else { return Ok(()) };
    if Some(table.def()) != def.options {
        return Ok(());
    }
    let callees = direct_callees(function, def, op);
    let regions = op.regions().iter().zip(callees);
    let mut regions =
        regions.map(|(&block, callee)| callee.map_or(Callee::Region(block), Callee::Function));
    for &call @ Call(slot, _) in def.calls {
        let indices: Vec<_> = match call.attribute() {
            Some(attribute) => dialect::callee_names(op, attribute)
                .iter()
                .map(|name| index_of(Callee::Function(name)))
                .collect::<Result<_>>()?,
            None => regions
                .by_ref()
                .take(if call.is_list() { usize::MAX } else { 1 })
                .map(&mut index_of)
                .collect::<Result<_>>()?,
        };
        match (&indices[..], call.attribute()) {
            ([], _) if call.is_list() => {}
            (_, _) if call.is_list() => {
                table.set(slot, Field::vector(Scalar::I32, indices.iter().map(|&i| i as i64)))
            }
            (&[index], _) => table.set(slot, index as i64),
            // The attribute is left out, and a record has set the index to -1 for "no subgraph".
            ([], Some(_)) if table.int(slot) < 0 => {}
            (_, Some(name)) => {
                return Err(invalid!("the attribute `{name}` must name one function"));
            }
            (_, None) => return Err(invalid!("a region is missing")),
        }
    }
    if regions.next().is_some() {
        return Err(invalid!("it has too many regions"));
    }
    Ok(())
}
