//! Which functions and regions become subgraphs, and at which indices.

use rustc_hash::FxHashMap;

use super::options::ExportOptions;
use crate::base::{ByteString, Result, invalid};
use crate::convert::derive::{Usage, calls};
use crate::ir::calls::SymbolTable;
use crate::ir::dialect;
use crate::ir::{Arrangement, BlockId, Function, Module};

pub struct ExportPlan<'a> {
    pub module: &'a Module,
    pub functions: Vec<&'a Function>,
    /// For each function.
    pub usages: Vec<Usage>,
    pub options: &'a ExportOptions,
    /// Whether the module stems from a file, rather than from another tool's text or from code.
    pub is_imported: bool,
    symbols: SymbolTable<'a>,
    /// By the position of the function, and the block.
    indices: FxHashMap<(usize, BlockId), usize>,
}

/// One function of an [`ExportPlan`].
#[derive(Clone, Copy)]
pub struct PlannedFunction<'a> {
    pub plan: &'a ExportPlan<'a>,
    pub position: usize,
    pub function: &'a Function,
    pub usage: &'a Usage,
}

impl<'a> ExportPlan<'a> {
    pub fn new(
        module: &'a Module,
        functions: Vec<&'a Function>,
        usages: Vec<Usage>,
        options: &'a ExportOptions,
    ) -> Result<Self> {
        let is_imported = module.layout == Arrangement::Recorded;
        if !is_imported || !functions.is_empty() {
            module.entry()?;
        }
        let symbols = SymbolTable::of_module(module);
        for (position, function) in functions.iter().enumerate() {
            if symbols.function(&function.name) != Some(position) {
                let error = invalid!("an earlier function has the same name");
                return Err(error.within(dialect::describe_function(function)));
            }
        }

        let indices = calls::subgraph_order(module, &functions).into_iter().zip(0..).collect();
        Ok(Self { module, functions, usages, options, is_imported, symbols, indices })
    }

    pub fn index(&self, function: usize, block: BlockId) -> usize {
        self.indices[&(function, block)]
    }

    pub fn index_of(&self, name: &ByteString) -> Result<usize> {
        let position =
            self.symbols.function(name).ok_or_else(|| invalid!("there is no function @{name}"))?;
        Ok(self.index(position, self.functions[position].body()))
    }

    /// The name of the subgraph of a function that records none.
    pub fn subgraph_name(&self, position: usize) -> ByteString {
        let function = self.functions[position];
        let is_only_entry =
            || self.functions.iter().filter(|function| function.is_entry).count() == 1;
        let is_main =
            !self.is_imported && self.index(position, function.body()) == 0 && is_only_entry();
        if is_main { Module::MAIN.into() } else { function.name.clone() }
    }
}
