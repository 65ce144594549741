//! The sums of a convolution, which may be grouped or depthwise. A matrix product is a convolution
//! with a filter of one tap.
//!
//! | Part | Job |
//! |---|---|
//! | [`Plan`] | Cuts the output into bands of rows that fit the cache, and pads their inputs |
//! | `Weights` | Lays a filter out in panels, each with a vector of output channels |
//! | `Tile` | Keeps the sums of a few pixels and panels in registers while their windows stream by |
//! | [`FloatSums`], [`IntegerSums`] | Convert the inputs of each band, and run the tiles on it |

mod plan;
mod sums;
mod tiles;
mod transposed;
mod weights;

pub use plan::{Geometry, Plan};
pub use sums::{FloatSums, IntegerSums};
pub use transposed::Scatter;
pub use weights::Filter;
