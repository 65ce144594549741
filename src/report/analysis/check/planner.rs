//! Whether TFLite Micro can plan the memory of a model.
//!
//! It prepares every subgraph, but plans only what the first one runs. A request for scratch memory
//! from any other, as from a second signature, crashes it.

use super::Findings;
use crate::ir::calls::CallGraph;
use crate::model::{StoredModel, StoredOperator};
use crate::ops;
use crate::report::FindingKind;
use crate::report::analysis::graph::Graph;

pub fn check(model: &StoredModel, findings: &mut Findings) {
    let is_planned = CallGraph::of_model(model).reachable([0]);
    let needs_scratch = |operator: &StoredOperator| {
        ops::for_kernel(model.code(operator), &operator.options)
            .micro
            .is_some_and(|it| it.needs_scratch)
    };
    for graph in Graph::all(model).filter(|graph| !is_planned[graph.index]) {
        if let Some(position) = graph.subgraph.operators.iter().position(needs_scratch) {
            let message = "it needs scratch memory, but TFLite Micro plans memory only for what \
                           subgraph 0 runs; `tflir edit --keep-signature` drops the rest";
            findings.error(FindingKind::Reference, graph.operator_site(position), message.into());
        }
    }
}
