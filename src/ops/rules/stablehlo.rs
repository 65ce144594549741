//! The StableHLO ops that are not elementwise. Most have no kernel, and follow the specification.

use super::elementwise::{common_shape, same_shape};
use super::indexing::joined;
use super::reduction::window_places;
use super::{layout, slicing};
use crate::base::limits;
use crate::model::schema::tflite::*;
use crate::ops::judge::wording::counted;
use crate::ops::judge::{Arg, Int, Ints, Op, OptionList, Step, Stop, fault, refuse_if, volume};

const MOST_ENTRIES: usize = 2 * limits::RANK.max as usize;

/// An option that lists different dimensions of a tensor with `rank` of them.
fn dimensions(op: &Op<'_>, slot: u16, rank: usize) -> Step<Vec<usize>> {
    let (name, list) = (op.option_name(slot), op.list(slot, MOST_ENTRIES)?);
    let in_range = |&axis: &i64| usize::try_from(axis).ok().filter(|&axis| axis < rank);
    let axes: Option<Vec<usize>> = list.iter().map(in_range).collect();
    let is_distinct = |axes: &Vec<usize>| (0..axes.len()).all(|at| !axes[..at].contains(&axes[at]));
    axes.filter(is_distinct).ok_or_else(|| {
        fault!(Option, "{name} is {list:?}, but must name different dimensions below {rank}")
    })
}

/// A list option with `count` entries. With a `default`, an empty list stands for `count` copies of
/// it.
fn entries(op: &Op<'_>, slot: u16, count: usize, default: Option<i64>) -> Step<OptionList> {
    let (name, list) = (op.option_name(slot), op.list(slot, MOST_ENTRIES)?);
    if list.is_empty()
        && let Some(default) = default
    {
        return Ok(OptionList::from_elem(default, count));
    }
    refuse_if!(
        list.len() != count,
        Option,
        "{name} is {list:?}, but must have {}",
        counted(count, "entry")
    )?;
    Ok(list)
}

/// Strides or dilations.
fn factors(op: &Op<'_>, slot: u16, count: usize) -> Step<OptionList> {
    let (name, list) = (op.option_name(slot), entries(op, slot, count, Some(1))?);
    let is_invalid = list.iter().any(|&factor| factor < 1);
    refuse_if!(is_invalid, Option, "{name} is {list:?}, but must be positive")?;
    Ok(list)
}

fn without(shape: &[Int], axes: &[usize]) -> Ints {
    (0..shape.len()).filter(|axis| !axes.contains(axis)).map(|axis| shape[axis]).collect()
}

/// The length after `factor - 1` elements are put between each two of `length` elements.
fn dilated(length: Int, factor: impl Into<Int>) -> Int {
    ((length - 1) * factor + 1).max(0)
}

/// A binary op whose kernel takes the shapes on trust.
pub fn shift_left(op: &mut Op<'_>) -> Step {
    op.miscomputes_unless(common_shape(op).map(drop));
    same_shape(op)
}

/// `clamp` and `select`. Operand 1 gives the shape. Each other operand has that shape too, or is a
/// scalar.
pub fn scalar_or_same(op: &mut Op<'_>) -> Step {
    let [_, main] = op.inputs()?;
    let mut tensors = op.all_inputs().filter(|input| !input.rank().is(0));
    tensors.try_for_each(|input| input.has_shape_of(main))?;
    drop(tensors);
    op.gives(&main.shape()?)
}

pub fn broadcast_in_dim(op: &mut Op<'_>) -> Step {
    const SLOT: u16 = StablehloBroadcastInDimOptions::BROADCAST_DIMENSIONS;
    let (input, output) = (op.input(0)?, op.given_output(0)?);
    let shape = output.shape()?;
    op.gives(&shape)?;
    entries(op, SLOT, input.shape()?.len(), None)?;
    let axes = dimensions(op, SLOT, shape.len())?.into_iter().enumerate();
    axes.filter(|&(from, _)| !input.size(from).is(1))
        .try_for_each(|(from, to)| input.matches(from, output, to))
}

