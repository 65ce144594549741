//! Ties the inputs and outputs of a signature to a function's, so that they follow an edit.

use rustc_hash::FxHashMap;

use super::plan::ImportPlan;
use crate::ir::{EntryPoint, PortTarget, SignatureEntry, SignaturePort};
use crate::model::{SignatureDef, TensorMap};

pub fn import(plan: &ImportPlan<'_>, def: &SignatureDef) -> SignatureEntry {
    let index = def.subgraph as usize;
    let name = plan.graphs.get(index).and_then(|graph| graph.name.clone());
    let graph = plan.model.subgraphs.get(index);
    SignatureEntry {
        key: def.key.clone(),
        entry: name.map_or(EntryPoint::Nowhere(def.subgraph), EntryPoint::Function),
        inputs: ports(&def.inputs, graph.map_or(&[], |graph| &graph.inputs)),
        outputs: ports(&def.outputs, graph.map_or(&[], |graph| &graph.outputs)),
        deprecated_tag: def.deprecated_tag.clone(),
    }
}

/// Ties each entry to the position of its tensor among `tensors`. If a tensor stands there several
/// times, each entry for it takes the next of those positions.
fn ports(entries: &[TensorMap], tensors: &[i32]) -> Vec<SignaturePort> {
    let mut places: FxHashMap<u32, Vec<u32>> =
        entries.iter().map(|entry| (entry.tensor, Vec::new())).collect();
    for (position, &tensor) in tensors.iter().enumerate().rev().filter(|(_, tensor)| **tensor >= 0)
    {
        places.entry(tensor as u32).and_modify(|places| places.push(position as u32));
    }
    let port = |entry: &TensorMap| {
        let places = places.entry(entry.tensor).or_default();
        let position = if places.len() > 1 { places.pop() } else { places.first().copied() };
        SignaturePort {
            name: entry.name.clone(),
            slot: position.map_or(PortTarget::Tensor(entry.tensor), PortTarget::Position),
        }
    };
    entries.iter().map(port).collect()
}
