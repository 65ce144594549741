//! When TFLite Micro's planner takes each tensor and each operator to be alive.

use crate::base::limits;
use crate::ir::calls::{CallGraph, RunEvent, run_events};
use crate::model::StoredModel;
use crate::report::analysis::graph::Graph;

/// The first and the last step. What is never written or never read has step 0 there, so all that
/// the first subgraph does not run is alive together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lifetime {
    pub first: u64,
    pub last: u64,
}

pub struct SubgraphLifetimes {
    pub tensors: Vec<Lifetime>,
    pub operators: Vec<Lifetime>,
}

impl Lifetime {
    fn begin(&mut self, step: u64) {
        if self.first == 0 {
            self.first = step;
        }
        self.last = step;
    }
}

/// `None` if calls form a cycle, or multiply past the limit.
pub fn of(model: &StoredModel) -> Option<Vec<SubgraphLifetimes>> {
    let unused = |graph: Graph<'_>| SubgraphLifetimes {
        tensors: vec![Lifetime::default(); graph.subgraph.tensors.len()],
        operators: vec![Lifetime::default(); graph.subgraph.operators.len()],
    };
    let mut all: Vec<_> = Graph::all(model).map(unused).collect();
    let operands = model.operators().map(|operator| operator.inputs.len() + operator.outputs.len());
    let limit = limits::planning(model.weight() + operands.sum::<usize>());
    let (mut step, mut work) = (0, 0);
    for event in run_events(model, &CallGraph::of_model(model), 0..all.len().min(1)) {
        step += u64::from(matches!(event, RunEvent::Enter(_) | RunEvent::Start(_)));
        let (index, written, read): (_, &[i32], &[i32]) = match event {
            RunEvent::Enter(index) => (index, &model.subgraphs[index].inputs, &[]),
            RunEvent::Leave(index) => (index, &model.subgraphs[index].outputs, &[]),
            RunEvent::Start((index, position)) | RunEvent::Finish((index, position)) => {
                let operator = &model.subgraphs[index].operators[position];
                all[index].operators[position].begin(step);
                (index, &operator.outputs, &operator.inputs)
            }
        };
        work += 1 + written.len() + read.len();
        limit.check(work).ok()?;
        let (graph, tensors) = (Graph::get(model, index)?, &mut all[index].tensors);
        graph.positions(written).for_each(|tensor| tensors[tensor].begin(step));
        graph.positions(read).for_each(|tensor| tensors[tensor].last = step);
    }
    Some(all)
}
