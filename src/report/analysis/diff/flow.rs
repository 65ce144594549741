//! One side of a comparison: who writes each tensor, and hashes that identify each operator.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::model::{StoredOperator, StoredTensor};
use crate::report::analysis::graph::Graph;

/// Enough of a constant to tell it from its neighbours without reading it all.
const SAMPLE_BYTES: usize = 64;

pub struct Dataflow<'a> {
    pub graph: Graph<'a>,
    /// For each tensor, the first operator that writes it.
    writers: Vec<Option<usize>>,
    /// For each operator, a hash of its op, its options and the types and shapes of its outputs.
    pub outlines: Vec<u64>,
}

/// Whether a hash covers the names of tensors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameHashing {
    Counted,
    Ignored,
}

impl<'a> Dataflow<'a> {
    pub fn new(graph: Graph<'a>) -> Self {
        let operators = &graph.subgraph.operators;
        let mut writers = vec![None; graph.subgraph.tensors.len()];
        for (position, operator) in operators.iter().enumerate().rev() {
            graph.positions(&operator.outputs).for_each(|tensor| writers[tensor] = Some(position));
        }
        let outline = |operator: &StoredOperator| {
            let outputs = graph.positions(&operator.outputs).map(|at| &graph.subgraph.tensors[at]);
            let head = hash((graph.model.code(operator).builtin, &operator.options));
            outputs.fold(head, |sum, tensor| hash((sum, tensor.ty, &tensor.shape)))
        };
        Self { graph, writers, outlines: operators.iter().map(outline).collect() }
    }

    pub fn operators(&self) -> &'a [StoredOperator] {
        &self.graph.subgraph.operators
    }

    pub fn tensors(&self) -> &'a [StoredTensor] {
        &self.graph.subgraph.tensors
    }

    pub fn writer(&self, tensor: i32) -> Option<usize> {
        self.writers[self.graph.position(tensor)?]
    }

    pub fn is_constant(&self, tensor: usize) -> bool {
        self.graph.constant(&self.tensors()[tensor]).is_some()
    }

    /// For each tensor, whether anything in the subgraph refers to it.
    pub fn usage(&self) -> Vec<bool> {
        let subgraph = self.graph.subgraph;
        let wires = self
            .operators()
            .iter()
            .flat_map(|op| [&op.inputs[..], &op.outputs, op.intermediates()]);
        let wires = wires.chain([&subgraph.inputs[..], &subgraph.outputs]).flatten().copied();
        let mut is_used = vec![false; self.tensors().len()];
        for index in wires.chain(self.tensors().iter().flat_map(StoredTensor::parameter_tensors)) {
            if let Some(tensor) = self.graph.position(index) {
                is_used[tensor] = true;
            }
        }
        is_used
    }

    /// For each tensor, a hash of what it is apart from any operator.
    pub fn tensor_hashes(&self, names: NameHashing) -> Vec<u64> {
        let own = |tensor: &StoredTensor| {
            let data = self.graph.constant(tensor);
            let sample = data.map(|data| data.range(0, data.len().min(SAMPLE_BYTES)));
            hash((sample, (names == NameHashing::Counted).then_some(&tensor.name)))
        };
        let mut hashes: Vec<_> = self.tensors().iter().map(own).collect();
        for (order, tensor) in self.graph.positions(&self.graph.subgraph.inputs).enumerate() {
            hashes[tensor] = hash((hashes[tensor], order));
        }
        hashes
    }

    /// For each operator, a hash of itself, its constants and its outputs.
    pub fn own_hashes(&self, tensors: &[u64]) -> Vec<u64> {
        let own = |(operator, &outline): (&StoredOperator, &u64)| {
            let constants =
                self.graph.positions(&operator.inputs).filter(|&at| self.is_constant(at));
            let parts = constants.chain(self.graph.positions(&operator.outputs));
            parts.fold(outline, |sum, tensor| hash((sum, tensors[tensor])))
        };
        self.operators().iter().zip(&self.outlines).map(own).collect()
    }

    /// For each operator, a hash of itself and of all that its inputs come from.
    pub fn ancestry(&self, own: &[u64], mut tensors: Vec<u64>) -> Vec<u64> {
        let mut hashes = own.to_vec();
        for (operator, sum) in self.operators().iter().zip(&mut hashes) {
            for input in self.graph.positions(&operator.inputs) {
                *sum = hash((*sum, tensors[input]));
            }
            for (slot, output) in self.graph.positions(&operator.outputs).enumerate() {
                tensors[output] = hash((*sum, slot));
            }
        }
        hashes
    }

    /// For each operator, a hash of itself and of all that its outputs go to.
    pub fn posterity(&self, own: &[u64]) -> Vec<u64> {
        // Readers are summed, so that their order does not matter.
        let mut readers = vec![0u64; self.tensors().len()];
        let read = |readers: &mut [u64], reader: u64, indices: &[i32]| {
            for (slot, tensor) in self.graph.positions(indices).enumerate() {
                readers[tensor] = readers[tensor].wrapping_add(hash((reader, slot)));
            }
        };
        read(&mut readers, 0, &self.graph.subgraph.outputs);
        let mut hashes = own.to_vec();
        for (operator, sum) in self.operators().iter().zip(&mut hashes).rev() {
            for output in self.graph.positions(&operator.outputs) {
                *sum = hash((*sum, readers[output]));
            }
            read(&mut readers, *sum, &operator.inputs);
        }
        hashes
    }
}

/// A collision only spoils a guess, since whatever is paired is then compared in full.
fn hash(value: impl Hash) -> u64 {
    // Fx hashes any run of zeros to zero. The leading 1 makes such runs differ by their length.
    FxBuildHasher.hash_one((1u8, value))
}
