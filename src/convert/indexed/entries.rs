//! Puts the entries back into an exported model. One that cannot be kept is dropped or refused.

use rustc_hash::FxHashSet;

use super::{CODECS, Clauses, Codec, IndexPair, Obstacle, WriteContext};
use crate::base::digest::Fingerprint;
use crate::base::{ByteString, Error, Payload, Result, Warning, warning};
use crate::ir::{self, Module};
use crate::model::{Buffer, Metadata, StoredModel};

const OTHER_GRAPH: &str = "it was made for another graph";

/// For each entry of a model that holds indices, a fingerprint of the graph that it was made for.
pub struct EntryBases(Vec<(&'static str, Fingerprint)>);

impl EntryBases {
    pub fn new(model: &StoredModel) -> Self {
        let is_present = |codec: &&Codec| model.metadata.iter().any(|one| one.name == codec.key);
        Self(
            CODECS
                .iter()
                .filter(is_present)
                .map(|codec| (codec.key, (codec.basis)(model)))
                .collect(),
        )
    }

    pub fn of(&self, name: &[u8]) -> Option<Fingerprint> {
        self.0.iter().find(|(key, _)| key.as_bytes() == name).map(|&(_, basis)| basis)
    }
}

/// Whether an entry of this name holds indices.
pub fn holds_indices(name: &ByteString) -> bool {
    CODECS.iter().any(|codec| *name == codec.key)
}

/// Whether the entry holds indices and was not split into clauses, or was replaced since. Such an
/// entry cannot follow an edit.
pub fn is_opaque(entry: &ir::MetadataEntry) -> bool {
    holds_indices(&entry.name) && entry.split != Some(entry.data.fingerprint())
}

/// Brings the entries of `model`, which `module` has just been exported to, up to date.
///
/// The palettes in `clauses` must already have their final buffer indices. `text_offset` says where
/// a tensor stands in the module's text.
pub fn restore(
    model: &mut StoredModel,
    clauses: &Clauses,
    module: &Module,
    text_offset: impl Fn(IndexPair) -> Option<usize>,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let mut changes = Vec::new();
    for codec in &CODECS {
        let entries: Vec<_> = module.metadata.iter().filter(|one| one.name == codec.key).collect();
        let outcome = if entries.is_empty() && !(codec.is_owed)(clauses) {
            continue;
        } else if entries.iter().any(|entry| is_opaque(entry)) {
            verify(codec, model, &entries, warnings).map(|()| EntryUpdate::Keep)
        } else {
            rewrite(codec, model, clauses, &entries, warnings)
        };
        let change = match outcome {
            Ok(change) => change,
            Err(obstacle) => {
                let locate = |error: Error| match obstacle.tensor.and_then(&text_offset) {
                    Some(offset) => error.at(offset),
                    None => error,
                };
                let is_meaningless = entries.iter().all(|entry| entry.basis.is_none());
                warnings.push(obstacle.give_up(codec, model, is_meaningless).map_err(locate)?);
                EntryUpdate::Drop
            }
        };
        changes.push((codec.key, change));
    }
    changes.into_iter().for_each(|(key, change)| apply(model, key, change));
    Ok(())
}

enum EntryUpdate {
    Keep,
    Replace(Payload),
    Drop,
}

/// Checks entries that were not split into clauses. They hold only for the graph that they came
/// with.
fn verify(
    codec: &Codec,
    model: &StoredModel,
    entries: &[&ir::MetadataEntry],
    warnings: &mut Vec<Warning>,
) -> Result<(), Obstacle> {
    let (key, current) = (codec.key, (codec.basis)(model));
    let mut unsourced = None;
    for entry in entries {
        match (entry.basis, codec.fits) {
            (Some(basis), _) if basis == current => {}
            (None, Some(fits)) => unsourced = unsourced.or(Some((fits, &entry.data))),
            (Some(_), _) => return Err(Obstacle::new(OTHER_GRAPH)),
            (None, None) => return Err(Obstacle::new("no record says what graph it was made for")),
        }
    }
    // Text that does not record where the entry came from must still export as it stands.
    if unsourced.is_some_and(|(fits, data)| !fits(model, data)) {
        warnings.push(warning!(
            Metadata,
            "the metadata \"{key}\" was kept as it is, and does not seem to fit the model"
        ));
    }
    Ok(())
}

fn rewrite(
    codec: &Codec,
    model: &StoredModel,
    clauses: &Clauses,
    entries: &[&ir::MetadataEntry],
    warnings: &mut Vec<Warning>,
) -> Result<EntryUpdate, Obstacle> {
    let old = entries.first().map(|entry| entry.data.clone()).unwrap_or_default();
    let Some(new) = (codec.write)(WriteContext { model, clauses, old: &old, warnings })? else {
        return Ok(EntryUpdate::Drop);
    };
    if entries.is_empty() {
        let key = codec.key;
        warnings.push(warning!(Metadata, "the metadata \"{key}\" was added: operators need it"));
    }
    Ok(if entries.len() == 1 && new == old { EntryUpdate::Keep } else { EntryUpdate::Replace(new) })
}

fn apply(model: &mut StoredModel, key: &str, change: EntryUpdate) {
    let new = match change {
        EntryUpdate::Keep => return,
        EntryUpdate::Replace(data) => Some(data),
        EntryUpdate::Drop => None,
    };
    let position = model.metadata.iter().position(|entry| entry.name == key);
    let old: Vec<_> = model.metadata.extract_if(.., |entry| entry.name == key).collect();
    let freed = release(model, old.iter().map(|entry| entry.buffer));
    let Some(data) = new else { return };
    let buffer = freed.first().copied().unwrap_or_else(|| {
        model.buffers.push(Buffer::default());
        model.buffers.len() as u32 - 1
    });
    model.buffers[buffer as usize].data = data;
    let position = position.unwrap_or(model.metadata.len());
    model.metadata.insert(position, Metadata { name: key.into(), buffer });
}

/// Empties those of `buffers` that no tensor and no entry refers to, and lists them.
fn release(model: &mut StoredModel, buffers: impl Iterator<Item = u32>) -> Vec<u32> {
    let tensors = model.subgraphs.iter().flat_map(|graph| &graph.tensors);
    let entries = model.metadata.iter().map(|entry| entry.buffer);
    let used: FxHashSet<_> = tensors.map(|tensor| tensor.buffer).chain(entries).collect();
    let own = 1..model.buffers.len() as u32;
    let freed: Vec<_> =
        buffers.filter(|buffer| own.contains(buffer) && !used.contains(buffer)).collect();
    freed.iter().for_each(|&buffer| model.buffers[buffer as usize] = Buffer::default());
    freed
}
