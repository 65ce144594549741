//! Ops that cut a box out of a tensor, or put one around it or into it.

use smallvec::SmallVec;

use super::options::one_of;
use super::scales;
use crate::model::TensorType::{I8, I16, U8};
use crate::model::options::{MirrorPadMode, MirrorPadOptions, StridedSliceOptions};
use crate::ops::view::{Arg, Int, Ints, Judged, Op, Step, Stop, fault, refuse_if};

pub fn slice(op: &mut Judged<'_>) -> Step {
    let [input, begin, size] = op.inputs()?;
    begin.has_rank(1..=1)?;
    size.has_shape_of(begin)?;
    begin.covers_dimensions_of(input)?;
    size.covers_dimensions_of(input)?;
    let mut shape = size.values()?;
    for (axis, taken) in shape.iter_mut().enumerate() {
        let (start, length) = (begin.value_at(axis), input.size(axis));
        if taken.is(-1) {
            *taken = length - start;
        }
        refuse_if!(
            start.is_below(0) || taken.is_below(0) || (start + *taken).is_above(length),
            Value(size),
            "{begin} and {size} take {taken} elements from {start} on, but dimension {axis} of \
             {input} is {length}"
        )?;
    }
    op.gives(&shape)
}

/// What a strided slice takes from one dimension of its input.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The index into `begin`, `end` and `strides` that describes this cut. `None` for a dimension
    /// that no index describes, and that is taken whole.
    pub entry: Option<usize>,
    pub start: Int,
    pub stride: Int,
    pub count: Int,
}

pub fn strided_slice(op: &mut Judged<'_>) -> Step {
    let [input, begin, end, strides] = op.inputs()?;
    if op.is_micro() {
        input.has_rank(0..=4)?;
        let StridedSliceOptions { ellipsis_mask, new_axis_mask, .. } = op.options();
        for (name, mask) in [("ellipsis_mask", ellipsis_mask), ("new_axis_mask", new_axis_mask)] {
            refuse_if!(mask != 0, Option, "{name} is set, but TFLite Micro does not support it")?;
        }
    }
    begin.has_rank(1..=1)?;
    end.has_shape_of(begin)?;
    strides.has_rank(1..=1)?;
    if strides.count().is_below(begin.count()) {
        strides.has_shape_of(begin)?;
    }
    op.tolerate(strides.has_shape_of(begin));
    let (_, shape) = cuts(op)?;
    op.gives_exactly(&shape)
}

/// A cut for each dimension of the input, and the shape of the result.
pub fn cuts(op: &Op<'_>) -> Step<(SmallVec<[Cut; 4]>, Ints)> {
    let options: StridedSliceOptions = op.options();
    let [input, begin, ..] = op.inputs::<4>()?;
    let sizes = input.shape()?;
    let entries = begin.count().index().ok_or(Stop::Unknown)?;
    refuse_if!(
        entries > 31,
        Shape(begin),
        "{begin} has {entries} elements, but may have at most 31"
    )?;
    let has = |mask: i64, entry: usize| mask >> entry & 1 == 1;
    let is_new =
        |entry: usize| has(options.new_axis_mask, entry) && !has(options.ellipsis_mask, entry);
    let whole = |count: Int| Cut { entry: None, start: Int::ZERO, stride: Int::ONE, count };

    let (mut cuts, mut shape) = (SmallVec::<[Cut; 4]>::new(), Ints::new());
    for entry in 0..entries {
        let left = &sizes[cuts.len()..];
        if is_new(entry) {
            shape.push(Int::ONE);
        } else if has(options.ellipsis_mask, entry) {
            let later = (entry + 1..entries).filter(|&entry| !is_new(entry)).count();
            // The kernel lets an ellipsis stand for at least one dimension.
            let skipped = left.len().saturating_sub(later).max(1).min(left.len());
            cuts.extend(left[..skipped].iter().copied().map(whole));
            shape.extend_from_slice(&left[..skipped]);
        } else if let Some(&length) = left.first() {
            let cut = cut(op, entry, length)?;
            cuts.push(cut);
            if !has(options.shrink_axis_mask, entry) {
                shape.push(cut.count);
            }
        }
    }
    let rest = &sizes[cuts.len()..];
    cuts.extend(rest.iter().copied().map(whole));
    shape.extend_from_slice(rest);
    Ok((cuts, shape))
}

