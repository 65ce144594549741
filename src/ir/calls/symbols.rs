//! Finds a function or a subgraph by its name.

use rustc_hash::FxHashMap;

use crate::base::ByteString;
use crate::ir::{Function, Module};
use crate::model::StoredModel;

/// Positions by name. Of two that share a name, the first counts.
pub struct SymbolTable<'a> {
    by_symbol: FxHashMap<&'a [u8], usize>,
    by_subgraph_name: FxHashMap<&'a [u8], usize>,
}

impl<'a> SymbolTable<'a> {
    pub fn of_module(module: &'a Module) -> Self {
        Self {
            by_symbol: positions(module.functions.iter().map(Function::name)),
            by_subgraph_name: positions(module.functions.iter().map(Function::subgraph_name)),
        }
    }

    pub fn of_model(model: &'a StoredModel) -> Self {
        let names = model.subgraphs.iter().map(|subgraph| &subgraph.name);
        Self { by_symbol: FxHashMap::default(), by_subgraph_name: positions(names) }
    }

    /// The function that a builtin op or a signature means by this name.
    pub fn function(&self, name: &[u8]) -> Option<usize> {
        self.by_symbol.get(name).copied()
    }

    /// The subgraph that a Flex op means by this name. TensorFlow knows nothing of the IR's symbols.
    pub fn subgraph(&self, name: &[u8]) -> Option<usize> {
        self.by_subgraph_name.get(name).copied()
    }
}

fn positions<'a>(names: impl Iterator<Item = &'a ByteString>) -> FxHashMap<&'a [u8], usize> {
    let mut positions = FxHashMap::default();
    for (position, name) in names.enumerate() {
        positions.entry(name.as_bytes()).or_insert(position);
    }
    positions
}
