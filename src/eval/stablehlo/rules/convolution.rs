//! Convolutions.

use super::hybrid::RowSpread;
use super::weighted::Layer;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, Window, volume};
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::TensorType::U8;
use crate::ops::{Axis, SlidingWindow};

/// An integer depthwise filter of up to this many places (height times width) becomes a sum with a
/// term for each. A larger one stays a convolution.
const MOST_UNROLLED: i64 = 64;

/// The windows of the given sizes that lead from the shape `from` to the shape `to`.
pub fn windows<const N: usize>(
    op: &Lowering<'_>,
    sizes: [i64; N],
    from: &[i64],
    to: &[i64],
) -> [Window; N] {
    std::array::from_fn(|axis| {
        let size = sizes[axis];
        let [from, to] = [from, to].map(|shape| shape.get(axis + 1).copied().unwrap_or(1));
        let window = op.window(Axis::ALL[3 - N + axis], size);
        let SlidingWindow { stride, dilation, .. } = window;
        Window { size, stride, dilation, spread: 1, padding: window.overhang(from, to) }
    })
}

fn layer<'a>(op: &Lowering<'a>, channel_axis: usize, spread: RowSpread) -> Result<Layer<'a>> {
    let position = |name| op.def.operands.position(name).unwrap_or(0);
    let (input, filter) = (op.input(position("input"))?, op.input(position("filter"))?);
    Ok(Layer {
        input,
        filter,
        bias: op.named("bias"),
        channel_axis,
        filter_zero_point: if filter.ty == U8 { filter.zero_point() } else { 0 },
        rescales_in_floats: false,
        spread,
        row_length: volume(input.shape().get(1..).unwrap_or_default()),
    })
}

pub fn conv_2d<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, filter] = op.inputs()?;
    let ([.., channels], [results, height, width, depth]) = (input.sizes::<4>()?, filter.sizes()?);
    let windows = windows(op, [height, width], &input.shape(), &op.shape());
    let is_grouped = channels != depth;
    let spread = if is_grouped || has_unequal_scales(filter) {
        RowSpread::Asymmetric
    } else {
        RowSpread::Symmetric
    };
    layer(op, 0, spread)?.apply(op, |input, filter| {
        // Compilers have fast products of integer matrices, but no fast integer convolutions.
        if !input.element().is_float() && !is_grouped && [height, width] == [1, 1] {
            return tap(input, &windows, [0, 0], &op.shape())
                .times_rows(filter.reshape(&[results, depth]));
        }
        input.convolve(filter.transpose(&[1, 2, 3, 0]), &windows)
    })
}

fn has_unequal_scales(filter: SourceTensor<'_>) -> bool {
    let scales = if filter.is_quantized() { filter.scales_along(0).ok() } else { None };
    scales.is_some_and(|scales| scales.iter().any(|&scale| scale != scales[0]))
}

/// The elements of a padded image that are multiplied by the weight at `place` of the filter. `to`
/// is the shape of the convolution's output.
fn tap<'a>(
    image: HloValue<'a>,
    windows: &[Window; 2],
    place: [i64; 2],
    to: &[i64],
) -> HloValue<'a> {
    let [rows, columns] = windows;
    let starts = [0, place[0] * rows.dilation, place[1] * columns.dilation, 0];
    let counts = [&to[..to.len().min(3)], &[image.size(3)]].concat();
    image.slice(&starts, &counts, &[1, rows.stride, columns.stride, 1])
}

pub fn depthwise_conv_2d<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input, filter], shape) = (op.inputs()?, op.shape());
    let [_, height, width, results] = filter.sizes()?;
    if input.ty != filter.ty
        && input.ty.is_float()
        && filter.scales_along(3)?.len() as i64 != results
    {
        return Err(unsupported!("{filter} needs a scale for each channel"));
    }
    let windows = windows(op, [height, width], &input.shape(), &shape);
    layer(op, 3, RowSpread::Asymmetric)?.apply(op, |input, filter| {
        if input.element().is_float() || !(1..=MOST_UNROLLED).contains(&(height * width)) {
            return input.convolve(filter.reshape(&[height, width, 1, results]), &windows);
        }
        // XLA takes a thousand times as long for a grouped convolution of integers as for this sum.
        let [rows, columns] = windows.map(|window| [window.padding[0], window.padding[1], 0]);
        let image =
            repeat_channels(input, results).pad(input.scalar(0), &[[0; 3], rows, columns, [0; 3]]);
        let image = Window::input(&windows, image);
        let term = |place: i64| {
            let (row, column) = (place / width, place % width);
            let weights = filter.slice(&[0, row, column, 0], &[1, 1, 1, results], &[1; 4]);
            tap(image, &windows, [row, column], &shape) * weights
        };
        (1..height * width).fold(term(0), |sum, place| sum + term(place))
    })
}

/// Repeats each channel of an image in place, until it has `count` of them.
fn repeat_channels(image: HloValue<'_>, count: i64) -> HloValue<'_> {
    let [batch, height, width, channels] = [0, 1, 2, 3].map(|axis| image.size(axis));
    if channels == count {
        return image;
    }
    let repeated = [batch, height, width, channels, count.checked_div(channels).unwrap_or(0)];
    image.broadcast_along(&[0, 1, 2, 3], &repeated).reshape(&[batch, height, width, count])
}

pub fn conv_3d<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, filter] = op.inputs()?;
    let [depth, height, width, ..] = filter.sizes::<5>()?;
    let windows = windows(op, [depth, height, width], &input.shape(), &op.shape());
    layer(op, 4, RowSpread::Asymmetric)?.apply(op, |input, filter| input.convolve(filter, &windows))
}

pub fn transpose_conv<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [_, filter, input] = op.inputs()?;
    let [_, height, width, _] = filter.sizes()?;
    let windows = transposed(op, [height, width], input);
    layer(op, 0, RowSpread::Asymmetric)?.apply(op, |input, filter| {
        input.convolve(filter.transpose(&[1, 2, 3, 0]).reverse(&[0, 1]), &windows)
    })
}

pub fn conv_3d_transpose<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [_, filter, input] = op.inputs()?;
    let [depth, height, width, ..] = filter.sizes::<5>()?;
    let windows = transposed(op, [depth, height, width], input);
    layer(op, 3, RowSpread::Asymmetric)?.apply(op, |input, filter| {
        input.convolve(filter.transpose(&[0, 1, 2, 4, 3]).reverse(&[0, 1, 2]), &windows)
    })
}

/// A transposed convolution is a plain one with the mirrored filter, on an input that is spread
/// out by the strides.
fn transposed<const N: usize>(
    op: &Lowering<'_>,
    sizes: [i64; N],
    input: SourceTensor<'_>,
) -> [Window; N] {
    let (from, to) = (input.shape(), op.shape());
    let forward = windows(op, sizes, &to, &from);
    std::array::from_fn(|axis| {
        let Window { stride, padding, .. } = forward[axis];
        let [from, to] = [&from, &to].map(|shape| shape.get(axis + 1).copied().unwrap_or(1));
        let before = forward[axis].span() - 1 - padding[0];
        let after = to - 1 - (from - 1) * stride + padding[0];
        Window { stride: 1, spread: stride, padding: [before, after], ..forward[axis] }
    })
}
