//! When each tensor needs its place in the arena, in the order in which TFLite Micro runs a model.

use rustc_hash::FxHashSet;

use super::{IndexPair, accelerated, wiring};
use crate::base::digest::{Digest, Fingerprint};
use crate::base::{Payload, Result, unsupported};
use crate::convert::indexed::whole_size;
use crate::ir::calls::{CallGraph, RunEvent, run_events};
use crate::ir::clauses::{Allocation, LiveRange};
use crate::model::StoredModel;
use crate::ops;

/// The size that is assumed for a tensor whose type has no fixed size, such as a handle.
const HANDLE_BYTES: i64 = 4;

/// Numbers the steps of one run. A called subgraph's steps lie within those of its calling
/// operator.
pub struct Timeline<'a> {
    model: &'a StoredModel,
    plan: Fingerprint,
    /// For each subgraph, for each tensor.
    lifetimes: Vec<Vec<Option<LiveRange>>>,
    /// For each subgraph, the step at which each operator starts.
    starts: Vec<Vec<u32>>,
    scratch: FxHashSet<IndexPair>,
}

impl<'a> Timeline<'a> {
    /// `entry` is the plan that the model has, or had before it was edited.
    pub fn of(model: &'a StoredModel, entry: &Payload) -> Result<Self> {
        let graphs = &model.subgraphs;
        let calls = CallGraph::of_model(model);
        let roots = (0..graphs.len()).filter(|&graph| calls.calls_to(graph).is_empty());
        let is_reached = calls.reachable(roots.clone());
        // A subgraph that is called from several places, or only from a cycle, has no single span
        // of steps in which its tensors live.
        let is_shared = |&graph: &usize| calls.calls_to(graph).len() > 1 || !is_reached[graph];
        if let Some(graph) = (0..graphs.len()).find(is_shared) {
            return Err(unsupported!("subgraph {graph} is called from several places"));
        }
        let mut timeline = Self {
            model,
            plan: Digest::default().number(wiring(model).0 as i64).bytes(&entry.bytes()).finish(),
            lifetimes: graphs.iter().map(|graph| vec![None; graph.tensors.len()]).collect(),
            starts: vec![Vec::new(); graphs.len()],
            scratch: FxHashSet::default(),
        };
        timeline.run(run_events(model, &calls, roots));
        timeline.find_scratch();
        Ok(timeline)
    }

    fn run(&mut self, events: impl Iterator<Item = RunEvent>) {
        let (model, mut step) = (self.model, 0);
        for event in events {
            // `Finish` takes no step, so an operator needs its inputs until the last step of its
            // callees, or else until its own.
            step += u32::from(!matches!(event, RunEvent::Finish(_)));
            match event {
                RunEvent::Enter(graph) => {
                    self.write(graph, &model.subgraphs[graph].inputs, step, None)
                }
                RunEvent::Start((graph, index)) => {
                    let op = &model.subgraphs[graph].operators[index];
                    self.starts[graph].push(step);
                    self.write(graph, &op.outputs, step, Some(model.code(op).builtin));
                }
                RunEvent::Finish((graph, index)) => {
                    let op = &model.subgraphs[graph].operators[index];
                    self.need(graph, &op.inputs, step);
                    self.need(graph, &op.outputs, step);
                }
                RunEvent::Leave(graph) => self.need(graph, &model.subgraphs[graph].outputs, step),
            }
        }
    }

    fn write(&mut self, graph: usize, tensors: &[i32], step: u32, writer: Option<i32>) {
        for index in tensors.iter().filter_map(|&index| usize::try_from(index).ok()) {
            self.lifetimes[graph][index].get_or_insert(LiveRange {
                first: step,
                last: step,
                writer,
            });
        }
    }

    fn need(&mut self, graph: usize, tensors: &[i32], step: u32) {
        for index in tensors.iter().filter_map(|&index| usize::try_from(index).ok()) {
            let unwritten = LiveRange { first: 0, last: step, writer: None };
            self.lifetimes[graph][index].get_or_insert(unwritten).last = step;
        }
    }

    fn find_scratch(&mut self) {
        for ((graph, _), op) in accelerated(self.model) {
            let slots = ops::for_kernel(self.model.code(op), &op.options).provider.scratch_inputs();
            let inputs =
                slots.iter().filter_map(|&slot| usize::try_from(*op.inputs.get(slot)?).ok());
            let is_unwritten = |&index: &usize| {
                self.lifetimes[graph][index].is_some_and(|lifetime| lifetime.writer.is_none())
            };
            self.scratch.extend(inputs.filter(is_unwritten).map(|index| (graph, index)));
        }
    }

    /// Whether an accelerator works in the tensor, and keeps nothing there between its operators.
    pub fn is_scratch(&self, tensor: IndexPair) -> bool {
        self.scratch.contains(&tensor)
    }

    /// The allocation that a tensor has in this model if it stands at `offset`.
    pub fn place(&self, index @ (graph, at): IndexPair, offset: i32) -> Allocation {
        let tensor = &self.model.subgraphs[graph].tensors[at];
        let size =
            whole_size(tensor).map_or(HANDLE_BYTES, |size| size.try_into().unwrap_or(i64::MAX));
        let lifetime = if self.is_scratch(index) {
            None
        } else if tensor.is_variable {
            // State lasts from one run to the next.
            Some(LiveRange { first: 0, last: u32::MAX, writer: None })
        } else if self.model.data(tensor).is_empty() {
            self.lifetimes[graph][at]
        } else {
            None
        };
        Allocation { offset, size, lifetime, plan: self.plan, alias: 0 }
    }

    /// Like [`Self::place`], as one operator sees it: scratch memory is written while that runs.
    pub fn place_for(
        &self,
        (graph, operator): IndexPair,
        tensor: IndexPair,
        offset: i32,
    ) -> Allocation {
        let mut allocation = self.place(tensor, offset);
        if self.is_scratch(tensor) {
            let step = self.starts[graph][operator];
            allocation.lifetime = Some(LiveRange { first: step, last: step, writer: None });
        }
        allocation
    }
}
