//! Whether TFLite Micro can plan the memory of a model.

use std::cell::LazyCell;

use super::Findings;
use crate::ir::calls::CallGraph;
use crate::model::{StoredModel, StoredOperator};
use crate::ops::infer::{self, Certainty, InferOptions, is_static};
use crate::report::FindingKind;
use crate::report::analysis::graph::Graph;

pub fn check(model: &StoredModel, findings: &mut Findings) {
    check_scratch(model, findings);
    check_sizes(model, findings);
}

/// Micro prepares every subgraph, but plans only what the first one runs. A request for scratch memory
/// from any other, as from a second signature, crashes it.
fn check_scratch(model: &StoredModel, findings: &mut Findings) {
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

/// Names the first result of each subgraph that is dynamic even for inputs of the stored sizes.
fn check_sizes(model: &StoredModel, findings: &mut Findings) {
    let inference = LazyCell::new(|| infer::infer(model, InferOptions::default()));
    for graph in Graph::all(model) {
        let varies = |&index: &i32| {
            graph.subgraph.tensor(index).is_some_and(|tensor| !is_static(tensor.dimensions()))
                && inference.tensor(graph.index, index as usize).certainty
                    == Certainty::DependsOnData
        };
        let mut operators = graph.subgraph.operators.iter();
        if let Some(position) = operators.position(|it| it.outputs.iter().any(varies)) {
            let message =
                "the size of its result depends on data, but TFLite Micro goes by the stored one";
            findings.error(FindingKind::StoredShape, graph.operator_site(position), message.into());
        }
    }
}
