//! Ops that combine or rank the elements along some dimensions.

use super::elementwise::{reads_scales, sums_on_micro};
use super::options::index_type;
use crate::model::TensorType::{I8, I16, I32, I64};
use crate::model::options::{ReducerOptions, UniqueOptions};
use crate::ops::view::{Arg, Int, Ints, Judged, SlidingWindow, Step, fault, refuse_if};

pub fn reduce(op: &mut Judged<'_>) -> Step {
    let [input, axes] = op.inputs()?;
    let keeps_dims = op.options::<ReducerOptions>().keep_dims;
    let shape = input.shape()?;
    // The kernel looks at no axis of a scalar.
    if shape.is_empty() {
        return op.gives(&[]);
    }
    let axes = axes.values()?;
    if axes.iter().any(|axis| !axis.is_known()) && (keeps_dims || axes.len() == 1) {
        let rank = shape.len() - usize::from(!keeps_dims);
        return op.gives(&Ints::from_elem(Int::UNKNOWN, rank));
    }
    let reduced = axis_set(input, &axes)?;
    let size = |(axis, size): (usize, Int)| {
        if reduced >> axis & 1 == 1 { keeps_dims.then_some(Int::ONE) } else { Some(size) }
    };
    op.gives(&shape.into_iter().enumerate().filter_map(size).collect::<Ints>())
}

/// The dimensions of `input` that `axes` name, with a bit for each.
pub(super) fn axis_set(input: Arg<'_>, axes: &[Int]) -> Step<u128> {
    axes.iter().try_fold(0, |set, &axis| Ok(set | 1 << input.axis(axis)?))
}

pub fn mean(op: &mut Judged<'_>) -> Step {
    reads_scales(op)?;
    reduce(op)
}

pub fn reduce_prod(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    refuse_if!(
        input.affine().is_some() && !matches!(input.ty, I8 | I16),
        Quantization(input),
        "{input} is quantized {}, but the kernel takes scales only for INT8 and INT16",
        input.ty
    )?;
    reduce(op)
}

/// `ARG_MAX` and `ARG_MIN`.
pub fn arg_extreme(op: &mut Judged<'_>) -> Step {
    let [input, axis] = op.inputs()?;
    if !op.is_micro() {
        op.gives_type(0, index_type("output_type", op.position_type())?);
    }
    axis.has_count(1)?;
    input.has_least_rank(1)?;
    let mut shape = input.shape()?;
    if !axis.value().is_known() {
        return op.gives(&Ints::from_elem(Int::UNKNOWN, shape.len() - 1));
    }
    let axis = input.axis(axis.value())?;
    let is_empty = shape.remove(axis).is(0);
    refuse_if!(is_empty, Shape(input), "dimension {axis} of {input} is empty")?;
    op.gives(&shape)
}

pub fn cumsum(op: &mut Judged<'_>) -> Step {
    let [input, axis] = op.inputs()?;
    sums_on_micro(op)?;
    axis.has_count(1)?;
    input.has_least_rank(1)?;
    op.gives(&input.shape()?)?;
    input.axis(axis.value()).map(drop)
}

pub fn top_k(op: &mut Judged<'_>) -> Step {
    let [input, k] = op.inputs()?;
    k.has_count(1)?;
    input.has_least_rank(1)?;
    let mut shape = input.shape()?;
    let (last, count) = (shape.len() - 1, k.value());
    refuse_if!(
        count.is_above(shape[last]),
        Value(k),
        "{k} is {count}, but the last dimension of {input} is only {}",
        shape[last]
    )?;
    op.tolerate(refuse_if!(count.is_below(0), Value(k), "{k} is {count}, so the result is empty"));
    shape[last] = count.max(0);
    op.gives_all(&shape)
}

