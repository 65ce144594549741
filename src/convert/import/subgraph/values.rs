//! The value that stands for each tensor at the current point of the walk.

use super::{PreparedTensor, SubgraphImporter};
use crate::base::Result;
use crate::convert::derive::{self, overrides};
use crate::convert::import::constant;
use crate::convert::import::tensor::TypeCache;
use crate::ir::record::ValueRole;
use crate::ir::{Type, ValueId};
use crate::model::{ABSENT, TensorType};
use crate::ops::names;

impl SubgraphImporter<'_> {
    pub(super) fn inputs(&mut self, captured: Option<&[ValueId]>) {
        let inputs = self.graph.inputs.iter().copied();
        if let Some(captured) = captured {
            for (index, &value) in inputs.zip(captured) {
                self.tensors.item(index as usize).value = Some(value);
            }
            return;
        }
        for index in inputs {
            let ty = self.written_type(index);
            let argument = self.function.add_argument(self.block, ty);
            self.define_with_range(index, argument);
        }
    }

    /// The type of a tensor as an input or a result.
    pub(super) fn written_type(&mut self, index: i32) -> Type {
        match self.graph.tensor(index) {
            None => Type::none(),
            Some(tensor) if self.plan.graphs[self.index].uses.get(index as usize).is_constant => {
                TypeCache::default().of(tensor, false)
            }
            Some(_) => self.tensors.item(index as usize).ty.clone(),
        }
    }

    /// Says that `value` stands for a tensor.
    pub(super) fn bind(&mut self, index: usize, value: ValueId) {
        let is_again = std::mem::replace(&mut self.tensors.item(index).has_own_value, true);
        let (tensor, data) = (&self.graph.tensors[index], self.function.value_mut(value));
        data.name = Some(tensor.name.clone());
        let record = &mut data.record;
        record.set_index(Some(index as u32));
        record.set_buffer(Some(tensor.buffer));
        record.unflagged_rank = overrides::is_rank_unflagged(data.ty.shape().is_some(), tensor);
        record.role = if is_again { ValueRole::Again } else { ValueRole::Own };
        self.origins.note_value(value, self.index);
    }

    pub(super) fn define_with_range(&mut self, index: i32, value: ValueId) {
        if self.graph.tensor(index).is_some() {
            self.bind(index as usize, value);
            let value = self.with_range(index as usize, value);
            self.tensors.item(index as usize).value = Some(value);
        }
    }

    fn with_range(&mut self, index: usize, value: ValueId) -> ValueId {
        let tensor = &self.graph.tensors[index];
        if tensor.quantization.is_none() {
            return value;
        }
        let stats = constant::stats(tensor, value, self.function.type_of(value));
        stats.map_or(value, |stats| self.push(stats))
    }

    /// The value by which tensor `index` is read. A constant is built where it is first read.
    ///
    /// `place` is the reader's position and the number of its input, or `None` for an output of
    /// the subgraph.
    pub(super) fn read(&mut self, index: i32, place: Option<(u32, u32)>) -> Result<ValueId> {
        if index == ABSENT {
            let marker = self.marker.unwrap_or_else(|| {
                self.push(derive::constant::no_value().location(self.plan.locations.base()))
            });
            return Ok(*self.marker.insert(marker));
        }
        let index = index as usize;
        let value = match self.tensors.item(index).value {
            Some(value) => value,
            None => self.constant(index)?,
        };
        let is_plain_read = place.is_some()
            && place == self.plan.graphs[self.index].uses.get(index).last_plain_read;
        Ok(if is_plain_read {
            self.full_range.get(&index).copied().unwrap_or(value)
        } else {
            value
        })
    }

    fn constant(&mut self, index: usize) -> Result<ValueId> {
        let tensor = &self.graph.tensors[index];
        let PreparedTensor { ty, constant, .. } = self.tensors.item(index);
        if tensor.is_variable {
            *constant = constant::constant(
                self.plan,
                &mut TypeCache::default(),
                tensor,
                ty,
                self.variables,
            );
            self.variables += 1;
        }
        let is_widened = constant.is_widened;
        let is_narrow = constant.name.is_some_and(|name| name.name() == names::QUANTIZED_CONST)
            && ty.storage().and_then(TensorType::bits) == Some(8);
        let location = self.plan.locations.constant(self.index, index, tensor)?;
        let mut state = std::mem::take(constant).state(std::mem::take(ty)).location(location);

        // An 8-bit constant is shown with the narrow range of weights. LiteRT gives the full range
        // to the last reader that does not use it as weights, in a second copy if others read it.
        let uses = self.plan.graphs[self.index].uses.get(index);
        let mut second = None;
        if is_narrow && uses.last_plain_read.is_some() {
            if uses.reads == 1 {
                state = constant::with_full_range(state);
            } else {
                second = Some(constant::with_full_range(state.clone()));
            }
        }
        let mut build = |state| {
            let value = self.push(state);
            self.bind(index, value);
            if is_widened {
                self.function.change_overrides(value, |overrides| overrides.widened = true);
            }
            value
        };
        let (value, second) = (build(state), second.map(build));
        self.full_range.extend(second.map(|second| (index, second)));
        let value = if tensor.is_variable { self.with_range(index, value) } else { value };
        Ok(*self.tensors.item(index).value.insert(value))
    }
}
