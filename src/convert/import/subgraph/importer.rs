//! The state of a walk over a subgraph: the value that stands for each tensor at the current point.

use rustc_hash::FxHashMap;

use crate::base::ahead::Ahead;
use crate::base::{ByteString, Result};
use crate::convert::derive::{self, overrides};
use crate::convert::import::constant::{self, ConstantOperation};
use crate::convert::import::plan::ImportPlan;
use crate::convert::import::records::FunctionOrigins;
use crate::convert::import::tensor::TypeCache;
use crate::convert::import::uses::Uses;
use crate::ir::record::ValueRole;
use crate::ir::{BlockId, Function, OpName, OperationState, Type, ValueId};
use crate::model::{ABSENT, Subgraph, TensorType};
use crate::ops::names;

/// Where a subgraph goes.
pub struct ImportTarget<'a> {
    pub(super) index: usize,
    pub(super) block: BlockId,
    pub(super) terminator: OpName,
    /// The name that export gives the subgraph of a region. `None` stands for the function's name.
    pub(super) derived_name: Option<ByteString>,
    /// The values of the enclosing block that a region uses in place of the subgraph's inputs.
    pub(super) captured: Option<&'a [ValueId]>,
}

impl ImportTarget<'_> {
    pub fn function(index: usize, block: BlockId) -> Self {
        Self {
            index,
            block,
            terminator: OpName::new(names::RETURN),
            derived_name: None,
            captured: None,
        }
    }
}

pub struct SubgraphImporter<'a> {
    pub plan: &'a ImportPlan<'a>,
    pub function: &'a mut Function,
    pub origins: &'a mut FunctionOrigins,
    pub index: usize,
    pub graph: &'a Subgraph,
    pub block: BlockId,
    pub bindings: Vec<Binding>,
    /// The operators that control edges connect, each with its token once it is built.
    pub tokens: FxHashMap<u32, Option<ValueId>>,
    uses: &'a Uses,
    prepared: Ahead<'a, PreparedTensor>,
    /// The `tfl.no_value` that every input of -1 shares.
    marker: Option<ValueId>,
    /// For an 8-bit constant that is shown twice, the copy that has the full range of its type.
    full_range: FxHashMap<usize, ValueId>,
    /// How many variables came before, in this subgraph and the earlier ones.
    variables: usize,
}

/// A tensor's type and constant, which other cores make ahead of the walk.
#[derive(Default)]
pub struct PreparedTensor {
    pub ty: Type,
    pub constant: ConstantOperation,
}

/// What stands for a tensor.
#[derive(Clone, Copy, Default)]
pub struct Binding {
    value: Option<ValueId>,
    pub has_own_value: bool,
}

impl<'a> SubgraphImporter<'a> {
    pub fn new(
        plan: &'a ImportPlan<'a>,
        function: &'a mut Function,
        origins: &'a mut FunctionOrigins,
        &ImportTarget { index, block, .. }: &ImportTarget<'_>,
        prepared: Ahead<'a, PreparedTensor>,
    ) -> Self {
        let (graph, edges) = (&plan.model.subgraphs[index], plan.edges[index].iter());
        Self {
            plan,
            function,
            origins,
            index,
            graph,
            block,
            bindings: vec![Binding::default(); graph.tensors.len()],
            tokens: edges.flat_map(|&(from, to)| [(from, None), (to, None)]).collect(),
            uses: &plan.graphs[index].uses,
            prepared,
            marker: None,
            full_range: FxHashMap::default(),
            variables: plan.graphs[index].earlier_variables,
        }
    }

    /// Adds an operation to the block, and returns its first result.
    #[inline]
    pub fn push(&mut self, state: OperationState) -> ValueId {
        let first = ValueId::new(self.function.values.len());
        self.function.push(self.block, state);
        first
    }

