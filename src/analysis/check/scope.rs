//! Which subgraphs a runtime prepares. It loads them all, but prepares only those that it runs.

use crate::model::Model;
use crate::ops;
use crate::report::Severity;

pub struct Scope {
    is_prepared: Vec<bool>,
    /// Whether the other subgraphs are of no interest.
    is_narrowed: bool,
}

impl Scope {
    pub fn everything(model: &Model) -> Self {
        Self { is_prepared: vec![true; model.subgraphs.len()], is_narrowed: false }
    }

    /// What the main subgraph or any signature leads to.
    pub fn entry_points(model: &Model) -> Self {
        let signatures = model.signatures.iter().map(|signature| signature.subgraph as usize);
        Self { is_prepared: reachable(model, signatures.chain([0]).collect()), is_narrowed: false }
    }

    /// What one subgraph leads to.
    pub fn only(model: &Model, subgraph: usize) -> Self {
        Self { is_prepared: reachable(model, vec![subgraph]), is_narrowed: true }
    }

    /// How bad a fault is that shows once this subgraph is prepared, if it is to be reported.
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

fn reachable(model: &Model, mut pending: Vec<usize>) -> Vec<bool> {
    let mut reached = vec![false; model.subgraphs.len()];
    let mut left = reached.len();
    while let Some(index) = pending.pop() {
        if reached.get(index) != Some(&false) {
            continue;
        }
        (reached[index], left) = (true, left - 1);
        if left == 0 {
            break;
        }
        let operators = model.subgraphs[index].operators.iter();
        let callees = operators.flat_map(|operator| ops::callees(&operator.options));
        pending.extend(callees.filter_map(|callee| usize::try_from(callee).ok()));
    }
    reached
}
