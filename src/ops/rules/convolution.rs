//! Ops that slide a window over an image: convolutions and pooling.

use super::options::{one_of, positive};
use super::scales;
use super::weights;
use crate::model::TensorType::{F32, I8, I16, U8};
use crate::model::options::{DepthwiseConv2DOptions, Padding, Pool2DOptions};
use crate::ops::view::{Arg, Axis, Int, Judged, Op, SlidingWindow, Step, refuse_if, volume};

/// The window along one axis, if the options make sense.
fn window(op: &Op<'_>, axis: Axis, size: Int) -> Step<SlidingWindow> {
    let (window, [stride, dilation]) = (op.window(axis, size), axis.option_names());
    one_of("padding", window.padding, &[Padding::Same, Padding::Valid])?;
    positive(stride, window.stride)?;
    positive(dilation, window.dilation)?;
    Ok(window)
}

/// The size of the output along `axis`, for a kernel that refuses a negative one.
fn slide(op: &mut Judged<'_>, window: SlidingWindow, input: Arg<'_>, axis: usize) -> Step<Int> {
    if window.places(input.size(axis)).is_below(0) {
        fits(window, input, axis)?;
    }
    Ok(slide_or_empty(op, window, input, axis))
}

/// The size of the output along `axis`, for a kernel that gives an empty output where the window
/// does not fit.
fn slide_or_empty(op: &mut Judged<'_>, window: SlidingWindow, input: Arg<'_>, axis: usize) -> Int {
    op.tolerate(fits(window, input, axis));
    window.places(input.size(axis)).max(0)
}

fn fits(window: SlidingWindow, input: Arg<'_>, axis: usize) -> Step {
    let (length, extent) = (input.size(axis), window.extent());
    refuse_if!(
        window.places(length).is_below(1),
        Shape(input),
        "the window spans {extent} elements, but dimension {axis} of {input} is only {length}"
    )
}

/// The sizes of an image or a filter. Only the first of them may be 0.
fn filled<const N: usize>(arg: Arg<'_>) -> Step<[Int; N]> {
    let sizes = arg.sizes()?;
    let is_empty = sizes[1..].iter().any(|size| size.is(0));
    refuse_if!(is_empty, Shape(arg), "{}, but must not be empty", arg.with_shape())?;
    Ok(sizes)
}

fn check_bias(bias: Option<Arg<'_>>, filter: Arg<'_>, channels: Int) -> Step {
    let Some(bias) = bias else { return Ok(()) };
    refuse_if!(
        bias.count().differs(channels),
        Shape(bias),
        "{}, but {filter} has {channels} output channels",
        bias.with_shape()
    )?;
    if bias.ty.is_integer() { scales::is_symmetric(bias) } else { Ok(()) }
}

