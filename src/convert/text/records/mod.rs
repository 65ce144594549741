//! Records as `tflir.*` attributes. Each file spells one kind, both ways.

mod clauses;
mod code;
pub mod described;
mod dictionary;
pub mod indices;
mod missing;
pub mod model;
pub mod operator;
pub mod subgraph;
mod table;
pub mod tensor;

pub use dictionary::{EntryReader, Writer};

/// What the name of every record starts with.
pub const PREFIX: &[u8] = b"tflir.";