    pub fn inputs(&mut self, captured: Option<&[ValueId]>) {
        let inputs = self.graph.inputs.iter().copied();
        if let Some(captured) = captured {
            for (index, &value) in inputs.zip(captured) {
                self.bindings[index as usize].value = Some(value);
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
    pub fn written_type(&mut self, index: i32) -> Type {
        let Some(tensor) = self.graph.tensor(index) else { return Type::none() };
        let is_constant = self.uses.get(index as usize).is_constant;
        let prepared = if is_constant { None } else { self.prepared.take(index as usize) };
        prepared.map_or_else(|| TypeCache::default().of(tensor, false), |prepared| prepared.ty)
    }

    /// Says that `value` stands for a tensor.
    pub fn bind(&mut self, index: usize, value: ValueId) {
        let is_again = std::mem::replace(&mut self.bindings[index].has_own_value, true);
        let (tensor, data) = (&self.graph.tensors[index], self.function.value_mut(value));
        data.name = Some(tensor.name.clone());
        let record = &mut data.record;
        record.set_index(Some(index as u32));
        record.set_buffer(Some(tensor.buffer));
        record.unflagged_rank = overrides::is_rank_unflagged(data.ty.shape().is_some(), tensor);
        record.role = if is_again { ValueRole::Again } else { ValueRole::Own };
        self.origins.note_value(value, self.index);
    }

    pub fn define_with_range(&mut self, index: i32, value: ValueId) {
        if self.graph.tensor(index).is_some() {
            self.bind(index as usize, value);
            let value = self.with_range(index as usize, value);
            self.bindings[index as usize].value = Some(value);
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
    #[inline]
    pub fn read(&mut self, index: i32, place: Option<(u32, u32)>) -> Result<ValueId> {
        if index == ABSENT {
            let marker = self.marker.unwrap_or_else(|| {
                self.push(derive::constant::no_value().location(self.plan.locations.base()))
            });
            return Ok(*self.marker.insert(marker));
        }
        let index = index as usize;
        let value = match self.bindings[index].value {
            Some(value) => value,
            None => self.constant(index)?,
        };
        let copy = self.full_range.get(&index).copied();
        let is_plain_read = |_: &_| self.uses.last_plain_reads.get(&index).copied() == place;
        Ok(copy.filter(is_plain_read).unwrap_or(value))
    }

    fn constant(&mut self, index: usize) -> Result<ValueId> {
        let tensor = &self.graph.tensors[index];
        let PreparedTensor { mut ty, mut constant } = self.prepared.take(index).unwrap_or_default();
        if tensor.is_variable {
            let types = &mut TypeCache::default();
            constant = constant::constant(self.plan, types, tensor, &mut ty, self.variables);
            self.variables += 1;
        }
        let is_widened = constant.is_widened;
        let is_narrow = constant.name.is_some_and(|name| name.name() == names::QUANTIZED_CONST)
            && ty.storage().and_then(TensorType::bits) == Some(8);
        let mut state = OperationState::named(constant.name.map(OpName::Known).unwrap_or_default());
        state.attributes = constant.attributes;
        state.result_types.push(ty);
        state.location = self.plan.locations.constant(self.index, index, tensor)?;

        // An 8-bit constant is shown with the narrow range of weights. LiteRT gives the full range
        // to the last reader that does not use it as weights, in a second copy if others read it.
        let mut second = None;
        if is_narrow && self.uses.last_plain_reads.contains_key(&index) {
            if self.uses.get(index).is_read_again {
                second = Some(constant::with_full_range(state.clone()));
            } else {
                state = constant::with_full_range(state);
            }
        }
        let value = self.push_constant(index, state, is_widened);
        if let Some(second) = second {
            let second = self.push_constant(index, second, is_widened);
            self.full_range.insert(index, second);
        }
        let value = if tensor.is_variable { self.with_range(index, value) } else { value };
        Ok(*self.bindings[index].value.insert(value))
    }

    #[inline]
    fn push_constant(&mut self, index: usize, state: OperationState, is_widened: bool) -> ValueId {
        let value = self.push(state);
        self.bind(index, value);
        if is_widened {
            self.function.change_overrides(value, |overrides| overrides.widened = true);
        }
        value
    }
}
