//! Walks the operators of a subgraph, and builds an operation for each.

mod regions;
mod values;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::constant::{self, ConstantOperation};
use super::operator::{self, Shared};
use super::plan::ImportPlan;
use super::records::FunctionOrigins;
use super::tensor::TypeCache;
use crate::base::ahead::{self, Ahead};
use crate::base::{ByteString, Result};
use crate::convert::derive;
use crate::ir::record::{SpareTensor, SubgraphRecord, ValueRole};
use crate::ir::{Attribute, BlockId, Elements, Function, OpName, OperationState, Type, ValueId};
use crate::model::{StoredOperator, Subgraph, TensorType};
use crate::ops::OpDef;
use crate::ops::names::{self, attribute};

/// Where a subgraph goes.
pub struct ImportTarget<'a> {
    index: usize,
    block: BlockId,
    terminator: OpName,
    /// The name that export gives the subgraph of a region. `None` stands for the function's name.
    derived_name: Option<ByteString>,
    /// The values of the enclosing block that a region uses in place of the subgraph's inputs.
    captured: Option<&'a [ValueId]>,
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

struct SubgraphImporter<'a> {
    plan: &'a ImportPlan<'a>,
    function: &'a mut Function,
    origins: &'a mut FunctionOrigins,
    index: usize,
    graph: &'a Subgraph,
    block: BlockId,
    tensors: Ahead<'a, PreparedTensor>,
    /// The `tfl.no_value` that every input of -1 shares.
    marker: Option<ValueId>,
    /// For an 8-bit constant that is shown twice, the copy that has the full range of its type.
    full_range: FxHashMap<usize, ValueId>,
    /// The operators that control edges connect, each with its token once it is built.
    tokens: FxHashMap<u32, Option<ValueId>>,
    /// How many variables came before, in this subgraph and the earlier ones.
    variables: usize,
}

/// A tensor's type and constant, which are prepared ahead of the walk, and its current value.
#[derive(Default)]
struct PreparedTensor {
    ty: Type,
    constant: ConstantOperation,
    value: Option<ValueId>,
    has_own_value: bool,
}

pub fn import(
    plan: &ImportPlan<'_>,
    function: &mut Function,
    origins: &mut FunctionOrigins,
    target: ImportTarget<'_>,
) -> Result<()> {
    let (graph, uses) = (&plan.model.subgraphs[target.index], &plan.graphs[target.index].uses);
    function.reserve(graph.operators.len() + uses.constants + 2, graph.tensors.len() + 1);
    let prepare = |types: &mut TypeCache, position: usize| {
        let (tensor, is_constant) = (&graph.tensors[position], uses.get(position).is_constant);
        let mut ty = types.of(tensor, is_constant);
        let constant = is_constant.then(|| constant::constant(plan, types, tensor, &mut ty, 0));
        PreparedTensor { ty, constant: constant.unwrap_or_default(), ..PreparedTensor::default() }
    };
    let prepare_batch = |batch: Range<usize>| {
        let mut types = TypeCache::default();
        batch.map(|position| prepare(&mut types, position)).collect()
    };
    ahead::with(graph.tensors.len(), prepare_batch, |tensors| {
        walk(plan, function, origins, target, tensors)
    })
}

fn walk(
    plan: &ImportPlan<'_>,
    function: &mut Function,
    origins: &mut FunctionOrigins,
    target: ImportTarget<'_>,
    tensors: Ahead<'_, PreparedTensor>,
) -> Result<()> {
    let ImportTarget { index, block, .. } = target;
    let graph = &plan.model.subgraphs[index];
    let tokens =
        plan.edges[index].iter().flat_map(|&(from, to)| [(from, None), (to, None)]).collect();
    let mut builder = SubgraphImporter {
        plan,
        function,
        origins,
        index,
        graph,
        block,
        tensors,
        marker: None,
        full_range: FxHashMap::default(),
        tokens,
        variables: plan.graphs[index].earlier_variables,
    };
    builder.inputs(target.captured);
    let mut shared = Shared::default();
    for (position, operator) in (0..).zip(&graph.operators) {
        builder.operator(
            position,
            operator,
            operator::start(plan, &mut shared, graph, operator),
        )?;
    }
    builder.finish(target)
}

