//! Whether each operator keeps the rule of its op.

use super::{Findings, Reach};
use crate::analysis::graph::Graph;
use crate::infer::{self, InferOptions};
use crate::model::Model;
use crate::ops::{Effect, Fault};
use crate::report::{FindingKind, Severity};

pub fn check(model: &Model, options: InferOptions<'_>, reach: &Reach) -> Findings {
    let mut findings = Findings::default();
    for (subgraph, operator, violation) in infer::infer(model, options).violations() {
        let severity = match violation.effect {
            Effect::FailsToLoad => Some(Severity::Error),
            Effect::Fails => reach.once_prepared(subgraph),
            Effect::Runs => reach.once_prepared(subgraph).map(|_| Severity::Warning),
        };
        if let Some((severity, graph)) = severity.zip(Graph::get(model, subgraph)) {
            let site = graph.operator_site(operator);
            findings.add(severity, kind(violation.fault), site, violation.message.clone());
        }
    }
    findings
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
