//! Gives a model its `TFLITE_METADATA` and the files that go with it.

use crate::base::{ByteString, Payload, Result, Warning, invalid, warning};
use crate::file::metadata::fit::{self, MainInterface};
use crate::file::metadata::{self, Card, Files};
use crate::ir::{MetadataEntry, Module, ValueId};
use crate::model::Trailer;
use crate::model::keys::MODEL_CARD;

/// Makes `new_card`, if any, the model's card, and attaches `new_files`. It fails before it changes
/// anything.
pub fn describe(
    module: &mut Module,
    new_card: Option<Card>,
    new_files: &[(&str, &[u8])],
) -> Result<Vec<Warning>> {
    let trailer = match new_files {
        [] => module.record.trailer.clone(),
        _ => Some(metadata::attach(module.record.trailer.as_ref(), new_files)?),
    };
    let interface = interface(module)?;
    let mut data = None;
    if let Some(card) = &new_card {
        if let Some(message) = fit::miscounts(card, &interface).first() {
            return Err(invalid!("the new {message}"));
        }
        data = Some(card.encode()?);
    }

    let card = new_card.or_else(|| stored_card(module));
    let mut warnings = misfits(card.as_ref(), &interface, trailer.as_ref());
    warnings.extend(unnamed_files(card.as_ref(), new_files));

    module.record.trailer = trailer;
    if let Some(data) = data {
        store(module, data);
    }
    Ok(warnings)
}

/// A warning for each thing that the module's card says and that is not true of the module.
pub fn card_misfits(module: &Module) -> Vec<Warning> {
    let Ok(interface) = interface(module) else { return Vec::new() };
    misfits(stored_card(module).as_ref(), &interface, module.record.trailer.as_ref())
}

fn stored_card(module: &Module) -> Option<Card> {
    let entry = module.metadata.iter().find(|entry| entry.name == MODEL_CARD)?;
    Card::decode(&entry.data).ok()
}

fn misfits(
    card: Option<&Card>,
    interface: &MainInterface<'_>,
    trailer: Option<&Trailer>,
) -> Vec<Warning> {
    let Some(card) = card else { return Vec::new() };
    let messages = fit::misfits(card, interface, &Files::of(trailer).unwrap_or_default());
    messages.into_iter().map(|message| warning!(Metadata, "{message}")).collect()
}

fn interface(module: &Module) -> Result<MainInterface<'_>> {
    let entry = module.entry()?;
    let shapes =
        |values: &[ValueId]| values.iter().map(|&value| entry.type_of(value).shape()).collect();
    let body = entry.body();
    Ok(MainInterface {
        inputs: shapes(entry.arguments(body)),
        outputs: shapes(entry.outputs(body)),
    })
}

fn unnamed_files(card: Option<&Card>, files: &[(&str, &[u8])]) -> Vec<Warning> {
    let named = card.map(Card::file_names).unwrap_or_default();
    let names = files.iter().map(|&(name, _)| ByteString::from(name));
    let warn = |name| {
        warning!(
            Metadata,
            "no {MODEL_CARD} names the attached file \"{name}\", so applications will not use it"
        )
    };
    names.filter(|name| named.binary_search(name).is_err()).map(warn).collect()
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
