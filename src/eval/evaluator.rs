//! Runs a subgraph of a model as the reference kernels of a runtime do.

use super::value::Value;
use super::walk::{Plan, State, Walk, Watch};
use crate::base::Result;
use crate::model::StoredModel;
use crate::ops::Runtime;

/// What all samples share, such as constants and prepared kernels. It is `Send` and `Sync`.
pub struct Evaluator<'m> {
    plan: Plan<'m>,
}

/// The variables of one series of samples.
pub struct Session<'e> {
    plan: &'e Plan<'e>,
    state: State,
}

impl<'m> Evaluator<'m> {
    /// Refuses, by name, each op that it cannot run.
    pub fn new(model: &'m StoredModel, subgraph: usize, runtime: Runtime) -> Result<Self> {
        Ok(Self { plan: Plan::new(model, subgraph, runtime)? })
    }

    /// Does without the fast kernels, so that tests can hold those against the StableHLO rules.
    #[cfg(test)]
    pub fn without_fast_kernels(mut self) -> Self {
        self.plan.prefers_rules = true;
        self
    }

    /// Whether a sample can change the results of the next one.
    pub fn has_state(&self) -> bool {
        self.plan.has_state()
    }

    pub fn session(&self) -> Session<'_> {
        Session { plan: &self.plan, state: State::default() }
    }
}

impl Session<'_> {
    /// Computes the outputs of the subgraph from its inputs, both in the subgraph's order. An input
    /// must have its tensor's type. It may have any shape, and the other shapes follow.
    ///
    /// `watch` sees the index and the value of each input, and of each tensor that an operator of
    /// the subgraph writes, in order. It does not see what is computed from constants only once,
    /// handles of variables, or the tensors of other subgraphs.
    pub fn run(
        &mut self,
        inputs: Vec<Value>,
        watch: &mut dyn FnMut(usize, &Value),
    ) -> Result<Vec<Value>> {
        let entry = self.plan.entry;
        self.run_watching_all(inputs, &mut |subgraph, tensor, value| {
            if subgraph == entry {
                watch(tensor, value);
            }
        })
    }

    /// Like [`Self::run`], where `watch` sees the tensors of loops, branches and calls too.
    pub fn run_watching_all(&mut self, inputs: Vec<Value>, watch: Watch<'_>) -> Result<Vec<Value>> {
        Walk::new(self.plan, &mut self.state).run_entry(inputs, watch)
    }
}
