//! The tensor and the data that a file holds for a value: what is derived, with its record applied.

use super::{TensorUse, overrides, tensor};
use crate::base::{Payload, Result};
use crate::ir::record::UNRECORDED;
use crate::ir::{Attribute, Elements, Function, Operation, Tensor, ValueId};
use crate::model::{StoredTensor, TensorType};
use crate::ops::OpRole;
use crate::ops::names::attribute;

/// The tensor of `value`, with its name and with the recorded index of its buffer.
pub fn tensor(function: &Function, usage: TensorUse, id: ValueId) -> Result<StoredTensor> {
    let mut tensor = StoredTensor::default();
    fill(&mut tensor, function, usage, id).map(|()| tensor)
}

/// Makes a blank `tensor` what [`tensor`] gives. In a list, that spares moving each one there.
#[inline]
pub fn fill(
    tensor: &mut StoredTensor,
    function: &Function,
    usage: TensorUse,
    id: ValueId,
) -> Result<()> {
    let (value, overrides) = (function.value(id), function.overrides(id));
    let constant = tensor::constant(function, id);
    tensor::fill(tensor, function, usage, id, constant)?;
    overrides::apply(tensor, value.record, overrides, constant.is_some())?;
    if let Some(name) = &value.name {
        tensor.name = name.clone();
    }
    tensor.buffer = value.record.buffer().unwrap_or(UNRECORDED);
    if let Some(id) = overrides.and_then(|overrides| overrides.external_buffer) {
        tensor.extras.get_or_insert_default().external_buffer = id;
    }
    Ok(())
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

impl<'a> Tensor<'a> {
    /// Whether operators keep state in it from one run to the next.
    pub fn is_variable(self) -> bool {
        self.stored().is_ok_and(|tensor| tensor.is_variable)
    }

    /// The elements of a dense constant whose data is in the model.
    pub fn constant(self) -> Option<&'a Elements> {
        let op =
            self.defining_constant().filter(|op| op.attribute(attribute::SPARSITY).is_none())?;
        let elements = op.attribute(attribute::VALUE).and_then(Attribute::as_elements)?;
        (!self.is_variable()).then_some(elements)
    }

    /// The lowest and the highest value that calibration saw in a float tensor.
    pub fn range(self) -> Option<(f32, f32)> {
        let parameters = self.stored().ok()?.quantization?;
        let lowest = parameters.min.iter().map(|min| min.0).reduce(f32::min)?;
        Some((lowest, parameters.max.iter().map(|max| max.0).reduce(f32::max)?))
    }

    /// The tensor that export would write.
    pub(crate) fn stored(self) -> Result<StoredTensor> {
        let is_state = self.values().iter().any(|&value| self.function.is_used_as_state(value));
        let usage = TensorUse { stats: self.range_ops().last().copied(), is_state };
        tensor(self.function, usage, self.id())
    }

    /// The content of the buffer of `stored`, which is what [`Self::stored`] gave.
    pub(crate) fn data(self, stored: &StoredTensor) -> Result<Payload> {
        data(self.function, self.id(), stored)
    }

    /// The operation that defines it, if no operator writes it and no caller passes it.
    pub(crate) fn defining_constant(self) -> Option<&'a Operation> {
        tensor::constant(self.function, self.id())
    }
}