/// `axis` is the dimension of the filter that has the output channels.
fn check_scales(
    op: &mut Judged<'_>,
    [input, filter]: [Arg<'_>; 2],
    bias: Option<Arg<'_>>,
    axis: usize,
) -> Step {
    if input.ty != U8 {
        weights::reads_as_symmetric(op, filter);
        weights::scales_along(op, filter, axis);
    }
    if input.ty == F32 {
        return Ok(());
    }
    weights::has_channel_scales(input, filter, filter.size(axis))?;
    if input.ty == U8 {
        weights::has_bias_scale(op, input, filter, bias)?;
    }
    scales::fits_activation(op)?;
    let Some(output) = op.output(0) else { return Ok(()) };
    scales::reads_scale_of(op, output);
    weights::adds_bias(op, input, filter, bias);
    if input.ty == I16 {
        op.miscomputes_unless(
            [input, output].into_iter().try_for_each(scales::has_no_zero_point_to_ignore),
        );
    }
    Ok(())
}

pub fn conv_2d(op: &mut Judged<'_>) -> Step {
    let [input, filter] = op.inputs()?;
    let bias = if op.is_micro() { op.optional(2) } else { Some(op.input(2)?) };
    let [batch, _, _, depth] = filled(input)?;
    let [channels, rows, columns, filter_depth] = filled(filter)?;
    refuse_if!(
        (depth % filter_depth).differs(0),
        Shape(filter),
        "{input} has {depth} channels, which is no multiple of the {filter_depth} of {filter}"
    )?;
    let groups = depth / filter_depth;
    refuse_if!(
        (channels % groups).differs(0),
        Shape(filter),
        "{input} has {groups} groups of channels, but {filter} has {channels} output channels"
    )?;
    check_bias(bias, filter, channels)?;
    if matches!(input.ty, I8 | I16) && !op.is_micro() {
        scales::is_symmetric_throughout(filter)?;
    }
    weights::check_int16(op, input, bias)?;
    check_scales(op, [input, filter], bias, 0)?;
    let height = slide(op, window(op, Axis::Height, rows)?, input, 1)?;
    let width = slide(op, window(op, Axis::Width, columns)?, input, 2)?;
    op.costs(batch * height * width * filter.count());
    op.gives(&[batch, height, width, channels])
}

pub fn depthwise_conv_2d(op: &mut Judged<'_>) -> Step {
    let [input, filter] = op.inputs()?;
    let may_lack_bias = op.is_micro() || op.input_count() == 2;
    let bias = if may_lack_bias { op.optional(2) } else { Some(op.input(2)?) };
    let [batch, _, _, depth] = filled(input)?;
    let [_, rows, columns, channels] = filled(filter)?;
    filter.has_shape(&[Int::ONE, rows, columns, channels])?;
    refuse_if!(
        (channels % depth).differs(0),
        Shape(filter),
        "{filter} has {channels} channels, which is no multiple of the {depth} of {input}"
    )?;
    let multiplier = op.options::<DepthwiseConv2DOptions>().depth_multiplier;
    op.miscomputes_unless(refuse_if!(
        op.is_micro() && (channels / depth).differs(multiplier),
        Option,
        "depth_multiplier is {multiplier}, and TFLite Micro goes by that, but {filter} has \
         {channels} channels for the {depth} of {input}"
    ));
    if !op.is_micro()
        && let Some(bias) = bias
    {
        bias.has_rank(1..=1)?;
    }
    check_bias(bias, filter, channels)?;
    if input.ty == I16 {
        scales::has_symmetric_io(op, input)?;
    }
    if (input.ty, filter.ty) == (F32, I8) {
        let count = filter.scale_count();
        let axis = filter.affine().map_or(3, |affine| affine.dimension as usize);
        refuse_if!(
            count == 0 || filter.size(axis).differs(count),
            Quantization(filter),
            "{filter} is INT8 for FLOAT32 {input}, so it needs a scale for each channel"
        )?;
    }
    check_scales(op, [input, filter], bias, 3)?;
    let height = slide(op, window(op, Axis::Height, rows)?, input, 1)?;
    let width = slide(op, window(op, Axis::Width, columns)?, input, 2)?;
    op.costs(batch * height * width * filter.count());
    op.gives(&[batch, height, width, channels])
}

pub fn transpose_conv(op: &mut Judged<'_>) -> Step {
    let ([output_shape, filter, input], bias) = (op.inputs()?, op.optional(3));
    output_shape.has_shape(&[4.into()])?;
    let [batch, height, width, _] = filled(input)?;
    let [channels, rows, columns, _] = filled(filter)?;
    filter.matches(3, input, 3)?;
    check_bias(bias, filter, channels)?;
    weights::check_int16(op, input, bias)?;
    if filter.ty == I8 {
        scales::is_quantized(filter)?;
    }
    check_scales(op, [input, filter], bias, 0)?;
    let windows = [window(op, Axis::Height, rows)?, window(op, Axis::Width, columns)?];
    op.costs(batch * height * width * filter.count());
    transposed(op, output_shape, input, &windows, channels)
}

pub fn conv_3d(op: &mut Judged<'_>) -> Step {
    let [input, filter] = op.inputs()?;
    let mut shape = filled::<5>(input)?;
    let [.., channels] = filled::<5>(filter)?;
    filter.matches(3, input, 4)?;
    check_bias(op.optional(2), filter, channels)?;
    for (index, axis) in Axis::ALL.into_iter().enumerate() {
        let window = window(op, axis, filter.size(index))?;
        shape[index + 1] = slide_or_empty(op, window, input, index + 1);
    }
    op.costs(volume(&shape[..4]) * filter.count());
    shape[4] = channels;
    op.gives(&shape)
}

pub fn conv_3d_transpose(op: &mut Judged<'_>) -> Step {
    let [output_shape, filter, input] = op.inputs()?;
    output_shape.has_shape(&[5.into()])?;
    let sizes = input.sizes::<5>()?;
    let [.., channels, _] = filter.sizes::<5>()?;
    filter.matches(4, input, 4)?;
    check_bias(op.optional(3), filter, channels)?;
    let along = |index: usize| window(op, Axis::ALL[index], filter.size(index));
    let windows = [along(0)?, along(1)?, along(2)?];
    op.costs(volume(&sizes[..4]) * filter.count());
    transposed(op, output_shape, input, &windows, channels)
}

/// A transposed convolution gives the shape in `output_shape`. A forward convolution of that shape
/// must give the shape of `input`.
fn transposed(
    op: &mut Judged<'_>,
    output_shape: Arg<'_>,
    input: Arg<'_>,
    windows: &[SlidingWindow],
    channels: Int,
) -> Step {
    let mut shape = output_shape.values()?;
    let last = windows.len() + 1;
    let mut convolved = shape.clone();
    for (size, window) in convolved[1..].iter_mut().zip(windows) {
        *size = window.places(*size);
    }
    convolved[last] = input.size(last);
    refuse_if!(
        shape[last].differs(channels),
        Value(output_shape),
        "{output_shape} is {shape:?}, but filter has {channels} output channels"
    )?;
    refuse_if!(
        input.differs_from(&convolved),
        Value(output_shape),
        "{output_shape} is {shape:?}, which calls for an input of {convolved:?}, but {}",
        input.with_shape()
    )?;
    shape[0] = shape[0].or(input.size(0));
    shape[last] = shape[last].or(channels);
    op.gives(&shape)
}

pub fn pool(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    let mut shape = input.sizes::<4>()?;
    let options: Pool2DOptions = op.options();
    positive("stride_h", options.stride_h)?;
    positive("stride_w", options.stride_w)?;
    for (index, axis, size) in [
        (1, Axis::Height, positive("filter_height", options.filter_height)),
        (2, Axis::Width, positive("filter_width", options.filter_width)),
    ] {
        shape[index] = match size.and_then(|size| window(op, axis, size.into())) {
            Ok(window) => slide_or_empty(op, window, input, index),
            // The kernel gives an empty result for a window that makes no sense.
            Err(stop) => {
                op.miscomputes_unless(Err(stop));
                Int::ZERO
            }
        };
    }
    if op.is_micro()
        && input.ty != F32
        && let Some(output) = op.output(0)
    {
        let is_close = (output.scale() - input.scale()).abs() <= 1e-6;
        if !is_close || output.zero_point() != input.zero_point() {
            scales::has_scale_of(output, input)?;
        }
    }
    op.gives(&shape)
}
