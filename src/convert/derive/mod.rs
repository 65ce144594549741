//! What export chooses where there is no record, and how a record overrides that.
//!
//! Import asks this module what export would write, and records only the difference. Texts that
//! users have stored rely on the rest being derived the same way. So a change to what is derived is
//! a change of the text format.

pub mod calls;
pub mod constant;
pub mod control;
pub mod external;
pub mod metadata;
pub mod operator;
pub mod overrides;
mod patch;
pub mod sparsity;
pub mod stored;
pub mod tensor;
mod usage;

pub use usage::{TensorUse, Usage};

use crate::base::ByteString;
use crate::model::schema::tflite;

/// The name of the subgraph that a region becomes.
pub fn region_name(builtin: i32, index: usize) -> ByteString {
    format!("{}{index}", tflite::BuiltinOperator.name_of(builtin).unwrap_or_default()).into()
}
