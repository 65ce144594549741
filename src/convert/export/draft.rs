//! A subgraph that is complete but for what depends on the whole model.

use super::order::Order;
use super::origins::SubgraphOrigins;
use super::source::{BufferContent, Hint};
use crate::base::Warning;
use crate::convert::derive::control::ControlEdges;
use crate::ir::clauses::{Allocation, TensorClauses};
use crate::ir::{Attribute, Location};
use crate::model::{OperatorCode, Subgraph};

/// A subgraph whose tensors have recorded buffer indices, and whose operators have no codes yet.
pub struct Draft<'a> {
    pub index: usize,
    pub subgraph: Subgraph,
    pub order: Order,
    pub origins: SubgraphOrigins,
    /// For each batch of operators, the codes that their `opcode_index` refers to so far.
    pub codes: Vec<Vec<OperatorCode>>,
    /// For each operator, if debug metadata is to be written.
    pub locations: Vec<Location>,
    /// The buffer contents of the tensors that have data, in the order of the tensors.
    pub contents: Contents<'a>,
    /// The tensors that need a name, in the order in which they get one. Index -1 is a
    /// `tfl.no_value`, which only uses up a name.
    pub unnamed: Vec<(i32, Hint<'a>)>,
    pub external: Vec<(usize, &'a Attribute)>,
    pub clauses: Vec<(usize, TensorClauses)>,
    /// The operators that run an accelerator's program, each with the addresses that it expects.
    pub addresses: Vec<(usize, &'a [Option<Allocation>])>,
    pub edges: ControlEdges,
    pub warnings: Vec<Warning>,
}

/// Pairs of a tensor's index and the content of its buffer, in batches.
pub type Contents<'a> = Vec<Vec<(u32, BufferContent<'a>)>>;
