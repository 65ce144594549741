//! Compares what two models mean.
//!
//! Left out are the numbering of tensors, buffers, op codes and subgraphs, where data is stored,
//! which constants share a buffer, and buffers and op codes that nothing uses.

mod attachments;
mod flow;
mod log;
mod matching;
mod models;
mod operator;
mod pairing;
mod signatures;
mod subgraph;
mod tensor;
mod weights;

use log::Log;
use models::Models;
pub use pairing::Pairing;
use subgraph::Comparison;

use super::graph::Graph;
use crate::model::StoredModel;
use crate::report::{Change, Difference, Site};

pub fn diff(old: &StoredModel, new: &StoredModel) -> Vec<Difference> {
    let models = Models::new(old, new);
    let mut differences = Vec::new();
    let mut tensors = tensor::Comparer::new(old, new);
    let mut comparisons = Vec::new();
    for before in Graph::all(old) {
        let after = models.subgraphs.new_of(before.index).and_then(|index| Graph::get(new, index));
        if after.is_none() {
            differences.push(log::removed(before.site(), size(before)));
        }
        let compare =
            |after| Comparison::run(&models, before, after, &mut tensors, &mut differences);
        comparisons.push(after.map(compare));
    }
    let added = models.subgraphs.added().filter_map(|index| Graph::get(new, index));
    differences.extend(added.map(|graph| log::added(graph.site(), size(graph))));

    let mut log = Log::new(&mut differences, &|| (Site::default(), Site::default()));
    signatures::compare(&models, &comparisons, &mut log);
    attachments::compare(old, new, &mut log);
    differences
}

/// A difference for each part of either file that decoding skipped, since [`diff`] cannot see
/// those.
pub fn uncompared(old: &StoredModel, new: &StoredModel) -> Vec<Difference> {
    let mut differences = Vec::new();
    let mut log = Log::new(&mut differences, &|| (Site::default(), Site::default()));
    for (side, model) in [("old", old), ("new", new)] {
        for what in &model.unread.unknown {
            log.add(Change::Unknown, "", format_args!("not compared: in the {side} model, {what}"));
        }
    }
    differences
}

fn size(graph: Graph<'_>) -> String {
    format!("operators: {}", graph.subgraph.operators.len())
}
