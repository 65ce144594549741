//! Erases the names of tensors in a file, and moves nothing.

use std::collections::BTreeSet;
use std::ops::Range;

use super::view::Flatbuffer;
use crate::base::{Bytes, Result};
use crate::model::schema::tflite::{Model, SubGraph, Tensor};

/// The size of the length that stands before a string.
const LENGTH_BYTES: usize = 4;

/// `bytes` with an empty name for each tensor that is not `kept`, by subgraph and index.
///
/// If another field points to the same string as such a name, it becomes empty too.
pub fn blank_names(bytes: &Bytes, kept: impl Fn(usize, usize) -> bool) -> Result<Bytes> {
    let source = Flatbuffer::new(bytes);
    let reader = source.reader();
    let subgraphs = reader.root(&Model)?.tables(Model::SUBGRAPHS)?;
    let mut names = BTreeSet::new();
    for subgraph in 0..subgraphs.len {
        let tensors = subgraphs.get(&reader, subgraph, &SubGraph)?.tables(SubGraph::TENSORS)?;
        for index in (0..tensors.len).filter(|&index| !kept(subgraph, index)) {
            let name = tensors.get(&reader, index, &Tensor)?.locate(Tensor::NAME, 1)?;
            names.extend(
                name.filter(|name| !name.is_empty()).map(|Range { start, end }| (start, end)),
            );
        }
    }
    if names.is_empty() {
        return Ok(bytes.clone());
    }
    let mut blanked = bytes.to_vec();
    names.into_iter().for_each(|(start, end)| blanked[start - LENGTH_BYTES..end].fill(0));
    Ok(blanked.into())
}
