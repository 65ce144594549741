//! `OfflineMemoryAllocation`: the offset of each tensor in TFLite Micro's arena.
//!
//! The entry is 32-bit words: a version, the number of subgraphs, the number of offsets, and then
//! an offset for each tensor of each subgraph.

mod overlaps;
mod timeline;

use std::collections::{BTreeMap, btree_map};

use overlaps::Tenant;
use timeline::Timeline;

use super::{Clauses, Codec, IndexPair, WriteContext, label, tensors};
use crate::base::digest::{Digest, Fingerprint};
use crate::base::{Payload, Result, Warning, unsupported, warning};
use crate::ir::clauses::Allocation;
use crate::model::{Model, Operator, keys};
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

/// All that decides how large each tensor is and how long it lives.
pub(super) fn wiring(model: &Model) -> Fingerprint {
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
fn accelerated(model: &Model) -> impl Iterator<Item = (IndexPair, &Operator)> {
    let operators = model.subgraphs.iter().enumerate().flat_map(|(subgraph, graph)| {
        graph.operators.iter().enumerate().map(move |(index, op)| ((subgraph, index), op))
    });
    operators.filter(|(_, op)| ops::for_kernel(model.code(op), &op.options).is_accelerated)
}

/// The inputs and then the outputs of an operator in `subgraph`.
fn operands(subgraph: usize, op: &Operator) -> impl Iterator<Item = Option<IndexPair>> {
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

fn read(model: &Model, data: &Payload, clauses: &mut Clauses) -> Option<()> {
    let words = words(data);
    let offsets = offsets(&words)?;
    if offsets.len() != tensors(model).count() || offsets.iter().any(|&offset| offset < UNPLANNED) {
        return None;
    }
    let timeline = Timeline::of(model).ok()?;
    let planned = tensors(model).zip(offsets).filter(|(_, offset)| **offset != UNPLANNED);
    let planned: BTreeMap<_, _> = planned.collect();
    for (&tensor, &&offset) in &planned {
        let allocation = timeline.place(tensor, offset);
        clauses.tensors.entry(tensor).or_default().allocation = Some(Box::new(allocation));
    }
    for (site, op) in accelerated(model) {
        let address = |tensor: Option<IndexPair>| {
            let allocation = timeline.place_for(site, tensor?, **planned.get(&tensor?)?);
            allocation.lifetime.map(|_| allocation)
        };
        clauses.addresses.insert(site, operands(site.0, op).map(address).collect());
    }
    Some(())
}

fn write(
    WriteContext { model, clauses, old, warnings }: WriteContext<'_>,
) -> Result<Option<Payload>> {
    let timeline = Timeline::of(model)?;
    let mut tenants = fixed_tenants(model, clauses, &timeline)?;
    let mut planned = BTreeMap::new();
    for Tenant { tensor, now, .. } in &tenants {
        if *planned.entry(*tensor).or_insert(now.offset) != now.offset {
            let tensor = label(model, *tensor);
            return Err(unsupported!("{tensor} would have to stand at two addresses"));
        }
    }
    for (&tensor, clauses) in &clauses.tensors {
        let Some(&then) = clauses.allocation.as_deref() else { continue };
        if let btree_map::Entry::Vacant(unfixed) = planned.entry(tensor) {
            unfixed.insert(then.offset);
            let now = timeline.place(tensor, then.offset);
            tenants.push(Tenant { tensor, then, now, is_fixed: false, is_scratch: false });
        }
    }
    let old_words = words(old);
    let had_offsets = offsets(&old_words).is_some_and(|old| old.iter().any(|&at| at != UNPLANNED));
    if had_offsets && planned.is_empty() {
        return Err(unsupported!("no tensor has a record of its offset"));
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

/// Whichever tensor an accelerator's op has now must stand where its program expects it.
fn fixed_tenants(model: &Model, clauses: &Clauses, timeline: &Timeline<'_>) -> Result<Vec<Tenant>> {
    let mut tenants = Vec::new();
    for (site, op) in accelerated(model) {
        let addresses = clauses.addresses.get(&site);
        let addresses = addresses.filter(|all| all.len() == operands(site.0, op).count());
        let addresses =
            addresses.ok_or_else(|| unsupported!("the addresses of its tensors are not known"))?;
        for (tensor, then) in operands(site.0, op).zip(addresses) {
            let Some(then) = *then else { continue };
            let tensor = tensor.ok_or_else(|| unsupported!("one of its tensors is left out"))?;
            let now = timeline.place_for(site, tensor, then.offset);
            let own =
                clauses.tensors.get(&tensor).and_then(|clauses| clauses.allocation.as_deref());
            require_fit(&label(model, tensor), then, now, own)?;
            let is_scratch = timeline.is_scratch(tensor);
            tenants.push(Tenant { tensor, then, now, is_fixed: true, is_scratch });
        }
    }
    Ok(tenants)
}

fn require_fit(
    name: &str,
    then: Allocation,
    now: Allocation,
    own: Option<&Allocation>,
) -> Result<()> {
    let is_moved =
        |own: &Allocation| *own != then && Allocation { offset: then.offset, ..*own } == then;
    if now.lifetime.is_none() {
        Err(unsupported!("{name} is a constant, and the program reads it from the arena"))
    } else if now.size != then.size {
        Err(unsupported!("{name} has {} bytes, and the program is for {}", now.size, then.size))
    } else if own.is_some_and(is_moved) {
        Err(unsupported!("{name} was moved, and the program has it at offset {}", then.offset))
    } else {
        Ok(())
    }
}

fn eviction_warning(model: &Model, first: IndexPair, count: usize) -> Warning {
    let (key, first) = (CODEC.key, label(model, first));
    let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
    warning!(
        Metadata,
        "the metadata \"{key}\" leaves {first}{others} for the runtime to place, since the edit \
         makes the planned place unsafe; the arena may have to grow"
    )
}
