//! What a tensor is made from, and the tensor and the data that come of it.

use super::plan::Scope;
use crate::base::{Payload, Result, invalid};
use crate::derive::overrides;
use crate::derive::tensor::{self, constant};
use crate::dialect::{self};
use crate::ir::record::SpareTensor;
use crate::ir::{Attribute, Elements, Function, Operation, Type, ValueId};
use crate::model::{Tensor, TensorType};
use crate::ops::OpRole;
use crate::ops::names::attribute;

/// In the `buffer` of a tensor that is not yet laid out: no index is recorded.
pub const UNRECORDED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Source<'a> {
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
    /// The result of a check of this tensor.
    Verified(&'a Operation, Position),
    Fixed(&'static str),
}

/// What a tensor's buffer holds.
#[derive(Clone, Default, PartialEq)]
pub struct Content {
    pub data: Payload,
    /// The type of a constant's value. Constants of one type may share equal data.
    pub ty: Option<Type>,
    /// Whether an attribute says where the data stands outside the model.
    pub is_external: bool,
}

impl<'a> Source<'a> {
    /// The recorded index of the tensor.
    #[inline]
    pub fn index(self, function: &Function) -> Option<u32> {
        match self {
            Self::Value(value) => function.value(value).record.index,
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
    pub fn tensor(self, Scope { function, usage, .. }: Scope<'_>) -> Result<Tensor> {
        Ok(match self {
            Self::Value(id) | Self::Copy(id) => {
                let value = function.value(id);
                let derived = tensor::of_value(function, usage, id)?;
                let mut tensor =
                    overrides::apply(derived, &value.record, constant(function, id).is_some())?;
                tensor.name = value.name.clone().unwrap_or_default();
                tensor.buffer = value.record.buffer.unwrap_or(UNRECORDED);
                if let Some(id) =
                    value.record.overrides.as_ref().and_then(|overrides| overrides.external_buffer)
                {
                    tensor.extras.get_or_insert_default().external_buffer = id;
                }
                tensor
            }
            Self::Captured(value) => {
                Tensor { buffer: UNRECORDED, ..tensor::of_type(function.type_of(value))? }
            }
            Self::Spare(spare) => spare.tensor.clone(),
            Self::Intermediate(ty) => {
                Tensor { omits_empty_quantization: true, ..tensor::of_type(ty)? }
            }
        })
    }

    /// The content of the buffer of `tensor`, which is this source's.
    pub fn content(self, scope: Scope<'_>, tensor: &Tensor) -> Result<Content> {
        let function = scope.function;
        let id = match self {
            Self::Value(id) | Self::Copy(id) => id,
            Self::Spare(spare) => {
                return Ok(Content { data: spare.data.clone(), ..Content::default() });
            }
            Self::Captured(_) | Self::Intermediate(_) => return Ok(Content::default()),
        };
        let value = function.value(id);
        let recorded =
            || value.record.overrides.as_ref().and_then(|overrides| overrides.data.clone());
        let op = constant(function, id);
        match op.map(|op| (op, dialect::role(op))) {
            // The value of a variable is only a placeholder.
            Some((_, OpRole::Constant)) if tensor.is_variable && scope.plan.is_imported => {
                Ok(Content { data: recorded().unwrap_or_default(), ..Content::default() })
            }
            Some((op, OpRole::Constant)) => {
                let data = tensor::data(op, &value.ty)?;
                let narrow = value
                    .ty
                    .storage()
                    .and_then(overrides::narrow_size)
                    .filter(|_| tensor.ty == TensorType::I64);
                let held =
                    [attribute::COMPRESSED_DATA, attribute::VALUE].map(|name| op.attribute(name));
                let ty = held
                    .into_iter()
                    .flatten()
                    .find_map(Attribute::as_elements)
                    .map(Elements::ty)
                    .cloned();
                Ok(Content {
                    data: narrow.map_or(data.clone(), |size| tensor::widened(data, size)),
                    ty,
                    is_external: false,
                })
            }
            Some((op, _)) if op.attribute(attribute::EXTERNAL_BUFFER).is_none() => Err(invalid!(
                "its data was left in the model that it came from, so it cannot be exported"
            )),
            _ => Ok(Content {
                data: recorded().unwrap_or_default(),
                ty: None,
                is_external: op.is_some(),
            }),
        }
    }

    /// The attribute that names the tensor's external buffer.
    pub fn external(self, function: &'a Function) -> Option<&'a Attribute> {
        constant(function, self.value()?)?.attribute(attribute::EXTERNAL_BUFFER)
    }
}
