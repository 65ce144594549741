//! Refuses new shapes that break an operator which the old ones did not.

use rustc_hash::FxHashMap;

use crate::base::{Error, Result, invalid};
use crate::ops::infer::{Inference, StoredShapes};
use crate::ops::{Fault, Flow, Violation};
use crate::transform::rewrite::shapes::{OperatorIndex, Outline};

/// Fails if `inference`, which is of `new`, has a worse violation at an operator than `old` has.
///
/// A violation that the kernel does not look for counts too: with shapes that break its rule, it
/// reads the wrong elements.
pub fn refuse_added(old: &Outline, new: &Outline, inference: &Inference<'_>) -> Result<()> {
    if violations(inference).next().is_some() {
        let mut worst = FxHashMap::default();
        for (at, violation) in violations(&old.infer(StoredShapes::Checked)) {
            let effect = worst.entry(old.origin(at)).or_insert(violation.effect);
            *effect = violation.effect.max(*effect);
        }
        let is_added = |(at, violation): &(_, &Violation)| {
            worst.get(&new.origin(*at)).is_none_or(|&old| violation.effect > old)
        };
        if let Some((at, violation)) = violations(inference).find(is_added) {
            return Err(refusal(new, at, &violation.message));
        }
    }
    require_fitting_variables(new, inference)
}

/// Fails if any operator would stop on the shapes that reach it.
pub fn require_runnable(outline: &Outline) -> Result<()> {
    let inference = outline.infer(StoredShapes::Checked);
    match violations(&inference).find(|(_, violation)| violation.is_fatal()) {
        Some((at, violation)) => Err(refusal(outline, at, &violation.message)),
        None => Ok(()),
    }
}

fn violations<'a>(
    inference: &'a Inference<'_>,
) -> impl Iterator<Item = (OperatorIndex, &'a Violation)> {
    let all = inference.violations().filter(|(.., found)| found.fault != Fault::StoredShape);
    all.map(|(subgraph, operator, violation)| (OperatorIndex { subgraph, operator }, violation))
}

fn refusal(outline: &Outline, at: OperatorIndex, reason: &str) -> Error {
    outline.error_at(at, invalid!("it would not run with the new shapes: {reason}"))
}

/// `READ_VARIABLE` copies as many bytes as its own output has, so all writes must keep to its shape.
fn require_fitting_variables(outline: &Outline, inference: &Inference<'_>) -> Result<()> {
    let fixed_shape = |at: OperatorIndex, index: Option<&i32>| {
        let tensor = usize::try_from(*index?).ok()?;
        let shape = inference.tensor(at.subgraph, tensor).shape?;
        let stored = &outline.model.subgraphs[at.subgraph].tensors[tensor].shape;
        shape.iter().all(|&size| size >= 0).then_some((shape, &stored[..]))
    };
    let accesses = |flow| {
        let operators = outline.operators().filter(move |&at| outline.def(at).flow == flow);
        operators.filter_map(|at| Some((at, outline.variable(inference, at)?)))
    };
    let mut read = FxHashMap::default();
    for (at, variable) in accesses(Flow::ReadsVariable) {
        let shapes = fixed_shape(at, outline.operator(at).outputs.first());
        read.extend(shapes.map(|(shape, _)| (variable, shape)));
    }
    for (at, variable) in accesses(Flow::WritesVariable) {
        if let Some((written, stored)) = fixed_shape(at, outline.operator(at).inputs.get(1))
            && let Some(&read) = read.get(&variable)
            && !stored.is_empty()
            && written != stored
            && written != read
        {
            let reason = format!("it writes shape {written:?} to a variable of shape {read:?}");
            return Err(refusal(outline, at, &reason));
        }
    }
    Ok(())
}
