//! The ops with which TFLite Micro turns sound into features. They compute with integers alone.

mod bands;
mod fourier;
mod frames;

pub use bands::{filter_bank, gain_control, logarithm, noise_reduction, square_root};
pub use frames::{auto_scale, energy, transform, window};
