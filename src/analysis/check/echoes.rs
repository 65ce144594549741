//! Leaves out findings that follow from others, so that one cause gives one finding.
//!
//! The walk over the operators does this for what follows from an earlier operator.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::analysis::graph::Graph;
use crate::model::Model;
use crate::report::{Finding, FindingKind, Site};

/// Joins what the checks of the structure have found with what the rules of the ops have.
pub fn merge(model: &Model, mut of_structure: Findings, mut of_rules: Findings) -> Findings {
    // The version that an operator should have means little while the operator cannot run.
    let mut broken_operators = errors_at(&of_rules, |site| site.operator);
    broken_operators.extend(errors_at(&of_structure, |site| site.operator));
    of_structure.0.retain(|Finding { kind, site, .. }| {
        let place = site.subgraph.zip(site.operator);
        *kind != FindingKind::LowVersion
            || !place.is_some_and(|place| broken_operators.contains(&place))
    });

    let broken_tensors = errors_at(&of_structure, |site| site.tensor);
    let uses_broken_tensor = |site: &Site| {
        let graph = Graph::get(model, site.subgraph?)?;
        let operator = &graph.subgraph.operators[site.operator?];
        let mut tensors =
            graph.positions(&operator.inputs).chain(graph.positions(&operator.outputs));
        Some(tensors.any(|tensor| broken_tensors.contains(&(graph.index, tensor))))
    };
    of_rules.0.retain(|finding| uses_broken_tensor(&finding.site) != Some(true));
    of_structure.0.append(&mut of_rules.0);
    of_structure
}

/// The subgraph and the `part` of it that each error is in.
fn errors_at(findings: &Findings, part: fn(&Site) -> Option<usize>) -> FxHashSet<(usize, usize)> {
    let errors = findings.0.iter().filter(|finding| finding.is_error());
    errors.filter_map(|Finding { site, .. }| site.subgraph.zip(part(site))).collect()
}
