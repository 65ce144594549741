//! Passes samples through an op that changes only the shape.

use super::placement::Placement;
use super::traced::{Dependence, Traced};
use super::trial::Trial;
use crate::base::{Result, invalid, unsupported};
use crate::model::{Indices, TensorType};

/// Where the samples lie in the result, and a new target shape if the op's own does not give that.
pub fn pass(trial: &Trial<'_>) -> Result<(Placement, Option<Indices>)> {
    let batch = trial.batch;
    let target = trial.inputs.get(1).and_then(Option::as_ref);
    if target.is_some_and(|target| target.placement().is_some()) {
        return Err(unsupported!("each sample would have a shape of its own"));
    }
    let ([Some(input), ..], [Some(output)]) = (&trial.inputs[..], &trial.outputs[..]) else {
        return Err(invalid!("it needs an input and one output"));
    };
    let from = input.placement().ok_or_else(|| invalid!("its input holds no samples"))?;
    let (source, shape) = (input.old_shape()?, output.old_shape()?);

    // The elements keep their order in memory. So the sizes before the samples tell where they end
    // up, and so do the sizes after them. Only one of the two sides needs to be known.
    let (rounds, stride) = (batch.rounds(source, from), from.stride(source));
    let along = |axis| {
        let by_rounds = rounds.and_then(|rounds| batch.with_rounds(shape, axis, rounds));
        by_rounds.or_else(|| batch.with_stride(shape, axis, stride?))
    };
    let own_result = trial.judge().ok().and_then(|mut results| results.pop()?.shape);
    let own_axis = own_result.and_then(|new| batch.resized_axis(shape, &new));
    let is_computed = target.is_some_and(|target| target.dependence != Dependence::None);
    // A target that is computed from the batch size says where the samples belong. Otherwise a
    // dimension that they have to themselves is best, as the first is in `[1, -1, 4]`.
    let drawbacks = |to: &Placement| {
        let follows_target = is_computed && Some(to.axis) == own_axis;
        let shares_dimension = shape[to.axis] != batch.old;
        (!follows_target, shares_dimension)
    };
    let Some(to) = (0..shape.len()).filter_map(along).min_by_key(drawbacks) else {
        return Err(unsupported!(
            "it would mix the samples, which lie along dimension {} of shape {source:?}, in \
             shape {shape:?}",
            from.axis
        ));
    };
    if Some(to.axis) == own_axis {
        return Ok((to, None));
    }

    let mut sizes = batch.resized(shape, to)?;
    if let Some(open) = target.and_then(open_axis).filter(|&open| open != to.axis)
        && let Some(size) = sizes.get_mut(open)
    {
        *size = -1;
    }
    if sizes.iter().filter(|&&size| size < 0).count() > 1 {
        return Err(unsupported!("its target has the batch size built in, and depends on data"));
    }
    Ok((to, Some(sizes)))
}

/// The dimension that a target leaves to the kernel.
fn open_axis(target: &Traced<'_>) -> Option<usize> {
    if target.old.ty != TensorType::I32 {
        return None;
    }
    target.old_values()?.iter().position(|&size| size == -1)
}
