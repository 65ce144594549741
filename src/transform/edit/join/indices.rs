//! Moves the recorded indices of the second module clear of those of the first.

use crate::base::{Result, unsupported};
use crate::ir::record::OperatorRecord;
use crate::ir::{EntryPoint, Function, Module, PortTarget};
use crate::model::renumber_parameters;
use crate::model::schema::Field;
use crate::transform::edit::catalog;

pub fn subgraph_count(module: &Module) -> usize {
    let of = |function: &Function| {
        function.blocks().filter_map(|block| function.block(block).record.index).max()
    };
    module.functions.iter().filter_map(of).max().map_or(0, |last| last as usize + 1)
}

/// The number of tensors in the function's own subgraph.
pub fn tensor_count(function: &Function) -> u32 {
    let body = function.body();
    let values = function.values_in(body).filter_map(|value| function.value(value).record.index());
    let spares = function.block(body).record.spares.iter().map(|spare| spare.index);
    values.chain(spares).max().map_or(0, |last| last + 1)
}

fn buffer_count(module: &Module) -> u32 {
    let tensors = catalog::tensors(module);
    let of_tensors = tensors.iter().filter_map(|tensor| tensor.buffer(module));
    let of_palettes = tensors.iter().filter_map(|tensor| Some(tensor.palette(module)?.buffer));
    let of_entries = module.metadata.iter().filter_map(|entry| entry.buffer);
    let orphans = module.record.orphans.iter().map(|(index, _)| *index);
    of_tensors.chain(of_palettes).chain(of_entries).chain(orphans).max().unwrap_or(0) + 1
}

/// Numbers the tensors of subgraph 0 from `offset` on.
pub fn shift_entry_tensors(module: &mut Module, offset: u32) {
    let shifted = |index: i32| if index < 0 { index } else { index.saturating_add(offset as i32) };
    let function = &mut module.functions[0];
    let body = function.body();
    for value in function.values_in(body).collect::<Vec<_>>() {
        let record = &mut function.value_mut(value).record;
        record.set_index(record.index().map(|index| index + offset));
        if function.overrides(value).is_some() {
            function.change_overrides(value, |overrides| {
                for (_, field) in overrides.quantization.iter_mut().flat_map(|one| &mut one.fields)
                {
                    if let Field::Table(details) = field {
                        renumber_parameters(details, shifted);
                    }
                }
            });
        }
    }
    for spare in &mut function.block_mut(body).record.spares {
        spare.index += offset;
        spare.tensor.renumber_parameter_tensors(shifted);
    }
    for op in function.operators_in(body).map(|operator| operator.id()).collect::<Vec<_>>() {
        let refers =
            |record: &&OperatorRecord| record.intermediates.is_some() || record.passed.is_some();
        let Some(mut record) = function.op(op).record().filter(refers).cloned() else { continue };
        let intermediates = record.intermediates.iter_mut().map(|(indices, _)| indices);
        for index in intermediates.chain(&mut record.passed).flatten() {
            *index = shifted(*index);
        }
        function.op_mut(op).set_record(record.boxed());
    }

    let entry = EntryPoint::Function(function.name.clone());
    for signature in module.signatures.iter_mut().filter(|signature| signature.entry == entry) {
        for port in signature.inputs.iter_mut().chain(&mut signature.outputs) {
            if let PortTarget::Tensor(index) = &mut port.slot {
                *index = index.saturating_add(offset);
            }
        }
    }
}

/// Puts the buffers and subgraphs of `second` after those of `first`.
pub fn shift_buffers_and_subgraphs([first, second]: &mut [Module; 2]) -> Result<()> {
    let (buffers, subgraphs) = (buffer_count(first), subgraph_count(first) as u32);
    // Buffer 0 is the empty one in both.
    let shifted = |index: u32| if index == 0 { 0 } else { index + buffers };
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
            *index = index.map(|index| index + subgraphs);
        }
    }
    Ok(())
}
