//! What a file can have wrong with it and still run.
//!
//! These stand beside the tables of a model and not in them, so that all other code can rely on the
//! indices that it follows.

use std::borrow::Cow;

use super::ABSENT;
use crate::base::{ByteString, Error, Result, unsupported};

/// A metadata entry whose buffer does not exist. Runtimes pass over it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingMetadata {
    /// Its place in the file's list of entries.
    pub position: u32,
    pub name: ByteString,
    /// The buffer index in the file. If an edit adds a buffer with this index, the writer stores a
    /// higher one, so that the entry still has no buffer.
    pub buffer: u32,
}

/// A list of tensor indices that an operator or a subgraph has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TensorList {
    Inputs,
    Outputs,
    Intermediates,
}

/// An index that names no tensor. Its list has [`ABSENT`] in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MissingTensor {
    pub list: TensorList,
    pub position: u32,
    pub index: i32,
}

/// The parts of a file that a model was read without, each described for a person.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unread {
    /// Fields and members of unions that the schema lacks.
    pub unknown: Vec<String>,
    /// Data that is said to stand past the end of the file, and that no kernel reads.
    pub cut_off: Vec<String>,
}

impl TensorList {
    pub const ALL: [Self; 3] = [Self::Inputs, Self::Outputs, Self::Intermediates];

    /// What one entry of the list is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Inputs => "input",
            Self::Outputs => "output",
            Self::Intermediates => "intermediate",
        }
    }

    /// `indices` as the file stores them, with the index of each missing tensor put back. A
    /// position that an edit has given a tensor keeps that tensor.
    #[inline]
    pub fn stored<'a>(self, indices: &'a [i32], missing: &[MissingTensor]) -> Cow<'a, [i32]> {
        let mut stored = Cow::Borrowed(indices);
        for one in missing.iter().filter(|one| one.list == self) {
            if indices.get(one.position as usize) == Some(&ABSENT) {
                stored.to_mut()[one.position as usize] = one.index;
            }
        }
        stored
    }
}

impl MissingTensor {
    /// Raises the index to `count`, the number of tensors, if an edit has added a tensor that it
    /// would name.
    pub fn keep_past(&mut self, count: usize) {
        if (self.index as usize) < count {
            self.index = count as i32;
        }
    }
}

impl Unread {
    /// Refuses to make a file or a module of a model that lacks a part of its source.
    pub fn refuse_unknown(&self) -> Result<()> {
        self.unknown.first().map_or(Ok(()), |what| Err(newer_schema(what)))
    }

    /// A sentence for each part that the schema lacks.
    pub fn unknown_messages(&self) -> impl Iterator<Item = String> {
        let message = |what| format!("{what}, which this tflir does not know and has skipped");
        self.unknown.iter().map(message)
    }

    /// A sentence for each part that the file lacks.
    pub fn cut_off_messages(&self) -> impl Iterator<Item = String> {
        let message = |what| {
            format!("the file ends before {what}, which no kernel needs and which is read as empty")
        };
        self.cut_off.iter().map(message)
    }
}

/// The error for a part that the schema lacks. Such a part cannot be copied, since a vtable does
/// not say whether a field is a number or an offset.
pub fn newer_schema(what: &str) -> Error {
    unsupported!(
        "{what}, which this tflir does not know and could not keep; the model needs a newer tflir"
    )
}
