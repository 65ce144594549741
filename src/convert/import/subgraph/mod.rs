//! Walks the operators of a subgraph, and builds an operation for each.

mod importer;
mod regions;

use std::ops::Range;

pub use importer::ImportTarget;
use importer::{PreparedTensor, SubgraphImporter};

use super::constant;
use super::operator::{self, Shared};
use super::plan::ImportPlan;
use super::records::FunctionOrigins;
use super::tensor::TypeCache;
use crate::base::{Result, ahead};
use crate::convert::derive;
use crate::ir::calls::indices_in;
use crate::ir::record::{SpareTensor, SubgraphRecord, ValueRole};
use crate::ir::{Attribute, Elements, Function, OperationState, Type, ValueId};
use crate::model::{StoredOperator, TensorType};
use crate::ops::names::attribute;
use crate::ops::{OpDef, Regions, Shown};

pub fn import(
    plan: &ImportPlan<'_>,
    function: &mut Function,
    origins: &mut FunctionOrigins,
    target: ImportTarget<'_>,
) -> Result<()> {
    let (graph, uses) = (&plan.model.subgraphs[target.index], &plan.graphs[target.index].uses);
    function.reserve(graph.operators.len() + uses.constants + 2, graph.tensors.len() + 1);
    origins.reserve(graph);
    let prepare = |batch: Range<usize>| {
        let mut types = TypeCache::default();
        batch.map(move |position| {
            let (tensor, is_constant) = (&graph.tensors[position], uses.get(position).is_constant);
            let mut ty = types.of(tensor, is_constant);
            let constant =
                is_constant.then(|| constant::constant(plan, &mut types, tensor, &mut ty, 0));
            PreparedTensor { ty, constant: constant.unwrap_or_default() }
        })
    };
    ahead::with(graph.tensors.len(), prepare, |prepared| {
        let mut importer = SubgraphImporter::new(plan, function, origins, &target, prepared);
        importer.inputs(target.captured);
        let mut shared = Shared::default();
        for (position, operator) in (0..).zip(&graph.operators) {
            importer.operator(position, operator, &mut shared)?;
        }
        importer.finish(target)
    })
}

impl<'a> SubgraphImporter<'a> {
    fn operator(
        &mut self,
        position: u32,
        operator: &'a StoredOperator,
        shared: &mut Shared<'a>,
    ) -> Result<()> {
        let mut state = OperationState::default();
        let def = shared.start(self.plan, self.graph, operator, &mut state);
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

    fn regions(
        &mut self,
        def: &OpDef,
        operator: &StoredOperator,
        state: &mut OperationState,
    ) -> Result<()> {
        if def.dialect.regions == Regions::Empty {
            state.regions.push(self.function.add_block());
        }
        if def.calls.is_empty() {
            return Ok(());
        }
        let calls = def
            .calls
            .iter()
            .filter(|call| matches!(call.1, Shown::CallingRegion | Shown::Region | Shown::Regions));
        let callees: Vec<_> = calls.flat_map(|&call| indices_in(def, call, operator)).collect();
        let own = state.operands.len().min(*def.operands.count().start());
        let captured: Option<Vec<_>> = (def.dialect.captures() && !callees.is_empty())
            .then(|| state.operands.drain(own..).collect());
        for index in callees.into_iter().map(|index| index as usize) {
            let block = self.function.add_block();
            let derived_name = def.code.map(|code| derive::region_name(code, index));
            let terminator = self.plan.op_name(def.terminator());
            let target = ImportTarget {
                index,
                block,
                terminator,
                derived_name,
                captured: captured.as_deref(),
            };
            match &self.plan.graphs[index].name {
                Some(callee) => self.call(callee, target, &state.location),
                None => import(self.plan, self.function, self.origins, target)?,
            }
            state.regions.push(block);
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
    fn flattened(&self, index: i32, value: ValueId) -> Option<Elements> {
        let tensor = self.graph.tensor(index)?;
        let is_matrix = tensor.ty == TensorType::I32 && tensor.shape.len() > 1;
        let is_plain = !tensor.is_variable && tensor.extras.is_none();
        if !(is_matrix && is_plain && self.bindings[index as usize].has_own_value) {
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
            .filter(|&(index, _)| !self.bindings[index as usize].has_own_value);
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
