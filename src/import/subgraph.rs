//! Walks the operators of a subgraph, and builds an operation for each.

use rustc_hash::FxHashMap;

use super::calls;
use super::constant::{self, Constant};
use super::operator::{self, Shared};
use super::plan::Plan;
use super::records::Origins;
use super::tensor::Types;
use crate::base::{ByteString, Result, parallel};
use crate::derive;
use crate::dialect::names::{self, attribute};
use crate::dialect::{OpDef, Shown};
use crate::ir::record::{Role, SpareTensor, SubgraphRecord};
use crate::ir::{
    Attribute, Attributes, BlockId, Elements, Function, Location, OperationState, Type, TypeKind,
    ValueId,
};
use crate::model::{ABSENT, Operator, Subgraph, TensorType};

/// Where a subgraph goes.
pub struct Target<'a> {
    index: usize,
    block: BlockId,
    terminator: ByteString,
    /// The name that export would give it, if not its function's.
    derived_name: Option<ByteString>,
    /// The values that it uses in place of its inputs.
    captured: Option<&'a [ValueId]>,
}

impl Target<'_> {
    pub fn function(index: usize, block: BlockId) -> Self {
        Self { index, block, terminator: names::RETURN.into(), derived_name: None, captured: None }
    }
}

struct Builder<'a> {
    plan: &'a Plan<'a>,
    function: &'a mut Function,
    origins: &'a mut Origins,
    index: usize,
    graph: &'a Subgraph,
    block: BlockId,
    tensors: Vec<Prepared>,
    /// The `tfl.no_value` that every input of -1 shares.
    marker: Option<ValueId>,
    /// For a constant that is shown twice, the value with the full range.
    full_range: FxHashMap<usize, ValueId>,
    /// The operators that control edges connect, each with its token once it is built.
    tokens: FxHashMap<u32, Option<ValueId>>,
    variables: usize,
}

/// What can be worked out of a tensor ahead of the walk, and its value during it.
#[derive(Default)]
struct Prepared {
    ty: Type,
    constant: Constant,
    value: Option<ValueId>,
    has_own_value: bool,
}

pub fn import(
    plan: &Plan<'_>,
    function: &mut Function,
    origins: &mut Origins,
    target: Target<'_>,
) -> Result<()> {
    let Target { index, block, .. } = target;
    let graph = &plan.model.subgraphs[index];
    let tensors = parallel::build(graph.tensors.len(), Types::default, |types, position| {
        let (tensor, is_constant) =
            (&graph.tensors[position], plan.graphs[index].uses.get(position).is_constant);
        let mut ty = types.of(tensor, is_constant);
        let constant = is_constant.then(|| constant::constant(plan, types, tensor, &mut ty, 0));
        Ok(Prepared { ty, constant: constant.unwrap_or_default(), ..Prepared::default() })
    })?;
    let attributes =
        parallel::build(graph.operators.len(), Shared::default, |shared, position| {
            Ok(operator::attributes(plan, shared, graph, &graph.operators[position]))
        })?;
    let constants = tensors.iter().filter(|tensor| !tensor.constant.name.is_empty()).count();
    function.reserve(graph.operators.len() + constants + 2, graph.tensors.len() + 1);

    let tokens =
        plan.edges[index].iter().flat_map(|&(from, to)| [(from, None), (to, None)]).collect();
    let variables = plan.graphs[index].earlier_variables;
    let (marker, full_range) = (None, FxHashMap::default());
    let mut builder = Builder {
        plan,
        function,
        origins,
        index,
        graph,
        block,
        tensors,
        marker,
        full_range,
        tokens,
        variables,
    };
    builder.inputs(target.captured);
    for ((position, operator), attributes) in (0..).zip(&graph.operators).zip(attributes) {
        builder.operator(position, operator, attributes)?;
    }
    builder.finish(target)
}

