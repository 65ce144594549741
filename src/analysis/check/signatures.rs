//! Whether each signature leads to the inputs and outputs of a subgraph.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::analysis::graph::Graph;
use crate::model::{Model, Subgraph};
use crate::report::FindingKind::Signature;
use crate::report::Site;

pub fn check(model: &Model, findings: &mut Findings) {
    let set = |indices: &[i32]| indices.iter().map(|&index| index as u32).collect();
    let borders = |subgraph: &Subgraph| [set(&subgraph.inputs), set(&subgraph.outputs)];
    let borders: Vec<[FxHashSet<u32>; 2]> = model.subgraphs.iter().map(borders).collect();
    let mut keys = FxHashSet::default();
    for signature in &model.signatures {
        let key = &signature.key;
        if !keys.insert(key) {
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
                let subject = || format!("{side} \"{}\" of signature \"{key}\"", entry.name);
                if graph.position(index).is_none() {
                    let message =
                        format!("{} is tensor {index}, but there are only {count}", subject());
                    findings.error(Signature, graph.site(), message);
                } else if !border.contains(&index) {
                    let tensor = graph.mention(index);
                    let message = format!("{} is {tensor}, no {side} of the subgraph", subject());
                    findings.warning(Signature, graph.site(), message);
                }
            }
        }
    }
}
