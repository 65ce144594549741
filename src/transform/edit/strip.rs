//! Drops what no runtime reads.

use rustc_hash::FxHashSet;

use super::catalog::{self, Listed};
use super::{Side, interface};
use crate::base::duplicates::first_equals;
use crate::base::{ByteString, Payload, Result};
use crate::convert::indexed;
use crate::ir::record::OperatorRecord;
use crate::ir::{Function, Location, Module, ValueId};
use crate::model::keys;
use crate::transform::rewrite::spares;

pub fn strip(module: &mut Module) -> Result<()> {
    module.metadata.retain(|entry| entry.name != keys::DEBUG_METADATA);
    module.functions.iter_mut().for_each(drop_debug_data);
    drop_names(module);
    // An entry that could not be read may count on the index of any tensor or buffer.
    if module.metadata.iter().any(indexed::is_opaque) {
        return Ok(());
    }
    spares::drop_unused(module, |_| true);
    let record = &mut module.record;
    let listed: FxHashSet<_> = record.metadata_buffer.iter().map(|&index| index as u32).collect();
    record.orphans.retain(|(index, _)| listed.contains(index));
    merge_buffers(module)
}

pub fn drop_debug_data(function: &mut Function) {
    for block in function.blocks().collect::<Vec<_>>() {
        function.block_mut(block).record.debug_metadata_index = None;
    }
    for op in function.walk().collect::<Vec<_>>() {
        let op = function.op_mut(op);
        op.set_location(Location::default());
        let record = op.record().cloned();
        op.set_record(
            record
                .and_then(|record| OperatorRecord { debug_metadata_index: None, ..record }.boxed()),
        );
    }
}

fn drop_names(module: &mut Module) {
    let mut outer: FxHashSet<(usize, ValueId)> = FxHashSet::default();
    let entries = interface::entries(module);
    for (at, function) in module.functions.iter().enumerate().filter(|(at, _)| entries[*at]) {
        let values = Side::BOTH.into_iter().flat_map(|side| side.values(function));
        outer.extend(values.filter_map(|&value| Some((at, function.tensor(value)?.id()))));
    }
    for mut tensor in catalog::tensors(module) {
        if !tensor.values.iter().any(|&value| outer.contains(&(tensor.function, value))) {
            tensor.rename(module, ByteString::default());
        }
    }
}

pub fn merge_buffers(module: &mut Module) -> Result<()> {
    // A runtime may write to the buffer of an output.
    let mut outputs = FxHashSet::default();
    for (at, function) in module.functions.iter().enumerate() {
        let values = function.blocks().flat_map(|block| function.outputs(block));
        outputs.extend(values.filter_map(|&value| Some((at, function.tensor(value)?.id()))));
    }
    let tensors = catalog::tensors(module);
    let (mut empty, mut constants) = (Vec::new(), Vec::new());
    let mut is_first_empty = module.metadata.iter().all(|entry| entry.buffer != Some(0));
    for listed in &tensors {
        let (tensor, data) = listed.stored(module)?;
        let is_output =
            listed.values.iter().any(|&value| outputs.contains(&(listed.function, value)));
        match listed.buffer(module) {
            _ if data.is_empty() => empty.push(listed),
            // A runtime takes buffer 0 for empty, whatever it holds.
            Some(0) => is_first_empty = false,
            // Not shared, since tools for compressed models rewrite a buffer with its palette.
            Some(_) if listed.palette(module).is_some() => {}
            Some(buffer) if listed.is_constant(module) && !tensor.is_variable && !is_output => {
                constants.push(BufferedConstant { listed, buffer, data });
            }
            _ => {}
        }
    }
    if is_first_empty {
        empty.into_iter().for_each(|listed| listed.set_buffer(module, Some(0)));
    }
    constants.sort_by_key(|constant| constant.buffer);
    let data: Vec<_> = constants.iter().map(|constant| ((), &constant.data)).collect();
    for (constant, first) in constants.iter().zip(first_equals(&data)) {
        constant.listed.set_buffer(module, Some(constants[first].buffer));
    }
    Ok(())
}

struct BufferedConstant<'a> {
    listed: &'a Listed,
    buffer: u32,
    data: Payload,
}
