//! What the tensors and the metadata do not say about the table of buffers.

use crate::base::Payload;
use crate::convert::indexed::Clauses;
use crate::model::StoredModel;

/// The buffers that nothing refers to.
pub fn orphans(model: &StoredModel, clauses: &Clauses) -> Vec<(u32, Payload)> {
    let mut referred = vec![false; model.buffers.len()];
    let tensors =
        model.subgraphs.iter().flat_map(|graph| &graph.tensors).map(|tensor| tensor.buffer);
    for index in tensors.chain(model.metadata.iter().map(|entry| entry.buffer)) {
        referred[index as usize] = true;
    }
    clauses.palettes().for_each(|palette| referred[palette.buffer as usize] = true);
    // Export puts an empty buffer before any others by itself.
    if let [first, _, ..] = &model.buffers[..] {
        referred[0] |= first.data.is_empty();
    }
    let orphans = (0..).zip(&model.buffers).zip(referred).filter(|(_, referred)| !referred);
    orphans.map(|((index, buffer), _)| (index, buffer.data.clone())).collect()
}

pub fn appended(model: &StoredModel) -> Vec<u32> {
    (0..)
        .zip(&model.buffers)
        .filter(|(_, buffer)| buffer.appended)
        .map(|(index, _)| index)
        .collect()
}
