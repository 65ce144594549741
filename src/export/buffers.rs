//! Builds the table of buffers.

use std::hash::BuildHasher;

use rustc_hash::FxHashMap;

use super::source::{Content, UNRECORDED};
use super::subgraph::Draft;
use crate::base::{Payload, Result, limits, parallel};
use crate::derive::external::ExternalBuffers;
use crate::ir::record::ModelRecord;
use crate::model::{self, Buffer, Model};

pub fn link_external(draft: &mut Draft<'_>, external: &mut ExternalBuffers) -> Result<()> {
    for &(index, attribute) in &draft.external {
        let tensor = &mut draft.subgraph.tensors[index];
        tensor.extras.get_or_insert_default().external_buffer = external.id(attribute)?;
        if tensor.buffer == UNRECORDED {
            tensor.buffer = 0;
        }
    }
    Ok(())
}

fn contents<'a>(drafts: &'a [Draft<'_>]) -> impl Iterator<Item = &'a Content> {
    drafts.iter().flat_map(|draft| &draft.contents)
}

/// A line of text can claim gigabytes, and many lines would fill any disk.
pub fn check_splats(drafts: &[Draft<'_>]) -> Result<()> {
    let splats = contents(drafts).filter(|content| content.data.is_splat());
    limits::ALL_SPLAT_BYTES.check(splats.map(|splat| splat.data.len() as u64).sum::<u64>())
}

/// Lays the buffers out by their recorded indices.
///
/// Those that claim one index share a buffer as far as their data is equal. The rest, and those
/// without an index, get a buffer each at the end.
pub fn as_recorded(
    model: &mut Model,
    drafts: &[Draft<'_>],
    metadata: Vec<crate::ir::Metadata>,
    record: &ModelRecord,
) {
    let tensors = model.subgraphs.iter().flat_map(|graph| &graph.tensors);
    let claims: Vec<(u32, &Payload)> = tensors
        .zip(contents(drafts))
        .map(|(tensor, content)| (tensor.buffer, &content.data))
        .chain(metadata.iter().map(|entry| (entry.buffer.unwrap_or(UNRECORDED), &entry.data)))
        .chain(record.orphans.iter().map(|(index, data)| (*index, data)))
        .collect();
    let tensor_count = claims.len() - metadata.len() - record.orphans.len();
    // An empty claim goes first, so that an edit cannot put data into buffer 0.
    let key = |(claim, (index, data)): (usize, &(u32, &Payload))| {
        (*index, *index == 0 && !data.is_empty(), claim as u32)
    };
    let mut sorted: Vec<_> = claims.iter().enumerate().map(key).collect();
    sorted.sort_unstable();

    let mut buffers = Vec::new();
    if sorted.first().is_some_and(|&(index, ..)| index != 0) {
        buffers.push(Buffer::default());
    }
    let (mut assigned, mut homeless) = (vec![0; claims.len()], Vec::new());
    let mut renumbered = Vec::new();
    for group in sorted.chunk_by(|a, b| a.0 == b.0) {
        let (index, data) = claims[group[0].2 as usize];
        for &(_, _, claim) in group {
            match index != UNRECORDED && claims[claim as usize].1 == data {
                true => assigned[claim as usize] = buffers.len() as u32,
                false => homeless.push(claim as usize),
            }
        }
        if index != UNRECORDED {
            renumbered.extend(
                Some((index, buffers.len())).filter(|_| !record.metadata_buffer.is_empty()),
            );
            let appended = !data.is_empty() && record.appended.binary_search(&index).is_ok();
            buffers.push(Buffer { data: data.clone(), appended });
        }
    }
    for claim in homeless {
        let data = claims[claim].1.clone();
        assigned[claim] = buffers.len() as u32;
        buffers.push(Buffer {
            appended: claim < tensor_count && !data.is_empty() && !record.appended.is_empty(),
            data,
        });
    }

    let mut assigned = assigned.into_iter();
    let tensors = model.subgraphs.iter_mut().flat_map(|graph| &mut graph.tensors);
    tensors.zip(assigned.by_ref()).for_each(|(tensor, index)| tensor.buffer = index);
    let entries = metadata.iter().zip(assigned);
    model.metadata = entries
        .map(|(entry, buffer)| model::Metadata { name: entry.name.clone(), buffer })
        .collect();
    let renumber =
        |&old: &i32| match renumbered.binary_search_by_key(&(old as u32), |&(index, _)| index) {
            Ok(found) => Some(renumbered[found].1 as i32),
            Err(_) if old == 0 || old as usize >= buffers.len() => Some(old),
            Err(_) => None,
        };
    model.metadata_buffer = record.metadata_buffer.iter().filter_map(renumber).collect();
    model.buffers = buffers;
}

/// Lays the buffers out as LiteRT's converter does: an empty one, one a tensor, then the metadata.
pub fn in_order(
    model: &mut Model,
    drafts: &[Draft<'_>],
    metadata: Vec<crate::ir::Metadata>,
    share: bool,
) {
    let contents: Vec<_> = contents(drafts).collect();
    let digests = if share { digests(&contents) } else { FxHashMap::default() };
    let mut firsts: FxHashMap<_, (u32, &Content)> = FxHashMap::default();
    let mut buffers = vec![Buffer::default()];
    let tensors = model.subgraphs.iter_mut().flat_map(|graph| &mut graph.tensors);
    for (position, (tensor, content)) in tensors.zip(contents).enumerate() {
        if tensor.buffer == 0 && content.data.is_empty() {
            continue;
        }
        let own = buffers.len() as u32;
        let first =
            digests.get(&position).map(|digest| *firsts.entry(digest).or_insert((own, content)));
        let shared = first.filter(|&(index, first)| index != own && first == content);
        tensor.buffer = if tensor.is_variable { 0 } else { shared.map_or(own, |(index, _)| index) };
        // A tensor that shares a buffer leaves its own behind, empty.
        buffers.push(Buffer {
            data: if shared.is_some() { Payload::default() } else { content.data.clone() },
            appended: false,
        });
    }
    for entry in metadata {
        model.metadata.push(model::Metadata { name: entry.name, buffer: buffers.len() as u32 });
        buffers.push(Buffer { data: entry.data, appended: false });
    }
    model.buffers = buffers;
}

/// A digest of each constant, by position, that begins like another. The rest are never read whole.
fn digests(contents: &[&Content]) -> FxHashMap<usize, (u64, u64)> {
    const PREFIX: usize = 256;
    let hasher = rustc_hash::FxBuildHasher;
    let start = |Content { data, ty, .. }: &Content| {
        hasher.hash_one((ty, data.len(), data.range(0, data.len().min(PREFIX))))
    };
    let constants = contents.iter().enumerate().filter(|(_, content)| content.ty.is_some());
    let mut starts: Vec<_> =
        constants.map(|(position, content)| (start(content), position)).collect();
    starts.sort_unstable();
    let alike: Vec<_> = starts
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|group| group.len() > 1)
        .flatten()
        .copied()
        .collect();
    let bytes: usize = alike.iter().map(|&(_, position)| contents[position].data.len()).sum();
    let digest = |(start, position): (u64, usize)| {
        (position, (start, contents[position].data.fingerprint().0))
    };
    parallel::map(alike, bytes > 1 << 20, digest).into_iter().collect()
}
