//! Whether TFLite Micro can plan the memory of a model.
//!
//! It prepares every subgraph, but plans only what the first one runs. A request for scratch memory
//! from any other, as from a second signature, crashes it.

use super::Findings;
use crate::ir::calls::CallGraph;
use crate::model::{StoredModel, StoredOperator};
use crate::report::FindingKind;
use crate::report::analysis::graph::Graph;

pub fn check(model: &StoredModel, findings: &mut Findings) {
    let is_planned = CallGraph::of_model(model).reachable([0]);
    for graph in Graph::all(model).filter(|graph| !is_planned[graph.index]) {
        let needs_scratch = |operator: &StoredOperator| {
            graph.micro_buffers(operator).is_some_and(|buffers| !buffers.scratch.is_empty())
        };
        if let Some(position) = graph.subgraph.operators.iter().position(needs_scratch) {
            let message = "it needs scratch memory, but TFLite Micro plans memory only for what \
                           subgraph 0 runs; `tflir edit --keep-signature` drops the rest";
            findings.error(FindingKind::Reference, graph.operator_site(position), message.into());
        }
    }
}
