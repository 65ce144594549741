//! Moves the indices of the second model clear of those of the first.

use crate::base::{Result, Warning, unsupported, warning};
use crate::ir::Module;
use crate::model::{StoredModel, StoredTensor, keys};
use crate::transform::edit::catalog;

/// Numbers the tensors of subgraph 0 from `offset` on. Unused ones fill the gap.
pub fn shift_entry_tensors(model: &mut StoredModel, offset: usize) {
    let shifted = |index: i32| if index < 0 { index } else { index.saturating_add(offset as i32) };
    let shift = |indices: &mut [i32]| indices.iter_mut().for_each(|index| *index = shifted(*index));
    let subgraph = &mut model.subgraphs[0];
    shift(&mut subgraph.inputs);
    shift(&mut subgraph.outputs);
    for operator in &mut subgraph.operators {
        shift(&mut operator.inputs);
        shift(&mut operator.outputs);
        let extras = operator.extras.as_mut();
        extras.and_then(|extras| extras.intermediates.as_deref_mut()).map(shift);
    }
    subgraph.tensors.iter_mut().for_each(|tensor| tensor.renumber_parameter_tensors(shifted));
    subgraph.tensors.splice(..0, std::iter::repeat_n(StoredTensor::default(), offset));
    for signature in model.signatures.iter_mut().filter(|signature| signature.subgraph == 0) {
        for entry in signature.inputs.iter_mut().chain(&mut signature.outputs) {
            entry.tensor = entry.tensor.saturating_add(offset as u32);
        }
    }
}

/// Drops the second model's debug metadata, which lists its own subgraphs and operators alone.
pub fn drop_debug_metadata(model: &mut StoredModel) -> Option<Warning> {
    let key = keys::DEBUG_METADATA;
    let had_entry = model.metadata(key).is_some();
    for entry in model.metadata.extract_if(.., |entry| entry.name == key) {
        model.metadata_buffer.retain(|&listed| listed as u32 != entry.buffer);
    }
    for subgraph in &mut model.subgraphs {
        subgraph.debug_metadata_index = None;
        subgraph.operators.iter_mut().for_each(|operator| operator.debug_metadata_index = None);
    }
    had_entry.then(|| {
        warning!(
            Metadata,
            "the second model's metadata \"{key}\" was dropped: it was made for that model alone"
        )
    })
}

/// Puts the buffers and subgraphs of `second` after those of `first`.
pub fn shift_buffers_and_subgraphs(second: &mut Module, first: &StoredModel) -> Result<()> {
    // Buffer 0 is the empty one in both.
    let shifted = |index: u32| if index == 0 { 0 } else { index + first.buffers.len() as u32 };
    for tensor in catalog::tensors(second) {
        // Export finds the id of an external constant anew, but not one that only a record holds.
        if tensor.stored(second)?.0.external_buffer() != 0 {
            return Err(unsupported!(
                "the second model's tensor {tensor} is no plain constant, yet has an external buffer"
            ));
        }
        tensor.set_buffer(second, tensor.buffer(second).map(shifted));
        if tensor.palette(second).is_some() {
            tensor.change_palette(second, |palette| {
                palette.iter_mut().for_each(|palette| palette.buffer = shifted(palette.buffer));
            });
        }
    }
    second.metadata.iter_mut().for_each(|entry| entry.buffer = entry.buffer.map(shifted));
    let record = &mut second.record;
    record.appended.iter_mut().for_each(|index| *index = shifted(*index));
    record.orphans.iter_mut().for_each(|(index, _)| *index = shifted(*index));
    record.metadata_buffer.retain(|&index| index > 0);
    record.metadata_buffer.iter_mut().for_each(|index| *index = shifted(*index as u32) as i32);

    for function in &mut second.functions {
        for block in function.blocks().collect::<Vec<_>>() {
            let index = &mut function.block_mut(block).record.index;
            *index = index.map(|index| index + first.subgraphs.len() as u32);
        }
    }
    Ok(())
}