impl SubgraphImporter<'_> {
    /// Adds an operation to the block, and returns its first result.
    fn push(&mut self, state: OperationState) -> ValueId {
        let first = ValueId::new(self.function.values.len());
        self.function.push(self.block, state);
        first
    }

    fn operator(
        &mut self,
        position: u32,
        operator: &StoredOperator,
        mut state: OperationState,
    ) -> Result<()> {
        let def = operator::definition(self.plan, operator);
        state.location = self.plan.locations.operator(
            self.plan.model,
            self.index,
            position,
            &state.attributes,
        )?;
        for (input, &index) in (0..).zip(&operator.inputs) {
            state.operands.push(self.read(index, Some((position, input)))?);
        }
        for &index in &operator.outputs {
            state.result_types.push(self.written_type(index));
        }
        if let (Some(name), Some(ty)) =
            (def.dialect.repeats_result_type_in, state.result_types.first())
        {
            state.attributes.set(name, ty.clone());
        }
        self.shape_operand(def, operator, &mut state);
        let order = operator::constants_last(self.plan, self.function, def, &mut state);
        let missing = def.padded_operands().saturating_sub(state.operands.len());
        if missing > 0 {
            let marker = self.push(derive::constant::no_value().location(state.location.clone()));
            state.operands.extend(std::iter::repeat_n(marker, missing));
        }
        self.regions(def, operator, &mut state)?;

        let is_ordered = self.tokens.contains_key(&position);
        let block = if is_ordered { self.function.add_block() } else { self.block };
        let mut op = self.function.push(block, state);
        self.origins.note_operator(op, self.index, position);
        self.function.op_mut(op).set_record(order);
        if is_ordered {
            op = self.control_node(position, block, op);
        }
        for (&index, result) in operator.outputs.iter().zip(self.function.op(op).results()) {
            self.define_with_range(index, result);
        }
        Ok(())
    }

    /// The dialect wants the new shape of a reshape as an operand of rank 1.
    fn shape_operand(
        &mut self,
        def: &OpDef,
        operator: &StoredOperator,
        state: &mut OperationState,
    ) {
        let Some((table, slot)) = def.storage.operand_in_options else { return };
        let location = state.location.clone();
        let options = operator.options_table().filter(|options| options.def() == table);
        match (&operator.inputs[..], options) {
            ([_], Some(options)) => {
                let sizes = options.ints(slot);
                let shape = Elements::from_raw(TensorType::I32, &[sizes.len() as i32], sizes);
                let value = self.push(derive::constant::dense(shape).location(location));
                self.function.value_mut(value).record.role = ValueRole::Added;
                state.operands.push(value);
            }
            (&[_, index], _) => {
                if let Some(flat) = self.flattened(index, state.operands[1]) {
                    let value = self.push(derive::constant::dense(flat).location(location));
                    self.bind(index as usize, value);
                    state.operands[1] = value;
                }
            }
            _ => {}
        }
    }

    /// The elements of `value` as a vector, if tensor `index` is an INT32 constant of rank above 1.
    fn flattened(&mut self, index: i32, value: ValueId) -> Option<Elements> {
        let tensor = self.graph.tensor(index)?;
        let is_matrix = tensor.ty == TensorType::I32 && tensor.shape.len() > 1;
        let is_plain = !tensor.is_variable && tensor.extras.is_none();
        if !(is_matrix && is_plain && self.tensors.item(index as usize).has_own_value) {
            return None;
        }
        let held = derive::tensor::constant(self.function, value)?.attribute(attribute::VALUE);
        let held = held.and_then(Attribute::as_elements).filter(|held| held.fits())?;
        let ty = Type::tensor(TensorType::I32, &[(held.data.len() / size_of::<i32>()) as i32]);
        Some(Elements::unchecked(ty, held.data.clone()))
    }

    fn finish(mut self, target: ImportTarget<'_>) -> Result<()> {
        let graph = self.graph;
        let outputs: Vec<_> =
            graph.outputs.iter().map(|&index| self.read(index, None)).collect::<Result<_>>()?;
        self.push(
            OperationState::named(target.terminator)
                .operands(outputs)
                .location(self.plan.locations.base()),
        );
        let spares = (0..)
            .zip(&graph.tensors)
            .filter(|&(index, _)| !self.tensors.item(index as usize).has_own_value);
        let spares = spares.map(|(index, tensor)| SpareTensor {
            index,
            tensor: tensor.clone(),
            data: self.plan.model.data(tensor).clone(),
            clauses: self.plan.clauses.of_tensor(self.index, index).cloned().unwrap_or_default(),
        });
        let derived_name = target.derived_name.as_ref().unwrap_or(&self.function.name);
        self.function.block_mut(self.block).record = SubgraphRecord {
            index: Some(self.index as u32),
            name: (graph.name != derived_name).then(|| graph.name.clone()),
            debug_metadata_index: graph.debug_metadata_index,
            spares: spares.collect(),
            captures: target.captured.map(|_| graph.inputs.clone()),
            missing_tensors: graph.missing_tensors.clone(),
        };
        Ok(())
    }
}
