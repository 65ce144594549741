//! A subgraph as its user sees it: chosen by a signature, with named inputs and outputs.

mod names;
mod port;
mod subgraph;

pub use port::Port;
pub use subgraph::Entry;
