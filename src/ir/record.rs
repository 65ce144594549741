//! Records: what a file says and the dialect cannot. `docs/reference/text-format.md` spells them.
//!
//! A recorded index only orders things. Export closes the gaps and settles the clashes that an edit
//! leaves, so no index can make a model wrong. A record that overrides what export would derive
//! also holds what it overrode, and applies only while that is still what export derives.

use super::Attributes;
use super::clauses::{Allocation, TensorClauses};
use crate::base::digest::Fingerprint;
use crate::base::{ByteString, Payload};
use crate::model::schema::{Field, Table, TableDef};
use crate::model::{
    AcceleratorProgram, MissingMetadata, MissingTensor, OperatorCode, OperatorExtras, StoredTensor,
    Trailer,
};

/// Fields of a table that differ from the derived ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub table: &'static TableDef,
    pub fields: Vec<(u16, Field)>,
    /// A fingerprint of the derived fields that were overridden. The fields themselves can be as
    /// long as a list of scales.
    pub basis: Fingerprint,
}

/// Stands for an index that is not recorded. It sorts after all others.
pub const UNRECORDED: u32 = u32::MAX;

/// What every value records. The few that record more have [`TensorOverrides`] too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TensorRecord {
    index: u32,
    buffer: u32,
    pub role: ValueRole,
    /// The file leaves `has_rank` unset, as all older converters do.
    pub unflagged_rank: bool,
}

impl Default for TensorRecord {
    fn default() -> Self {
        Self { index: UNRECORDED, buffer: UNRECORDED, role: ValueRole::Own, unflagged_rank: false }
    }
}

impl TensorRecord {
    /// The index of the tensor in its subgraph.
    #[inline]
    pub fn index(self) -> Option<u32> {
        (self.index != UNRECORDED).then_some(self.index)
    }

    #[inline]
    pub fn buffer(self) -> Option<u32> {
        (self.buffer != UNRECORDED).then_some(self.buffer)
    }

    #[inline]
    pub fn set_index(&mut self, index: Option<u32>) {
        self.index = index.unwrap_or(UNRECORDED);
    }

    #[inline]
    pub fn set_buffer(&mut self, buffer: Option<u32>) {
        self.buffer = buffer.unwrap_or(UNRECORDED);
    }
}

/// How a value relates to the tensors of the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ValueRole {
    #[default]
    Own,
    /// An earlier value has the same tensor: it is written again, or shown with another type.
    Again,
    /// A constant that the dialect demands in place of an operator's option.
    Added,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TensorOverrides {
    pub shape: Option<Patch>,
    pub quantization: Option<Patch>,
    /// The element type, variability, sparsity and subtypes.
    pub storage: Option<Patch>,
    /// The id of an external buffer, where no attribute leads to it.
    pub external_buffer: Option<u32>,
    /// The data of a tensor that is no constant, such as a variable's.
    pub data: Option<Payload>,
    /// The file stores 64 bits an element, which the dialect's quantized types cannot say.
    pub widened: bool,
    pub clauses: TensorClauses,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OperatorRecord {
    /// The op for which the records below were written. They apply only while the operation is
    /// still that op, except for `debug_metadata_index` and `lifted`.
    pub builtin: i32,
    pub version: Option<VersionRecord>,
    pub options: Option<OptionsRecord>,
    /// The number of inputs in the file, where export would write more or fewer.
    pub input_count: Option<u32>,
    /// For each operand of an op that commutes, which input of the file it is, if that differs.
    pub input_order: Vec<u32>,
    /// The indices of the spare tensors that are the operator's intermediates, and a fingerprint of
    /// the attributes that show their types.
    pub intermediates: Option<(Vec<i32>, Fingerprint)>,
    /// The indices of all the tensors that are passed to regions, which use them by capture.
    pub passed: Option<Vec<i32>>,
    /// A custom code on a builtin.
    pub custom_code: ByteString,
    /// The operator's rare fields, except its intermediates and custom options that an attribute
    /// holds.
    pub extras: OperatorExtras,
    /// Where an accelerator's program expects each input and then each output.
    pub addresses: Vec<Option<Allocation>>,
    pub debug_metadata_index: Option<i32>,
    /// What lowering needs to restore a lifted custom op.
    pub lifted: Attributes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VersionRecord {
    pub stored: i32,
    pub derived: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionsRecord {
    /// Some fields of the derived table differ.
    Fields(Patch),
    /// The file has another table, or none.
    Whole { stored: Field, basis: Fingerprint },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SubgraphRecord {
    pub index: Option<u32>,
    /// The name, if export would choose another.
    pub name: Option<ByteString>,
    pub debug_metadata_index: Option<i32>,
    pub spares: Vec<SpareTensor>,
    /// The indices of the spare tensors by which a region takes what it captures.
    pub captures: Option<Vec<i32>>,
    pub missing_tensors: Vec<MissingTensor>,
}

/// A tensor that no value stands for: unused, an intermediate, or another tensor's scales.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpareTensor {
    pub index: u32,
    /// Its `buffer` is the recorded index.
    pub tensor: StoredTensor,
    pub data: Payload,
    pub clauses: TensorClauses,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModelRecord {
    /// The file's table of op codes, if export would derive another. The flag is set for a code
    /// that no operator used.
    pub operator_codes: Vec<(OperatorCode, bool)>,
    /// Buffers that no tensor, clause or metadata entry refers to, by recorded index.
    pub orphans: Vec<(u32, Payload)>,
    /// The recorded indices, ascending, of the buffers that stand after the flatbuffer.
    pub appended: Vec<u32>,
    pub metadata_buffer: Vec<i32>,
    pub missing_metadata: Vec<MissingMetadata>,
    pub external_buffer_groups: Vec<Table>,
    pub external_buffers: Vec<Table>,
    pub programs: Vec<AcceleratorProgram>,
    pub trailer: Option<Trailer>,
}

impl TensorOverrides {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl OperatorRecord {
    /// `None` if it records nothing.
    pub fn boxed(self) -> Option<Box<Self>> {
        (self != Self { builtin: self.builtin, ..Self::default() }).then(|| Box::new(self))
    }
}
