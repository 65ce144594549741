//! `OfflineMemoryAllocation`: the offset of each tensor in TFLite Micro's arena.
//!
//! The entry is 32-bit words: a version, the number of subgraphs, the number of offsets, and then
//! an offset for each tensor of each subgraph.

mod overlaps;
mod tenants;
mod timeline;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use timeline::Timeline;

use super::{Clauses, Codec, IndexPair, Obstacle, WriteContext, label, tensors};
use crate::base::digest::{Digest, Fingerprint};
use crate::base::{Payload, Warning, warning};
use crate::ir::clauses::Allocation;
use crate::model::{StoredModel, StoredOperator, keys};
use crate::ops;

pub(super) const CODEC: Codec = Codec {
    key: keys::OFFLINE_MEMORY_ALLOCATION,
    read,
    write,
    basis: wiring,
    fits: None,
    dependent: |model| {
        accelerated(model).next().map(|(_, op)| format!("the {} op", model.code(op)))
    },
    is_owed: |clauses| !clauses.addresses.is_empty(),
};

/// The offset of a tensor that the runtime is to place.
const UNPLANNED: i32 = -1;
const HEADER_WORDS: usize = 3;

/// A fingerprint of all that decides how large each tensor is and how long it lives.
pub(super) fn wiring(model: &StoredModel) -> Fingerprint {
    let mut digest = Digest::default();
    for graph in &model.subgraphs {
        for tensor in &graph.tensors {
            digest.number(tensor.ty.code()).numbers(tensor.shape.iter().copied());
        }
        let lists = graph.operators.iter().flat_map(|op| [&op.inputs[..], &op.outputs[..]]);
        for indices in lists.chain([&graph.inputs[..], &graph.outputs[..]]) {
            digest.numbers(indices.iter().copied());
        }
    }
    digest.finish()
}

/// The operators whose programs have the offsets of their tensors built in.
fn accelerated(model: &StoredModel) -> impl Iterator<Item = (IndexPair, &StoredOperator)> {
    let operators = model.subgraphs.iter().enumerate().flat_map(|(subgraph, graph)| {
        graph.operators.iter().enumerate().map(move |(index, op)| ((subgraph, index), op))
    });
    operators
        .filter(|(_, op)| ops::for_kernel(model.code(op), &op.options).provider.is_accelerator())
}

/// The inputs and then the outputs of an operator in `subgraph`.
fn operands(subgraph: usize, op: &StoredOperator) -> impl Iterator<Item = Option<IndexPair>> {
    let indices = op.inputs.iter().chain(&op.outputs);
    indices.map(move |&index| Some((subgraph, index.try_into().ok()?)))
}

fn words(data: &Payload) -> Vec<i32> {
    data.bytes().as_chunks().0.iter().map(|word| i32::from_le_bytes(*word)).collect()
}

/// The offsets in the words of an entry.
fn offsets(words: &[i32]) -> Option<&[i32]> {
    let (&[_, _, count], rest) = words.split_first_chunk::<HEADER_WORDS>()?;
    rest.get(..count.try_into().ok()?)
}

/// For each tensor of each subgraph in turn, the offset that the model's plan gives it.
pub fn planned_offsets(model: &StoredModel) -> Vec<Option<u32>> {
    let words = model.metadata(CODEC.key).map(words).unwrap_or_default();
    offsets(&words).unwrap_or_default().iter().map(|&offset| offset.try_into().ok()).collect()
}

fn read(model: &StoredModel, data: &Payload, clauses: &mut Clauses) -> Option<()> {
    let words = words(data);
    let offsets = offsets(&words)?;
    if offsets.len() != tensors(model).count() || offsets.iter().any(|&offset| offset < UNPLANNED) {
        return None;
    }
    let timeline = Timeline::of(model, data).ok()?;
    let (mut planned, mut counts) = (BTreeMap::new(), FxHashMap::default());
    for (tensor, &offset) in tensors(model).zip(offsets).filter(|(_, at)| **at != UNPLANNED) {
        let allocation = timeline.place(tensor, offset);
        let alias = *counts.entry(allocation).and_modify(|count| *count += 1).or_insert(0);
        let allocation = Allocation { alias, ..allocation };
        planned.insert(tensor, allocation);
        clauses.tensors.entry(tensor).or_default().allocation = Some(Box::new(allocation));
    }
    for (site, op) in accelerated(model) {
        let address = |tensor: Option<IndexPair>| {
            let own = *planned.get(&tensor?)?;
            let lifetime = timeline.place_for(site, tensor?, own.offset).lifetime?;
            Some(Allocation { lifetime: Some(lifetime), ..own })
        };
        clauses.addresses.insert(site, operands(site.0, op).map(address).collect());
    }
    Some(())
}

fn write(
    WriteContext { model, clauses, old, warnings }: WriteContext<'_>,
) -> Result<Option<Payload>, Obstacle> {
    let tenants = tenants::gather(model, clauses, &Timeline::of(model, old)?)?;
    let mut planned: BTreeMap<_, _> =
        tenants.iter().map(|tenant| (tenant.tensor, tenant.now.offset)).collect();
    let old_words = words(old);
    let had_offsets = offsets(&old_words).is_some_and(|old| old.iter().any(|&at| at != UNPLANNED));
    if had_offsets && planned.is_empty() {
        return Err(Obstacle::new("no tensor has a record of its offset"));
    }
    let evicted = overlaps::evictions(model, tenants)?;
    planned.retain(|tensor, _| !evicted.contains(tensor));
    warnings.extend(evicted.first().map(|&first| eviction_warning(model, first, evicted.len())));

    let new: Vec<_> =
        tensors(model).map(|tensor| planned.get(&tensor).copied().unwrap_or(UNPLANNED)).collect();
    if offsets(&old_words) == Some(&new) {
        return Ok(Some(old.clone()));
    }
    let version = old_words.first().copied().unwrap_or(0);
    let header = [version, model.subgraphs.len() as i32, new.len() as i32];
    let bytes = header.iter().chain(&new).flat_map(|word| word.to_le_bytes());
    Ok(Some(bytes.collect::<Vec<_>>().into()))
}

fn eviction_warning(model: &StoredModel, first: IndexPair, count: usize) -> Warning {
    let (key, first) = (CODEC.key, label(model, first));
    let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
    warning!(
        Metadata,
        "the metadata \"{key}\" leaves {first}{others} for the runtime to place, since the edit \
         makes the planned place unsafe; the arena may have to grow"
    )
}