pub fn unique(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    // The runtime takes any other type for INT32.
    let is_wide = op.options::<UniqueOptions>().idx_out_type == I64;
    let ty = if is_wide { I64 } else { I32 };
    op.gives_type(1, ty);
    op.output(1).map_or(Ok(()), |indices| indices.has_type(ty))?;
    op.gives_at(1, &input.sizes::<1>()?)?;
    op.gives(&[Int::UNKNOWN])
}

pub fn segment_sum(op: &mut Judged<'_>) -> Step {
    let [input, segment_ids] = op.inputs()?;
    input.has_least_rank(1)?;
    segment_ids.has_rank(1..=1)?;
    segment_ids.matches(0, input, 0)?;
    let mut shape = input.shape()?;
    let ids = segment_ids.values().unwrap_or_default();
    let starts_late = ids.first().is_some_and(|id| id.differs(0));
    let jumps = |pair: &[Int]| pair[1].is_below(pair[0]) || pair[1].is_above(pair[0] + 1);
    refuse_if!(
        starts_late || ids.windows(2).any(jumps),
        Value(segment_ids),
        "{segment_ids} is {ids:?}, but must count up from 0 without gaps"
    )?;
    shape[0] = match segment_ids.count().index() {
        Some(0) => Int::ZERO,
        Some(count) => segment_ids.value_at(count - 1) + 1,
        None => Int::UNKNOWN,
    };
    op.gives(&shape)
}

pub fn unsorted_segments(op: &mut Judged<'_>) -> Step {
    let [input, segment_ids, num_segments] = op.inputs()?;
    num_segments.has_rank(0..=1)?;
    num_segments.has_count(1)?;
    let count = num_segments.value();
    let ids = segment_ids.values().unwrap_or_default();
    if let Some(id) = ids.iter().find(|id| id.is_above(count - 1)) {
        return Err(fault!(
            Value(segment_ids),
            "{segment_ids} holds {id}, but {num_segments} is {count}"
        ));
    }
    let rank = segment_ids.shape()?.len();
    input.has_least_rank(rank)?;
    (0..rank).try_for_each(|axis| segment_ids.matches(axis, input, axis))?;
    op.gives(&[&[count], &input.shape()?[rank..]].concat())
}

pub fn reduce_window(op: &mut Judged<'_>) -> Step {
    let [input, init_value, window_shape, strides, dilations] = op.inputs()?;
    input.has_rank(1..=6)?;
    op.tolerate(init_value.has_count(1));
    let mut shape = input.shape()?;
    for vector in [window_shape, strides, dilations] {
        refuse_if!(!vector.is_constant(), Operands(vector), "{vector} must be a constant")?;
        if vector.count().is_below(shape.len()) {
            vector.has_count(shape.len())?;
        }
        op.tolerate(vector.has_count(shape.len()));
        let values = vector.values()?;
        let is_invalid = values.iter().any(|value| value.is_below(1));
        refuse_if!(is_invalid, Value(vector), "{vector} is {values:?}, but must be positive")?;
    }
    for (axis, size) in shape.iter_mut().enumerate() {
        // An unknown stride or dilation gives an unknown size, as a stride of 0 does.
        let factors = strides.value_at(axis).get().zip(dilations.value_at(axis).get());
        let (stride, dilation) = factors.unwrap_or_default();
        let window = SlidingWindow::unpadded(window_shape.value_at(axis), stride, dilation);
        *size = window.places(*size).max(0);
    }
    op.gives(&shape)
}

pub fn non_max_suppression(op: &mut Judged<'_>) -> Step {
    let [boxes, scores, max_output_size] = op.inputs()?;
    boxes.has_shape(&[boxes.size(0), 4.into()])?;
    scores.has_rank(1..=1)?;
    scores.matches(0, boxes, 0)?;
    op.all_inputs().skip(2).try_for_each(|scalar| scalar.has_rank(0..=0))?;
    op.gives_all(&[max_output_size.value()])?;
    op.gives_at(op.result_count() - 1, &[])
}
