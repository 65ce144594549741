//! Ops that make a tensor from a shape, or a shape from a tensor.

use super::options::index_type;
use crate::model::TensorType::F32;
use crate::model::options::ShapeOptions;
use crate::ops::view::{Arg, Int, Judged, Step, broadcast_shapes, refuse_if};

pub fn shape(op: &mut Judged<'_>) -> Step {
    if !op.is_micro() {
        op.gives_type(0, index_type("out_type", op.options::<ShapeOptions>().out_type)?);
    }
    op.gives(&[op.input(0)?.rank()])
}

pub fn scalar(op: &mut Judged<'_>) -> Step {
    op.gives(&[])
}

/// The first input holds the shape of the result.
pub fn from_shape(op: &mut Judged<'_>) -> Step {
    let [shape] = op.inputs()?;
    shape.has_rank(1..=1)?;
    let sizes = shape.values()?;
    let is_negative = sizes.iter().any(|size| size.is_below(0));
    refuse_if!(is_negative, Value(shape), "{shape} is {sizes:?}, but must not be negative")?;
    op.gives(&sizes)
}

pub fn fill(op: &mut Judged<'_>) -> Step {
    op.input(1)?.has_rank(0..=0)?;
    from_shape(op)
}

pub fn range(op: &mut Judged<'_>) -> Step {
    let [start, limit, delta] = op.inputs()?;
    op.all_inputs().try_for_each(|scalar| scalar.has_rank(0..=0))?;
    let number = |arg: Arg<'_>| match arg.ty {
        F32 => arg.float(),
        _ => arg.value().get().map(|value| value as f64),
    };
    let [Some(from), Some(to), Some(step)] = [start, limit, delta].map(number) else {
        return op.gives(&[Int::UNKNOWN]);
    };
    let arrives = step > 0.0 && from <= to || step < 0.0 && from >= to;
    refuse_if!(
        !arrives,
        Value(delta),
        "{delta} is {step}, which does not lead from {start} {from} to {limit} {to}"
    )?;
    let count = if start.ty == F32 {
        // The kernel divides in single precision, which decides whether the last step counts.
        Int::from(((to as f32 - from as f32) / step as f32).ceil() as i64)
    } else {
        let sign = step.signum() as i64;
        ((limit.value() - start.value()) * sign).div_ceil(delta.value() * sign)
    };
    op.gives(&[count])
}

pub fn multinomial(op: &mut Judged<'_>) -> Step {
    let [logits, num_samples] = op.inputs()?;
    let [batch, _] = logits.sizes()?;
    num_samples.has_rank(0..=0)?;
    op.gives(&[batch, num_samples.value()])
}

pub fn broadcast_args(op: &mut Judged<'_>) -> Step {
    let [lhs, rhs] = op.inputs()?;
    let ([left], [right]) = (lhs.sizes()?, rhs.sizes()?);
    op.gives(&[left.max(right)])?;
    let (left, right) = (lhs.values()?, rhs.values()?);
    refuse_if!(
        broadcast_shapes(&left, &right).is_none(),
        Value(rhs),
        "{lhs} is {left:?} and {rhs} is {right:?}, which do not broadcast"
    )
}

pub fn broadcast_to(op: &mut Judged<'_>) -> Step {
    let [input, shape] = op.inputs()?;
    shape.has_rank(1..=1)?;
    refuse_if!(
        op.is_micro() && shape.count().is_above(5),
        Shape(shape),
        "{shape} has {} dimensions, but TFLite Micro takes at most 5",
        shape.count()
    )?;
    let wanted = shape.values()?;
    op.gives(&wanted)?;
    let sizes = input.shape()?;
    let mut pairs = sizes.iter().rev().zip(wanted.iter().rev());
    refuse_if!(
        sizes.len() > wanted.len() || pairs.any(|(size, &to)| size.differs(1) && size.differs(to)),
        Shape(input),
        "{}, which does not broadcast to {wanted:?}",
        input.with_shape()
    )
}

pub fn tile(op: &mut Judged<'_>) -> Step {
    let [input, multiples] = op.inputs()?;
    multiples.has_count(input.rank())?;
    let mut shape = multiples.values()?;
    for (axis, size) in shape.iter_mut().enumerate() {
        *size = *size * input.size(axis);
    }
    op.gives(&shape)
}

pub fn matrix_diag(op: &mut Judged<'_>) -> Step {
    let [diagonal] = op.inputs()?;
    diagonal.has_least_rank(1)?;
    let mut shape = diagonal.shape()?;
    shape.push(shape[shape.len() - 1]);
    op.gives(&shape)
}

pub fn matrix_set_diag(op: &mut Judged<'_>) -> Step {
    let [input, diagonal] = op.inputs()?;
    input.has_least_rank(2)?;
    let shape = input.shape()?;
    if let [batch @ .., rows, columns] = &shape[..] {
        op.miscomputes_unless(diagonal.has_shape(&[batch, &[(*rows).min(*columns)]].concat()));
    }
    op.gives(&shape)
}
