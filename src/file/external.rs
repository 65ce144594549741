//! Weights that stand in files of their own, beside the model.

use std::collections::hash_map::Entry;
use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Sources;
use crate::base::{ByteString, Bytes, Context, Payload, Result, invalid, unsupported};
use crate::model::schema::Table;
use crate::model::schema::tflite::{ExternalBuffer, ExternalBufferGroup};
use crate::model::{Buffer, StoredModel};

/// The files of weights that exist in `folder`.
pub fn files(model: &StoredModel, folder: Option<&Path>) -> Vec<PathBuf> {
    model.external_buffer_groups.iter().filter_map(|group| find(group, folder).ok()).collect()
}

/// Adds the model's files of weights to its `sources`, so that no output replaces one.
pub fn link(model: &StoredModel, sources: &mut Sources) {
    files(model, sources.folder()).iter().for_each(|path| sources.add_linked(path));
}

/// The name of the first file of weights that is not in `folder`.
pub fn first_missing(model: &StoredModel, folder: &Path) -> Option<ByteString> {
    model.external_buffer_groups.iter().find(|group| find(group, Some(folder)).is_err()).map(name)
}

/// Whether a copy of the model at `output` would miss a file of weights that it has in `folder`.
pub fn would_miss(model: &StoredModel, folder: Option<&Path>, output: &Path) -> bool {
    let output = std::path::absolute(output).unwrap_or_default();
    let mut groups = model.external_buffer_groups.iter();
    groups.any(|group| {
        find(group, folder).is_ok_and(|file| find(group, output.parent()).ok() != Some(file))
    })
}

/// Gives each tensor whose data stands in a file of `folder` a buffer with that data.
pub fn take_in(model: &mut StoredModel, folder: Option<&Path>) -> Result<()> {
    let places = std::mem::take(&mut model.external_buffers);
    let groups = std::mem::take(&mut model.external_buffer_groups);
    let places: FxHashMap<_, _> =
        places.iter().rev().map(|place| (place.int(ExternalBuffer::ID) as u32, place)).collect();
    let mut store = Store { groups: &groups, folder, files: FxHashMap::default() };
    let mut buffers = FxHashMap::default();

    // Buffer 0 stands for no data.
    model.buffers.resize_with(model.buffers.len().max(1), Buffer::default);
    for tensor in model.subgraphs.iter_mut().flat_map(|graph| &mut graph.tensors) {
        let id = tensor.external_buffer();
        if id == 0 {
            continue;
        }
        if let Entry::Vacant(buffer) = buffers.entry(id) {
            let place = places.get(&id).ok_or_else(|| invalid!("it does not exist"));
            let data = place.and_then(|place| store.read(place));
            let data = data.within(|| format!("external buffer {id}"))?;
            buffer.insert(model.buffers.len() as u32);
            model.buffers.push(Buffer { data, appended: false });
        }
        tensor.buffer = buffers[&id];
        tensor.extras.get_or_insert_default().external_buffer = 0;
    }
    Ok(())
}

struct Store<'a> {
    groups: &'a [Table],
    folder: Option<&'a Path>,
    /// By the index of their group.
    files: FxHashMap<usize, Bytes>,
}

impl Store<'_> {
    fn read(&mut self, place: &Table) -> Result<Payload> {
        let packing = ByteString::from(place.bytes(ExternalBuffer::PACKING));
        if !packing.is_empty() && packing != "unpacked" {
            return Err(unsupported!("its data is packed as \"{packing}\", for one accelerator"));
        }
        let index = place.int(ExternalBuffer::GROUP) as usize;
        let group = self.groups.get(index).ok_or_else(|| invalid!("its group does not exist"))?;
        if !self.files.contains_key(&index) {
            self.files.insert(index, Bytes::open(&find(group, self.folder)?)?);
        }
        let [offset, length] = [ExternalBuffer::OFFSET, ExternalBuffer::LENGTH]
            .map(|slot| place.int(slot).cast_unsigned());
        self.files[&index]
            .slice_at(offset, length)
            .map(Payload::from)
            .ok_or_else(|| invalid!("\"{}\" has no {length} bytes at byte {offset}", name(group)))
    }
}

/// The model chooses the name, so only a file below its own folder counts.
fn find(group: &Table, folder: Option<&Path>) -> Result<PathBuf> {
    let name = name(group);
    let path = folder.zip(name.to_str()).and_then(|(folder, name)| {
        let path = fs::canonicalize(folder.join(name)).ok()?;
        (path.starts_with(fs::canonicalize(folder).ok()?) && path.is_file()).then_some(path)
    });
    path.ok_or_else(|| invalid!("its file \"{name}\" is not in the folder of the model"))
}

fn name(group: &Table) -> ByteString {
    group.bytes(ExternalBufferGroup::NAME).into()
}
