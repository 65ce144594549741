//! The fixed-point arithmetic of LiteRT's reference kernels, bit for bit.
//!
//! It is written once, on [`Wide`] numbers. On known numbers it fills tables, and on tensors it
//! builds operations.

mod functions;
mod multiplier;
mod wide;

pub use functions::{FixedWidth, inverse_square_root, logarithm, reciprocal};
pub use multiplier::Multiplier;
pub use wide::Wide;
