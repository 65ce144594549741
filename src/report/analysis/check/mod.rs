//! Finds what stops a runtime, and what is merely amiss.
//!
//! A finding is an error only where the runtime is known to refuse the model, to fail, or to
//! compute wrong numbers.

mod alignment;
mod contents;
mod dataflow;
mod echoes;
mod flaws;
mod format;
mod kernels;
mod operators;
mod planner;
mod quantization;
mod reach;
mod signatures;
mod sparsity;
mod tensors;
mod xnnpack;

use reach::Reach;
pub use xnnpack::objection as xnnpack_objection;

use super::graph::Graph;
use crate::base::{Bytes, parallel};
use crate::model::StoredModel;
use crate::ops::Runtime;
use crate::ops::infer;
use crate::report::{CheckOptions, Finding, FindingKind, Severity, Site};

/// From this many tensors and operators on, a second thread pays for itself.
const PARALLEL_WEIGHT: usize = 4096;

/// `file` is what `model` was read from, if anything.
pub fn check(model: &StoredModel, file: Option<&Bytes>, options: &CheckOptions) -> Vec<Finding> {
    let is_micro = options.target.micro;
    let reach = match options.signature.as_ref().map(|key| signatures::subgraph(model, key)) {
        Some(Err(finding)) => return vec![finding],
        // TFLite Micro prepares every subgraph.
        _ if is_micro => Reach::everything(model),
        Some(Ok(subgraph)) => Reach::only(model, subgraph),
        None => Reach::entry_points(model),
    };
    let runtime = if is_micro { Runtime::Micro } else { Runtime::LiteRt };
    let (of_structure, of_rules) = parallel::join(
        model.weight() > PARALLEL_WEIGHT,
        || check_structure(model, file, options, &reach),
        || operators::check(model, infer::InferOptions { runtime, ..Default::default() }, &reach),
    );
    let [of_structure, of_rules] = [of_structure, of_rules].map(|mut findings| {
        findings.0.retain(|finding| !options.allow.contains(&finding.kind));
        findings
    });
    let findings = echoes::merge(model, of_structure, of_rules).sorted();
    findings.into_iter().filter_map(|finding| options.weigh(finding)).collect()
}

fn check_structure(
    model: &StoredModel,
    file: Option<&Bytes>,
    options: &CheckOptions,
    reach: &Reach,
) -> Findings {
    let mut findings = Findings::default();
    let is_micro = options.target.micro;
    format::check(model, file, &options.target, &mut findings);
    flaws::check(model, file.map(|file| &file[..]), is_micro, reach, &mut findings);
    kernels::check(model, options, reach, &mut findings);
    signatures::check(model, &mut findings);
    tensors::check(model, is_micro, &mut findings);
    if is_micro {
        planner::check(model, &mut findings);
    }
    for message in super::card::faults(model) {
        findings.warning(FindingKind::Metadata, Site::default(), message);
    }
    if let Some(file) = file {
        alignment::check(model, file, &mut findings);
    }
    for graph in Graph::all(model) {
        quantization::check(graph, is_micro, &mut findings);
        contents::check(graph, &mut findings);
        if let Some(once_prepared) = reach.once_prepared(graph.index) {
            dataflow::check(graph, once_prepared, is_micro, &mut findings);
            if once_prepared == Severity::Error && !is_micro {
                xnnpack::check(graph, &mut findings);
            }
        }
    }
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

    fn sorted(mut self) -> Vec<Finding> {
        self.0.sort_by_key(|Finding { site, .. }| (site.subgraph, site.operator, site.tensor));
        self.0
    }
}
