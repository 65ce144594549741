//! What a tensor is made from, and the tensor and the data that come of it.

use super::plan::PlannedFunction;
use crate::base::{Payload, Result, invalid};
use crate::convert::derive::stored;
use crate::convert::derive::tensor::{self, constant};
use crate::ir::clauses::TensorClauses;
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
pub struct BufferContent<'a> {
    pub data: Payload,
    /// The type of a constant's value. Constants of one type may share equal data.
    pub ty: Option<&'a Type>,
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
    #[inline]
    pub fn value(self) -> Option<ValueId> {
        match self {
            Self::Value(value) | Self::Copy(value) => Some(value),
            _ => None,
        }
    }

    /// The tensor, with the recorded index of its buffer.
    pub fn tensor(self, planned: PlannedFunction<'_>) -> Result<StoredTensor> {
        let mut tensor = StoredTensor::default();
        self.fill(&mut tensor, planned).map(|()| tensor)
    }

    /// Makes a blank `out` what [`Self::tensor`] gives.
    #[inline]
    pub fn fill(
        self,
        out: &mut StoredTensor,
        PlannedFunction { function, usage, .. }: PlannedFunction<'_>,
    ) -> Result<()> {
        *out = match self {
            Self::Value(id) | Self::Copy(id) => {
                return stored::fill(out, function, usage.of_tensor(id), id);
            }
            Self::Captured(value) => {
                StoredTensor { buffer: UNRECORDED, ..tensor::of_type(function.type_of(value))? }
            }
            Self::Spare(spare) => spare.tensor.clone(),
            Self::Intermediate(ty) => {
                StoredTensor { omits_empty_quantization: true, ..tensor::of_type(ty)? }
            }
        };
        Ok(())
    }

    /// The content of the buffer of `tensor`, which is this source's. Most have none.
    #[inline]
    pub fn content(
        self,
        planned: PlannedFunction<'a>,
        tensor: &StoredTensor,
    ) -> Result<Option<BufferContent<'a>>> {
        let function = planned.function;
        let recorded = match self {
            Self::Value(value) | Self::Copy(value) => {
                if let Some(op) = constant(function, value) {
                    // LiteRT's converter writes even the placeholder that a variable has for a value.
                    let is_shown = !tensor.is_variable || !planned.plan.is_imported;
                    if op.role() == OpRole::Constant && is_shown {
                        let data = stored::shown_data(function, value, tensor)?.unwrap_or_default();
                        let held = op.attribute(attribute::COMPRESSED_DATA);
                        let held = held.or_else(|| op.attribute(attribute::VALUE));
                        let ty = held.and_then(Attribute::as_elements).map(Elements::ty);
                        return Ok(Some(BufferContent { data, ty }));
                    }
                    if op.role() == OpRole::ExternalConstant && self.external(function).is_none() {
                        return Err(invalid!(
                            "its data was left in the model that it came from, so it cannot be exported"
                        ));
                    }
                }
                function.overrides(value).and_then(|overrides| overrides.data.as_ref())
            }
            Self::Spare(spare) => Some(&spare.data),
            Self::Captured(_) | Self::Intermediate(_) => None,
        };
        let recorded = recorded.filter(|data| !data.is_empty());
        Ok(recorded.map(|data| BufferContent { data: data.clone(), ty: None }))
    }

    /// What metadata entries say of the tensor, if anything.
    #[inline]
    pub fn clauses(self, function: &'a Function) -> Option<&'a TensorClauses> {
        let clauses = match self {
            Self::Spare(spare) => &spare.clauses,
            _ => &function.overrides(self.value()?)?.clauses,
        };
        (!clauses.is_empty()).then_some(clauses)
    }

    /// The attribute that names the tensor's external buffer.
    #[inline]
    pub fn external(self, function: &'a Function) -> Option<&'a Attribute> {
        let op = constant(function, self.value()?)?;
        if op.role() != OpRole::ExternalConstant {
            return None;
        }
        op.attribute(attribute::EXTERNAL_BUFFER)
    }
}
