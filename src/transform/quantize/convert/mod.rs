//! Changes the types of a module's tensors, and adds the conversions that this takes.

mod edges;
mod floats;
mod lstm;
mod narrowing;
mod retyper;

pub use edges::round_float_edges;
pub use floats::to_floats;
pub use narrowing::narrowed;
