//! Ops that slide a window over an image: convolutions and pooling.

use super::weights;
use crate::model::TensorType::{F32, I8, I16, U8};
use crate::model::schema::tflite::{
    Conv2DOptions, Conv3DOptions, DepthwiseConv2DOptions, Padding, Pool2DOptions,
    TransposeConvOptions,
};
use crate::ops::judge::{Arg, Int, Op, Step, refuse_if, scales, volume};

/// How a window moves along one dimension.
#[derive(Clone, Copy)]
struct SlidingWindow {
    size: Int,
    stride: i64,
    dilation: i64,
    is_padded: bool,
}

impl SlidingWindow {
    fn extent(self) -> Int {
        (self.size - 1) * self.dilation + 1
    }

    /// At how many places the window stops in `length` elements. This is negative if the window is
    /// far larger than `length`.
    fn places(self, length: Int) -> Int {
        if self.is_padded {
            length.div_ceil(self.stride)
        } else {
            (length + self.stride - self.extent()) / self.stride
        }
    }

    /// The size of the output along `axis`, for a kernel that refuses a negative one.
    fn slide(self, op: &mut Op<'_>, input: Arg<'_>, axis: usize) -> Step<Int> {
        let places = self.places(input.size(axis));
        if places.is_below(0) {
            self.fits(input, axis)?;
        }
        op.tolerate(self.fits(input, axis));
        Ok(places)
    }

    /// The size of the output along `axis`, for a kernel that gives an empty output where the
    /// window does not fit.
    fn slide_or_empty(self, op: &mut Op<'_>, input: Arg<'_>, axis: usize) -> Int {
        op.tolerate(self.fits(input, axis));
        self.places(input.size(axis)).max(0)
    }

    fn fits(self, input: Arg<'_>, axis: usize) -> Step {
        let (length, extent) = (input.size(axis), self.extent());
        refuse_if!(
            self.places(length).is_below(1),
            Shape(input),
            "the window spans {extent} elements, but dimension {axis} of {input} is only {length}"
        )
    }
}

/// The slots of one dimension's stride and dilation, in a table that starts with the padding.
type WindowSlots = (u16, Option<u16>);