pub fn reshape(op: &mut Op<'_>) -> Step {
    let (input, output) = (op.input(0)?, op.given_output(0)?);
    output.has_count(input.count())?;
    op.gives(&output.shape()?)
}

pub fn iota(op: &mut Op<'_>) -> Step {
    let output = op.given_output(0)?;
    output.axis(op.option(StablehloIotaOptions::IOTA_DIMENSION))?;
    op.gives(&output.shape()?)
}

pub fn concatenate(op: &mut Op<'_>) -> Step {
    layout::concatenate(op, op.option(StablehloConcatenateOptions::DIMENSION))
}

pub fn transpose(op: &mut Op<'_>) -> Step {
    const SLOT: u16 = StablehloTransposeOptions::PERMUTATION;
    let shape = op.input(0)?.shape()?;
    entries(op, SLOT, shape.len(), None)?;
    let order = dimensions(op, SLOT, shape.len())?;
    op.gives(&order.into_iter().map(|axis| shape[axis]).collect::<Ints>())
}

pub fn slice(op: &mut Op<'_>) -> Step {
    use StablehloSliceOptions::*;
    let [input] = op.inputs()?;
    let mut shape = input.shape()?;
    let starts = entries(op, START_INDICES, shape.len(), None)?;
    let limits = entries(op, LIMIT_INDICES, shape.len(), None)?;
    let strides = factors(op, STRIDES, shape.len())?;
    for (axis, size) in shape.iter_mut().enumerate() {
        let (start, limit) = (starts[axis], limits[axis]);
        refuse_if!(
            start < 0 || start > limit || size.is_below(limit),
            Option,
            "start_indices and limit_indices take elements {start} to {limit}, but dimension \
             {axis} of {input} is {size}"
        )?;
        *size = (Int::from(limit) - start).div_ceil(strides[axis]);
    }
    op.gives(&shape)
}

pub fn dynamic_slice(op: &mut Op<'_>) -> Step {
    let [input] = op.inputs()?;
    has_start_indices(op, 1)?;
    op.gives(&slice_sizes(op, StablehloDynamicSliceOptions::SLICE_SIZES, input)?)
}

pub fn dynamic_update_slice(op: &mut Op<'_>) -> Step {
    let [input, update] = op.inputs()?;
    has_start_indices(op, 2)?;
    slicing::updated(op, input, update)
}

/// Checks that the inputs from `first` on are a scalar for each dimension of the first input.
fn has_start_indices(op: &Op<'_>, first: usize) -> Step {
    let (input, count) = (op.input(0)?, op.input_count() - first);
    refuse_if!(
        input.rank().differs(count),
        Operands,
        "start_indices must have a scalar for each dimension, but has {count}, and {}",
        input.with_shape()
    )?;
    op.all_inputs().skip(first).try_for_each(|index| index.has_rank(0..=0))
}

fn slice_sizes(op: &Op<'_>, slot: u16, input: Arg<'_>) -> Step<Ints> {
    let sizes = entries(op, slot, input.shape()?.len(), None)?;
    let is_larger = sizes.iter().enumerate().any(|(axis, &size)| input.size(axis).is_below(size));
    refuse_if!(
        is_larger,
        Option,
        "slice_sizes is {sizes:?}, which does not fit, since {}",
        input.with_shape()
    )?;
    Ok(sizes.into_iter().map(Int::from).collect())
}