fn cut(op: &Op<'_>, entry: usize, length: Int) -> Step<Cut> {
    let options: StridedSliceOptions = op.options();
    let [_, begin, end, strides] = op.inputs()?;
    let has = |mask: i64| mask >> entry & 1 == 1;
    let stride = strides.value_at(entry);
    let is_forward = match stride.get() {
        Some(0) => return Err(fault!(Value(strides), "{strides} holds 0, which is no stride")),
        Some(stride) => stride > 0,
        None => {
            return Ok(Cut {
                entry: Some(entry),
                start: Int::UNKNOWN,
                stride,
                count: Int::UNKNOWN,
            });
        }
    };
    let (first, past_last) =
        if is_forward { (Int::ZERO, length) } else { (length - 1, Int::from(-1)) };
    let clamp = |index: Int| {
        let index = if index.is_below(0) { index + length } else { index };
        index.max(first.min(past_last)).min(first.max(past_last))
    };
    let start = if has(options.begin_mask) { first } else { clamp(begin.value_at(entry)) };
    let distance = if options.offset {
        end.value_at(entry)
    } else if has(options.end_mask) {
        past_last - start
    } else {
        clamp(end.value_at(entry)) - start
    };
    let sign = if is_forward { 1 } else { -1 };
    let count = (distance * sign).max(0).div_ceil(stride * sign);
    let count = if has(options.shrink_axis_mask) { Int::ONE } else { count };
    Ok(Cut { entry: Some(entry), start, stride, count })
}

/// `PAD` and `PADV2`, which share a kernel.
pub fn pad(op: &mut Judged<'_>) -> Step {
    let [input, paddings] = op.inputs()?;
    input.has_rank(0..=5)?;
    let is_quantized = input.ty == U8 || matches!(input.ty, I8 | I16) && input.affine().is_some();
    let output = if is_quantized { op.output(0) } else { None };
    if let Some(constant_values) = op.optional(2) {
        constant_values.has_count(1)?;
        output.map_or(Ok(()), |output| scales::has_scale_of(constant_values, output))?;
    } else if let Some(output) = output {
        scales::has_zero_point_in_range(output)?;
    }
    op.gives(&padded(input, paddings)?)
}

pub fn mirror_pad(op: &mut Judged<'_>) -> Step {
    let [input, paddings] = op.inputs()?;
    let shape = padded(input, paddings)?;
    let MirrorPadOptions { mode } = op.options();
    one_of("mode", mode, &[MirrorPadMode::Reflect, MirrorPadMode::Symmetric])?;
    // REFLECT does not repeat the element at the edge.
    let edge = i64::from(mode == MirrorPadMode::Reflect);
    for (index, amount) in paddings.values()?.into_iter().enumerate() {
        let (axis, most) = (index / 2, input.size(index / 2) - edge);
        refuse_if!(
            amount.is_above(most),
            Value(paddings),
            "{paddings} holds {amount}, but dimension {axis} of {input} has only {most} to mirror"
        )?;
    }
    op.gives(&shape)
}

fn padded(input: Arg<'_>, paddings: Arg<'_>) -> Step<Ints> {
    paddings.has_shape(&[input.rank(), 2.into()])?;
    let amounts = paddings.values()?;
    let is_negative = amounts.iter().any(|amount| amount.is_below(0));
    refuse_if!(
        is_negative,
        Value(paddings),
        "{paddings} is {amounts:?}, but must not be negative"
    )?;
    let pairs = amounts.chunks_exact(2).enumerate();
    Ok(pairs.map(|(axis, pair)| input.size(axis) + pair[0] + pair[1]).collect())
}

pub fn dilate(op: &mut Judged<'_>) -> Step {
    let [input, dilations, padding_value] = op.inputs()?;
    input.has_least_rank(1)?;
    dilations.covers_dimensions_of(input)?;
    op.tolerate(padding_value.has_count(1));
    let mut shape = dilations.values()?;
    let is_invalid = shape.iter().any(|factor| factor.is_below(1));
    refuse_if!(is_invalid, Value(dilations), "{dilations} is {shape:?}, but must be positive")?;
    for (axis, size) in shape.iter_mut().enumerate() {
        *size = ((input.size(axis) - 1) * *size + 1).max(0);
    }
    op.gives(&shape)
}

pub fn dynamic_update_slice(op: &mut Judged<'_>) -> Step {
    let [input, update, start_indices] = op.inputs()?;
    start_indices.covers_dimensions_of(input)?;
    updated(op, input, update)
}

pub(super) fn updated(op: &mut Judged<'_>, input: Arg<'_>, update: Arg<'_>) -> Step {
    let shape = input.shape()?;
    let is_larger = shape.iter().enumerate().any(|(axis, &size)| update.size(axis).is_above(size));
    refuse_if!(
        is_larger || update.rank().differs(shape.len()),
        Shape(update),
        "{}, but must fit inside {input}, which has shape {shape:?}",
        update.with_shape()
    )?;
    op.gives(&shape)
}
