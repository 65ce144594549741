//! The model as a rule sees it: operators and tensors, with what inference has found of them.

mod checks;
mod constant;
mod lowering;
mod scales;
mod tensor;

use std::cell::Cell;

pub use lowering::Lowering;
pub use scales::Bounds;
pub use tensor::SourceTensor;

use super::build::Builder;
use super::program::Program;
use super::state::State;
use crate::ir::ValueId;
use crate::model::Subgraph;

/// A subgraph, and the function that it is being turned into.
pub struct Source<'a> {
    pub program: &'a Program<'a>,
    pub index: usize,
    pub subgraph: &'a Subgraph,
    pub builder: &'a Builder,
    pub state: &'a State<'a>,
    /// For each tensor, its value in the function once it has one.
    pub values: &'a [Cell<Option<ValueId>>],
    /// For each tensor, how often it is an input of an operator or an output of the subgraph.
    pub readers: &'a [u32],
}
