//! Tensors that only other tensors, operators' records or signatures refer to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Side, catalog};
use crate::derive::Usage;
use crate::dialect::{self};
use crate::ir::{BlockId, Entry, Function, Module, Slot, ValueId};
use crate::ops::OpRole;

/// The recorded indices of the tensors that hold the scales and zero points of `value`.
fn parameters(function: &Function, usage: &Usage, value: ValueId) -> Vec<u32> {
    let overrides = function.value(value).record.overrides.as_ref();
    let recorded = overrides.filter(|overrides| overrides.quantization.is_some());
    let tensor = recorded.and_then(|_| catalog::stored(function, usage, value).ok());
    tensor.iter().flat_map(|tensor| tensor.parameter_tensors()).map(|index| index as u32).collect()
}

/// For each value of the body whose scales or zero points are values too, those.
pub fn parameter_values(function: &Function, usage: &Usage) -> Vec<(ValueId, Vec<ValueId>)> {
    let values = || catalog::values(function, function.body());
    let owners = values().map(|value| (value, parameters(function, usage, value)));
    let owners: Vec<_> = owners.filter(|(_, indices)| !indices.is_empty()).collect();
    if owners.is_empty() {
        return Vec::new();
    }
    let by_index: FxHashMap<_, _> =
        values().filter_map(|value| Some((function.value(value).record.index?, value))).collect();
    let found =
        |indices: Vec<u32>| indices.iter().filter_map(|i| by_index.get(i)).copied().collect();
    owners.into_iter().map(|(owner, indices)| (owner, found(indices))).collect()
}

/// Removes the spare tensors that nothing refers to, from each function that is `chosen`.
pub fn drop_unused(module: &mut Module, chosen: impl Fn(usize) -> bool) {
    let mut offered: FxHashMap<_, Vec<u32>> = FxHashMap::default();
    for signature in &module.signatures {
        let Entry::Function(name) = &signature.entry else { continue };
        for port in Side::BOTH.into_iter().flat_map(|side| side.ports(signature)) {
            if let Slot::Tensor(index) = port.slot {
                offered.entry(name).or_default().push(index);
            }
        }
    }
    for (_, function) in module.functions.iter_mut().enumerate().filter(|(at, _)| chosen(*at)) {
        let usage = Usage::of(function);
        for block in catalog::blocks(function).collect::<Vec<_>>() {
            let ports = offered.get(&function.name).filter(|_| block == function.body());
            let used = used(function, &usage, block, ports.cloned().unwrap_or_default());
            function.block_mut(block).record.spares.retain(|spare| used.contains(&spare.index));
        }
    }
}

fn used(
    function: &Function,
    usage: &Usage,
    block: BlockId,
    mut pending: Vec<u32>,
) -> FxHashSet<u32> {
    let record = &function.block(block).record;
    if record.spares.is_empty() {
        return FxHashSet::default();
    }
    // The operator in a control node has the record, and stands one block further in.
    let ops = function.ops(block).map(|op| {
        let is_node = dialect::role(function.op(op)) == OpRole::ControlNode;
        let inner = function.op(op).regions().first().filter(|_| is_node);
        inner.and_then(|&inner| function.ops(inner).next()).unwrap_or(op)
    });
    let intermediates =
        ops.filter_map(|op| function.op(op).record.as_ref()?.intermediates.as_ref());
    let listed = intermediates.map(|(indices, _)| indices).chain(&record.captures).flatten();
    pending.extend(listed.map(|&index| index as u32));
    pending.extend(catalog::values(function, block).flat_map(|v| parameters(function, usage, v)));

    let spares: FxHashMap<_, _> = record.spares.iter().map(|s| (s.index, &s.tensor)).collect();
    let mut used = FxHashSet::default();
    while let Some(index) = pending.pop() {
        if let Some(tensor) = spares.get(&index).filter(|_| used.insert(index)) {
            pending.extend(tensor.parameter_tensors().map(|index| index as u32));
        }
    }
    used
}
