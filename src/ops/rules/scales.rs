//! The demands on scales and zero points that many kernels share.

use crate::model::options::ActivationFunctionType::{Relu, Relu6, ReluN1To1};
use crate::model::schema::tflite::CustomQuantization;
use crate::ops::view::{Arg, Judged, Op, Step, fault, refuse_if};

/// Any number of operators may share one filter, so each must cost a bounded time.
pub const MOST_CHANNELS_READ: usize = 1 << 14;

/// As in `output has scale 0.5 and zero point 3`.
fn with_scale(arg: Arg<'_>) -> String {
    match arg.scale_count() {
        0 => format!("{arg} is not quantized"),
        1 => format!("{arg} has scale {:?} and zero point {}", arg.scale(), arg.zero_point()),
        count => format!("{arg} has {count} scales"),
    }
}

pub fn has_scale_of(arg: Arg<'_>, other: Arg<'_>) -> Step {
    refuse_if!(
        (arg.scale(), arg.zero_point()) != (other.scale(), other.zero_point()),
        Quantization(arg),
        "{}, but {}; they must be the same",
        with_scale(arg),
        with_scale(other)
    )
}

/// Checks that a stored integer means the same in both, give or take a step as rounding costs too.
pub fn needs_no_rescaling(arg: Arg<'_>, other: Arg<'_>) -> Step {
    if arg.scale_count() != 1 || other.scale_count() != 1 {
        return Ok(());
    }
    let real = |arg: Arg<'_>, stored: i64| {
        (stored as f64 - arg.zero_point() as f64) * f64::from(arg.scale())
    };
    let step = f64::from(arg.scale().abs().min(other.scale().abs()));
    // The slack keeps a shift of just one step from counting through rounding.
    let differs = |stored| (real(arg, stored) - real(other, stored)).abs() > step * 1.001;
    let (least, most) = arg.ty.range();
    refuse_if!(
        differs(least) || differs(most),
        Rescale(arg),
        "{}, but {}; the kernel does not rescale, so the values are wrong",
        with_scale(arg),
        with_scale(other)
    )
}

/// Checks that all that `input` can hold still spans some steps once it is rescaled to `output`.
pub fn keeps_steps(input: Arg<'_>, output: Arg<'_>) -> Step {
    /// Scores with fewer steps than this can no longer be ranked or held against a threshold.
    const FEWEST_STEPS: f64 = 8.0;
    let (least, most) = input.ty.range();
    let [from, to] = [least, most]
        .map(|stored| (stored as f64 - input.zero_point() as f64) * f64::from(input.scale()));
    let step = output.scale();
    refuse_if!(
        input.scale() > 0.0 && to - from < FEWEST_STEPS * f64::from(step),
        Rescale(input),
        "{input} holds values from {:?} to {:?}, but {output} has a step of {step:?}, so few steps \
         or none are left of them",
        from as f32,
        to as f32
    )
}

pub fn is_quantized(arg: Arg<'_>) -> Step {
    let ty = arg.ty;
    refuse_if!(arg.affine().is_none(), Quantization(arg), "{arg} is {ty}, but has no scale")
}

/// For a kernel that takes a missing scale for 0.
pub fn reads_scale_of(op: &mut Judged<'_>, arg: Arg<'_>) {
    let details = arg.tensor.quantization.as_deref().and_then(|found| found.details.table_def());
    // Custom quantization is meant for a kernel from elsewhere, which finds the scales in it.
    if details == Some(&CustomQuantization) {
        op.tolerate(is_quantized(arg));
    } else {
        op.miscomputes_unless(is_quantized(arg));
    }
}

/// Checks the zero points of a tensor for a kernel that does not read them.
pub fn has_no_zero_point_to_ignore(arg: Arg<'_>) -> Step {
    match nonzero_point(arg) {
        Some(found) => Err(fault!(
            Quantization(arg),
            "{arg} has zero point {found}, which the kernel ignores, so the values are wrong"
        )),
        None => Ok(()),
    }
}

/// Checks that there is one scale for the whole tensor, and that a kernel can divide by it.
pub fn has_usable_scale(arg: Arg<'_>) -> Step {
    is_quantized(arg)?;
    let is_usable = arg.scale().is_finite() && arg.scale() > 0.0;
    refuse_if!(!is_usable, Quantization(arg), "{}, but needs one positive scale", with_scale(arg))
}

pub fn is_symmetric(arg: Arg<'_>) -> Step {
    has_zero_point(arg, 0)
}

/// Checks that neither `input` nor the first output has a zero point.
pub fn has_symmetric_io(op: &Op<'_>, input: Arg<'_>) -> Step {
    is_symmetric(input)?;
    op.output(0).map_or(Ok(()), is_symmetric)
}

/// As [`is_symmetric`], but for each channel.
pub fn is_symmetric_throughout(arg: Arg<'_>) -> Step {
    match nonzero_point(arg) {
        Some(found) => {
            Err(fault!(Quantization(arg), "{arg} has zero point {found}, but must have 0"))
        }
        None => Ok(()),
    }
}

fn nonzero_point(arg: Arg<'_>) -> Option<i64> {
    let zero_points = arg.affine()?.zero_point.iter().copied();
    zero_points.take(MOST_CHANNELS_READ).find(|&zero_point| zero_point != 0)
}

pub fn has_zero_point(arg: Arg<'_>, wanted: i64) -> Step {
    let found = arg.zero_point();
    refuse_if!(
        found != wanted,
        Quantization(arg),
        "{arg} is {} with zero point {found}, but must have {wanted}",
        arg.ty
    )
}

pub fn has_zero_point_in_range(arg: Arg<'_>) -> Step {
    let (found, (least, most)) = (arg.zero_point(), arg.ty.range());
    refuse_if!(
        !(least..=most).contains(&found),
        Quantization(arg),
        "{arg} has zero point {found}, which {} cannot hold",
        arg.ty
    )
}

/// Checks that the scale is `1 / steps`, give or take the fraction `slack` of it.
pub fn has_steps(arg: Arg<'_>, steps: f32, slack: f32) -> Step {
    let is_right = (arg.scale() * steps - 1.0).abs() <= slack;
    refuse_if!(!is_right, Quantization(arg), "{}, but must have scale 1/{steps}", with_scale(arg))
}

/// The base-2 logarithm of the scale, if the scale is as close to a power of two as kernels demand.
pub fn power_of_two(scale: f32) -> Option<i32> {
    let exact = scale.log2();
    ((exact - exact.round()).abs() < 1e-3).then_some(exact.round() as i32)
}

/// Checks that the bounds of the fused activation can be quantized.
pub fn fits_activation(op: &Op<'_>) -> Step {
    let bound = match op.activation() {
        Some(Relu) => 0.0,
        Some(ReluN1To1) => 1.0,
        Some(Relu6) => 6.0,
        _ => return Ok(()),
    };
    let Some(output) = op.output(0) else { return Ok(()) };
    let fits = (bound / output.scale()).abs() <= i32::MAX as f32;
    refuse_if!(
        !fits,
        Quantization(output),
        "{}, so the bounds of the fused activation cannot be quantized",
        with_scale(output)
    )
}
