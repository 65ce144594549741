//! A module as export would write it, with the way back from each index.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Error, Result, Warning};
use crate::convert::export::{self, ExportOptions, SubgraphOrigins};
use crate::ir::{Module, OpId, ValueId};
use crate::model::{StoredModel, StoredOperator};
use crate::ops::infer::{self, Inference, StoredShapes};
use crate::ops::{self, OpDef};

pub struct Snapshot {
    pub model: StoredModel,
    /// One for each subgraph.
    pub origins: Vec<SubgraphOrigins>,
}

/// An operator, by its subgraph and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OperatorIndex {
    pub subgraph: usize,
    pub operator: usize,
}

impl Snapshot {
    pub fn of(module: &Module) -> Result<Self> {
        // The warnings are those that the caller's own export will give.
        let (model, _, origins) = export::export_with_origins(module, &ExportOptions::default())?;
        Ok(Self { model, origins })
    }

    pub fn infer(&self, stored_shapes: StoredShapes) -> Inference<'_> {
        infer::infer(&self.model, infer::InferOptions { stored_shapes, ..Default::default() })
    }

    /// The subgraphs that a runtime can be asked to run, each once and the main one first.
    pub fn entries(&self) -> Vec<usize> {
        let offered = self.model.signatures.iter().map(|signature| signature.subgraph as usize);
        let (count, mut seen) = (self.model.subgraphs.len(), FxHashSet::default());
        [0].into_iter().chain(offered).filter(|&at| at < count && seen.insert(at)).collect()
    }

    /// The subgraph and the index of each input of an entry, by its function and its value.
    pub fn inputs_by_value(&self) -> FxHashMap<(usize, ValueId), (usize, usize)> {
        let mut inputs = FxHashMap::default();
        for subgraph in self.entries() {
            let origins = &self.origins[subgraph];
            for tensor in positions(&self.model.subgraphs[subgraph].inputs) {
                let key = origins.tensors[tensor].map(|value| (origins.function, value));
                inputs.extend(key.map(|key| (key, (subgraph, tensor))));
            }
        }
        inputs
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

    /// The operator's function and handle, which stay the same from one snapshot to the next.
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

    fn name(&self, at: OperatorIndex) -> String {
        format!("operator {} ({})", at.operator, self.model.code(self.operator(at)))
    }
}

/// Tensor indices without those that mark an operand as left out.
pub fn positions(indices: &[i32]) -> impl Iterator<Item = usize> + Clone {
    indices.iter().filter_map(|&index| usize::try_from(index).ok())
}
