//! Gives the samples a dimension of their own, in front of all that an operator has.
//!
//! For a single sample, converters drop the batch dimension or merge it with the heads of an
//! attention layer. An op that broadcasts works the same with one dimension more.

use super::placement::Placement;
use super::traced::Traced;
use super::trial::Trial;
use crate::model::Indices;
use crate::ops::batch::Batching;

/// The operator gives the shape `lifted`, and a new `RESHAPE` takes that to `lowered`.
pub struct Lift {
    pub lifted: Indices,
    pub lowered: Indices,
}

/// Where the samples lie in the result, and what is to change besides the inputs of `trial`.
/// `None` if the operator cannot be lifted.
pub fn pass(trial: &mut Trial<'_>, row: Batching) -> Option<(Placement, Lift)> {
    let batch = trial.batch;
    let [Some(output)] = &trial.outputs[..] else { return None };
    if !row.broadcasts || batch.old > 1 {
        return None;
    }
    let shape = output.old.shape?;
    let rank = shape.len() + 1;
    let pad = |input: &Option<Traced<'_>>| Some(padded(input.as_ref()?.old.shape?, rank));
    let shapes: Vec<_> = trial.inputs.iter().map(pad).collect();

    let mut attempt = trial.clone();
    for (input, shape) in attempt.inputs.iter_mut().zip(&shapes) {
        let (input, shape) = (input.as_mut()?, shape.as_deref()?);
        match input.placement() {
            Some(_) => input.lift(shape)?,
            None => input.freeze(batch).ok()?,
        }
    }
    let lifted = attempt.judge().ok()?.pop()?.shape?;
    if lifted != batch.resized(&padded(shape, rank), Placement::FIRST).ok()? {
        return None;
    }
    let placement = batch.in_order(shape, 0)?;
    let lowered = batch.resized(shape, placement).ok()?;
    let fixed = attempt.inputs.into_iter().flatten();
    for (input, fixed) in trial.inputs.iter_mut().flatten().zip(fixed) {
        input.fixes = fixed.fixes;
    }
    Some((placement, Lift { lifted, lowered }))
}

/// The shape with as many sizes of 1 in front as give it this rank.
fn padded(shape: &[i32], rank: usize) -> Indices {
    let ones = std::iter::repeat_n(1, rank.saturating_sub(shape.len()));
    ones.chain(shape.iter().copied()).collect()
}
