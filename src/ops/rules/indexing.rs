//! Ops that read or write at positions which a tensor gives.

use super::layout::new_axis;
use super::options::one_of;
use super::scales;
use crate::model::TensorType::{F16, F32, String};
use crate::model::options::{
    ConcatEmbeddingsOptions, GatherOptions, LSHProjectionOptions, LSHProjectionType, OneHotOptions,
};
use crate::ops::view::wording::counted;
use crate::ops::view::{Arg, Int, Ints, Judged, Op, Step, Stop, fault, refuse_if};

pub fn gather(op: &mut Judged<'_>) -> Step {
    let [params, indices] = op.inputs()?;
    if params.ty == String {
        params.has_rank(1..=1)?;
    }
    let (axis, batch) = gather_axes(op)?;
    (0..batch).try_for_each(|axis| indices.matches(axis, params, axis))?;
    are_in_range(indices, params, axis)?;
    let (sizes, positions) = (params.shape()?, indices.shape()?);
    op.gives(&joined([&sizes[..axis], &positions[batch..], &sizes[axis + 1..]]))
}

/// The dimension that is indexed, and the number of batch dimensions.
pub fn gather_axes(op: &Op<'_>) -> Step<(usize, usize)> {
    let [params, indices] = op.inputs()?;
    let GatherOptions { axis, batch_dims: given } = op.options();
    let (axis, rank) = (params.axis(axis)?, indices.shape()?.len());
    let batch = if given < 0 { Int::from(rank) + given } else { given.into() };
    let batch = batch.index().filter(|&batch| batch <= axis.min(rank)).ok_or_else(|| {
        fault!(Option, "batch_dims is {given}, but axis is {axis} and {}", indices.with_shape())
    })?;
    Ok((axis, batch))
}

pub(super) fn joined<const N: usize>(parts: [&[Int]; N]) -> Ints {
    parts.into_iter().flatten().copied().collect()
}

/// Checks the indices that are known against dimension `axis` of `table`.
fn are_in_range(indices: Arg<'_>, table: Arg<'_>, axis: usize) -> Step {
    if !indices.has_values() || table.count().is(0) {
        return Ok(());
    }
    let (values, size) = (indices.values().unwrap_or_default(), table.size(axis));
    match values.iter().find(|index| index.is_below(0) || index.is_above(size - 1)) {
        Some(index) => Err(fault!(
            Value(indices),
            "{indices} holds {index}, but dimension {axis} of {table} is {size}"
        )),
        None => Ok(()),
    }
}

pub fn gather_nd(op: &mut Judged<'_>) -> Step {
    let [params, indices] = op.inputs()?;
    params.has_least_rank(1)?;
    let (outer, depth) = index_vectors(indices)?;
    let sizes = params.shape()?;
    let inner = sizes.get(depth..).ok_or_else(|| {
        let shape = params.with_shape();
        fault!(Shape(indices), "{indices} holds positions in {depth} dimensions, but {shape}")
    })?;
    op.gives(&joined([&outer, inner]))
}

/// Splits the shape of `indices` into its leading sizes and its last size, which is the number of
/// coordinates in each position.
fn index_vectors(indices: Arg<'_>) -> Step<(Ints, usize)> {
    indices.has_least_rank(1)?;
    let mut outer = indices.shape()?;
    let depth = outer.pop().and_then(Int::index).ok_or(Stop::Unknown)?;
    Ok((outer, depth))
}

pub fn scatter_nd(op: &mut Judged<'_>) -> Step {
    let [indices, updates, shape] = op.inputs()?;
    shape.has_rank(1..=1)?;
    updates.has_least_rank(1)?;
    let sizes = shape.values()?;
    op.gives(&sizes)?;
    let (outer, depth) = index_vectors(indices)?;
    let inner = sizes.get(depth..).ok_or_else(|| {
        fault!(
            Shape(indices),
            "{indices} holds positions in {depth} dimensions, but {shape} is {sizes:?}"
        )
    })?;
    updates.has_shape(&joined([&outer, inner]))
}

pub fn sparse_to_dense(op: &mut Judged<'_>) -> Step {
    let [indices, output_shape, values, default_value] = op.inputs()?;
    indices.has_rank(0..=2)?;
    values.has_rank(0..=1)?;
    default_value.has_count(1)?;
    let (count, rank) = match indices.rank().get() {
        Some(2) | None => (indices.size(0), indices.size(1)),
        Some(_) => (indices.count(), Int::ONE),
    };
    output_shape.has_shape(&[rank])?;
    if values.rank().is(1) {
        values.has_count(count)?;
    }
    op.gives(&output_shape.values()?)
}

