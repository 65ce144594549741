//! Whether each signature leads to the inputs and outputs of a subgraph.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::base::ByteString;
use crate::model::{StoredModel, Subgraph};
use crate::report::FindingKind::Signature;
use crate::report::analysis::graph::Graph;
use crate::report::{Finding, Severity, Site};

/// The subgraph that the signature with this key runs.
pub fn subgraph(model: &StoredModel, key: &ByteString) -> Result<usize, Finding> {
    const MOST_LISTED: usize = 10;
    if let Some(signature) = model.signatures.iter().find(|signature| signature.key == *key) {
        return Ok(signature.subgraph as usize);
    }
    let keys = model.signatures.iter().take(MOST_LISTED);
    let keys: Vec<_> = keys.map(|signature| format!("\"{}\"", signature.key.abridged())).collect();
    let known = if keys.is_empty() { "none".to_owned() } else { keys.join(", ") };
    let message = format!("there is no signature \"{key}\"; the model has {known}");
    Err(Finding { severity: Severity::Error, kind: Signature, site: Site::default(), message })
}

pub fn check(model: &StoredModel, findings: &mut Findings) {
    let set = |indices: &[i32]| indices.iter().map(|&index| index as u32).collect();
    let borders = |subgraph: &Subgraph| [set(&subgraph.inputs), set(&subgraph.outputs)];
    let borders: Vec<[FxHashSet<u32>; 2]> = model.subgraphs.iter().map(borders).collect();
    let mut keys = FxHashSet::default();
    for (position, signature) in model.signatures.iter().enumerate() {
        let key = signature.key.abridged();
        if key.is_empty() {
            findings.error(Signature, Site::default(), format!("signature {position} has no key"));
        } else if !keys.insert(&signature.key) {
            findings.warning(
                Signature,
                Site::default(),
                format!("signature \"{key}\" comes twice"),
            );
        }
        let Some(graph) = Graph::get(model, signature.subgraph as usize) else {
            let (index, count) = (signature.subgraph, model.subgraphs.len());
            let message =
                format!("signature \"{key}\" runs subgraph {index}, but there are only {count}");
            findings.error(Signature, Site::default(), message);
            continue;
        };
        let sides = [("input", &signature.inputs), ("output", &signature.outputs)];
        for ((side, entries), border) in sides.into_iter().zip(&borders[graph.index]) {
            for entry in entries {
                let (index, count) = (entry.tensor, graph.subgraph.tensors.len());
                let subject =
                    || format!("{side} \"{}\" of signature \"{key}\"", entry.name.abridged());
                if graph.position(index).is_none() {
                    let message =
                        format!("{} is tensor {index}, but there are only {count}", subject());
                    findings.error(Signature, graph.site(), message);
                } else if !border.contains(&index) {
                    let tensor = graph.mention(index);
                    let message = format!("{} is {tensor}, no {side} of the subgraph", subject());
                    // The runtime lets other tensors use the memory of an inner one.
                    let is_kept = graph.is_weights(&graph.subgraph.tensors[index as usize]);
                    findings.add(Severity::error_if(!is_kept), Signature, graph.site(), message);
                }
            }
        }
    }
}
