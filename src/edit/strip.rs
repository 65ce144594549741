//! Drops what no runtime reads.

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::{self, Listed};
use super::{Side, interface, spares};
use crate::base::{ByteString, Payload, Result};
use crate::derive::Usage;
use crate::ir::{Function, Location, Module, ValueId};
use crate::model::keys;

pub fn strip(module: &mut Module) -> Result<()> {
    module.metadata.retain(|entry| entry.name != keys::DEBUG_METADATA);
    module.functions.iter_mut().for_each(drop_debug_data);
    // A microcontroller's memory plan has an entry for every tensor, used or not.
    if !module.metadata.iter().any(|entry| entry.name == keys::OFFLINE_MEMORY_ALLOCATION) {
        spares::drop_unused(module, |_| true);
    }
    let record = &mut module.record;
    let listed: FxHashSet<_> = record.metadata_buffer.iter().map(|&index| index as u32).collect();
    record.orphans.retain(|(index, _)| listed.contains(index));
    let usages: Vec<_> = module.functions.iter().map(Usage::of).collect();
    drop_names(module, &usages);
    merge_buffers(module, &usages)
}

fn drop_debug_data(function: &mut Function) {
    for block in catalog::blocks(function).collect::<Vec<_>>() {
        function.block_mut(block).record.debug_metadata_index = None;
    }
    for op in function.walk().collect::<Vec<_>>() {
        let op = function.op_mut(op);
        op.location = Location::default();
        op.record = op.record.take().and_then(|mut record| {
            record.debug_metadata_index = None;
            record.boxed()
        });
    }
}

fn drop_names(module: &mut Module, usages: &[Usage]) {
    let mut outer: FxHashSet<(usize, ValueId)> = FxHashSet::default();
    let entries = interface::entries(module);
    for (at, function) in module.functions.iter().enumerate().filter(|(at, _)| entries[*at]) {
        let values = Side::BOTH.into_iter().flat_map(|side| side.values(function));
        outer.extend(values.map(|&value| (at, usages[at].source(value))));
    }
    for mut tensor in catalog::tensors(module) {
        if !tensor.values.iter().any(|&value| outer.contains(&(tensor.function, value))) {
            tensor.rename(module, ByteString::default());
        }
    }
}

fn merge_buffers(module: &mut Module, usages: &[Usage]) -> Result<()> {
    // A runtime may write to the buffer of an output.
    let mut outputs = FxHashSet::default();
    for (at, function) in module.functions.iter().enumerate() {
        let values = catalog::blocks(function).flat_map(|block| function.outputs(block));
        outputs.extend(values.map(|&value| (at, usages[at].source(value))));
    }
    let tensors = catalog::tensors(module);
    let (mut empty, mut constants) = (Vec::new(), Vec::new());
    let mut is_first_empty = module.metadata.iter().all(|entry| entry.buffer != Some(0));
    for listed in &tensors {
        let (tensor, data) = listed.stored(module, usages)?;
        let is_output =
            listed.values.iter().any(|&value| outputs.contains(&(listed.function, value)));
        match listed.buffer(module) {
            _ if data.is_empty() => empty.push(listed),
            // A runtime takes buffer 0 for empty, whatever it holds.
            Some(0) => is_first_empty = false,
            Some(buffer) if listed.is_constant(module) && !tensor.is_variable && !is_output => {
                constants.push(Constant { listed, buffer, data });
            }
            _ => {}
        }
    }
    if is_first_empty {
        empty.into_iter().for_each(|listed| listed.set_buffer(module, Some(0)));
    }
    for (listed, buffer) in duplicates(constants) {
        listed.set_buffer(module, Some(buffer));
    }
    Ok(())
}

struct Constant<'a> {
    listed: &'a Listed,
    buffer: u32,
    data: Payload,
}

/// Each constant that equals one in an earlier buffer, with that buffer.
fn duplicates(mut constants: Vec<Constant<'_>>) -> Vec<(&Listed, u32)> {
    // Most weights differ at once, and are then never read further.
    const PREFIX: usize = 256;
    constants.sort_by_key(|constant| constant.buffer);
    let mut alike: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for constant in &constants {
        let start = constant.data.range(0, constant.data.len().min(PREFIX));
        alike.entry((constant.data.len(), start)).or_default().push(constant);
    }
    let mut moves = Vec::new();
    for group in
        alike.values().filter(|group| group.iter().any(|one| one.buffer != group[0].buffer))
    {
        let (mut firsts, mut settled) = (FxHashMap::default(), FxHashMap::default());
        for &constant in group {
            let buffer = *settled.entry(constant.data.identity()).or_insert_with(|| {
                let first: &Constant<'_> =
                    firsts.entry(constant.data.fingerprint().0).or_insert(constant);
                if first.data == constant.data { first.buffer } else { constant.buffer }
            });
            moves.push((constant.listed, buffer));
        }
    }
    moves
}
