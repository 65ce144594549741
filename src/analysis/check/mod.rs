//! Finds what stops a runtime, and what is merely amiss.
//!
//! A finding is an error only where LiteRT's interpreter is known to refuse the model or fail.

mod alignment;
mod dataflow;
mod kernels;
mod operands;
mod quantization;
mod signatures;
mod tensors;

use super::graph::Graph;
use super::runtime;
use crate::model::Model;
use crate::ops;
use crate::report::{Finding, FindingKind, Severity, Site, Target};

const SCHEMA_VERSION: u32 = 3;

/// `file` is what `model` was read from, if anything.
pub fn check(model: &Model, file: Option<&[u8]>, target: &Target) -> Vec<Finding> {
    let mut findings = Findings::default();
    check_format(model, target, &mut findings);
    kernels::check(model, target, &mut findings);
    signatures::check(model, &mut findings);
    tensors::check(model, &mut findings);
    for message in super::card::faults(model) {
        findings.warning(FindingKind::Metadata, Site::default(), message);
    }
    if let Some(file) = file {
        alignment::check(model, file, &mut findings);
    }
    for (graph, is_reachable) in Graph::all(model).zip(reachable(model)) {
        // A runtime loads every subgraph, but prepares only those that it is about to run.
        let once_prepared = if is_reachable { Severity::Error } else { Severity::Warning };
        quantization::check(graph, &mut findings);
        operands::check(graph, once_prepared, &mut findings);
        dataflow::check(graph, once_prepared, &mut findings);
    }
    let mut findings = findings.0;
    findings.sort_by_key(|Finding { site, .. }| (site.subgraph, site.operator, site.tensor));
    findings
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, severity: Severity, kind: FindingKind, site: Site, message: String) {
        self.0.push(Finding { severity, kind, site, message });
    }

    fn error(&mut self, kind: FindingKind, site: Site, message: String) {
        self.add(Severity::Error, kind, site, message);
    }

    fn warning(&mut self, kind: FindingKind, site: Site, message: String) {
        self.add(Severity::Warning, kind, site, message);
    }
}

fn check_format(model: &Model, target: &Target, findings: &mut Findings) {
    let mut error = |kind, message| findings.error(kind, Site::default(), message);
    if model.version != SCHEMA_VERSION {
        let version = model.version;
        let message =
            format!("the schema version is {version}; runtimes load only {SCHEMA_VERSION}");
        error(FindingKind::Format, message);
    }
    if model.subgraphs.is_empty() {
        error(FindingKind::Format, "there is no subgraph".to_owned());
    }
    for (feature, needed) in runtime::storage_needs(model) {
        if target.runtime.is_some_and(|runtime| runtime < needed) {
            error(FindingKind::TooNew, format!("{feature} needs {needed}"));
        }
    }
}

/// For each subgraph, whether the main one or a signature leads to it.
fn reachable(model: &Model) -> Vec<bool> {
    let mut reached = vec![false; model.subgraphs.len()];
    let mut pending = vec![0];
    pending.extend(model.signatures.iter().map(|signature| signature.subgraph as usize));
    while let Some(index) = pending.pop() {
        if reached.get(index) == Some(&false) {
            reached[index] = true;
            let operators = model.subgraphs[index].operators.iter();
            let callees = operators.flat_map(|operator| ops::callees(&operator.options));
            pending.extend(callees.filter_map(|callee| usize::try_from(callee).ok()));
        }
    }
    reached
}
