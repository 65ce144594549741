//! Leaves out findings that follow from others, so that one cause gives one finding.
//!
//! Findings that follow from an earlier operator's fault are already left out by `infer`.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::model::StoredModel;
use crate::report::analysis::graph::Graph;
use crate::report::{Finding, FindingKind, Site};

/// Joins what the checks of the structure have found with what the rules of the ops have.
pub fn merge(model: &StoredModel, mut of_structure: Findings, mut of_rules: Findings) -> Findings {
    // What version an operator should have, or what XNNPACK makes of it, means little while it is
    // broken.
    let mut broken_operators = errors_at(&of_rules, |site| site.operator);
    broken_operators.extend(errors_at(&of_structure, |site| site.operator));
    of_structure.0.retain(|Finding { kind, site, .. }| {
        let place = site.subgraph.zip(site.operator);
        !matches!(kind, FindingKind::LowVersion | FindingKind::Xnnpack)
            || !place.is_some_and(|place| broken_operators.contains(&place))
    });

    let broken_tensors = with_results(model, errors_at(&of_structure, |site| site.tensor));
    of_rules.0.retain(|finding| {
        !operands(model, &finding.site).any(|tensor| broken_tensors.contains(&tensor))
    });

    // Where a kernel refuses a tensor's scales or zero points, drop the tensor's own findings about
    // them.
    let is_about_scales = |kind| matches!(kind, FindingKind::Quantization | FindingKind::Scale);
    let stopped = of_rules.0.iter().filter(|found| found.is_error() && is_about_scales(found.kind));
    let misscaled: FxHashSet<_> = stopped.flat_map(|found| operands(model, &found.site)).collect();
    of_structure.0.retain(|Finding { kind, site, .. }| {
        let place = site.subgraph.zip(site.tensor);
        !is_about_scales(*kind) || !place.is_some_and(|place| misscaled.contains(&place))
    });

    of_structure.0.append(&mut of_rules.0);
    of_structure
}

/// The subgraph and the index of each input and output of the operator at `site`.
fn operands(model: &StoredModel, site: &Site) -> impl Iterator<Item = (usize, usize)> {
    let graph = site.subgraph.and_then(|subgraph| Graph::get(model, subgraph));
    graph.zip(site.operator).into_iter().flat_map(|(graph, position)| {
        let operator = &graph.subgraph.operators[position];
        let indices = operator.inputs.iter().chain(operator.outputs.iter());
        indices.filter_map(move |&index| Some((graph.index, graph.position(index)?)))
    })
}

/// Adds what is computed directly from `tensors`, such as the dense form of a broken sparse filter.
fn with_results(
    model: &StoredModel,
    tensors: FxHashSet<(usize, usize)>,
) -> FxHashSet<(usize, usize)> {
    let mut all = tensors.clone();
    if tensors.is_empty() {
        return all;
    }
    for graph in Graph::all(model) {
        let place = |tensor| (graph.index, tensor);
        for operator in &graph.subgraph.operators {
            if graph.positions(&operator.inputs).any(|input| tensors.contains(&place(input))) {
                all.extend(graph.positions(&operator.outputs).map(place));
            }
        }
    }
    all
}

/// The subgraph and the `part` of it that each error is in.
fn errors_at(findings: &Findings, part: fn(&Site) -> Option<usize>) -> FxHashSet<(usize, usize)> {
    let errors = findings.0.iter().filter(|finding| finding.is_error());
    errors.filter_map(|Finding { site, .. }| site.subgraph.zip(part(site))).collect()
}
