//! Metadata entries that name tensors, subgraphs and buffers by index.
//!
//! Import splits such an entry into [clauses](crate::ir::clauses) on tensors and operators, and
//! export puts it together again with the new indices. No edit in between has to know of it.

mod arena;
mod compression;
mod entries;
mod obstacle;

use std::collections::BTreeMap;

pub use arena::planned_offsets;
pub use compression::is_compressed;
pub use entries::{EntryBases, holds_indices, is_opaque, restore};
use obstacle::Obstacle;

use crate::base::digest::Fingerprint;
use crate::base::{Payload, Result, Warning};
use crate::ir::clauses::{Allocation, Palette, TensorClauses};
use crate::model::{StoredModel, StoredTensor};

/// A subgraph, and a tensor or an operator in it.
type IndexPair = (usize, usize);

/// The clauses on the parts of one model.
#[derive(Default)]
pub struct Clauses {
    pub tensors: BTreeMap<IndexPair, TensorClauses>,
    /// For each accelerator's op, where its program expects each input and then each output.
    pub addresses: BTreeMap<IndexPair, Vec<Option<Allocation>>>,
}

/// One kind of entry.
struct Codec {
    key: &'static str,
    /// Adds what the entry says to the clauses, or adds nothing if it is not wholly understood.
    read: fn(&StoredModel, &Payload, &mut Clauses) -> Option<()>,
    /// Builds the entry from the clauses, or gives `None` if no entry is needed.
    write: fn(WriteContext<'_>) -> Result<Option<Payload>, Obstacle>,
    /// A fingerprint of what the entry depends on. An entry that `read` did not understand is kept
    /// only while this stays the same.
    basis: fn(&StoredModel) -> Fingerprint,
    /// Whether an entry looks right for a model, if that can be seen without a basis.
    fits: Option<fn(&StoredModel, &Payload) -> bool>,
    /// What in the model would compute garbage without the entry, if anything.
    dependent: fn(&StoredModel) -> Option<String>,
    /// Whether the clauses need the entry, so that it is added to a module that lacks it.
    is_owed: fn(&Clauses) -> bool,
}

/// What an entry is written from.
struct WriteContext<'a> {
    model: &'a StoredModel,
    clauses: &'a Clauses,
    /// The entry as it was. If it is still true, its bytes stay.
    old: &'a Payload,
    warnings: &'a mut Vec<Warning>,
}

static CODECS: [Codec; 2] = [arena::CODEC, compression::CODEC];

impl Clauses {
    /// The clauses of a model, and the names of the entries that were split into them.
    pub fn of(model: &StoredModel) -> (Self, Vec<&'static str>) {
        let (mut clauses, mut split) = (Self::default(), Vec::new());
        for Codec { key, read, .. } in &CODECS {
            // If several entries have this name, runtimes differ in which they take. None is split.
            let is_alone = model.metadata.iter().filter(|entry| entry.name == *key).count() == 1;
            if is_alone
                && model.metadata(key).and_then(|data| read(model, data, &mut clauses)).is_some()
            {
                split.push(*key);
            }
        }
        (clauses, split)
    }

    pub fn of_tensor(&self, subgraph: usize, index: u32) -> Option<&TensorClauses> {
        self.tensors.get(&(subgraph, index as usize))
    }

    pub fn palettes(&self) -> impl Iterator<Item = &Palette> {
        self.tensors.values().filter_map(|clauses| clauses.palette.as_deref())
    }

    pub fn palettes_mut(&mut self) -> impl Iterator<Item = &mut Palette> {
        self.tensors.values_mut().filter_map(|clauses| clauses.palette.as_deref_mut())
    }
}

/// Every tensor, subgraph by subgraph.
fn tensors(model: &StoredModel) -> impl Iterator<Item = IndexPair> {
    let graphs = model.subgraphs.iter().enumerate();
    graphs.flat_map(|(subgraph, graph)| (0..graph.tensors.len()).map(move |at| (subgraph, at)))
}

/// The bytes that all elements of a tensor take.
fn whole_size(tensor: &StoredTensor) -> Option<u64> {
    tensor.ty.buffer_size(tensor.element_count()?)
}

/// Names a tensor for a message.
fn label(model: &StoredModel, (subgraph, index): IndexPair) -> String {
    match &model.subgraphs[subgraph].tensors[index].name {
        name if name.is_empty() => format!("the new tensor {index} of subgraph {subgraph}"),
        name => format!("\"{}\"", name.abridged()),
    }
}
