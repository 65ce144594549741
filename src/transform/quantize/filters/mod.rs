//! Rounds weights to integers.
//!
//! | Part | Its job |
//! |---|---|
//! | `filter` | Reads weights by their output channel, and rounds each on its own |
//! | `layer` | What a layer multiplies each channel's weights by |
//! | `moments` | The means and the covariances of that, over samples |
//! | `factored`, `fit` | Rounds a channel as a whole, so that its errors cancel on such inputs |
//! | `roundings` | Keeps the results |

mod factored;
mod filter;
mod fit;
mod layer;
mod moments;
mod roundings;

pub use filter::{Filter, weight_operands};
pub use layer::Layer;
pub use moments::{Moments, Rows};
pub use roundings::Roundings;
