//! A function and its regions as subgraphs, complete but for what depends on the whole model.

use super::codes::BatchCodes;
use super::order::Order;
use super::origins::SubgraphOrigins;
use super::plan::{ExportPlan, PlannedFunction};
use super::scan::Scan;
use super::source::{BufferContent, Hint, TensorSource};
use super::{clauses, operator};
use crate::base::{ByteString, Context, Result, Warning, invalid, parallel, warning};
use crate::convert::derive;
use crate::convert::derive::calls;
use crate::convert::derive::control::ControlEdges;
use crate::convert::derive::operator::KnownOptions;
use crate::ir::Operator;
use crate::ir::clauses::{Allocation, TensorClauses};
use crate::ir::dialect;
use crate::ir::{Attribute, BlockId, Location, ValueId};
use crate::model::{OperatorCode, StoredOperator, StoredTensor, Subgraph};

const LOST_PARAMETERS: &str = "its quantization refers to a tensor that is not there; \
                               was `tflir.spares` removed from the location of the `return`?";

/// A subgraph whose tensors have recorded buffer indices, and whose operators have no codes yet.
pub struct Draft<'a> {
    pub index: usize,
    pub subgraph: Subgraph,
    pub order: Order,
    pub origins: SubgraphOrigins,
    /// For each batch of operators, the codes that their `opcode_index` refers to so far.
    pub codes: Vec<Vec<OperatorCode>>,
    /// For each operator, if debug metadata is to be written.
    pub locations: Vec<Location>,
    /// The buffer contents of the tensors that have data, in the order of the tensors.
    pub contents: Contents,
    /// The tensors that need a name, in the order in which they get one. Index -1 is a
    /// `tfl.no_value`, which only uses up a name.
    pub unnamed: Vec<(i32, Hint<'a>)>,
    pub external: Vec<(usize, &'a Attribute)>,
    pub clauses: Vec<(usize, TensorClauses)>,
    /// The operators that run an accelerator's program, each with the addresses that it expects.
    pub addresses: Vec<(usize, &'a [Option<Allocation>])>,
    pub edges: ControlEdges,
    pub warnings: Vec<Warning>,
}

/// Pairs of a tensor's index and the content of its buffer, in batches.
pub type Contents = Vec<Vec<(u32, BufferContent)>>;

/// What the operators of one batch share.
#[derive(Default)]
struct OperatorBatch {
    options: KnownOptions,
    codes: BatchCodes,
}

pub fn export<'a>(plan: &'a ExportPlan<'a>, position: usize) -> Result<Vec<Draft<'a>>> {
    let function = plan.functions[position];
    let mut drafts = Vec::new();
    let planned = PlannedFunction { plan, position, function, usage: &plan.usages[position] };
    let result = add(planned, function.body(), plan.subgraph_name(position), None, &mut drafts);
    result.within(|| dialect::describe_function(function)).map(|()| drafts)
}

fn add<'a>(
    planned: PlannedFunction<'a>,
    block: BlockId,
    name: ByteString,
    passed: Option<&[ValueId]>,
    drafts: &mut Vec<Draft<'a>>,
) -> Result<()> {
    let function = planned.function;
    let scan = Scan::of(planned, block, passed)?;
    let order = Order::new(planned, block, &scan)?;
    let (tensors, mut attachments) = tensors(planned, &scan, &order)?;
    let mut warnings = Vec::new();
    // This is only a warning, since a file can have such an index too and must still round-trip.
    if let Some(index) = attachments.iter().find_map(|batch| batch.dangling) {
        let place = format!("tensor \"{}\"", tensors[index].name);
        warnings.push(
            warning!(Quantization, "{LOST_PARAMETERS}")
                .within(place)
                .within(dialect::describe_function(function)),
        );
    }
    let external = attachments.iter().flat_map(|batch| &batch.external).copied().collect();
    let clauses = attachments.iter_mut().flat_map(|batch| batch.clauses.drain(..)).collect();
    let mut contents: Contents = attachments.into_iter().map(|batch| batch.contents).collect();
    let record = &function.block(block).record;
    let mut subgraph = Subgraph {
        name: record.name.clone().unwrap_or(name),
        tensors,
        inputs: scan.inputs.iter().map(|&position| order.index(position)).collect(),
        outputs: function
            .outputs(block)
            .iter()
            .map(|&value| order.index(scan.position(value)))
            .collect(),
        operators: Vec::new(),
        debug_metadata_index: record.debug_metadata_index,
        missing_tensors: record.missing_tensors.clone(),
    };
    subgraph.missing_tensors.iter_mut().for_each(|one| one.keep_past(order.positions.len()));
    let (operators, batches) =
        parallel::build_with_states(scan.steps.len(), OperatorBatch::default, |batch, index| {
            let step = &scan.steps[index];
            let (operator, code) =
                operator::export(planned, &scan, &order, &subgraph, step, &mut batch.options)
                    .within(|| dialect::describe(function, step.outer))?;
            Ok(StoredOperator { opcode_index: batch.codes.index(code), ..operator })
        })?;
    subgraph.operators = operators;

    // A runtime may write to the buffer of an output, so no other tensor may share it.
    for &output in &subgraph.outputs {
        if let Some(batch) = contents.get_mut(output as usize / parallel::BATCH)
            && let Ok(found) = batch.binary_search_by_key(&output, |(index, _)| *index as i32)
        {
            batch[found].1.ty = None;
        }
    }
    for step in scan.steps_with_regions.iter().map(|&step| &scan.steps[step]) {
        let Operator { def, op, .. } = step.site(planned);
        let passed = step.rare.as_ref().map(|rare| &rare.passed[..]);
        let callees = calls::direct_callees(function, def, op);
        for (&region, _) in op.regions().iter().zip(callees).filter(|(_, callee)| callee.is_none())
        {
            let name = derive::region_name(
                def.code.unwrap_or_default(),
                planned.plan.index(planned.position, region),
            );
            add(planned, region, name, passed, drafts)
                .within(|| dialect::describe(function, step.outer))?;
        }
    }

    let steps = if planned.plan.options.debug_metadata { &scan.steps[..] } else { &[] };
    let sources = order.positions.iter().map(|&position| scan.sources[position as usize]);
    let origins = SubgraphOrigins {
        function: planned.position,
        operators: scan.steps.iter().map(|step| step.outer).collect(),
        tensors: sources.map(TensorSource::value).collect(),
    };
    drafts.push(Draft {
        origins,
        index: planned.plan.index(planned.position, block),
        codes: batches.into_iter().map(|batch| batch.codes.into_table()).collect(),
        locations: steps.iter().map(|step| step.site(planned).op.location().clone()).collect(),
        unnamed: scan
            .unnamed
            .iter()
            .map(|&(position, hint)| (order.index(position), hint))
            .collect(),
        contents,
        external,
        clauses,
        addresses: addresses(planned, &scan),
        subgraph,
        order,
        edges: scan.edges,
        warnings,
    });
    Ok(())
}

fn addresses<'a>(
    planned: PlannedFunction<'a>,
    scan: &Scan<'a>,
) -> Vec<(usize, &'a [Option<Allocation>])> {
    let recorded = scan.steps.iter().enumerate().filter(|(_, step)| step.has_record);
    let addresses = recorded
        .filter_map(|(index, step)| Some((index, &step.site(planned).op.record()?.addresses[..])));
    addresses.filter(|(_, addresses)| !addresses.is_empty()).collect()
}

