//! A clause is what one metadata entry says of one tensor.
//!
//! In the file, the entry names the tensor by an index that any edit may change. In the IR, the
//! clause stands with its tensor, and goes wherever that goes.

use crate::base::Payload;
use crate::base::digest::Fingerprint;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TensorClauses {
    pub allocation: Option<Box<Allocation>>,
    pub palette: Option<Box<Palette>>,
}

/// Where a memory plan puts a tensor, and what the planner could count on in doing so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Allocation {
    /// In bytes, from the start of the arena.
    pub offset: i32,
    pub size: i64,
    /// `None` for a tensor that keeps no value in the arena.
    pub lifetime: Option<LiveRange>,
    /// Stands for the plan and its graph. Lifetimes in different plans cannot be compared.
    pub plan: Fingerprint,
    /// Counts the tensors before it that were planned exactly alike, as Vela does with the steps of
    /// an LSTM's state. So equal allocations are always copies of one tensor.
    pub alias: u32,
}

/// When a tensor is first written and last needed, counted in steps of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveRange {
    pub first: u32,
    pub last: u32,
    /// The builtin code of the op that writes it. Some ops may write over their inputs.
    pub writer: Option<i32>,
}

/// The table of a compressed constant, whose own data is a position in it for each element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// The width of a position.
    pub bits: u8,
    /// In the tensor's type. Each channel has an equal share.
    pub values: Payload,
    /// The recorded index of the buffer of `values`.
    pub buffer: u32,
    /// Stands for the positions, to tell them from plain elements that an edit put in their place.
    pub positions: Fingerprint,
    /// Stands for the type, the shape and the channels, by which both are read.
    pub layout: Fingerprint,
}

impl TensorClauses {
    pub fn is_empty(&self) -> bool {
        self.allocation.is_none() && self.palette.is_none()
    }
}
