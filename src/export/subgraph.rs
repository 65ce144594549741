//! A function and its regions as subgraphs, complete but for what depends on the whole model.

use super::order::Order;
use super::plan::{Plan, Scope};
use super::scan::Scan;
use super::source::{Content, Hint, Source};
use super::{calls, operator};
use crate::base::{ByteString, Context, Result, Warning, invalid, parallel, warning};
use crate::derive::control::Edges;
use crate::derive::operator::KnownOptions;
use crate::ir::{Attribute, BlockId, Location, ValueId};
use crate::model::{OperatorCode, Subgraph, Tensor};
use crate::{derive, dialect};

const LOST_PARAMETERS: &str = "its quantization refers to a tensor that is not there; \
                               was `tflir.spares` removed from the location of the `return`?";

/// A subgraph whose tensors have recorded buffer indices, and whose operators have no codes yet.
pub struct Draft<'a> {
    pub index: usize,
    pub subgraph: Subgraph,
    pub order: Order,
    /// For each operator.
    pub codes: Vec<OperatorCode>,
    /// For each operator, if debug metadata is to be written.
    pub locations: Vec<Location>,
    /// For each tensor.
    pub contents: Vec<Content>,
    /// The tensors, or markers, that need a name, in the order in which they get one.
    pub unnamed: Vec<(i32, Hint<'a>)>,
    pub external: Vec<(usize, &'a Attribute)>,
    pub edges: Edges,
    pub warnings: Vec<Warning>,
}

pub fn export<'a>(plan: &'a Plan<'a>, position: usize) -> Result<Vec<Draft<'a>>> {
    let function = plan.functions[position];
    let mut drafts = Vec::new();
    let scope = Scope { plan, position, function, usage: &plan.usages[position] };
    let result = add(scope, function.body(), plan.subgraph_name(position), None, &mut drafts);
    result.within(|| format!("function @{}", function.name)).map(|()| drafts)
}

fn add<'a>(
    scope: Scope<'a>,
    block: BlockId,
    name: ByteString,
    passed: Option<&[ValueId]>,
    drafts: &mut Vec<Draft<'a>>,
) -> Result<()> {
    let function = scope.function;
    let mut scan = Scan::of(scope, block, passed)?;
    let order = Order::new(scope, block, &scan)?;
    let (tensors, mut contents) = tensors(scope, &scan, &order)?;
    // A file can be that way too, and then it must still round-trip.
    let is_dangling = |index| usize::try_from(index).is_ok_and(|index| index >= tensors.len());
    if let Some(tensor) = tensors.iter().find(|tensor| tensor.parameter_tensors().any(is_dangling))
    {
        scan.warnings.push(
            warning!(Quantization, "{LOST_PARAMETERS}")
                .within(format!("tensor \"{}\"", tensor.name)),
        );
    }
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
    };
    let (operators, codes) =
        parallel::build_pairs(scan.steps.len(), KnownOptions::default, |known, index| {
            let step = &scan.steps[index];
            operator::export(scope, &scan, &order, &subgraph, step, known)
                .within(|| dialect::describe(function, step.outer))
        })?;
    subgraph.operators = operators;

    // A runtime may write to the buffer of an output, so no other tensor may share it.
    for &output in &subgraph.outputs {
        if let Some(content) = contents.get_mut(output as usize) {
            content.ty = None;
        }
    }
    for step in scan.steps.iter().filter(|step| !step.site.op.regions().is_empty()) {
        let (def, op) = (step.site.def, step.site.op);
        let passed = step.rare.as_ref().map(|rare| &rare.passed[..]);
        let callees = calls::direct_callees(function, def, op);
        for (&region, _) in op.regions().iter().zip(callees).filter(|(_, callee)| callee.is_none())
        {
            let name = derive::region_name(
                def.code.unwrap_or_default(),
                scope.plan.index(scope.position, region),
            );
            add(scope, region, name, passed, drafts)
                .within(|| dialect::describe(function, step.outer))?;
        }
    }

    let sources =
        order.positions.iter().map(|&position| scan.sources[position as usize]).enumerate();
    let external = sources.filter(|(index, _)| {
        contents[*index].is_external && subgraph.tensors[*index].external_buffer() == 0
    });
    let external =
        external.filter_map(|(index, source)| Some((index, source.external(function)?))).collect();
    let steps = if scope.plan.options.debug_metadata { &scan.steps[..] } else { &[] };
    drafts.push(Draft {
        index: scope.plan.index(scope.position, block),
        codes,
        locations: steps.iter().map(|step| step.site.op.location.clone()).collect(),
        unnamed: scan
            .unnamed
            .iter()
            .map(|&(position, hint)| (order.index(position), hint))
            .collect(),
        contents,
        external,
        subgraph,
        order,
        edges: scan.edges,
        warnings: scan.warnings,
    });
    Ok(())
}

fn tensors(
    scope: Scope<'_>,
    scan: &Scan<'_>,
    order: &Order,
) -> Result<(Vec<Tensor>, Vec<Content>)> {
    let make = |source: Source<'_>| -> Result<_> {
        let mut tensor = source.tensor(scope)?;
        if tensor.parameter_tensors().any(|recorded| order.renumber(recorded).is_none()) {
            return Err(invalid!("{LOST_PARAMETERS}"));
        }
        tensor.renumber_parameter_tensors(|recorded| order.renumber(recorded).unwrap_or(recorded));
        let content = source.content(scope, &tensor)?;
        Ok((tensor, content))
    };
    parallel::build_pairs(
        order.positions.len(),
        || (),
        |(), index| {
            let source = scan.sources[order.positions[index] as usize];
            let op = source.value().and_then(|value| scope.function.definition(value));
            make(source).within(|| {
                op.map_or_else(|| "an argument".into(), |op| dialect::describe(scope.function, op))
            })
        },
    )
}
