//! How many bytes of activations are alive at each operator.

use std::ops::RangeInclusive;

use super::sizes::{TensorSize, TensorSizes};
use crate::ir::calls::CallGraph;
use crate::model::StoredModel;
use crate::report::analysis::graph::Graph;

pub struct Memory {
    /// For each subgraph, for each operator.
    pub live_bytes: Vec<Vec<u64>>,
    pub unsized_tensors: usize,
}

pub fn memory(model: &StoredModel, sizes: &TensorSizes<'_>) -> Memory {
    let mut live_bytes = vec![Vec::new(); model.subgraphs.len()];
    let mut peaks = vec![0; model.subgraphs.len()];
    let mut unsized_tensors = 0;
    let calls = CallGraph::of_model(model);
    for graph in callees_first(model, &calls) {
        let mut live = own_bytes(graph, sizes, &mut unsized_tensors);
        for sites in calls.calls_from(graph.index).chunk_by(|a, b| a.op == b.op) {
            let called = sites.iter().map(|site| peaks[site.callee]).max().unwrap_or(0);
            live[sites[0].op] = live[sites[0].op].saturating_add(called);
        }
        peaks[graph.index] = live.iter().copied().max().unwrap_or(0);
        live_bytes[graph.index] = live;
    }
    Memory { live_bytes, unsized_tensors }
}

/// The bytes of the subgraph's own tensors at each operator.
fn own_bytes(graph: Graph<'_>, sizes: &TensorSizes<'_>, unsized_tensors: &mut usize) -> Vec<u64> {
    let count = graph.subgraph.operators.len();
    let mut changes = vec![0i128; count + 1];
    for (position, lifetime) in lifetimes(graph).into_iter().enumerate() {
        let Some(lifetime) = lifetime else { continue };
        if !graph.is_weights(&graph.subgraph.tensors[position]) {
            let bytes = match sizes.bytes(graph, position) {
                TensorSize::Exactly(bytes) => bytes,
                TensorSize::Estimated(bytes) => {
                    *unsized_tensors += 1;
                    bytes
                }
            };
            changes[*lifetime.start()] += i128::from(bytes);
            changes[*lifetime.end() + 1] -= i128::from(bytes);
        }
    }
    let mut alive = 0;
    let mut apply = |change: &i128| {
        alive += change;
        u64::try_from(alive).unwrap_or(u64::MAX)
    };
    changes[..count].iter().map(&mut apply).collect()
}

/// For each tensor that is used, the first and the last operator during which it holds a value.
fn lifetimes(graph: Graph<'_>) -> Vec<Option<RangeInclusive<usize>>> {
    let subgraph = graph.subgraph;
    let mut lifetimes = vec![None; subgraph.tensors.len()];
    let Some(last) = subgraph.operators.len().checked_sub(1) else { return lifetimes };
    let mut touch = |tensor: usize, at: usize| {
        let lifetime: &mut RangeInclusive<usize> = lifetimes[tensor].get_or_insert(at..=at);
        *lifetime = at.min(*lifetime.start())..=at.max(*lifetime.end());
    };
    graph.positions(&subgraph.inputs).for_each(|tensor| touch(tensor, 0));
    graph.positions(&subgraph.outputs).for_each(|tensor| touch(tensor, last));
    for (at, operator) in subgraph.operators.iter().enumerate() {
        for tensor in graph.positions(&operator.inputs).chain(graph.positions(&operator.outputs)) {
            touch(tensor, at);
            // State lasts from one run to the next.
            if subgraph.tensors[tensor].is_variable {
                touch(tensor, 0);
                touch(tensor, last);
            }
        }
    }
    lifetimes
}

/// Every subgraph, each after those that it calls unless they call it back.
fn callees_first<'a>(model: &'a StoredModel, calls: &CallGraph<usize>) -> Vec<Graph<'a>> {
    enum CallStep {
        Enter(usize),
        Leave(usize),
    }
    let mut is_entered = vec![false; model.subgraphs.len()];
    let mut steps: Vec<_> = (0..model.subgraphs.len()).rev().map(CallStep::Enter).collect();
    let mut order = Vec::new();
    while let Some(step) = steps.pop() {
        match step {
            CallStep::Enter(index) if is_entered[index] => {}
            CallStep::Enter(index) => {
                is_entered[index] = true;
                steps.push(CallStep::Leave(index));
                steps.extend(
                    calls.calls_from(index).iter().map(|site| CallStep::Enter(site.callee)),
                );
            }
            CallStep::Leave(index) => order.extend(Graph::get(model, index)),
        }
    }
    order
}