impl Builder<'_> {
    fn push(&mut self, state: OperationState) -> ValueId {
        let first = ValueId::new(self.function.values.len());
        self.function.push(self.block, state);
        first
    }

    fn inputs(&mut self, captured: Option<&[ValueId]>) {
        let inputs = self.graph.inputs.iter().copied();
        if let Some(captured) = captured {
            return inputs
                .zip(captured)
                .for_each(|(index, &value)| self.tensors[index as usize].value = Some(value));
        }
        for index in inputs {
            let ty = self.written_type(index);
            let argument = self.function.add_argument(self.block, ty);
            self.define_with_range(index, argument);
        }
    }

    /// The type of a tensor as an input or a result.
    fn written_type(&self, index: i32) -> Type {
        match self.graph.tensor(index) {
            None => Type::none(),
            Some(tensor) if self.plan.graphs[self.index].uses.get(index as usize).is_constant => {
                Types::default().of(tensor, false)
            }
            Some(_) => self.tensors[index as usize].ty.clone(),
        }
    }

    /// Says that `value` stands for a tensor.
    fn bind(&mut self, index: usize, value: ValueId) {
        let is_again = std::mem::replace(&mut self.tensors[index].has_own_value, true);
        let record = &mut self.function.value_mut(value).record;
        (record.index, record.role) =
            (Some(index as u32), if is_again { Role::Again } else { Role::Own });
        self.origins.note_value(value, self.index);
    }

    fn define_with_range(&mut self, index: i32, value: ValueId) {
        if self.graph.tensor(index).is_some() {
            self.bind(index as usize, value);
            self.tensors[index as usize].value = Some(self.with_range(index as usize, value));
        }
    }

    fn with_range(&mut self, index: usize, value: ValueId) -> ValueId {
        let stats =
            constant::stats(&self.graph.tensors[index], value, self.function.type_of(value));
        stats.map_or(value, |stats| self.push(stats))
    }

    /// The value of an input. A constant is built where it is first read.
    fn read(&mut self, index: i32, place: Option<(u32, u32)>) -> Result<ValueId> {
        if index == ABSENT {
            let marker = self.marker.unwrap_or_else(|| {
                self.push(constant::no_value().location(self.plan.locations.base()))
            });
            return Ok(*self.marker.insert(marker));
        }
        let index = index as usize;
        let value = match self.tensors[index].value {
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
        let Prepared { ty, constant, .. } = &mut self.tensors[index];
        if tensor.is_variable {
            *constant =
                constant::constant(self.plan, &mut Types::default(), tensor, ty, self.variables);
            self.variables += 1;
        }
        let is_widened = constant.is_widened;
        let is_narrow = constant.name == names::QUANTIZED_CONST
            && ty.storage().and_then(TensorType::bits) == Some(8);
        let location = self.plan.locations.constant(self.index, index, tensor)?;
        let mut state = std::mem::take(constant).state(std::mem::take(ty)).location(location);

        // LiteRT gives the full range to the last reader that does not take the constant for weights.
        let uses = self.plan.graphs[self.index].uses.get(index);
        let mut second = None;
        match uses.last_plain_read.filter(|_| is_narrow) {
            Some(_) if uses.reads == 1 => state = constant::with_full_range(state),
            Some(_) => second = Some(constant::with_full_range(state.clone())),
            None => {}
        }
        let mut build = |state| {
            let value = self.push(state);
            self.bind(index, value);
            if is_widened {
                self.function.value_mut(value).record.overrides.get_or_insert_default().widened =
                    true;
            }
            value
        };
        let (value, second) = (build(state), second.map(build));
        self.full_range.extend(second.map(|second| (index, second)));
        let value = if tensor.is_variable { self.with_range(index, value) } else { value };
        Ok(*self.tensors[index].value.insert(value))
    }

    fn operator(
        &mut self,
        position: u32,
        operator: &Operator,
        attributes: Attributes,
    ) -> Result<()> {
        let def = operator::definition(self.plan, operator);
        let location =
            self.plan.locations.operator(self.plan.model, self.index, position, &attributes)?;
        let mut state = OperationState::new(self.plan.spelled(def.name))
            .attributes(attributes)
            .location(location);
        for (input, &index) in (0..).zip(&operator.inputs) {
            state.operands.push(self.read(index, Some((position, input)))?);
        }
        state.result_types.extend(operator.outputs.iter().map(|&index| self.written_type(index)));
        if let (&[attribute::QUANTIZED_TYPE], Some(ty)) =
            (def.attributes, state.result_types.first())
        {
            state.attributes.set(attribute::QUANTIZED_TYPE, ty.clone());
        }
        self.shape_operand(def, operator, &mut state);
        let order = operator::constants_last(self.plan, self.function, def, &mut state);
        let missing = def.padded_operands().saturating_sub(state.operands.len());
        if missing > 0 {
            let marker = self.push(constant::no_value().location(state.location.clone()));
            state.operands.extend(std::iter::repeat_n(marker, missing));
        }
        self.regions(def, operator, &mut state)?;

        let is_ordered = self.tokens.contains_key(&position);
        let block = if is_ordered { self.function.add_block() } else { self.block };
        let mut op = self.function.push(block, state);
        self.origins.note_operator(op, self.index, position);
        self.function.op_mut(op).record = order;
        if is_ordered {
            op = self.control_node(position, block, op);
        }
        for (&index, result) in operator.outputs.iter().zip(self.function.op(op).results()) {
            self.define_with_range(index, result);
        }
        Ok(())
    }

    /// The dialect wants the new shape of a reshape as an operand of rank 1.
    fn shape_operand(&mut self, def: &OpDef, operator: &Operator, state: &mut OperationState) {
        let Some((table, slot)) = def.operand_in_options else { return };
        let location = state.location.clone();
        match (
            &state.operands[..],
            operator.options_table().filter(|options| options.def() == table),
        ) {
            ([_], Some(options)) => {
                let sizes = options.ints(slot);
                let shape = Elements::from_raw(TensorType::I32, &[sizes.len() as i32], sizes);
                let value = self.push(constant::shape_operand(shape).location(location));
                self.function.value_mut(value).record.role = Role::Added;
                state.operands.push(value);
            }
            (&[_, shape], _) => {
                let held = derive::tensor::constant(self.function, shape)
                    .and_then(|op| op.attribute(attribute::VALUE));
                let tensor = self
                    .graph
                    .tensor(operator.inputs[1])
                    .filter(|tensor| !tensor.is_variable && tensor.extras.is_none());
                let is_matrix = tensor
                    .is_some_and(|tensor| tensor.ty == TensorType::I32 && tensor.shape.len() > 1);
                let is_own = is_matrix && self.tensors[operator.inputs[1] as usize].has_own_value;
                let Some(held) =
                    held.and_then(Attribute::as_elements).filter(|held| is_own && held.fits())
                else {
                    return;
                };
                let ty = Type::tensor(TensorType::I32, &[(held.data.len() / 4) as i32]);
                let flat = constant::shape_operand(Elements::unchecked(ty, held.data.clone()));
                state.operands[1] = self.push(flat.location(location));
                self.bind(operator.inputs[1] as usize, state.operands[1]);
            }
            _ => {}
        }
    }

    fn regions(
        &mut self,
        def: &OpDef,
        operator: &Operator,
        state: &mut OperationState,
    ) -> Result<()> {
        if def.empty_region {
            state.regions.push(self.function.add_block());
        }
        let calls = def
            .calls
            .iter()
            .filter(|call| matches!(call.1, Shown::CallingRegion | Shown::Region | Shown::Regions));
        let callees: Vec<_> = calls.flat_map(|&call| calls::callees(def, call, operator)).collect();
        let own = def.operands.count().start().min(&state.operands.len()).to_owned();
        let captured: Option<Vec<_>> =
            (def.captures && !callees.is_empty()).then(|| state.operands.drain(own..).collect());
        for index in callees.into_iter().map(|index| index as usize) {
            let block = self.function.add_block();
            let derived_name = def.code.map(|code| derive::region_name(code, index));
            let terminator = operator::terminator(self.plan, def);
            let target =
                Target { index, block, terminator, derived_name, captured: captured.as_deref() };
            match &self.plan.graphs[index].name {
                Some(callee) => self.call(callee, target, &state.location),
                None => import(self.plan, self.function, self.origins, target)?,
            }
            state.regions.push(block);
        }
        Ok(())
    }

    /// Fills a region with a call of the function that holds its subgraph.
    fn call(&mut self, callee: &ByteString, target: Target<'_>, location: &Location) {
        let (graph, uses) =
            (&self.plan.model.subgraphs[target.index], &self.plan.graphs[target.index].uses);
        let mut types = Types::default();
        let mut type_of = |&index: &i32| {
            let is_constant =
                || uses.get(index as usize).is_constant && !uses.get(index as usize).is_written;
            graph.tensor(index).map_or(Type::none(), |tensor| types.of(tensor, is_constant()))
        };
        let arguments = match target.captured {
            Some(captured) => captured.to_vec(),
            None => graph
                .inputs
                .iter()
                .map(|index| self.function.add_argument(target.block, type_of(index)))
                .collect(),
        };
        let call = OperationState::new(names::CALL)
            .attribute(attribute::CALLEE, Attribute::Symbol(callee.clone()));
        let call = call.operands(arguments).result_types(graph.outputs.iter().map(type_of));
        let call = self.function.push(target.block, call.location(location.clone()));
        let end = OperationState::new(target.terminator).operands(self.function.op(call).results());
        self.function.push(target.block, end.location(location.clone()));
    }

    /// Wraps `op`, which stands alone in `block`.
    fn control_node(
        &mut self,
        position: u32,
        block: BlockId,
        op: crate::ir::OpId,
    ) -> crate::ir::OpId {
        let (results, location) =
            (self.function.op(op).results(), self.function.op(op).location.clone());
        self.function.push(
            block,
            OperationState::new(names::YIELD).operands(results.clone()).location(location.clone()),
        );
        let edges = &self.plan.edges[self.index];
        let edges = edges[edges.partition_point(|&(_, to)| to < position)..]
            .iter()
            .take_while(|&&(_, to)| to == position);
        let types = results.map(|result| self.function.type_of(result).clone());
        let node = OperationState::new(names::CONTROL_NODE)
            .operands(edges.filter_map(|(from, _)| *self.tokens.get(from)?))
            .result_types(types.chain([Type::new(TypeKind::Control)]))
            .region(block);
        let node = self.function.push(self.block, node.location(location));
        self.tokens.insert(position, self.function.op(node).results().next_back());
        node
    }

    fn finish(mut self, target: Target<'_>) -> Result<()> {
        let graph = self.graph;
        let outputs: Vec<_> =
            graph.outputs.iter().map(|&index| self.read(index, None)).collect::<Result<_>>()?;
        self.push(
            OperationState::new(target.terminator)
                .operands(outputs)
                .location(self.plan.locations.base()),
        );
        let spares = (0..)
            .zip(&graph.tensors)
            .zip(&self.tensors)
            .filter(|(_, prepared)| !prepared.has_own_value);
        let spare = |((index, tensor), _): ((u32, &crate::model::Tensor), _)| SpareTensor {
            index,
            tensor: tensor.clone(),
            data: self.plan.model.data(tensor).clone(),
        };
        let derived_name = target.derived_name.as_ref().unwrap_or(&self.function.name);
        self.function.block_mut(self.block).record = SubgraphRecord {
            index: Some(self.index as u32),
            name: (graph.name != derived_name).then(|| graph.name.clone()),
            debug_metadata_index: graph.debug_metadata_index,
            spares: spares.map(spare).collect(),
            captures: target.captured.map(|_| graph.inputs.clone()),
        };
        Ok(())
    }
}
