//! Drafts a subgraph for a function and for each of its regions.

use super::codes::BatchCodes;
use super::draft::{Contents, Draft};
use super::order::Order;
use super::origins::SubgraphOrigins;
use super::plan::{ExportPlan, PlannedFunction};
use super::scan::Scan;
use super::source::{BufferContent, TensorSource};
use super::{clauses, operator};
use crate::base::{ByteString, Context, Result, invalid, parallel, warning};
use crate::convert::derive;
use crate::convert::derive::calls;
use crate::convert::derive::operator::KnownOptions;
use crate::ir::Operator;
use crate::ir::clauses::{Allocation, TensorClauses};
use crate::ir::dialect;
use crate::ir::{Attribute, BlockId, ValueId};
use crate::model::{OperatorCode, StoredOperator, StoredTensor, Subgraph};

const LOST_PARAMETERS: &str = "its quantization refers to a tensor that is not there; \
                               was `tflir.spares` removed from the location of the `return`?";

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
    let mut contents: Contents<'a> = attachments.into_iter().map(|batch| batch.contents).collect();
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
    let (operators, codes) = operators(planned, &scan, &order, &subgraph)?;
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
        codes,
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
    contents: Vec<(u32, BufferContent<'a>)>,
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
    let fill = |tensor: &mut StoredTensor,
                index,
                source: TensorSource<'a>,
                found: &mut Attachments<'a>| {
        source.fill(tensor, planned)?;
        if tensor.parameter_tensors().next().is_some() {
            renumber_parameters(tensor, order)?;
            let is_dangling = |index| usize::try_from(index).is_ok_and(|index| index >= count);
            if tensor.parameter_tensors().any(is_dangling) {
                found.dangling.get_or_insert(index);
            }
        }
        let content = source.content(planned, tensor)?;
        if let Some(clauses) = source.clauses(planned.function) {
            found.clauses.push((index, clauses::still_true(clauses, tensor, content.as_ref())?));
        }
        if let Some(content) = content {
            found.contents.push((index as u32, content));
        }
        found.external.extend(source.external(planned.function).map(|buffer| (index, buffer)));
        Result::<()>::Ok(())
    };
    parallel::build(count, |tensors, first| {
        let mut found = Attachments::default();
        for (index, tensor) in (first..).zip(tensors) {
            let source = scan.sources[order.positions[index] as usize];
            fill(tensor, index, source, &mut found)
                .within(|| dialect::describe_value(planned.function, source.value()))?;
        }
        Ok(found)
    })
}

/// The operators, and for each batch of them the codes that their `opcode_index` refers to.
fn operators(
    planned: PlannedFunction<'_>,
    scan: &Scan<'_>,
    order: &Order,
    subgraph: &Subgraph,
) -> Result<(Vec<StoredOperator>, Vec<Vec<OperatorCode>>)> {
    parallel::build(scan.steps.len(), |operators, first| {
        let (mut known, mut codes) = (KnownOptions::default(), BatchCodes::default());
        for (step, out) in scan.steps[first..].iter().zip(operators) {
            let place = || dialect::describe(planned.function, step.outer);
            operator::fill(out, planned, scan, order, step, &mut known).within(place)?;
            out.opcode_index =
                codes.index(operator::code(out, planned, subgraph, step).within(place)?);
        }
        Ok(codes.into_table())
    })
}

fn renumber_parameters(tensor: &mut StoredTensor, order: &Order) -> Result<()> {
    if tensor.parameter_tensors().any(|recorded| order.renumber(recorded).is_none()) {
        return Err(invalid!("{LOST_PARAMETERS}"));
    }
    tensor.renumber_parameter_tensors(|recorded| order.renumber(recorded).unwrap_or(recorded));
    Ok(())
}
