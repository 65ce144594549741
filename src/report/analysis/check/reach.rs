//! Which subgraphs a runtime prepares. It loads them all, but prepares only those that it runs.

use crate::ir::calls::CallGraph;
use crate::model::StoredModel;
use crate::report::Severity;

pub struct Reach {
    is_prepared: Vec<bool>,
    /// Whether the other subgraphs are of no interest.
    is_narrowed: bool,
}

impl Reach {
    pub fn everything(model: &StoredModel) -> Self {
        Self { is_prepared: vec![true; model.subgraphs.len()], is_narrowed: false }
    }

    /// What the main subgraph or any signature leads to.
    pub fn entry_points(model: &StoredModel) -> Self {
        let signatures = model.signatures.iter().map(|signature| signature.subgraph as usize);
        Self {
            is_prepared: CallGraph::of_model(model).reachable(signatures.chain([0])),
            is_narrowed: false,
        }
    }

    /// What one subgraph leads to.
    pub fn only(model: &StoredModel, subgraph: usize) -> Self {
        Self { is_prepared: CallGraph::of_model(model).reachable([subgraph]), is_narrowed: true }
    }

    /// The severity of a fault that shows only when a runtime prepares this subgraph. `None` if the
    /// check is narrowed to other subgraphs.
    pub fn once_prepared(&self, subgraph: usize) -> Option<Severity> {
        if self.is_prepared[subgraph] {
            Some(Severity::Error)
        } else if self.is_narrowed {
            None
        } else {
            Some(Severity::Warning)
        }
    }
}
