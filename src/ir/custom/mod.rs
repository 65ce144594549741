//! Lifts custom ops to `tf.*` and `stablehlo.*` ops and to readable attributes, and lowers them.
//!
//! Each kind has a module that decodes options to an op and encodes an op to options. `lift` and
//! `lower` walk a function. `record` keeps what lowering needs to give back the original bytes.

pub mod flex;
mod lift;
mod lower;
mod readable;
mod record;
mod rewrite;
mod stablehlo;
#[cfg(test)]
mod tests;

pub use flex::dtype::DataType;
pub use flex::functions as flex_functions;
pub use flex::names::{FlexNames, resource as flex_resource};
pub use lift::{CustomKind, lift};
pub use lower::{TfOps, is_lifted, lower, lowered};
pub use readable::options;
pub use record::RECORD_FIELDS;

use crate::base::ByteString;

/// What a file holds for a custom op.
pub struct Encoded {
    code: ByteString,
    options: Vec<u8>,
}

/// Whether text can show an attribute with this name, and not take it for a record.
fn is_free_name(name: &[u8]) -> bool {
    !name.is_empty() && !name.starts_with(b"tflir.")
}
