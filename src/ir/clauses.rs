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

/// Where a memory plan puts a tensor, and the size and the lifetime that the planner assumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Allocation {
    /// In bytes, from the start of the arena.
    pub offset: i32,
    pub size: i64,
    /// `None` for a tensor that keeps no value in the arena.
    pub lifetime: Option<LiveRange>,
    /// A fingerprint of the plan and its graph. Lifetimes in different plans cannot be compared.
    pub plan: Fingerprint,
    /// How many earlier tensors have the same offset, size and lifetime. Vela plans the steps of an
    /// LSTM's state that way. With this number, two allocations are equal only if one tensor is a
    /// copy of the other.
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

/// The table of values of a compressed constant. The constant's own data holds, for each element, a
/// position in this table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// The width of a position.
    pub bits: u8,
    /// The values, in the tensor's element type. Each channel has the same number of them.
    pub values: Payload,
    /// The recorded index of the buffer of `values`.
    pub buffer: u32,
    /// A fingerprint of the constant's data. It shows whether an edit has replaced the positions
    /// with plain elements.
    pub positions: Fingerprint,
    /// A fingerprint of the type, the shape and the channels, which say how the positions and the
    /// values are read.
    pub layout: Fingerprint,
}

impl TensorClauses {
    pub fn is_empty(&self) -> bool {
        self.allocation.is_none() && self.palette.is_none()
    }
}
