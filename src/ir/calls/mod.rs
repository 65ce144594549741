//! Who calls whom: among the subgraphs of a model, or among the functions of a module.

mod graph;
mod symbols;

pub use graph::{CallGraph, CallSite, indices_in};
pub use symbols::SymbolTable;
