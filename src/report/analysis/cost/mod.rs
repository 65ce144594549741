//! What a model takes to run: arithmetic, weights, and memory for activations.

mod liveness;
mod sizes;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
pub use sizes::TensorSizes;

use super::arena;
use super::check::check;
use super::graph::Graph;
use crate::base::{Bytes, Result};
use crate::file;
use crate::model::{StoredModel, StoredOperator, StoredTensor};
use crate::report::{CheckOptions, Cost, Finding, OperatorCost, SubgraphCost, Target};

/// `file` is what `model` was read from, if anything.
pub fn cost(model: &StoredModel, file: Option<&Bytes>) -> Result<Cost> {
    let usage = file.map(|file| file::usage(file, model)).transpose()?;
    let mut file_parts: Vec<_> = usage.into_iter().flatten().collect();
    file_parts.sort_by_key(|&(_, bytes)| Reverse(bytes));
    let micro = CheckOptions::from(Target { micro: true, ..Target::default() });
    let runs = |_: &u64| !check(model, None, &micro).iter().any(Finding::is_error);
    let micro_arena_bytes = arena::bytes(model).filter(runs);
    Ok(Cost { file_parts, micro_arena_bytes, ..of_a_run(model, &TensorSizes::of(model)) })
}

/// The cost without the arena and the parts of the file.
pub fn of_a_run(model: &StoredModel, sizes: &TensorSizes<'_>) -> Cost {
    let memory = liveness::memory(model, sizes);
    let subgraphs = Graph::all(model).zip(&memory.live_bytes);
    let subgraphs: Vec<_> = subgraphs.map(|(graph, live)| subgraph(graph, sizes, live)).collect();
    let operators = || subgraphs.iter().flat_map(|subgraph| &subgraph.operators);
    let peak = operators().min_by_key(|operator| Reverse(operator.live_bytes));

    let mut seen = FxHashSet::default();
    let weights = Graph::all(model).map(|graph| {
        let operators = graph.subgraph.operators.iter();
        total(operators.map(|operator| weight_bytes(graph, operator, &mut seen)))
    });
    Cost {
        macs: total(subgraphs.iter().map(|subgraph| subgraph.macs)),
        weight_bytes: total(weights),
        peak_activation_bytes: peak.map_or(0, |operator| operator.live_bytes),
        peak: peak.map(|operator| operator.site.clone()),
        micro_arena_bytes: None,
        uncounted_operators: operators().filter(|operator| operator.macs.is_none()).count(),
        unsized_tensors: memory.unsized_tensors,
        subgraphs,
        file_parts: Vec::new(),
    }
}

fn subgraph(graph: Graph<'_>, sizes: &TensorSizes<'_>, live_bytes: &[u64]) -> SubgraphCost {
    let operator = |(position, operator)| OperatorCost {
        site: graph.operator_site(position),
        macs: sizes.macs(graph, position),
        weight_bytes: weight_bytes(graph, operator, &mut FxHashSet::default()),
        live_bytes: live_bytes[position],
    };
    let operators: Vec<_> = graph.subgraph.operators.iter().enumerate().map(operator).collect();
    SubgraphCost {
        macs: total(operators.iter().filter_map(|operator| operator.macs)),
        peak_activation_bytes: live_bytes.iter().copied().max().unwrap_or(0),
        operators,
    }
}

/// Where the data of a constant is. Constants that share their data have the same.
#[derive(PartialEq, Eq, Hash)]
enum DataLocation {
    Buffer((usize, usize)),
    External(u32),
}

/// The size of the constants that `operator` reads, with their scales, less those already `seen`.
fn weight_bytes(
    graph: Graph<'_>,
    operator: &StoredOperator,
    seen: &mut FxHashSet<DataLocation>,
) -> u64 {
    let tensor = |index| graph.subgraph.tensor(index);
    let inputs = operator.inputs.iter().copied().filter_map(tensor);
    let scales = inputs.clone().flat_map(StoredTensor::parameter_tensors).filter_map(tensor);
    let mut bytes = 0u64;
    for (storage, size) in inputs.chain(scales).filter_map(|tensor| stored(graph, tensor)) {
        if seen.insert(storage) {
            bytes = bytes.saturating_add(size);
        }
    }
    bytes
}

fn stored(graph: Graph<'_>, tensor: &StoredTensor) -> Option<(DataLocation, u64)> {
    match (graph.constant(tensor), tensor.external_buffer()) {
        (Some(data), _) => Some((DataLocation::Buffer(data.identity()), data.len() as u64)),
        (None, 0) => None,
        (None, id) => {
            Some((DataLocation::External(id), tensor.ty.buffer_size(tensor.element_count()?)?))
        }
    }
}

/// A sum that saturates, since a damaged shape can claim any size.
fn total(amounts: impl Iterator<Item = u64>) -> u64 {
    amounts.fold(0, u64::saturating_add)
}
