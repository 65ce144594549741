//! Whether each operator has the inputs, the outputs and the subgraphs that its op takes.

use std::ops::RangeInclusive;

use super::Findings;
use crate::analysis::graph::Graph;
use crate::model::{ABSENT, Operator};
use crate::ops;
use crate::ops::{Count, OpDef};
use crate::report::{FindingKind, Severity};

pub fn check(graph: Graph<'_>, severity: Severity, findings: &mut Findings) {
    for (position, operator) in graph.subgraph.operators.iter().enumerate() {
        let code = graph.model.code(operator);
        let def = ops::for_operator(code, &operator.options);
        let mut add = |kind, message| {
            findings.add(severity, kind, graph.operator_site(position), message);
        };
        let problems = [
            miscount("input", operator.inputs.len(), input_count(def)),
            miscount("output", operator.outputs.len(), output_count(def)),
            missing_input(def, operator),
        ];
        problems.into_iter().flatten().for_each(|message| add(FindingKind::Operands, message));

        let count = graph.model.subgraphs.len();
        let is_missing = |callee: &i64| !(0..count as i64).contains(callee);
        if let Some(callee) = ops::callees(&operator.options).into_iter().find(is_missing) {
            let message = format!("it runs subgraph {callee}, but there are only {count}");
            add(FindingKind::Reference, message);
        }
    }
}

fn input_count(def: &OpDef) -> RangeInclusive<usize> {
    let (least, most) = def.operands.count().into_inner();
    least.saturating_sub(def.operand_in_options.is_some().into())..=most
}

fn output_count(def: &OpDef) -> RangeInclusive<usize> {
    match def.results {
        Count::Exactly(count) => count..=count,
        Count::Any => 0..=usize::MAX,
    }
}

fn miscount(noun: &str, count: usize, accepted: RangeInclusive<usize>) -> Option<String> {
    let accepted = match (*accepted.start(), *accepted.end()) {
        _ if accepted.contains(&count) => return None,
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let plural = if count == 1 { "" } else { "s" };
    Some(format!("it has {count} {noun}{plural}, but takes {accepted}"))
}

fn missing_input(def: &OpDef, operator: &Operator) -> Option<String> {
    let mut inputs = operator.inputs.iter().enumerate();
    let (slot, _) =
        inputs.find(|&(slot, &index)| index == ABSENT && !def.operands.is_optional(slot))?;
    Some(format!("input {slot} is left out, but is not optional"))
}
