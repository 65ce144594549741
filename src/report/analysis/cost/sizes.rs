//! The shapes and the arithmetic of a model, as far as the rules of its ops can tell.

use crate::model::{StoredModel, TensorType};
use crate::ops;
use crate::ops::infer::{self, Certainty, InferOptions, Inference, StoredShapes};
use crate::report::analysis::graph::Graph;

pub struct TensorSizes<'a> {
    certain: Inference<'a>,
    /// Uses the stored shape wherever the rules give none, as they do after a custom op.
    estimated: Inference<'a>,
}

/// In bytes.
pub enum TensorSize {
    Exactly(u64),
    /// Only running the model would tell. This is what its stored shape suggests.
    Estimated(u64),
}

impl<'a> TensorSizes<'a> {
    pub fn of(model: &'a StoredModel) -> Self {
        let estimate =
            InferOptions { stored_shapes: StoredShapes::Fallback, ..InferOptions::default() };
        Self {
            certain: infer::infer(model, InferOptions::default()),
            estimated: infer::infer(model, estimate),
        }
    }

    /// `None` if nothing is known of the op, or if the count depends on data.
    pub fn macs(&self, graph: Graph<'_>, position: usize) -> Option<u64> {
        let operator = &graph.subgraph.operators[position];
        let def = ops::for_kernel(graph.model.code(operator), &operator.options);
        // An op without a rule has no known cost.
        def.rule?;
        let tensors = graph.positions(&operator.inputs);
        let mut tensors = tensors.chain(graph.positions(&operator.outputs));
        if tensors.any(|tensor| self.depends_on_data(graph, tensor)) {
            self.certain.macs(graph.index, position)
        } else {
            self.estimated.macs(graph.index, position)
        }
    }

    pub fn depends_on_data(&self, graph: Graph<'_>, tensor: usize) -> bool {
        self.certain.tensor(graph.index, tensor).certainty == Certainty::DependsOnData
    }

    /// With -1 for an unknown size, or `None` for an unknown rank.
    pub fn shape(&self, graph: Graph<'_>, tensor: usize) -> Option<&[i32]> {
        let inference =
            if self.depends_on_data(graph, tensor) { &self.certain } else { &self.estimated };
        inference.tensor(graph.index, tensor).shape
    }

    pub fn bytes(&self, graph: Graph<'_>, tensor: usize) -> TensorSize {
        let estimate = self.estimated.tensor(graph.index, tensor);
        // A handle takes no room of its own.
        if estimate.ty == TensorType::Resource {
            return TensorSize::Exactly(0);
        }
        match estimate.shape.and_then(|shape| dense_size(estimate.ty, shape)) {
            Some(bytes) if !self.depends_on_data(graph, tensor) => TensorSize::Exactly(bytes),
            bytes => TensorSize::Estimated(bytes.unwrap_or(0)),
        }
    }
}

fn dense_size(ty: TensorType, shape: &[i32]) -> Option<u64> {
    let multiply = |count: u64, &size: &i32| count.checked_mul(size.try_into().ok()?);
    ty.buffer_size(shape.iter().try_fold(1, multiply)?)
}
