//! Runs two models on the same samples, and measures how far apart their tensors are.
//!
//! | Part | Its job |
//! |---|---|
//! | `ports` | Pairs the inputs and the outputs |
//! | `flow`, `layers` | Pair the inner tensors |
//! | `pairs` | Lists all pairs to measure |
//! | `lockstep` | Runs both models at once, so that neither's tensors pile up |
//! | `tally` | Sums up the errors of one pair |
//! | `comparer` | Puts these together |

mod comparer;
mod flow;
mod gains;
mod layers;
mod lockstep;
mod pairs;
mod ports;
mod tally;

pub use comparer::Comparer;
pub use tally::Tally;