fn window(op: &Op<'_>, size: Int, (stride, dilation): WindowSlots) -> Step<SlidingWindow> {
    let padding = op.one_of(Conv2DOptions::PADDING, &[Padding::SAME, Padding::VALID])?;
    Ok(SlidingWindow {
        size,
        stride: op.positive(stride)?,
        dilation: dilation.map_or(Ok(1), |slot| op.positive(slot))?,
        is_padded: padding == Padding::SAME,
    })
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
    op: &mut Op<'_>,
    [input, filter]: [Arg<'_>; 2],
    bias: Option<Arg<'_>>,
    axis: usize,
    activation: u16,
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
    scales::fits_activation(op, activation)?;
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

pub fn conv_2d(op: &mut Op<'_>) -> Step {
    use Conv2DOptions::*;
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
    weights::check_int16(op, input, bias, QUANTIZED_BIAS_TYPE)?;
    check_scales(op, [input, filter], bias, 0, FUSED_ACTIVATION_FUNCTION)?;
    let height = window(op, rows, (STRIDE_H, Some(DILATION_H_FACTOR)))?.slide(op, input, 1)?;
    let width = window(op, columns, (STRIDE_W, Some(DILATION_W_FACTOR)))?.slide(op, input, 2)?;
    op.costs(batch * height * width * filter.count());
    op.gives(&[batch, height, width, channels])
}

pub fn depthwise_conv_2d(op: &mut Op<'_>) -> Step {
    use DepthwiseConv2DOptions::*;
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
    if !op.is_micro()
        && let Some(bias) = bias
    {
        bias.has_rank(1..=1)?;
    }
    check_bias(bias, filter, channels)?;
    if input.ty == I16 {
        [input].into_iter().chain(op.output(0)).try_for_each(scales::is_symmetric)?;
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
    check_scales(op, [input, filter], bias, 3, FUSED_ACTIVATION_FUNCTION)?;
    let height = window(op, rows, (STRIDE_H, Some(DILATION_H_FACTOR)))?.slide(op, input, 1)?;
    let width = window(op, columns, (STRIDE_W, Some(DILATION_W_FACTOR)))?.slide(op, input, 2)?;
    op.costs(batch * height * width * filter.count());
    op.gives(&[batch, height, width, channels])
}

pub fn transpose_conv(op: &mut Op<'_>) -> Step {
    use TransposeConvOptions::*;
    let ([output_shape, filter, input], bias) = (op.inputs()?, op.optional(3));
    output_shape.has_shape(&[4.into()])?;
    let [batch, height, width, _] = filled(input)?;
    let [channels, rows, columns, _] = filled(filter)?;
    filter.matches(3, input, 3)?;
    check_bias(bias, filter, channels)?;
    weights::check_int16(op, input, bias, QUANTIZED_BIAS_TYPE)?;
    if filter.ty == I8 {
        scales::is_quantized(filter)?;
    }
    check_scales(op, [input, filter], bias, 0, FUSED_ACTIVATION_FUNCTION)?;
    let windows = [window(op, rows, (STRIDE_H, None))?, window(op, columns, (STRIDE_W, None))?];
    op.costs(batch * height * width * filter.count());
    transposed(op, output_shape, input, &windows, channels)
}

const WINDOW_3D: [WindowSlots; 3] = [
    (Conv3DOptions::STRIDE_D, Some(Conv3DOptions::DILATION_D_FACTOR)),
    (Conv3DOptions::STRIDE_H, Some(Conv3DOptions::DILATION_H_FACTOR)),
    (Conv3DOptions::STRIDE_W, Some(Conv3DOptions::DILATION_W_FACTOR)),
];

pub fn conv_3d(op: &mut Op<'_>) -> Step {
    let [input, filter] = op.inputs()?;
    let mut shape = filled::<5>(input)?;
    let [.., channels] = filled::<5>(filter)?;
    filter.matches(3, input, 4)?;
    check_bias(op.optional(2), filter, channels)?;
    for (axis, slots) in WINDOW_3D.into_iter().enumerate() {
        shape[axis + 1] = window(op, filter.size(axis), slots)?.slide_or_empty(op, input, axis + 1);
    }
    op.costs(volume(&shape[..4]) * filter.count());
    shape[4] = channels;
    op.gives(&shape)
}

pub fn conv_3d_transpose(op: &mut Op<'_>) -> Step {
    let [output_shape, filter, input] = op.inputs()?;
    output_shape.has_shape(&[5.into()])?;
    let sizes = input.sizes::<5>()?;
    let [.., channels, _] = filter.sizes::<5>()?;
    filter.matches(4, input, 4)?;
    check_bias(op.optional(3), filter, channels)?;
    let along = |axis: usize| window(op, filter.size(axis), WINDOW_3D[axis]);
    let windows = [along(0)?, along(1)?, along(2)?];
    op.costs(volume(&sizes[..4]) * filter.count());
    transposed(op, output_shape, input, &windows, channels)
}

/// A transposed convolution gives the shape in `output_shape`. A forward convolution of that shape
/// must give the shape of `input`.
fn transposed(
    op: &mut Op<'_>,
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

pub fn pool(op: &mut Op<'_>) -> Step {
    use Pool2DOptions::*;
    let [input] = op.inputs()?;
    let mut shape = input.sizes::<4>()?;
    for (axis, size, stride) in [(1, FILTER_HEIGHT, STRIDE_H), (2, FILTER_WIDTH, STRIDE_W)] {
        op.positive(stride)?;
        let window = op.positive(size).and_then(|size| window(op, size.into(), (stride, None)));
        shape[axis] = match window {
            Ok(window) => window.slide_or_empty(op, input, axis),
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