pub fn pad(op: &mut Op<'_>) -> Step {
    use StablehloPadOptions::*;
    let [input, padding_value] = op.inputs()?;
    padding_value.has_count(1)?;
    let mut shape = input.shape()?;
    // The kernel reads zeros for the dimensions that the options do not cover.
    op.tolerate(entries(op, EDGE_PADDING_LOW, shape.len(), None).map(drop));
    let low = op.list(EDGE_PADDING_LOW, 8)?;
    let high = op.list(EDGE_PADDING_HIGH, 8)?;
    let interior = op.list(INTERIOR_PADDING, 8)?;
    let is_negative = interior.iter().any(|&amount| amount < 0);
    refuse_if!(is_negative, Option, "interior_padding is {interior:?}, but must not be negative")?;
    for (axis, size) in shape.iter_mut().enumerate() {
        let amount = |list: &OptionList| Int::from(list.get(axis).copied().unwrap_or(0));
        *size = (dilated(*size, amount(&interior) + 1) + amount(&low) + amount(&high)).max(0);
    }
    op.gives(&shape)
}

/// The shape of a tensor of indices, without the dimension that holds each position.
fn index_batch(op: &Op<'_>, indices: Arg<'_>, slot: u16) -> Step<Ints> {
    let (shape, axis) = (indices.shape()?, op.option(slot));
    let axis = usize::try_from(axis).ok().filter(|&axis| axis <= shape.len()).ok_or_else(|| {
        fault!(Option, "index_vector_dim {axis} is out of range, since {}", indices.with_shape())
    })?;
    Ok(without(&shape, &[axis]))
}

pub fn gather(op: &mut Op<'_>) -> Step {
    use StablehloGatherOptions::*;
    let [input, start_indices] = op.inputs()?;
    let rank = input.shape()?.len();
    let sizes: Ints = entries(op, SLICE_SIZES, rank, None)?.into_iter().map(Int::from).collect();
    op.miscomputes_unless(slice_sizes(op, SLICE_SIZES, input).map(drop));
    dimensions(op, START_INDEX_MAP, rank)?;
    let slice = without(&sizes, &dimensions(op, COLLAPSED_SLICE_DIMS, rank)?);
    let batch = index_batch(op, start_indices, INDEX_VECTOR_DIM)?;
    let result_rank = batch.len() + slice.len();
    entries(op, OFFSET_DIMS, slice.len(), None)?;
    let offsets = dimensions(op, OFFSET_DIMS, result_rank)?;
    let (mut slice, mut batch) = (slice.into_iter(), batch.into_iter());
    let next = |axis| if offsets.contains(&axis) { slice.next() } else { batch.next() };
    op.gives(&(0..result_rank).filter_map(next).collect::<Ints>())
}

pub fn scatter(op: &mut Op<'_>) -> Step {
    use StablehloScatterOptions::*;
    let count = op.input_count();
    refuse_if!(count != 3, Operands, "it has {count} inputs, but the kernel takes 3")?;
    op.has_results(1, "the kernel")?;
    let [input, scatter_indices, updates] = op.inputs()?;
    let shape = input.shape()?;
    op.gives(&shape)?;
    dimensions(op, INSERTED_WINDOW_DIMS, shape.len())?;
    dimensions(op, SCATTER_DIMS_TO_OPERAND_DIMS, shape.len())?;
    let sizes = updates.shape()?;
    let window_rank = op.list(UPDATE_WINDOW_DIMS, MOST_ENTRIES)?.len();
    let positions = match dimensions(op, UPDATE_WINDOW_DIMS, sizes.len()) {
        Ok(axes) => without(&sizes, &axes),
        Err(stop) => return op.enforce_if(window_rank > sizes.len(), Err(stop)),
    };
    let batch = index_batch(op, scatter_indices, INDEX_VECTOR_DIM)?;
    let differs = positions.iter().zip(&batch).any(|(size, &wanted)| size.differs(wanted));
    op.miscomputes_unless(refuse_if!(
        differs || positions.len() != batch.len(),
        Shape(updates),
        "{updates} has windows for {positions:?} positions, but {scatter_indices} gives {batch:?}"
    ));
    Ok(())
}

