//! Follows the samples from the inputs through the whole model, and plans what is to change.
//!
//! A loop or a variable can carry samples back to operators that were already passed. So the
//! model is gone through again until a round finds no new place that holds samples.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lift::{self, Lift};
use super::placement::{Batch, Placement};
use super::traced::{Dependence, Fix, Traced};
use super::trial::{Ports, Trial};
use super::{reshape, samples, sizes};
use crate::base::{Error, Result, Warning, limits, unsupported, warning};
use crate::model::Indices;
use crate::ops::batch::Passage;
use crate::ops::infer::Inference;
use crate::ops::{Flow, StoredTensors};
use crate::transform::rewrite::shapes::{OperatorIndex, Outline, positions};
use crate::transform::rewrite::shapes::{Shapes, StoredShape};

/// What is to change in one subgraph.
#[derive(Default)]
pub struct Changes {
    pub shapes: Shapes,
    /// In the order of the operators.
    pub operators: Vec<(usize, BatchChange)>,
    pub outputs: Vec<PortFix>,
    pub warnings: Vec<Warning>,
}

/// The position of an input or an output, and what is to be done to it.
pub type PortFix = (usize, Vec<Fix>);

pub enum BatchChange {
    Inputs(Vec<PortFix>),
    /// The operator is to reshape its input to this.
    Target(Indices),
    Lift(Lift),
}

/// A place by which a tensor gets from one part of the model to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Crossing {
    Input { subgraph: usize, position: usize },
    Output { subgraph: usize, position: usize },
    State { subgraph: usize, tensor: usize },
    Variable(i64),
}

pub struct Follower<'a> {
    pub outline: &'a Outline,
    pub old: &'a Inference<'a>,
    pub batch: Batch,
    /// The crossings that hold samples. None is ever changed or removed.
    pub placements: FxHashMap<Crossing, Placement>,
    pub has_samples_in_variables: bool,
    /// The subgraphs that an application can run.
    entries: FxHashSet<usize>,
    /// For each subgraph that this round has reached.
    changes: Vec<Option<Changes>>,
    depth: usize,
}

/// What is known of one subgraph while its operators are gone through.
pub struct Visit {
    pub subgraph: usize,
    /// For each tensor that has been written.
    dependences: Vec<Option<Dependence>>,
    pub changes: Changes,
}

impl<'a> Follower<'a> {
    pub fn new(outline: &'a Outline, old: &'a Inference<'a>, batch: Batch) -> Self {
        Self {
            outline,
            old,
            batch,
            placements: FxHashMap::default(),
            has_samples_in_variables: false,
            entries: outline.entries().into_iter().collect(),
            changes: Vec::new(),
            depth: 0,
        }
    }

    /// The changes for each subgraph.
    pub fn plan(mut self) -> Result<Vec<Changes>> {
        let entries = self.outline.entries();
        let mut round = 0usize;
        loop {
            round += 1;
            limits::BATCH_ROUNDS.check(round)?;
            let known = self.placements.len();
            self.changes = self.outline.model.subgraphs.iter().map(|_| None).collect();
            let result = entries.iter().try_for_each(|&entry| self.visit(entry));
            // An error counts only in a round that found no new placement. Otherwise the next
            // round knows more, and may get past it.
            if self.placements.len() == known {
                result?;
                return Ok(self.changes.into_iter().map(Option::unwrap_or_default).collect());
            }
        }
    }

    /// Goes through a subgraph, unless this round has been there.
    pub fn visit(&mut self, subgraph: usize) -> Result<()> {
        if self.changes[subgraph].is_some() {
            return Ok(());
        }
        limits::BATCH_CALL_DEPTH.check(self.depth)?;
        self.changes[subgraph] = Some(Changes::default());
        let dependences = vec![None; self.outline.model.subgraphs[subgraph].tensors.len()];
        let mut visit = Visit { subgraph, dependences, changes: Changes::default() };
        self.depth += 1;
        let result = self.go_through(&mut visit);
        self.depth -= 1;
        self.changes[subgraph] = Some(visit.changes);
        result
    }

    fn go_through(&mut self, visit: &mut Visit) -> Result<()> {
        let (outline, subgraph) = (self.outline, visit.subgraph);
        let in_subgraph = |error: Error| error.within(format!("subgraph {subgraph}"));
        let has_samples = self.enter(visit).map_err(in_subgraph)?;
        for at in outline.operators_in(subgraph) {
            let def = outline.def(at);
            let results = match def.flow {
                // `call` says where its errors are, which may be in another subgraph.
                Flow::Call | Flow::Branch | Flow::Loop => Ok(self.call(visit, at)?),
                Flow::ReadsVariable | Flow::WritesVariable => self.access_variable(visit, at),
                Flow::Plain | Flow::NamesVariable => self.operator(visit, at, has_samples),
            };
            let written = results.and_then(|results| self.write_results(visit, at, results));
            written.map_err(|error| outline.error_at(at, error))?;
        }
        self.leave(visit, has_samples && self.entries.contains(&subgraph)).map_err(in_subgraph)
    }

