//! Ops that combine the elements of a moving window.

use super::activation::fused_bounds;
use super::convolution::windows;
use super::extreme::Extreme;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, Window};
use crate::eval::stablehlo::source::Lowering;
use crate::model::TensorType::I32;
use crate::model::options::{Pool2DOptions, ReduceWindowFunction, ReduceWindowOptions};

/// A window for each dimension of an image.
fn pool_windows(op: &Lowering<'_>) -> Result<[Window; 4]> {
    let options: Pool2DOptions = op.options();
    let sizes = [options.filter_height, options.filter_width];
    let [rows, columns] = windows(op, sizes, &op.input(0)?.shape(), &op.shape());
    Ok([Window::POINT, rows, columns, Window::POINT])
}

pub fn maximum<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let contenders = Extreme::Greatest.contenders(op.input(0)?.value());
    bounded(op, contenders.reduce_window(Extreme::Greatest.op(), &pool_windows(op)?))
}

pub fn average<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input] = op.values()?;
    if input.element().is_float() {
        let (sums, counts) = sums_and_counts(op, input)?;
        return bounded(op, sums / counts);
    }
    let (sums, counts) = sums_and_counts(op, input.convert(I32))?;
    // Halves round away from zero.
    bounded(
        op,
        ((sums + sums.map("stablehlo.sign") * (counts >> 1)) / counts).convert(input.element()),
    )
}

pub fn l2<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input] = op.values()?;
    let (sums, counts) = sums_and_counts(op, input * input)?;
    bounded(op, (sums / counts).sqrt())
}

/// The sum of each window, and the number of its elements, not counting padding.
fn sums_and_counts<'a>(
    op: &Lowering<'a>,
    image: HloValue<'a>,
) -> Result<(HloValue<'a>, HloValue<'a>)> {
    let windows = pool_windows(op)?;
    let counts = if windows.iter().all(|window| window.padding == [0; 2]) {
        image.scalar(windows[1].size * windows[2].size)
    } else {
        let plane = op.builder.ty(image.element(), &[1, image.size(1), image.size(2), 1]);
        op.builder.splat(&plane, 1).reduce_window("stablehlo.add", &windows)
    };
    Ok((image.reduce_window("stablehlo.add", &windows), counts))
}

/// Applies the fused activation. Pooling keeps the stored integers, and with them their scale.
fn bounded<'a>(op: &Lowering<'a>, pooled: HloValue<'a>) -> Result<HloValue<'a>> {
    let (output, bounds) = (op.output()?, fused_bounds(op)?);
    if output.ty.is_float() {
        return Ok(bounds.clamp_fused(pooled));
    }
    let limits = output.limits(bounds)?;
    Ok(if limits == output.ty.range() { pooled } else { pooled.clamp(limits.0, limits.1) })
}

pub fn reduce_window<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, first, sizes, strides, dilations] = op.inputs()?;
    let numbers = sizes.integers()?.into_iter().zip(strides.integers()?).zip(dilations.integers()?);
    let window = |((size, stride), dilation)| Window { size, stride, dilation, ..Window::POINT };
    let windows: Vec<_> = numbers.map(window).collect();
    let (input, first) = (input.value(), first.value().reshape(&[]));
    let combined = |name| input.reduce_window(name, &windows).zip(name, first);
    let picked = |extreme: Extreme| input.fold_windows(&windows, first, |a, b| extreme.pick(a, b));
    match op.options::<ReduceWindowOptions>().reduce_function {
        ReduceWindowFunction::Add => Ok(combined("stablehlo.add")),
        ReduceWindowFunction::Mul => Ok(combined("stablehlo.multiply")),
        ReduceWindowFunction::Minimum => Ok(picked(Extreme::Least)),
        ReduceWindowFunction::Maximum => Ok(picked(Extreme::Greatest)),
        _ => Err(unsupported!("its function is none of ADD, MUL, MINIMUM and MAXIMUM")),
    }
}
