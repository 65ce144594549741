//! The StableHLO ops that are not elementwise. Most have no kernel, and follow the specification.

use super::elementwise::{common_shape, same_shape};
use super::indexing::joined;
use super::options::{Numbers, at_most, one_of, positive};
use super::{layout, slicing};
use crate::base::limits;
use crate::model::options::*;
use crate::ops::view::wording::counted;
use crate::ops::view::{
    Arg, Int, Ints, Judged, Op, SlidingWindow, Step, Stop, fault, refuse_if, volume,
};

const MOST_ENTRIES: usize = 2 * limits::RANK.max as usize;

/// An option that lists different dimensions of a tensor with `rank` of them.
fn dimensions(option: &List<i64>, rank: usize) -> Step<Vec<usize>> {
    let (name, list) = (option.name, at_most(MOST_ENTRIES, option)?);
    let in_range = |&axis: &i64| usize::try_from(axis).ok().filter(|&axis| axis < rank);
    let axes: Option<Vec<usize>> = list.iter().map(in_range).collect();
    let is_distinct = |axes: &Vec<usize>| (0..axes.len()).all(|at| !axes[..at].contains(&axes[at]));
    axes.filter(is_distinct).ok_or_else(|| {
        fault!(Option, "{name} is {list:?}, but must name different dimensions below {rank}")
    })
}

