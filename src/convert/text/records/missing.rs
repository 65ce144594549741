//! The records of indices that lead nowhere.

use super::dictionary::{EntryReader, Writer};
use crate::base::{Result, invalid};
use crate::model::{MissingMetadata, MissingTensor, TensorList};

const METADATA: &str = "tflir.missing_metadata";
const TENSORS: &str = "tflir.missing_tensors";

pub fn write_metadata(out: &mut Writer, entries: &[MissingMetadata]) {
    let entry = |entry: &MissingMetadata| {
        Writer::default()
            .number("position", Some(entry.position))
            .put("name", entry.name.clone())
            .number("buffer", Some(entry.buffer))
            .finish()
    };
    out.list(METADATA, entries.iter().map(entry));
}

pub fn read_metadata(fields: &mut EntryReader<'_>) -> Result<Vec<MissingMetadata>> {
    let mut entries = fields.each(METADATA, |fields| {
        Ok(MissingMetadata {
            position: fields.require("position")?,
            name: fields.require("name")?,
            buffer: fields.require("buffer")?,
        })
    })?;
    entries.sort_by_key(|entry| entry.position);
    Ok(entries)
}

pub fn write_tensors(out: &mut Writer, tensors: &[MissingTensor]) {
    let tensor = |one: &MissingTensor| {
        Writer::default()
            .number(one.list.noun(), Some(one.position))
            .number("tensor", Some(one.index))
            .finish()
    };
    out.list(TENSORS, tensors.iter().map(tensor));
}

pub fn read_tensors(fields: &mut EntryReader<'_>) -> Result<Vec<MissingTensor>> {
    fields.each(TENSORS, |fields| {
        for list in TensorList::ALL {
            if let Some(position) = fields.get(list.noun())? {
                return Ok(MissingTensor { list, position, index: fields.require("tensor")? });
            }
        }
        Err(invalid!("each of `{TENSORS}` needs an `input`, an `output` or an `intermediate`"))
    })
}
