//! The tensor and the data that a file holds for a value: what is derived, with its record applied.

use super::{TensorUse, overrides, tensor};
use crate::base::{Payload, Result};
use crate::ir::record::UNRECORDED;
use crate::ir::{Function, ValueId};
use crate::model::{StoredTensor, TensorType};
use crate::ops::OpRole;

/// The tensor of `value`, with its name and with the recorded index of its buffer.
pub fn tensor(function: &Function, usage: TensorUse, id: ValueId) -> Result<StoredTensor> {
    let (value, overrides) = (function.value(id), function.overrides(id));
    let constant = tensor::constant(function, id);
    let mut tensor = tensor::of_value(function, usage, id, constant)?;
    overrides::apply(&mut tensor, value.record, overrides, constant.is_some())?;
    tensor.name = value.name.clone().unwrap_or_default();
    tensor.buffer = value.record.buffer().unwrap_or(UNRECORDED);
    if let Some(id) = overrides.and_then(|overrides| overrides.external_buffer) {
        tensor.extras.get_or_insert_default().external_buffer = id;
    }
    Ok(tensor)
}

/// The content of the buffer of `tensor`, which is the tensor of `value`.
pub fn data(function: &Function, value: ValueId, tensor: &StoredTensor) -> Result<Payload> {
    // The value that the dialect shows for a variable is only a placeholder.
    let shown = if tensor.is_variable { None } else { shown_data(function, value, tensor)? };
    let recorded = || function.overrides(value)?.data.clone();
    Ok(shown.or_else(recorded).unwrap_or_default())
}

/// The elements of `value` as `tensor` stores them, if it is a constant that has any.
pub fn shown_data(
    function: &Function,
    value: ValueId,
    tensor: &StoredTensor,
) -> Result<Option<Payload>> {
    let Some(op) = tensor::constant(function, value).filter(|op| op.role() == OpRole::Constant)
    else {
        return Ok(None);
    };
    let ty = function.type_of(value);
    let data = tensor::data(op, ty)?;
    Ok(Some(match ty.storage().and_then(overrides::narrow_size) {
        Some(size) if tensor.ty == TensorType::I64 => tensor::widened(data, size),
        _ => data,
    }))
}