/// The shape of the tensors that a reduction takes. Each has a start value, and gives a result.
fn reduced_shape(op: &mut Op<'_>) -> Step<Ints> {
    let (count, first) = (op.input_count() / 2, op.input(0)?);
    refuse_if!(op.input_count() % 2 == 1, Operands, "each input needs a start value")?;
    op.has_results(count, "the number of inputs")?;
    for position in 0..count {
        let (input, init_value) = (op.input(position)?, op.input(count + position)?);
        input.has_shape_of(first)?;
        init_value.has_type_of(input)?;
        op.tolerate(init_value.has_count(1));
        op.output(position).map_or(Ok(()), |output| output.has_type_of(input))?;
        op.gives_type(position, input.ty);
    }
    first.shape()
}

pub fn reduce(op: &mut Op<'_>) -> Step {
    let shape = reduced_shape(op)?;
    let axes = dimensions(op, StablehloReduceOptions::DIMENSIONS, shape.len())?;
    op.gives_all(&without(&shape, &axes))
}

pub fn reduce_window(op: &mut Op<'_>) -> Step {
    use StablehloReduceWindowOptions::*;
    let count = op.input_count();
    refuse_if!(count != 2, Operands, "it has {count} inputs, but the kernel takes 2")?;
    op.input(0)?.has_rank(1..=6)?;
    let mut shape = reduced_shape(op)?;
    let rank = shape.len();
    let window = entries(op, WINDOW_DIMENSIONS, rank, None)?;
    let strides = factors(op, WINDOW_STRIDES, rank)?;
    let base_dilations = factors(op, BASE_DILATIONS, rank)?;
    let window_dilations = factors(op, WINDOW_DILATIONS, rank)?;
    let padding = entries(op, PADDING, 2 * rank, Some(0))?;
    for (axis, size) in shape.iter_mut().enumerate() {
        let length =
            dilated(*size, base_dilations[axis]) + padding[2 * axis] + padding[2 * axis + 1];
        let extent = dilated(window[axis].into(), window_dilations[axis]);
        *size = window_places(length, extent, strides[axis].into());
    }
    op.gives(&shape)
}

pub fn sort(op: &mut Op<'_>) -> Step {
    op.has_results(op.input_count(), "the number of inputs")?;
    for position in 0..op.input_count() {
        op.gives_type(position, op.input(position)?.ty);
    }
    op.gives_all(&common_shape(op)?)?;
    op.input(0)?.axis(op.option(StablehloSortOptions::DIMENSION)).map(drop)
}

pub fn rng_bit_generator(op: &mut Op<'_>) -> Step {
    use RngAlgorithm::*;
    let [initial_state] = op.inputs()?;
    let [words] = initial_state.sizes()?;
    let algorithm =
        op.one_of(StablehloRngBitGeneratorOptions::ALGORITHM, &[DEFAULT, PHILOX, THREEFRY])?;
    if algorithm == THREEFRY || words.differs(3) {
        initial_state.has_count(2)?;
    }
    op.gives(&[words])?;
    op.gives_at(1, &op.given_output(1)?.shape()?)
}

pub fn dot_general(op: &mut Op<'_>) -> Step {
    use StablehloDotGeneralOptions::*;
    let [lhs, rhs] = op.inputs()?;
    let (left, right) = (lhs.shape()?, rhs.shape()?);
    let paired = |left_slot, right_slot| {
        let left_axes = dimensions(op, left_slot, left.len())?;
        entries(op, right_slot, left_axes.len(), None)?;
        let right_axes = dimensions(op, right_slot, right.len())?;
        left_axes.iter().zip(&right_axes).try_for_each(|(&a, &b)| rhs.matches(b, lhs, a))?;
        Ok::<_, Stop>((left_axes, right_axes))
    };
    let (left_batch, right_batch) = paired(LHS_BATCHING_DIMENSIONS, RHS_BATCHING_DIMENSIONS)?;
    let (left_sum, right_sum) = paired(LHS_CONTRACTING_DIMENSIONS, RHS_CONTRACTING_DIMENSIONS)?;
    let batch: Ints = left_batch.iter().map(|&axis| left[axis]).collect();
    let depth: Int = left_sum.iter().map(|&axis| left[axis]).product();
    let rows = without(&left, &[left_batch, left_sum].concat());
    let columns = without(&right, &[right_batch, right_sum].concat());
    let shape = joined([&batch, &rows, &columns]);
    op.costs(volume(&shape) * depth);
    op.gives(&shape)
}

