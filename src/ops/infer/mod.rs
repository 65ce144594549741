//! Walks a whole model with the rules of its ops, and finds the type and shape of every tensor.
//!
//! The walk takes time in proportion to the model. It keeps its own stack of subgraphs, and walks
//! each a bounded number of times however often it is called.

mod calls;
mod facts;
mod stored;
#[cfg(test)]
mod tests;
mod value;
mod variables;
mod walk;

use facts::SubgraphFacts;
pub use value::is_static;

use crate::model::{Indices, StoredModel, TensorType};
use crate::ops::{Int, Runtime, Tensors, Violation};

#[derive(Clone, Copy, Debug, Default)]
pub struct InferOptions<'a> {
    /// TFLite Micro infers nothing, so for it each operator sees the stored shapes of its inputs.
    pub runtime: Runtime,
    /// Shapes for inputs of subgraphs, in place of the stored ones. A size of -1 is unknown.
    pub input_shapes: &'a [InputShape],
    /// Whether a dynamic dimension of an input is unknown. If not, it has its stored size, as in
    /// an interpreter that was not resized.
    pub keeps_dynamic_sizes: bool,
    pub stored_shapes: StoredShapes,
}

#[derive(Clone, Debug)]
pub struct InputShape {
    pub subgraph: usize,
    pub tensor: usize,
    pub shape: Indices,
}

/// How the walk uses the shapes that the file stores for operators' outputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StoredShapes {
    /// They are used where a kernel goes by them. One that differs from the inferred shape is a
    /// violation.
    #[default]
    Checked,
    /// They are not checked, as when they are about to be replaced.
    Ignored,
    /// As `Ignored`, but they are used for the outputs of ops that have no rule, such as custom
    /// ops.
    OfOpaqueOps,
    /// They stand in where nothing is inferred, as after a custom op. The result is an estimate.
    Fallback,
}

/// How much is known of a shape. Where two are joined, the one that stands later here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Known,
    /// Some size follows from values, or from a dynamic input, when the model runs.
    DependsOnData,
    /// It comes from a custom op or from a broken one.
    Unknown,
}

/// What a walk has found. For a subgraph that runs with several shapes, it holds for all of them.
pub struct Inference<'a> {
    subgraphs: Vec<SubgraphFacts<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct InferredTensor<'a> {
    /// Some kernels replace the stored type.
    pub ty: TensorType,
    /// With -1 for an unknown size, or `None` for an unknown rank.
    pub shape: Option<&'a [i32]>,
    pub certainty: Certainty,
    /// The computed elements of a small tensor of integers. A constant has none: see its buffer.
    pub values: Option<&'a [Int]>,
}

pub fn infer<'a>(model: &'a StoredModel, options: InferOptions<'_>) -> Inference<'a> {
    Inference { subgraphs: walk::run(model, options) }
}

impl Inference<'_> {
    /// The indices must be in range.
    pub fn tensor(&self, subgraph: usize, tensor: usize) -> InferredTensor<'_> {
        self.subgraphs[subgraph].tensor(tensor)
    }

    /// The tensors of a subgraph, as the rules of its operators saw them.
    pub fn tensors(&self, subgraph: usize) -> &dyn Tensors {
        &self.subgraphs[subgraph]
    }

    /// The multiply-accumulates of one run of an operator, without those of its subgraphs.
    /// `None` if they depend on an unknown size.
    pub fn macs(&self, subgraph: usize, operator: usize) -> Option<u64> {
        self.subgraphs[subgraph].macs(operator)
    }

    /// Each violation with its subgraph and its operator, in the model's order. An operator that
    /// fails only because an earlier one did has none.
    pub fn violations(&self) -> impl Iterator<Item = (usize, usize, &Violation)> {
        self.subgraphs.iter().enumerate().flat_map(|(subgraph, facts)| {
            facts.violations().map(move |(operator, violation)| (subgraph, operator, violation))
        })
    }
}