/// What a batch of tensors has besides the tensors themselves.
#[derive(Default)]
struct Attachments<'a> {
    contents: Vec<(u32, BufferContent)>,
    external: Vec<(usize, &'a Attribute)>,
    clauses: Vec<(usize, TensorClauses)>,
    /// The first tensor whose quantization refers to a tensor index that is out of range.
    dangling: Option<usize>,
}

fn tensors<'a>(
    planned: PlannedFunction<'a>,
    scan: &Scan<'a>,
    order: &Order,
) -> Result<(Vec<StoredTensor>, Vec<Attachments<'a>>)> {
    let count = order.positions.len();
    let make = |found: &mut Attachments<'a>, index: usize, source: TensorSource<'a>| -> Result<_> {
        let mut tensor = source.tensor(planned)?;
        if tensor.parameter_tensors().next().is_some() {
            renumber_parameters(&mut tensor, order)?;
            let is_dangling = |index| usize::try_from(index).is_ok_and(|index| index >= count);
            if tensor.parameter_tensors().any(is_dangling) {
                found.dangling.get_or_insert(index);
            }
        }
        let content = source.content(planned, &tensor)?;
        let clauses = clauses::of_tensor(planned.function, source, &tensor, content.as_ref())?;
        found.clauses.extend(clauses.map(|clauses| (index, clauses)));
        found.contents.extend(content.map(|content| (index as u32, content)));
        found.external.extend(source.external(planned.function).map(|buffer| (index, buffer)));
        Ok(tensor)
    };
    parallel::build_with_states(count, Attachments::default, |found, index| {
        let source = scan.sources[order.positions[index] as usize];
        make(found, index, source)
            .within(|| dialect::describe_value(planned.function, source.value()))
    })
}

fn renumber_parameters(tensor: &mut StoredTensor, order: &Order) -> Result<()> {
    if tensor.parameter_tensors().any(|recorded| order.renumber(recorded).is_none()) {
        return Err(invalid!("{LOST_PARAMETERS}"));
    }
    tensor.renumber_parameter_tensors(|recorded| order.renumber(recorded).unwrap_or(recorded));
    Ok(())
}
