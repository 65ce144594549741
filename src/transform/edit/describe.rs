//! Gives a model its `TFLITE_METADATA` and the files that go with it, and takes entries away.

use std::borrow::Cow;

use super::{Side, strip};
use crate::base::typo::nearest;
use crate::base::{Payload, Result, invalid};
use crate::file::metadata::{self, Card, fit};
use crate::ir::baseline::CardOrigin;
use crate::ir::{MetadataEntry, Module};
use crate::model::keys::{DEBUG_METADATA, MODEL_CARD};

/// Makes `new_card`, if any, the model's card, and attaches `new_files`.
///
/// Whether the card fits the model is for export to judge, since later edits may make it fit.
pub fn describe(
    module: &mut Module,
    new_card: Option<Card>,
    new_files: &[(&str, &[u8])],
) -> Result<()> {
    let entry = module.entry()?;
    if let Some(card) = &new_card {
        for side in Side::BOTH {
            if let Some(miscount) = fit::miscount(card, side.slots(), side.values(entry).len()) {
                return Err(invalid!("the new {}", miscount.message));
            }
        }
        store(module, card.encode()?);
        module.baseline.card = CardOrigin::New;
    }
    let card = new_card.or_else(|| stored_card(module));
    if !new_files.is_empty() {
        attach(module, card.as_ref(), new_files)?;
    }
    Ok(())
}

pub fn remove_metadata(module: &mut Module, name: &str) -> Result<()> {
    let missing = module.record.missing_metadata.iter().map(|entry| &entry.name);
    let names: Vec<_> = module.metadata.iter().map(|entry| &entry.name).chain(missing).collect();
    if !names.iter().any(|known| **known == name) {
        let hint = nearest(name, names.iter().map(|known| known.as_bytes()));
        return Err(invalid!("there is no metadata \"{name}\"{hint}"));
    }
    let record = &mut module.record;
    record.missing_metadata.retain(|entry| entry.name != name);
    for entry in module.metadata.extract_if(.., |entry| entry.name == name) {
        record.metadata_buffer.retain(|&listed| Some(listed as u32) != entry.buffer);
    }
    if name == DEBUG_METADATA {
        module.functions.iter_mut().for_each(strip::drop_debug_data);
    }
    Ok(())
}

pub fn stored_card(module: &Module) -> Option<Card> {
    let entry = module.metadata.iter().find(|entry| entry.name == MODEL_CARD)?;
    Card::decode(&entry.data).ok()
}

fn attach(module: &mut Module, card: Option<&Card>, files: &[(&str, &[u8])]) -> Result<()> {
    let lists = card.map(Card::list_names).unwrap_or_default();
    let contents = files.iter().map(|&(name, content)| {
        let is_list = lists.binary_search(&name.into()).is_ok();
        (name, if is_list { metadata::plain_lines(content) } else { Cow::Borrowed(content) })
    });
    let contents: Vec<_> = contents.collect();
    let files: Vec<_> = contents.iter().map(|(name, content)| (*name, &**content)).collect();
    module.record.trailer = Some(metadata::attach(module.record.trailer.as_ref(), &files)?);
    Ok(())
}

/// Readers differ in which of several cards they take, so only one is left.
fn store(module: &mut Module, data: Payload) {
    let entries = &mut module.metadata;
    let first = entries.iter().position(|entry| entry.name == MODEL_CARD).unwrap_or(entries.len());
    let buffer = entries.get(first).and_then(|entry| entry.buffer);
    entries.retain(|entry| entry.name != MODEL_CARD);
    entries.insert(
        first,
        MetadataEntry { name: MODEL_CARD.into(), data, buffer, ..MetadataEntry::default() },
    );
}