/// The dimensions of one tensor of a convolution, read from three options. `a` and `b` each name
/// one dimension, such as batch and feature. The spatial dimensions follow those two.
fn convolution_axes(op: &Op<'_>, [a, b, spatial]: [u16; 3], rank: usize) -> Step<Vec<usize>> {
    entries(op, spatial, rank - 2, None)?;
    let mut axes = dimensions(op, spatial, rank)?;
    for slot in [b, a] {
        let (name, axis) = (op.option_name(slot), op.option(slot));
        let free = usize::try_from(axis).ok().filter(|axis| *axis < rank && !axes.contains(axis));
        axes.insert(
            0,
            free.ok_or_else(|| fault!(Option, "{name} is {axis}, which is no free dimension"))?,
        );
    }
    Ok(axes)
}

pub fn convolution(op: &mut Op<'_>) -> Step {
    use StablehloConvolutionOptions::*;
    const INPUT: [u16; 3] =
        [INPUT_BATCH_DIMENSION, INPUT_FEATURE_DIMENSION, INPUT_SPATIAL_DIMENSIONS];
    const KERNEL: [u16; 3] = [
        KERNEL_OUTPUT_FEATURE_DIMENSION,
        KERNEL_INPUT_FEATURE_DIMENSION,
        KERNEL_SPATIAL_DIMENSIONS,
    ];
    const OUTPUT: [u16; 3] =
        [OUTPUT_BATCH_DIMENSION, OUTPUT_FEATURE_DIMENSION, OUTPUT_SPATIAL_DIMENSIONS];
    let [lhs, rhs] = op.inputs()?;
    lhs.has_least_rank(2)?;
    let rank = lhs.shape()?.len();
    rhs.has_rank(rank..=rank)?;
    let input = convolution_axes(op, INPUT, rank)?;
    let kernel = convolution_axes(op, KERNEL, rank)?;
    let output = convolution_axes(op, OUTPUT, rank)?;
    let (features, taken) =
        (lhs.size(input[1]), rhs.size(kernel[1]) * op.positive(FEATURE_GROUP_COUNT)?);
    refuse_if!(
        features.differs(taken),
        Shape(rhs),
        "{lhs} has {features} features, but {rhs} takes {taken}"
    )?;

    let spatial = rank - 2;
    let strides = factors(op, WINDOW_STRIDES, spatial)?;
    let lhs_dilation = factors(op, LHS_DILATION, spatial)?;
    let rhs_dilation = factors(op, RHS_DILATION, spatial)?;
    let padding = entries(op, PADDING, 2 * spatial, Some(0))?;
    let mut shape = Ints::from_elem(Int::ONE, rank);
    shape[output[0]] = lhs.size(input[0]) / op.positive(BATCH_GROUP_COUNT)?;
    for axis in 0..spatial {
        let edges = Int::from(padding[2 * axis]) + padding[2 * axis + 1];
        let length = dilated(lhs.size(input[axis + 2]), lhs_dilation[axis]) + edges;
        let extent = dilated(rhs.size(kernel[axis + 2]), rhs_dilation[axis]);
        shape[output[axis + 2]] = window_places(length, extent, strides[axis].into());
    }
    op.costs(volume(&shape) * rhs.count());
    shape[output[1]] = rhs.size(kernel[0]);
    op.gives(&shape)
}
