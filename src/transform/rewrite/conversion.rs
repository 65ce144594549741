//! Converts a tensor between floats and quantized integers, or from one scale to another.

use super::Rewriter;
use crate::base::{ByteString, Result};
use crate::ir::{OpId, OperationState, Type, ValueId};
use crate::ops::names;

impl Rewriter<'_> {
    /// Adds a `QUANTIZE` or `DEQUANTIZE` of `source` to the element type of `like`, and returns its
    /// result. It stands before `next`, or else at the end of its subgraph. Fails if the kernel lacks
    /// that pair of types.
    pub(crate) fn convert(
        &mut self,
        source: ValueId,
        like: &Type,
        next: Option<OpId>,
    ) -> Result<ValueId> {
        let name = if like.uniform().is_some() { names::QUANTIZE } else { names::DEQUANTIZE };
        let ty = self.tensor(source)?.ty().with_element_of(like);
        let state = OperationState::new(name).operands([source]).result_types([ty]);
        drop(state.clone().infer_result_types(self.function())?);
        let result = ValueId::new(self.function().values.len());
        match next {
            Some(next) => self.insert_before(next, state)?,
            None => self.append_to(self.tensor(source)?.block(), state)?,
        };

        // Only a record says which size the file stores for a dynamic dimension.
        let function = self.function_mut();
        function.value_mut(result).record.unflagged_rank =
            function.value(source).record.unflagged_rank;
        if let Some(shape) = function.overrides(source).and_then(|old| old.shape.clone()) {
            function.change_overrides(result, |overrides| overrides.shape = Some(shape));
        }
        Ok(result)
    }

    /// Gives a tensor the elements of `like`. Its calibrated range goes, as only floats have one.
    pub(crate) fn set_elements_like(&mut self, value: ValueId, like: &Type) -> Result<()> {
        self.take_range(value);
        self.set_type(value, self.tensor(value)?.ty().with_element_of(like))
    }

    /// Gives `heir` the name of `old` and its place among the file's tensors, and renames `old`.
    pub(crate) fn bequeath(&mut self, old: ValueId, heir: ValueId, name: ByteString) -> Result<()> {
        let tensor = self.tensor(old)?;
        let (old_name, is_written) = (tensor.name().cloned(), tensor.producer().is_some());
        if let Some(old_name) = old_name {
            self.set_name(heir, old_name)?;
        }
        // Only an operator's output gives its record away. A constant's record names its buffer.
        if is_written {
            let function = self.function_mut();
            let record = function.value(old).record;
            function.value_mut(old).record =
                std::mem::replace(&mut function.value_mut(heir).record, record);
        }
        self.set_name(old, name)
    }
}
