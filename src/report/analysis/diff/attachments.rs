//! Compares what a model carries besides its graphs.

use super::log::Log;
use super::pairing::Pairing;
use super::weights;
use crate::base::{ByteString, Payload};
use crate::file::metadata::Files;
use crate::file::zip;
use crate::model::StoredModel;
use crate::report::Value;

/// Metadata up to this size is shown, if it is text.
const SHORT_TEXT: usize = 64;

pub fn compare(old: &StoredModel, new: &StoredModel, log: &mut Log<'_>) {
    log.compare("version", old.version, new.version);
    let [before, after] = [old, new].map(|model| model.description.clone().unwrap_or_default());
    log.texts("description", &before, &after);
    entries("metadata", &metadata(old), &metadata(new), log);
    entries("missing_metadata", &missing_metadata(old), &missing_metadata(new), log);
    entries("metadata_buffer", &unnamed_metadata(old), &unnamed_metadata(new), log);
    trailers(old, new, log);
}

fn metadata(model: &StoredModel) -> Vec<(ByteString, Payload)> {
    let data = |buffer: u32| model.buffers[buffer as usize].data.clone();
    model.metadata.iter().map(|entry| (entry.name.clone(), data(entry.buffer))).collect()
}

fn missing_metadata(model: &StoredModel) -> Vec<(ByteString, Payload)> {
    model.missing_metadata.iter().map(|entry| (entry.name.clone(), Payload::default())).collect()
}

fn unnamed_metadata(model: &StoredModel) -> Vec<(ByteString, Payload)> {
    let entry = |(position, &index): (usize, &i32)| {
        let buffer = usize::try_from(index).ok().and_then(|index| model.buffers.get(index));
        (position.to_string().into(), buffer.map(|buffer| buffer.data.clone()).unwrap_or_default())
    };
    model.metadata_buffer.iter().enumerate().map(entry).collect()
}

fn entries(
    list: &str,
    old: &[(ByteString, Payload)],
    new: &[(ByteString, Payload)],
    log: &mut Log<'_>,
) {
    let pairing = Pairing::by_key(old, new, |(name, _)| name);
    for (change, (name, data)) in pairing.singles(old, new) {
        let content = short_text(data)
            .map_or_else(|| format!("{} bytes", data.len()), |text| text.to_string());
        log.add(change, format_args!("{list}.{name}"), content);
    }
    for ((name, old), (_, new)) in
        pairing.pairs().map(|(before, after)| (&old[before], &new[after]))
    {
        match (short_text(old), short_text(new)) {
            (Some(old), Some(new)) if old != new => {
                log.changed(format_args!("{list}.{name}"), old, new)
            }
            _ => log.data(format_args!("{list}.{name}"), weights::bytes(old, new)),
        }
    }
}

fn short_text(data: &Payload) -> Option<Value> {
    if data.len() > SHORT_TEXT {
        return None;
    }
    let bytes = data.bytes();
    let text = str::from_utf8(&bytes).ok()?.trim_end_matches('\0');
    (!text.is_empty() && !text.contains(char::is_control))
        .then(|| Value::from_text(text.as_bytes()))
}

fn trailers(old: &StoredModel, new: &StoredModel, log: &mut Log<'_>) {
    const FIELD: &str = "attached_files";
    let [before, after] = [old, new]
        .map(|model| model.trailer.iter().flat_map(zip::attached_files).collect::<Vec<_>>());
    let pairing = Pairing::by_key(&before, &after, |(name, _)| name);
    let mut has_other_names = false;
    for (change, (name, size)) in pairing.singles(&before, &after) {
        log.add(change, format_args!("{FIELD}.{name}"), format_args!("{size} bytes"));
        has_other_names = true;
    }
    // With other names in them the zips differ throughout, so only their files can be compared.
    let contents = |model: &StoredModel| Files::of(model.trailer.as_ref())?.read_all();
    if has_other_names && let (Ok(before), Ok(after)) = (contents(old), contents(new)) {
        for (old, new) in Pairing::by_key(&before, &after, |(name, _)| name).pairs() {
            let ((name, old), (_, new)) = (&before[old], &after[new]);
            let difference = weights::bytes(&old.clone().into(), &new.clone().into());
            log.data(format_args!("{FIELD}.{name}"), difference);
        }
        return;
    }
    let [before, after] = [old, new].map(|model| {
        model.trailer.as_ref().map(|trailer| trailer.data.clone()).unwrap_or_default()
    });
    log.data(FIELD, weights::bytes(&before, &after));
}
