//! Whether each operator keeps the rule of its op.

use rustc_hash::FxHashSet;

use super::{Findings, Reach};
use crate::model::{OperatorCode, StoredModel};
use crate::ops::infer::{self, InferOptions};
use crate::ops::{self, Effect, Fault};
use crate::report::analysis::graph::Graph;
use crate::report::{FindingKind, Severity};

pub fn check(model: &StoredModel, options: InferOptions<'_>, reach: &Reach) -> Findings {
    let (mut findings, mut blamed) = (Findings::default(), FxHashSet::default());
    for (subgraph, operator, violation) in infer::infer(model, options).violations() {
        let severity = match violation.effect {
            Effect::FailsToLoad => Some(Severity::Error),
            Effect::Fails | Effect::Miscomputes => reach.once_prepared(subgraph),
            Effect::Runs => reach.once_prepared(subgraph).map(|_| Severity::Warning),
        };
        if let Some((severity, graph)) = severity.zip(Graph::get(model, subgraph)) {
            let site = graph.operator_site(operator);
            findings.add(severity, kind(violation.fault), site, violation.message.clone());
            blamed.insert((subgraph, operator));
        }
    }
    for (subgraph, operator, stranger) in unfit_strangers(model) {
        if let Some((severity, graph)) =
            reach.once_prepared(subgraph).zip(Graph::get(model, subgraph))
            && !blamed.contains(&(subgraph, operator))
        {
            let message = format!(
                "its kernel takes every subgraph but the first for a branch, and subgraph \
                 {stranger} has other numbers of inputs or outputs"
            );
            findings.add(severity, FindingKind::Reference, graph.operator_site(operator), message);
        }
    }
    findings
}

/// Some kernels take every subgraph but the first for a branch. This finds each such operator for
/// which a subgraph has other numbers of inputs or outputs. An item is the operator's subgraph, its
/// position there, and the subgraph that does not fit.
fn unfit_strangers(model: &StoredModel) -> Vec<(usize, usize, usize)> {
    let claims = |code: &OperatorCode| {
        ops::for_code(code.builtin).is_some_and(|def| def.litert.claims_all_subgraphs)
    };
    if !model.operator_codes.iter().any(claims) {
        return Vec::new();
    }
    let ports = model.subgraphs.iter().map(|graph| (graph.inputs.len(), graph.outputs.len()));
    let mut claimed: Vec<_> = ports.enumerate().skip(1).collect();
    // No two neighbours are equal after this, so each search below looks at two items at most.
    claimed.dedup_by_key(|(_, ports)| *ports);

    let mut found = Vec::new();
    for (subgraph, graph) in model.subgraphs.iter().enumerate() {
        for (position, op) in
            graph.operators.iter().enumerate().filter(|(_, op)| claims(model.code(op)))
        {
            // The first input chooses the branch.
            let passed = (op.inputs.len().saturating_sub(1), op.outputs.len());
            let unfit = claimed.iter().find(|(_, ports)| *ports != passed);
            found.extend(unfit.map(|&(stranger, _)| (subgraph, position, stranger)));
        }
    }
    found
}

fn kind(fault: Fault) -> FindingKind {
    match fault {
        Fault::Operands => FindingKind::Operands,
        Fault::Type => FindingKind::Type,
        Fault::Shape => FindingKind::Shape,
        Fault::Option => FindingKind::Option,
        Fault::Value => FindingKind::Value,
        Fault::Quantization => FindingKind::Quantization,
        Fault::Reference => FindingKind::Reference,
        Fault::ResultType => FindingKind::ResultType,
        Fault::StoredShape => FindingKind::StoredShape,
        Fault::Rescale => FindingKind::Rescale,
    }
}
