//! Tells the rules that an edit breaks from those that the model broke before.

use rustc_hash::FxHashMap;

use super::snapshot::{OperatorIndex, Snapshot, positions};
use crate::base::{Error, Result, Warning, invalid, warning};
use crate::ir::OpId;
use crate::ops::infer::{Inference, StoredShapes};
use crate::ops::{Effect, Fault, Flow, Violation};

/// The effect of each operator's worst violation before the edit, by its function and its handle.
#[derive(Default)]
pub struct Faults(FxHashMap<(usize, OpId), Effect>);

impl Faults {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut worst = FxHashMap::default();
        for (at, violation) in violations(&snapshot.infer(StoredShapes::Checked)) {
            let effect = worst.entry(snapshot.origin(at)).or_insert(violation.effect);
            *effect = violation.effect.max(*effect);
        }
        Self(worst)
    }

    /// Fails if the inferred shapes stop an operator. Warns of one that still runs on them, though
    /// they break its rule.
    pub fn weigh(&self, snapshot: &Snapshot, inference: &Inference<'_>) -> Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        for (at, violation) in self.added(snapshot, inference) {
            // If the rule gives no output shape and the kernel runs all the same, as that of SLICE
            // can, it reads out of bounds. So that is refused too.
            let mut outputs = positions(&snapshot.operator(at).outputs);
            if violation.is_fatal()
                || outputs.any(|output| inference.tensor(at.subgraph, output).shape.is_none())
            {
                return Err(refusal(snapshot, at, &violation.message));
            }
            warnings.push(snapshot.warning_at(at, warning!(Rule, "{}", violation.message)));
        }
        require_fitting_variables(snapshot, inference)?;
        Ok(warnings)
    }

    /// Fails if `check` would find an operator broken that was not.
    pub fn require_none_added(&self, snapshot: &Snapshot) -> Result<()> {
        let inference = snapshot.infer(StoredShapes::Checked);
        match self.added(snapshot, &inference).find(|(_, violation)| violation.is_fatal()) {
            Some((at, violation)) => Err(refusal(snapshot, at, &violation.message)),
            None => Ok(()),
        }
    }

    fn added<'a>(
        &self,
        snapshot: &Snapshot,
        inference: &'a Inference<'_>,
    ) -> impl Iterator<Item = (OperatorIndex, &'a Violation)> {
        violations(inference).filter(|(at, violation)| {
            self.0.get(&snapshot.origin(*at)).is_none_or(|&old| violation.effect > old)
        })
    }
}

fn violations<'a>(
    inference: &'a Inference<'_>,
) -> impl Iterator<Item = (OperatorIndex, &'a Violation)> {
    let all = inference.violations().filter(|(.., found)| found.fault != Fault::StoredShape);
    all.map(|(subgraph, operator, violation)| (OperatorIndex { subgraph, operator }, violation))
}

fn refusal(snapshot: &Snapshot, at: OperatorIndex, reason: &str) -> Error {
    snapshot.error_at(at, invalid!("it would not run with the new shapes: {reason}"))
}

/// `READ_VARIABLE` copies as many bytes as its own output has, so all writes must keep to its shape.
fn require_fitting_variables(snapshot: &Snapshot, inference: &Inference<'_>) -> Result<()> {
    let fixed_shape = |at: OperatorIndex, index: Option<&i32>| {
        let tensor = usize::try_from(*index?).ok()?;
        let shape = inference.tensor(at.subgraph, tensor).shape?;
        let stored = &snapshot.model.subgraphs[at.subgraph].tensors[tensor].shape;
        shape.iter().all(|&size| size >= 0).then_some((shape, &stored[..]))
    };
    let accesses = |flow| {
        let operators = snapshot.operators().filter(move |&at| snapshot.def(at).flow == flow);
        operators.filter_map(|at| Some((at, snapshot.variable(inference, at)?)))
    };
    let mut read = FxHashMap::default();
    for (at, variable) in accesses(Flow::ReadsVariable) {
        let shapes = fixed_shape(at, snapshot.operator(at).outputs.first());
        read.extend(shapes.map(|(shape, _)| (variable, shape)));
    }
    for (at, variable) in accesses(Flow::WritesVariable) {
        if let Some((written, stored)) = fixed_shape(at, snapshot.operator(at).inputs.get(1))
            && let Some(&read) = read.get(&variable)
            && !stored.is_empty()
            && written != stored
            && written != read
        {
            let reason = format!("it writes shape {written:?} to a variable of shape {read:?}");
            return Err(refusal(snapshot, at, &reason));
        }
    }
    Ok(())
}