pub fn one_hot(op: &mut Judged<'_>) -> Step {
    let [indices, depth, on_value, off_value] = op.inputs()?;
    [depth, on_value, off_value].into_iter().try_for_each(|scalar| scalar.has_count(1))?;
    let axis = op.options::<OneHotOptions>().axis;
    refuse_if!(axis < -1, Option, "axis is {axis}, but -1 is the only negative one")?;
    let mut shape = indices.shape()?;
    let depth = depth.values_as_int32()?.first().copied().unwrap_or(Int::UNKNOWN);
    shape.insert(new_axis(indices, axis.into())?, depth);
    op.gives(&shape)
}

pub fn where_true(op: &mut Judged<'_>) -> Step {
    let [condition] = op.inputs()?;
    condition.has_least_rank(1)?;
    let truths = |values: Ints| values.into_iter().map(Int::truth).sum();
    op.gives(&[condition.values().map_or(Int::UNKNOWN, truths), condition.rank()])
}

pub fn embedding_lookup(op: &mut Judged<'_>) -> Step {
    let [lookup, value] = op.inputs()?;
    let [count] = lookup.sizes()?;
    value.has_least_rank(2)?;
    are_in_range(lookup, value, 0)?;
    let output = op.output(0);
    if output.is_some_and(|output| output.ty == F32) && value.ty.is_integer() {
        let first = value.affine().and_then(|affine| affine.zero_point.first());
        if first.is_some_and(|&zero_point| zero_point != 0) {
            scales::is_symmetric_throughout(value)?;
        }
    }
    match output.filter(|_| value.ty.is_integer()) {
        Some(output) if output.ty == value.ty => {
            op.miscomputes_unless(scales::needs_no_rescaling(output, value));
        }
        Some(_) if value.tensor.parameter_tensors().next().is_none() => {
            scales::reads_scale_of(op, value);
        }
        _ => {}
    }
    if let Some(affine) = value.affine().filter(|affine| affine.scale.len() > 1) {
        op.miscomputes_unless(refuse_if!(
            op.is_micro(),
            Quantization(value),
            "{value} has a scale for each row, but TFLite Micro applies the first one to all"
        ));
        let gives_floats = output.is_none_or(|output| matches!(output.ty, F32 | F16));
        refuse_if!(
            affine.dimension != 0 || !gives_floats || !value.ty.is_integer(),
            Quantization(value),
            "{value} may have several scales only along dimension 0, to make floats of integers"
        )?;
    }
    op.gives(&joined([&[count], &value.shape()?[1..]]))
}

pub fn embedding_lookup_sparse(op: &mut Judged<'_>) -> Step {
    let [ids, indices, dense_shape, weights, value] = op.inputs()?;
    ids.has_rank(1..=1)?;
    let [_, rank] = indices.sizes()?;
    indices.matches(0, ids, 0)?;
    weights.has_shape_of(ids)?;
    dense_shape.has_shape(&[rank])?;
    value.has_least_rank(2)?;
    let mut outer = dense_shape.values()?;
    outer.pop();
    op.gives(&joined([&outer, &value.shape()?[1..]]))
}

pub fn hashtable_lookup(op: &mut Judged<'_>) -> Step {
    let [lookup, keys, values] = op.inputs()?;
    let [count] = lookup.sizes()?;
    keys.has_rank(1..=1)?;
    values.has_rank(1..=if values.ty == String { 1 } else { usize::MAX })?;
    values.matches(0, keys, 0)?;
    op.gives_at(1, &[count])?;
    op.gives(&joined([&[count], &values.shape()?[1..]]))
}

pub fn lsh_projection(op: &mut Judged<'_>) -> Step {
    use LSHProjectionType::{Dense, Sparse};
    let [hash, input] = op.inputs()?;
    let [functions, bits] = hash.sizes()?;
    refuse_if!(
        bits.is_above(32),
        Shape(hash),
        "{hash} has {bits} bits for each function, but may have at most 32"
    )?;
    input.has_least_rank(1)?;
    refuse_if!(input.size(0).is(0), Shape(input), "{}, but must not be empty", input.with_shape())?;
    if op.input_count() == 3 {
        op.input(2)?.has_shape(&[input.size(0)])?;
    }
    let kind = op.options::<LSHProjectionOptions>().r#type;
    let is_dense = one_of("type", kind, &[Sparse, Dense])? == Dense;
    op.gives(&[if is_dense { functions * bits } else { functions }])
}

pub fn skip_gram(op: &mut Judged<'_>) -> Step {
    op.gives(&[Int::UNKNOWN])
}

/// No runtime has a kernel, so this checks only that the options agree with themselves.
pub fn concat_embeddings(op: &mut Judged<'_>) -> Step {
    let options: ConcatEmbeddingsOptions = op.options();
    let channels = options.num_channels;
    for list in [options.num_columns_per_channel, options.embedding_dim_per_channel] {
        let count = list.len();
        refuse_if!(
            Int::from(count).differs(channels),
            Option,
            "{} has {}, but num_channels is {channels}",
            list.name,
            counted(count, "entry")
        )?;
    }
    Ok(())
}
