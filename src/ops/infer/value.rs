//! What is known of one tensor, as an owned value that can pass between operators and subgraphs.

use super::Certainty;
use crate::model::{Indices, TensorType};
use crate::ops::Ints;

#[derive(Clone, Debug, PartialEq)]
pub struct InferredValue {
    pub ty: TensorType,
    /// With -1 for an unknown size, or `None` for an unknown rank.
    pub shape: Option<Indices>,
    pub elements: Option<Ints>,
    pub marks: TensorMarks,
}

/// What a tensor inherits from those that it is computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TensorMarks {
    pub certainty: Certainty,
    /// A failed operator wrote this tensor, or failed because of its type. Its readers may then
    /// fail for the same reason, so their violations are not reported.
    pub is_suspect: bool,
    /// Its stored shape is wrong, so those of the tensors after it may be too.
    pub is_stale: bool,
}

impl TensorMarks {
    pub const CLEAN: Self =
        Self { certainty: Certainty::Known, is_suspect: false, is_stale: false };

    pub fn join(self, other: Self) -> Self {
        Self {
            certainty: self.certainty.max(other.certainty),
            is_suspect: self.is_suspect || other.is_suspect,
            is_stale: self.is_stale || other.is_stale,
        }
    }
}

impl InferredValue {
    pub fn shapeless(ty: TensorType, certainty: Certainty) -> Self {
        Self {
            ty,
            shape: None,
            elements: None,
            marks: TensorMarks { certainty, ..TensorMarks::CLEAN },
        }
    }

    /// Keeps only what holds for `other` too, and tells whether that changed the shape or elements.
    pub fn join(&mut self, other: &Self) -> bool {
        let shape = match (&self.shape, &other.shape) {
            (Some(own), Some(other)) if own.len() == other.len() => {
                Some(own.iter().zip(other).map(|(&a, &b)| if a == b { a } else { -1 }).collect())
            }
            _ => None,
        };
        let loses_elements = self.elements.is_some() && self.elements != other.elements;
        let has_changed = shape != self.shape || loses_elements;
        if has_changed {
            (self.shape, self.elements) = (shape, None);
        }
        self.marks = self.marks.join(other.marks);
        has_changed
    }

    /// Forgets the elements, which may steer a branch or change in a loop. A variable's handle
    /// keeps them, since they say which variable it is.
    pub fn without_elements(mut self) -> Self {
        if self.ty != TensorType::Resource {
            self.elements = None;
        }
        self
    }
}

/// Whether two shapes are known to differ.
pub fn differ(a: &[i32], b: &[i32]) -> bool {
    a.len() != b.len() || a.iter().zip(b).any(|(&a, &b)| a != b && a >= 0 && b >= 0)
}

pub fn is_static(shape: &[i32]) -> bool {
    shape.iter().all(|&size| size >= 0)
}
