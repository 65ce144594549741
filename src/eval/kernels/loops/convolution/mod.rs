//! The sums of a convolution, which may be grouped or depthwise. A matrix product is a convolution
//! with a filter of one tap.
//!
//! | Part | Job |
//! |---|---|
//! | `Plan` | Cuts the output into bands of rows that fit the cache, and pads their inputs |
//! | `Weights` | Lays a filter out in panels, each with a vector of output channels |
//! | `Tile` | Keeps the sums of a few pixels and panels in registers while their windows stream by |
//! | [`FloatSums`], [`IntegerSums`] | Convert the inputs of each band, and run the tiles on it |
//! | [`Product`] | Makes transposed convolutions and batches of matrices out of those |

mod plan;
mod product;
mod sums;
mod tiles;
mod transposed;
mod weights;

pub use plan::Geometry;
pub use product::{Packed, Product};
pub use sums::{FloatInput, FloatSums, IntegerInput, IntegerSums};
