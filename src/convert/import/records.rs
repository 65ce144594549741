//! Compares what export would derive from a finished function with the file, and records the rest.

use super::plan::ImportPlan;
use crate::base::{Result, parallel};
use crate::convert::derive::operator::KnownOptions;
use crate::convert::derive::{self, Usage, overrides};
use crate::ir::Operator;
use crate::ir::record::{OperatorRecord, TensorOverrides, VersionRecord};
use crate::ir::{Function, OpId, ValueId};
use crate::model::schema::tflite::BuiltinOperator;
use crate::model::{OperatorExtras, StoredOperator, StoredTensor, Subgraph};
use crate::ops::names::attribute;
use crate::ops::{OpRole, StoredTensors};

/// Where the parts of a function came from.
#[derive(Default)]
pub struct FunctionOrigins {
    /// Each value that stands for a tensor, and its subgraph. Its record has the tensor's index.
    values: Vec<(ValueId, u32)>,
    /// Each operation that stands for an operator, its subgraph and its position there.
    operators: Vec<(OpId, u32, u32)>,
}

impl FunctionOrigins {
    pub fn reserve(&mut self, graph: &Subgraph) {
        self.values.reserve(graph.tensors.len());
        self.operators.reserve(graph.operators.len());
    }

    #[inline]
    pub fn note_value(&mut self, value: ValueId, subgraph: usize) {
        self.values.push((value, subgraph as u32));
    }

    #[inline]
    pub fn note_operator(&mut self, op: OpId, subgraph: usize, position: u32) {
        self.operators.push((op, subgraph as u32, position));
    }
}

pub fn add(
    plan: &ImportPlan<'_>,
    function: &mut Function,
    origins: &FunctionOrigins,
) -> Result<()> {
    let usage = Usage::of(function);
    let graph = |index: u32| &plan.model.subgraphs[index as usize];
    let stored_tensor = |function: &Function, (value, subgraph): (ValueId, u32)| {
        &graph(subgraph).tensors[function.value(value).record.index().unwrap_or(0) as usize]
    };
    let tensors = parallel::gather(
        origins.values.len(),
        || (),
        |(), position| {
            let origin @ (value, _) = origins.values[position];
            let overrides = tensor(plan, function, &usage, value, stored_tensor(function, origin))?;
            Ok(overrides.map(|overrides| (value, overrides)))
        },
    )?;
    let tensors: Vec<_> = tensors.collect();
    let operators =
        parallel::gather(origins.operators.len(), KnownOptions::default, |known, index| {
            let (id, subgraph, position) = origins.operators[index];
            let stored = &graph(subgraph).operators[position as usize];
            let site = Operator::new(function, id, id);
            Ok(operator(plan, site, graph(subgraph), stored, known)?.map(|record| (id, record)))
        })?;
    for (op, record) in operators.collect::<Vec<_>>() {
        function.op_mut(op).set_record(Some(record));
    }
    for (value, overrides) in tensors {
        function.change_overrides(value, |old| *old = *overrides);
    }
    if !plan.split.is_empty() {
        add_clauses(plan, function, origins);
    }
    Ok(())
}

fn add_clauses(plan: &ImportPlan<'_>, function: &mut Function, origins: &FunctionOrigins) {
    for &(value, subgraph) in &origins.values {
        let index = function.value(value).record.index();
        if let Some(clauses) =
            index.and_then(|index| plan.clauses.of_tensor(subgraph as usize, index))
        {
            function.change_overrides(value, |overrides| overrides.clauses = clauses.clone());
        }
    }
    for &(op, subgraph, position) in &origins.operators {
        if let Some(addresses) = plan.clauses.addresses.get(&(subgraph as usize, position as usize))
        {
            let record = function.op(op).record().cloned().unwrap_or_default();
            let (builtin, addresses) = (BuiltinOperator::CUSTOM, addresses.clone());
            function.op_mut(op).set_record(OperatorRecord { builtin, addresses, ..record }.boxed());
        }
    }
}

fn tensor(
    plan: &ImportPlan<'_>,
    function: &Function,
    usage: &Usage,
    value: ValueId,
    stored: &StoredTensor,
) -> Result<Option<Box<TensorOverrides>>> {
    let constant = derive::tensor::constant(function, value);
    let derived = &mut StoredTensor::default();
    derive::tensor::fill(derived, function, usage.of_tensor(value), value, constant)?;
    let is_widened = function.overrides(value).is_some_and(|overrides| overrides.widened);
    let mut overrides = overrides::between(derived, stored, is_widened, constant.is_some());

    let data = plan.model.data(stored);
    let shows_data =
        constant.is_some_and(|op| op.attribute(attribute::VALUE).is_some()) && !stored.is_variable;
    if !shows_data && !data.is_empty() {
        overrides.get_or_insert_default().data = Some(data.clone());
    }
    let shown =
        constant.and_then(|op| plan.external.known_id(op.attribute(attribute::EXTERNAL_BUFFER)?));
    if stored.external_buffer() != shown.unwrap_or(0) {
        overrides.get_or_insert_default().external_buffer = Some(stored.external_buffer());
    }
    if is_widened {
        overrides.get_or_insert_default().widened = true;
    }
    Ok(overrides)
}

fn operator(
    plan: &ImportPlan<'_>,
    site: Operator<'_>,
    subgraph: &Subgraph,
    stored: &StoredOperator,
    known: &mut KnownOptions,
) -> Result<Option<Box<OperatorRecord>>> {
    let (def, code) = (site.def, plan.model.code(stored));
    let tensors = StoredTensors { subgraph, buffers: &plan.model.buffers };
    let derived = def.version_of(stored, &tensors).number;
    let is_custom = def.role == OpRole::Custom;
    let is_passing = def.dialect.captures() && !site.op.regions().is_empty();
    let is_inlined =
        is_passing && site.function.block(site.op.regions()[0]).record.captures.is_some();
    let own_inputs = if is_passing {
        stored.inputs.len().min(site.op.operands().len())
    } else {
        stored.inputs.len()
    };
    let options = site.record_options(&stored.options, known)?;
    let is_usual = site.op.record().is_none()
        && stored.extras.is_none()
        && stored.debug_metadata_index.is_none()
        && code.custom.is_empty()
        && !is_passing;
    if is_usual && options.is_none() && code.version == derived && own_inputs == site.input_count()
    {
        return Ok(None);
    }
    let mut record = OperatorRecord {
        builtin: code.builtin,
        version: (code.version != derived)
            .then_some(VersionRecord { stored: code.version, derived }),
        options,
        input_count: (own_inputs != site.input_count()).then_some(own_inputs as u32),
        input_order: site.op.record().map(|record| record.input_order.clone()).unwrap_or_default(),
        passed: is_inlined.then(|| stored.inputs[own_inputs..].to_vec()),
        debug_metadata_index: stored.debug_metadata_index,
        ..OperatorRecord::default()
    };
    if !is_custom {
        record.custom_code = code.custom.clone();
    }
    if let Some(extras) = &stored.extras {
        let custom_options =
            if is_custom { Default::default() } else { extras.custom_options.clone() };
        record.extras =
            OperatorExtras { custom_options, intermediates: None, ..(**extras).clone() };
        let basis = site.intermediates_basis()?;
        record.intermediates = extras.intermediates.clone().map(|indices| (indices, basis));
    }
    Ok(record.boxed())
}
