//! The metadata, with the entries that the operators alone decide brought up to date.

use rustc_hash::FxHashSet;

use super::draft::Draft;
use crate::base::Payload;
use crate::convert::derive::control::{self, ControlEdges};
use crate::convert::derive::metadata::GraphFacts;
use crate::ir::record::ModelRecord;
use crate::ir::{Arrangement, MetadataEntry, Module};
use crate::model::{MissingMetadata, StoredModel, keys};

pub fn current(
    module: &Module,
    model: &StoredModel,
    drafts: &[Draft<'_>],
    debug: Option<Payload>,
) -> Vec<MetadataEntry> {
    let edges: Vec<ControlEdges> = drafts.iter().map(|draft| draft.edges.clone()).collect();
    let facts = GraphFacts::new(model, &edges);
    let order =
        edges.iter().any(|edges| !edges.is_empty()).then(|| Payload::from(control::encode(&edges)));
    let is_imported = module.layout == Arrangement::Recorded;

    let mut entries = module.metadata.clone();
    entries.retain_mut(|entry| {
        let basis = facts.basis(&entry.name);
        let fresh = match entry.name.to_str() {
            _ if basis.is_none() || basis == entry.basis => return true,
            Some(keys::MIN_RUNTIME_VERSION) => is_imported.then(|| facts.runtime_version().into()),
            Some(keys::CONTROL_DEPENDENCIES) => order.clone(),
            _ => return true,
        };
        let Some(data) = fresh else { return false };
        entry.data = data;
        true
    });

    let mut put = |name: &str, data: Option<Payload>, replace: bool| {
        let Some(data) = data else { return };
        match entries.iter_mut().find(|entry| entry.name == name) {
            Some(entry) if replace => entry.data = data,
            Some(_) => {}
            None => {
                entries.push(MetadataEntry { name: name.into(), data, ..MetadataEntry::default() })
            }
        }
    };
    put(keys::MIN_RUNTIME_VERSION, (!is_imported).then(|| facts.runtime_version().into()), false);
    put(keys::CONTROL_DEPENDENCIES, order, false);
    put(keys::DEBUG_METADATA, debug, true);
    entries
}

/// The entries without a buffer, except those whose name an edit has given to a new entry.
pub fn still_missing(record: &ModelRecord, entries: &[MetadataEntry]) -> Vec<MissingMetadata> {
    let new = entries.iter().filter(|entry| entry.buffer.is_none());
    let new_names: FxHashSet<_> = new.map(|entry| &entry.name).collect();
    let missing = record.missing_metadata.iter();
    missing.filter(|entry| !new_names.contains(&entry.name)).cloned().collect()
}
