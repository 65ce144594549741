//! The fixed-point arithmetic of LiteRT's reference kernels, bit for bit.
//!
//! It is written once, on [`Wide`] numbers. With known numbers it computes the result at once,
//! which fills lookup tables. With tensors it builds the operations that compute it.

mod functions;
mod multiplier;
mod wide;

pub use functions::{FixedWidth, inverse_square_root, logarithm, reciprocal};
pub use multiplier::{Multiplier, power_of_two};
pub use wide::Wide;
