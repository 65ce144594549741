//! The root table of a model, and the small tables that it lists.

use super::flaws::{MissingMetadata, MissingTensor, Unread};
use super::operator::{OperatorCode, StoredOperator};
use super::schema::Table;
use super::tensor::StoredTensor;
use crate::base::{ByteString, Payload};

/// The version of the schema that every current runtime reads.
pub const SCHEMA_VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredModel {
    pub version: u32,
    pub operator_codes: Vec<OperatorCode>,
    pub subgraphs: Vec<Subgraph>,
    pub description: Option<ByteString>,
    pub buffers: Vec<Buffer>,
    /// Buffer indices; the forerunner of `metadata`.
    pub metadata_buffer: Vec<i32>,
    pub metadata: Vec<Metadata>,
    /// In the order of their positions.
    pub missing_metadata: Vec<MissingMetadata>,
    pub signatures: Vec<SignatureDef>,
    pub external_buffer_groups: Vec<Table>,
    pub external_buffers: Vec<Table>,
    pub programs: Vec<AcceleratorProgram>,
    pub trailer: Option<Trailer>,
    pub unread: Unread,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subgraph {
    pub name: ByteString,
    pub tensors: Vec<StoredTensor>,
    pub inputs: Vec<i32>,
    pub outputs: Vec<i32>,
    pub operators: Vec<StoredOperator>,
    pub debug_metadata_index: Option<i32>,
    pub missing_tensors: Vec<MissingTensor>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    pub data: Payload,
    /// Whether the data stands after the flatbuffer instead of in it.
    pub appended: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub name: ByteString,
    pub buffer: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SignatureDef {
    pub key: ByteString,
    pub subgraph: u32,
    pub inputs: Vec<TensorMap>,
    pub outputs: Vec<TensorMap>,
    pub deprecated_tag: ByteString,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TensorMap {
    pub name: ByteString,
    pub tensor: u32,
}

/// Code for an accelerator that stands after the flatbuffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AcceleratorProgram {
    /// The file offset by which the options of a `DISPATCH_OP` refer to this program. The writer
    /// gives the program a new position, and updates those options.
    pub offset: u64,
    pub data: Payload,
}

/// What follows everything that the flatbuffer refers to: usually a zip of label files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trailer {
    /// If this is a zip, its offsets count from its own start.
    pub data: Payload,
    /// Whether, in a file, the zip's offsets count from the start of the model instead.
    pub absolute_offsets: bool,
}

impl StoredModel {
    pub fn code(&self, operator: &StoredOperator) -> &OperatorCode {
        &self.operator_codes[operator.opcode_index as usize]
    }

    pub fn data(&self, tensor: &StoredTensor) -> &Payload {
        &self.buffers[tensor.buffer as usize].data
    }

    /// The content of the first metadata entry with this name.
    pub fn metadata(&self, name: &str) -> Option<&Payload> {
        let entry = self.metadata.iter().find(|entry| entry.name == name)?;
        Some(&self.buffers[entry.buffer as usize].data)
    }

    /// The metadata entries as a file lists them: with those whose buffer does not exist.
    pub fn stored_metadata(&self) -> Vec<Metadata> {
        let mut sound = self.metadata.iter().cloned();
        let mut entries = Vec::new();
        for MissingMetadata { position, name, buffer } in &self.missing_metadata {
            entries.extend(sound.by_ref().take((*position as usize).saturating_sub(entries.len())));
            let buffer = (self.buffers.len() as u32).max(*buffer);
            entries.push(Metadata { name: name.clone(), buffer });
        }
        entries.extend(sound);
        entries
    }

    pub fn operators(&self) -> impl Iterator<Item = &StoredOperator> {
        self.subgraphs.iter().flat_map(|subgraph| &subgraph.operators)
    }

    /// The number of tensors and operators: a measure of the work that the model takes.
    pub fn weight(&self) -> usize {
        self.subgraphs.iter().map(|graph| graph.tensors.len() + graph.operators.len()).sum()
    }
}

impl Subgraph {
    /// The tensor at `index`, or `None` for an absent one.
    #[inline]
    pub fn tensor(&self, index: i32) -> Option<&StoredTensor> {
        self.tensors.get(usize::try_from(index).ok()?)
    }
}
