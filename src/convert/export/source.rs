//! What a tensor is made from, and the tensor and the data that come of it.

use super::plan::PlannedFunction;
use crate::base::{Payload, Result, invalid};
use crate::convert::derive::stored;
use crate::convert::derive::tensor::{self, constant};
use crate::ir::record::{SpareTensor, UNRECORDED};
use crate::ir::{Attribute, Elements, Function, Operation, Type, ValueId};
use crate::model::StoredTensor;
use crate::ops::OpRole;
use crate::ops::names::attribute;

#[derive(Clone, Copy)]
pub enum TensorSource<'a> {
    Value(ValueId),
    /// A constant that has no tensor of its own in this subgraph, but is needed in it.
    Copy(ValueId),
    /// The input by which a region takes a value of an enclosing block.
    Captured(ValueId),
    Spare(&'a SpareTensor),
    Intermediate(&'a Type),
}

/// The position of a source among those of its subgraph.
pub type Position = u32;

/// What a tensor without a name is named after.
#[derive(Clone, Copy)]
pub enum Hint<'a> {
    Argument(usize),
    Result(&'a Operation, usize),
    /// The result of a `NumericVerify` of the tensor at this position.
    Verified(&'a Operation, Position),
    Fixed(&'static str),
}

/// What a tensor's buffer holds.
#[derive(Clone, PartialEq)]
pub struct BufferContent {
    pub data: Payload,
    /// The type of a constant's value. Constants of one type may share equal data.
    pub ty: Option<Type>,
}

impl<'a> TensorSource<'a> {
    /// The recorded index of the tensor.
    #[inline]
    pub fn index(self, function: &Function) -> Option<u32> {
        match self {
            Self::Value(value) => function.value(value).record.index(),
            Self::Spare(spare) => Some(spare.index),
            Self::Copy(_) | Self::Captured(_) | Self::Intermediate(_) => None,
        }
    }

    /// The value, if its operation and its record say what the tensor is.
    pub fn value(self) -> Option<ValueId> {
        match self {
            Self::Value(value) | Self::Copy(value) => Some(value),
            _ => None,
        }
    }

    /// The tensor, with the recorded index of its buffer.
    pub fn tensor(
        self,
        PlannedFunction { function, usage, .. }: PlannedFunction<'_>,
    ) -> Result<StoredTensor> {
        Ok(match self {
            Self::Value(id) | Self::Copy(id) => stored::tensor(function, usage.of_tensor(id), id)?,
            Self::Captured(value) => {
                StoredTensor { buffer: UNRECORDED, ..tensor::of_type(function.type_of(value))? }
            }
            Self::Spare(spare) => spare.tensor.clone(),
            Self::Intermediate(ty) => {
                StoredTensor { omits_empty_quantization: true, ..tensor::of_type(ty)? }
            }
        })
    }

    /// The content of the buffer of `tensor`, which is this source's. Most have none.
    pub fn content(
        self,
        planned: PlannedFunction<'_>,
        tensor: &StoredTensor,
    ) -> Result<Option<BufferContent>> {
        let function = planned.function;
        let only = |data: Payload| (!data.is_empty()).then_some(BufferContent { data, ty: None });
        let value = match self {
            Self::Value(value) | Self::Copy(value) => value,
            Self::Spare(spare) => return Ok(only(spare.data.clone())),
            Self::Captured(_) | Self::Intermediate(_) => return Ok(None),
        };
        let Some(op) = constant(function, value) else {
            return Ok(only(stored::data(function, value, tensor)?));
        };
        let held = [attribute::COMPRESSED_DATA, attribute::VALUE].map(|name| op.attribute(name));
        let ty = held.into_iter().flatten().find_map(Attribute::as_elements).map(Elements::ty);
        match op.role() {
            // LiteRT's converter writes even the placeholder that a variable has for a value.
            OpRole::Constant if !tensor.is_variable || !planned.plan.is_imported => {
                let data = stored::shown_data(function, value, tensor)?.unwrap_or_default();
                Ok(Some(BufferContent { data, ty: ty.cloned() }))
            }
            OpRole::ExternalConstant if self.external(function).is_none() => Err(invalid!(
                "its data was left in the model that it came from, so it cannot be exported"
            )),
            _ => Ok(only(stored::data(function, value, tensor)?)),
        }
    }

    /// The attribute that names the tensor's external buffer.
    pub fn external(self, function: &'a Function) -> Option<&'a Attribute> {
        let op = constant(function, self.value()?)?;
        if op.role() != OpRole::ExternalConstant {
            return None;
        }
        op.attribute(attribute::EXTERNAL_BUFFER)
    }
}