    /// What each result of an operator depends on. Results beyond the list depend on nothing.
    fn operator(
        &mut self,
        visit: &mut Visit,
        at: OperatorIndex,
        is_batched: bool,
    ) -> Result<Vec<Dependence>> {
        let (operator, def) = (self.outline.operator(at), self.outline.def(at));
        let row = def.batching;
        let passage = row.map(|row| row.passage);
        if positions(&operator.inputs).all(|input| visit.dependence(input) == Dependence::None) {
            if is_batched && passage == Some(Passage::Random) {
                let warning = warning!(Shape, "all samples get the same random numbers");
                visit.changes.warnings.push(self.outline.warning_at(at, warning));
            }
            return Ok(Vec::new());
        }

        let ports = [&operator.inputs, &operator.outputs].map(|list| self.trace(visit, list));
        let mut trial = Trial::new(self.batch, def, operator, ports);
        let has_samples = trial.present().any(|(_, input)| input.placement().is_some());
        let mut change = None;
        let results = match row {
            _ if !has_samples => sizes::pass(&mut trial, row)?,
            None => return Err(unsupported!("this op is not known to keep samples apart")),
            Some(row) if row.passage == Passage::Measures => sizes::measure(&trial)?,
            Some(row) if row.passage == Passage::Reshapes => {
                let (placement, target) = reshape::pass(&trial)?;
                change = target.map(BatchChange::Target);
                vec![Dependence::OnSamples(placement)]
            }
            Some(row) => match samples::pass(&mut trial, row) {
                Ok(results) => results,
                Err(error) => {
                    let (placement, lift) = lift::pass(&mut trial, row).ok_or(error)?;
                    change = Some(BatchChange::Lift(lift));
                    vec![Dependence::OnSamples(placement)]
                }
            },
        };
        self.grow_state(at, &mut trial.inputs)?;
        visit.fix_inputs(at, trial.inputs);
        visit.changes.operators.extend(change.map(|change| (at.operator, change)));
        Ok(results)
    }

    fn write_results(
        &self,
        visit: &mut Visit,
        at: OperatorIndex,
        results: Vec<Dependence>,
    ) -> Result<()> {
        let mut results = results.into_iter();
        for &output in &self.outline.operator(at).outputs {
            self.write(visit, output, results.next().unwrap_or_default())?;
        }
        Ok(())
    }

    /// Notes what a tensor depends on, and the shape that follows.
    pub fn write(&self, visit: &mut Visit, index: i32, dependence: Dependence) -> Result<()> {
        let Some(traced) = self.traced(visit, index) else { return Ok(()) };
        let (tensor, name) = (index as usize, || traced.stored.tensor.name.abridged());
        if let Dependence::OnSamples(placement) = dependence {
            let shape = traced.old_shape()?;
            if !self.batch.fits(shape, placement) {
                let axis = placement.axis;
                return Err(unsupported!(
                    "the samples lie along dimension {axis} of \"{}\", whose size varies",
                    name()
                ));
            }
            let new =
                StoredShape::inferred(traced.stored.tensor, &self.batch.resized(shape, placement)?);
            visit.changes.shapes.insert(tensor, new);
        }
        visit.dependences[tensor] = Some(dependence);
        Ok(())
    }

    pub fn trace(&self, visit: &Visit, indices: &[i32]) -> Ports<'a> {
        indices.iter().map(|&index| self.traced(visit, index)).collect()
    }

    fn traced(&self, visit: &Visit, index: i32) -> Option<Traced<'a>> {
        let model = &self.outline.model;
        let (subgraph, buffers) = (&model.subgraphs[visit.subgraph], &model.buffers);
        Some(Traced {
            stored: StoredTensors { subgraph, buffers }.get(index)?,
            old: self.old.tensor(visit.subgraph, index as usize),
            dependence: visit.dependence(index as usize),
            fixes: Vec::new(),
        })
    }
}

impl Visit {
    fn dependence(&self, tensor: usize) -> Dependence {
        self.dependences.get(tensor).cloned().flatten().unwrap_or_default()
    }

    pub fn fix_inputs(&mut self, at: OperatorIndex, inputs: Ports<'_>) {
        let fixes = port_fixes(inputs);
        if !fixes.is_empty() {
            self.changes.operators.push((at.operator, BatchChange::Inputs(fixes)));
        }
    }
}

pub fn port_fixes(ports: Ports<'_>) -> Vec<PortFix> {
    let all = ports.into_iter().enumerate().filter_map(|(at, port)| Some((at, port?.fixes)));
    all.filter(|(_, fixes)| !fixes.is_empty()).collect()
}
