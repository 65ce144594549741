//! Who calls whom: among the subgraphs of a model, or among the functions of a module.

mod events;
mod graph;
mod symbols;

pub use events::{RunEvent, run_events};
pub use graph::{CallGraph, CallSite, indices_in};
pub use symbols::SymbolTable;
