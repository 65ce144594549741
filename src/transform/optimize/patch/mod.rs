//! What a rule offers in the place of an operator.
//!
//! A patch is a small function of its own, so a rule can read the graph while it builds, and one
//! that declines leaves nothing behind.

mod building;
mod draft;
mod gain;
mod wire;

pub use building::{Patch, Wire};
pub use draft::Draft;
pub use gain::SharedBuffers;
pub use wire::float_elements;
