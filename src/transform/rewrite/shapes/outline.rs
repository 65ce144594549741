//! Operators of a module as the rules read them, with the way back from each index.

use std::collections::BTreeSet;

use crate::base::{Error, Warning};
use crate::ir::{BlockId, OpId, ValueId};
use crate::model::{StoredModel, StoredOperator, StoredTensor};
use crate::ops::infer::{self, InferOptions, Inference, StoredShapes};
use crate::ops::{self, OpDef};

#[derive(Default)]
pub struct Outline {
    /// The operators, their tensors and the entry points. It has no layout and no metadata.
    pub model: StoredModel,
    /// One for each subgraph.
    pub origins: Vec<Origin>,
    /// The regions that only call a function, and so repeat its type.
    pub calling_regions: Vec<CallingRegion>,
}

/// Where the parts of one subgraph stand in the module.
pub struct Origin {
    pub function: usize,
    pub block: BlockId,
    pub operators: Vec<OpId>,
    /// For each tensor. The input by which a region takes an outer value has none.
    pub values: Vec<Option<ValueId>>,
}

pub struct CallingRegion {
    pub function: usize,
    pub block: BlockId,
    pub callee: usize,
}

/// An operator, by its subgraph and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OperatorIndex {
    pub subgraph: usize,
    pub operator: usize,
}

impl Outline {
    pub fn infer(&self, stored_shapes: StoredShapes) -> Inference<'_> {
        infer::infer(&self.model, InferOptions { stored_shapes, ..Default::default() })
    }

    /// The subgraphs that a runtime can be asked to run, in ascending order.
    pub fn entries(&self) -> Vec<usize> {
        let offered = self.model.signatures.iter().map(|signature| signature.subgraph as usize);
        offered.chain([0]).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn tensor(&self, subgraph: usize, tensor: usize) -> &StoredTensor {
        &self.model.subgraphs[subgraph].tensors[tensor]
    }

    pub fn operators(&self) -> impl Iterator<Item = OperatorIndex> {
        (0..self.model.subgraphs.len()).flat_map(|subgraph| self.operators_in(subgraph))
    }

    pub fn operators_in(&self, subgraph: usize) -> impl Iterator<Item = OperatorIndex> + use<> {
        let count = self.model.subgraphs[subgraph].operators.len();
        (0..count).map(move |operator| OperatorIndex { subgraph, operator })
    }

    pub fn operator(&self, at: OperatorIndex) -> &StoredOperator {
        &self.model.subgraphs[at.subgraph].operators[at.operator]
    }

    pub fn def(&self, at: OperatorIndex) -> &'static OpDef {
        let operator = self.operator(at);
        ops::for_kernel(self.model.code(operator), &operator.options)
    }

    /// The operator's function and handle, which stay the same from one outline to the next.
    pub fn origin(&self, at: OperatorIndex) -> (usize, OpId) {
        let origins = &self.origins[at.subgraph];
        (origins.function, origins.operators[at.operator])
    }

    /// The number of the variable that an operator's first input is a handle on, if that is known.
    pub fn variable(&self, inference: &Inference<'_>, at: OperatorIndex) -> Option<i64> {
        let handle = usize::try_from(*self.operator(at).inputs.first()?).ok()?;
        inference.tensor(at.subgraph, handle).values?.first()?.get()
    }

    pub fn error_at(&self, at: OperatorIndex, error: Error) -> Error {
        error.within(self.name(at)).within(format!("subgraph {}", at.subgraph))
    }

    pub fn warning_at(&self, at: OperatorIndex, warning: Warning) -> Warning {
        warning.within(self.name(at)).within(format!("subgraph {}", at.subgraph))
    }

    pub fn name(&self, at: OperatorIndex) -> String {
        format!("operator {} ({})", at.operator, self.model.code(self.operator(at)))
    }
}

/// Tensor indices without those that mark an operand as left out.
pub fn positions(indices: &[i32]) -> impl Iterator<Item = usize> + Clone {
    indices.iter().filter_map(|&index| usize::try_from(index).ok())
}
