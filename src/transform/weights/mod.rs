//! The constants of a module as named arrays, both ways. No step holds a whole weight in memory.

mod affine;
mod array;
mod constant;
mod extract;
mod palette;
mod readers;
mod replace;
mod requantize;
pub mod safetensors;
mod scales;
mod sparse;
mod storage;

pub use array::{WeightArray, size_of};
pub use extract::{Precision, extract, extract_constants};
pub use replace::replace;
pub use requantize::requantize;
pub use storage::unpack;

/// What a safetensors file holds.
#[derive(Clone, Debug, Default)]
pub struct Arrays {
    pub named: Vec<(String, WeightArray)>,
    /// The free text of the header. It is written for people and scripts, and never read back.
    pub notes: Vec<(String, String)>,
}