/// A list option with `count` entries. With a `default`, an empty list stands for `count` copies of
/// it.
fn entries(option: &List<i64>, count: usize, default: Option<i64>) -> Step<Numbers> {
    let (name, list) = (option.name, at_most(MOST_ENTRIES, option)?);
    if list.is_empty()
        && let Some(default) = default
    {
        return Ok(Numbers::from_elem(default, count));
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
fn factors(option: &List<i64>, count: usize) -> Step<Numbers> {
    let (name, list) = (option.name, entries(option, count, Some(1))?);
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
pub fn shift_left(op: &mut Judged<'_>) -> Step {
    op.miscomputes_unless(common_shape(op).map(drop));
    same_shape(op)
}

/// `clamp` and `select`. Operand 1 gives the shape. Each other operand has that shape too, or is a
/// scalar.
pub fn scalar_or_same(op: &mut Judged<'_>) -> Step {
    let [_, main] = op.inputs()?;
    let mut tensors = op.all_inputs().filter(|input| !input.rank().is(0));
    tensors.try_for_each(|input| input.has_shape_of(main))?;
    drop(tensors);
    op.gives(&main.shape()?)
}

pub fn broadcast_in_dim(op: &mut Judged<'_>) -> Step {
    let StablehloBroadcastInDimOptions { broadcast_dimensions: list } = op.options();
    let (input, output) = (op.input(0)?, op.given_output(0)?);
    let shape = output.shape()?;
    op.gives(&shape)?;
    entries(&list, input.shape()?.len(), None)?;
    let axes = dimensions(&list, shape.len())?.into_iter().enumerate();
    axes.filter(|&(from, _)| !input.size(from).is(1))
        .try_for_each(|(from, to)| input.matches(from, output, to))
}

pub fn reshape(op: &mut Judged<'_>) -> Step {
    let (input, output) = (op.input(0)?, op.given_output(0)?);
    output.has_count(input.count())?;
    op.gives(&output.shape()?)
}

pub fn iota(op: &mut Judged<'_>) -> Step {
    let output = op.given_output(0)?;
    output.axis(op.options::<StablehloIotaOptions>().iota_dimension)?;
    op.gives(&output.shape()?)
}

pub fn concatenate(op: &mut Judged<'_>) -> Step {
    layout::concatenate(op, op.options::<StablehloConcatenateOptions>().dimension)
}

pub fn transpose(op: &mut Judged<'_>) -> Step {
    let StablehloTransposeOptions { permutation: list } = op.options();
    let shape = op.input(0)?.shape()?;
    entries(&list, shape.len(), None)?;
    let order = dimensions(&list, shape.len())?;
    op.gives(&order.into_iter().map(|axis| shape[axis]).collect::<Ints>())
}

pub fn slice(op: &mut Judged<'_>) -> Step {
    let options: StablehloSliceOptions = op.options();
    let [input] = op.inputs()?;
    let mut shape = input.shape()?;
    let starts = entries(&options.start_indices, shape.len(), None)?;
    let limits = entries(&options.limit_indices, shape.len(), None)?;
    let strides = factors(&options.strides, shape.len())?;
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

pub fn dynamic_slice(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    has_start_indices(op, 1)?;
    op.gives(&slice_sizes(&op.options::<StablehloDynamicSliceOptions>().slice_sizes, input)?)
}

pub fn dynamic_update_slice(op: &mut Judged<'_>) -> Step {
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

fn slice_sizes(option: &List<i64>, input: Arg<'_>) -> Step<Ints> {
    let sizes = entries(option, input.shape()?.len(), None)?;
    let is_larger = sizes.iter().enumerate().any(|(axis, &size)| input.size(axis).is_below(size));
    refuse_if!(
        is_larger,
        Option,
        "slice_sizes is {sizes:?}, which does not fit, since {}",
        input.with_shape()
    )?;
    Ok(sizes.into_iter().map(Int::from).collect())
}

pub fn pad(op: &mut Judged<'_>) -> Step {
    let options: StablehloPadOptions = op.options();
    let [input, padding_value] = op.inputs()?;
    padding_value.has_count(1)?;
    let mut shape = input.shape()?;
    // The kernel reads zeros for the dimensions that the options do not cover.
    op.tolerate(entries(&options.edge_padding_low, shape.len(), None).map(drop));
    let low = at_most(8, &options.edge_padding_low)?;
    let high = at_most(8, &options.edge_padding_high)?;
    let interior = at_most(8, &options.interior_padding)?;
    let is_negative = interior.iter().any(|&amount| amount < 0);
    refuse_if!(is_negative, Option, "interior_padding is {interior:?}, but must not be negative")?;
    for (axis, size) in shape.iter_mut().enumerate() {
        let amount = |list: &Numbers| Int::from(list.get(axis).copied().unwrap_or(0));
        *size = (dilated(*size, amount(&interior) + 1) + amount(&low) + amount(&high)).max(0);
    }
    op.gives(&shape)
}

/// The shape of a tensor of indices, without the dimension that holds each position.
fn index_batch(indices: Arg<'_>, axis: i64) -> Step<Ints> {
    let shape = indices.shape()?;
    let axis = usize::try_from(axis).ok().filter(|&axis| axis <= shape.len()).ok_or_else(|| {
        fault!(Option, "index_vector_dim {axis} is out of range, since {}", indices.with_shape())
    })?;
    Ok(without(&shape, &[axis]))
}

pub fn gather(op: &mut Judged<'_>) -> Step {
    let options: StablehloGatherOptions = op.options();
    let [input, start_indices] = op.inputs()?;
    let rank = input.shape()?.len();
    let sizes: Ints =
        entries(&options.slice_sizes, rank, None)?.into_iter().map(Int::from).collect();
    op.miscomputes_unless(slice_sizes(&options.slice_sizes, input).map(drop));
    dimensions(&options.start_index_map, rank)?;
    let slice = without(&sizes, &dimensions(&options.collapsed_slice_dims, rank)?);
    let batch = index_batch(start_indices, options.index_vector_dim)?;
    let result_rank = batch.len() + slice.len();
    entries(&options.offset_dims, slice.len(), None)?;
    let offsets = dimensions(&options.offset_dims, result_rank)?;
    let (mut slice, mut batch) = (slice.into_iter(), batch.into_iter());
    let next = |axis| if offsets.contains(&axis) { slice.next() } else { batch.next() };
    op.gives(&(0..result_rank).filter_map(next).collect::<Ints>())
}

pub fn scatter(op: &mut Judged<'_>) -> Step {
    let options: StablehloScatterOptions = op.options();
    let count = op.input_count();
    refuse_if!(count != 3, Operands, "it has {count} inputs, but the kernel takes 3")?;
    op.has_results(1, "the kernel")?;
    let [input, scatter_indices, updates] = op.inputs()?;
    let shape = input.shape()?;
    op.gives(&shape)?;
    dimensions(&options.inserted_window_dims, shape.len())?;
    dimensions(&options.scatter_dims_to_operand_dims, shape.len())?;
    let sizes = updates.shape()?;
    let window_rank = at_most(MOST_ENTRIES, &options.update_window_dims)?.len();
    let positions = match dimensions(&options.update_window_dims, sizes.len()) {
        Ok(axes) => without(&sizes, &axes),
        Err(stop) => return op.enforce_if(window_rank > sizes.len(), Err(stop)),
    };
    let batch = index_batch(scatter_indices, options.index_vector_dim)?;
    let differs = positions.iter().zip(&batch).any(|(size, &wanted)| size.differs(wanted));
    op.miscomputes_unless(refuse_if!(
        differs || positions.len() != batch.len(),
        Shape(updates),
        "{updates} has windows for {positions:?} positions, but {scatter_indices} gives {batch:?}"
    ));
    Ok(())
}

/// The shape of the tensors that a reduction takes. Each has a start value, and gives a result.
fn reduced_shape(op: &mut Judged<'_>) -> Step<Ints> {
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

pub fn reduce(op: &mut Judged<'_>) -> Step {
    let shape = reduced_shape(op)?;
    let axes = dimensions(&op.options::<StablehloReduceOptions>().dimensions, shape.len())?;
    op.gives_all(&without(&shape, &axes))
}

pub fn reduce_window(op: &mut Judged<'_>) -> Step {
    let options: StablehloReduceWindowOptions = op.options();
    let count = op.input_count();
    refuse_if!(count != 2, Operands, "it has {count} inputs, but the kernel takes 2")?;
    op.input(0)?.has_rank(1..=6)?;
    let mut shape = reduced_shape(op)?;
    let rank = shape.len();
    let window = entries(&options.window_dimensions, rank, None)?;
    let strides = factors(&options.window_strides, rank)?;
    let base_dilations = factors(&options.base_dilations, rank)?;
    let window_dilations = factors(&options.window_dilations, rank)?;
    let padding = entries(&options.padding, 2 * rank, Some(0))?;
    for (axis, size) in shape.iter_mut().enumerate() {
        let length =
            dilated(*size, base_dilations[axis]) + padding[2 * axis] + padding[2 * axis + 1];
        let window = SlidingWindow::unpadded(window[axis], strides[axis], window_dilations[axis]);
        *size = window.places(length).max(0);
    }
    op.gives(&shape)
}

pub fn sort(op: &mut Judged<'_>) -> Step {
    op.has_results(op.input_count(), "the number of inputs")?;
    for position in 0..op.input_count() {
        op.gives_type(position, op.input(position)?.ty);
    }
    op.gives_all(&common_shape(op)?)?;
    op.input(0)?.axis(op.options::<StablehloSortOptions>().dimension).map(drop)
}

pub fn rng_bit_generator(op: &mut Judged<'_>) -> Step {
    use RngAlgorithm::{Default, Philox, Threefry};
    let [initial_state] = op.inputs()?;
    let [words] = initial_state.sizes()?;
    let StablehloRngBitGeneratorOptions { algorithm } = op.options();
    one_of("algorithm", algorithm, &[Default, Philox, Threefry])?;
    if algorithm == Threefry || words.differs(3) {
        initial_state.has_count(2)?;
    }
    op.gives(&[words])?;
    op.gives_at(1, &op.given_output(1)?.shape()?)
}

pub fn dot_general(op: &mut Judged<'_>) -> Step {
    let options: StablehloDotGeneralOptions = op.options();
    let [lhs, rhs] = op.inputs()?;
    let (left, right) = (lhs.shape()?, rhs.shape()?);
    let paired = |left_list, right_list| {
        let left_axes = dimensions(left_list, left.len())?;
        entries(right_list, left_axes.len(), None)?;
        let right_axes = dimensions(right_list, right.len())?;
        left_axes.iter().zip(&right_axes).try_for_each(|(&a, &b)| rhs.matches(b, lhs, a))?;
        Ok::<_, Stop>((left_axes, right_axes))
    };
    let (left_batch, right_batch) =
        paired(&options.lhs_batching_dimensions, &options.rhs_batching_dimensions)?;
    let (left_sum, right_sum) =
        paired(&options.lhs_contracting_dimensions, &options.rhs_contracting_dimensions)?;
    let batch: Ints = left_batch.iter().map(|&axis| left[axis]).collect();
    let depth: Int = left_sum.iter().map(|&axis| left[axis]).product();
    let rows = without(&left, &[left_batch, left_sum].concat());
    let columns = without(&right, &[right_batch, right_sum].concat());
    let shape = joined([&batch, &rows, &columns]);
    op.costs(volume(&shape) * depth);
    op.gives(&shape)
}

/// The dimensions of one tensor of a convolution: two that an option each names, such as batch and
/// feature, and then the spatial ones.
fn convolution_axes(named: [(&str, i64); 2], spatial: &List<i64>, rank: usize) -> Step<Vec<usize>> {
    entries(spatial, rank - 2, None)?;
    let mut axes = dimensions(spatial, rank)?;
    for (name, axis) in named.into_iter().rev() {
        let free = usize::try_from(axis).ok().filter(|axis| *axis < rank && !axes.contains(axis));
        let taken = || fault!(Option, "{name} is {axis}, which is no free dimension");
        axes.insert(0, free.ok_or_else(taken)?);
    }
    Ok(axes)
}

pub fn convolution(op: &mut Judged<'_>) -> Step {
    let options: StablehloConvolutionOptions = op.options();
    let [lhs, rhs] = op.inputs()?;
    lhs.has_least_rank(2)?;
    let rank = lhs.shape()?.len();
    rhs.has_rank(rank..=rank)?;
    let named = [
        ("input_batch_dimension", options.input_batch_dimension),
        ("input_feature_dimension", options.input_feature_dimension),
    ];
    let input = convolution_axes(named, &options.input_spatial_dimensions, rank)?;
    let named = [
        ("kernel_output_feature_dimension", options.kernel_output_feature_dimension),
        ("kernel_input_feature_dimension", options.kernel_input_feature_dimension),
    ];
    let kernel = convolution_axes(named, &options.kernel_spatial_dimensions, rank)?;
    let named = [
        ("output_batch_dimension", options.output_batch_dimension),
        ("output_feature_dimension", options.output_feature_dimension),
    ];
    let output = convolution_axes(named, &options.output_spatial_dimensions, rank)?;
    let (features, taken) = (
        lhs.size(input[1]),
        rhs.size(kernel[1]) * positive("feature_group_count", options.feature_group_count)?,
    );
    refuse_if!(
        features.differs(taken),
        Shape(rhs),
        "{lhs} has {features} features, but {rhs} takes {taken}"
    )?;

    let spatial = rank - 2;
    let strides = factors(&options.window_strides, spatial)?;
    let lhs_dilation = factors(&options.lhs_dilation, spatial)?;
    let rhs_dilation = factors(&options.rhs_dilation, spatial)?;
    let padding = entries(&options.padding, 2 * spatial, Some(0))?;
    let mut shape = Ints::from_elem(Int::ONE, rank);
    shape[output[0]] =
        lhs.size(input[0]) / positive("batch_group_count", options.batch_group_count)?;
    for axis in 0..spatial {
        let edges = Int::from(padding[2 * axis]) + padding[2 * axis + 1];
        let length = dilated(lhs.size(input[axis + 2]), lhs_dilation[axis]) + edges;
        let size = rhs.size(kernel[axis + 2]);
        let window = SlidingWindow::unpadded(size, strides[axis], rhs_dilation[axis]);
        shape[output[axis + 2]] = window.places(length).max(0);
    }
    op.costs(volume(&shape) * rhs.count());
    shape[output[1]] = rhs.size(kernel[0]);
    op.gives(&shape)
}
