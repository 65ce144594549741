//! The demands on scales and zero points that many kernels share.

use super::typing::Match;
use super::{Arg, Op, Port, Step, fault, refuse_if};
use crate::model::TensorType;
use crate::model::schema::tflite::ActivationFunctionType::{RELU, RELU_N1_TO_1, RELU6};
use crate::ops::types::{self, QUANTIZED};

/// Applies what the op's row says about the operands that are marked `T`.
pub(super) fn check<'a>(op: &mut Op<'a>, found: Match<'a>) -> Step {
    let Some(lead) = found.lead else { return Ok(()) };
    let (def, ty) = (op.def, lead.ty);
    if def.symmetric_int16 && ty == TensorType::I16 {
        let operands = op.all_inputs().chain(op.all_outputs());
        operands.filter(|arg| found.is_data(arg.port)).try_for_each(is_symmetric)?;
    }
    let is_demanded = types::contains(def.demands_scale, ty);
    let is_moved = def.moves_values && !types::contains(def.rescales, ty);
    if !is_moved {
        return Ok(());
    }
    if let Port::Input(position) = lead.port {
        for (index, result) in op.outcome.results.iter_mut().enumerate() {
            if found.is_data(Port::Output(index)) {
                result.quantized_like = Some(position);
            }
        }
    }
    // Calibration leaves scales on floats, where they mean nothing.
    if !is_demanded && !types::contains(QUANTIZED, ty) {
        return Ok(());
    }
    let others = op.all_inputs().chain(op.all_outputs());
    let mut others = others.filter(|arg| found.is_data(arg.port));
    let same = if is_demanded {
        others.try_for_each(|other| has_scale_of(other, lead))
    } else {
        others.try_for_each(|other| needs_no_rescaling(other, lead))
    };
    drop(others);
    op.enforce_if(is_demanded, same)
}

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

fn needs_no_rescaling(arg: Arg<'_>, other: Arg<'_>) -> Step {
    // A difference this small moves no 16-bit value by half a step.
    const NEGLIGIBLE: f32 = 1e-5;
    let is_close = (arg.scale() - other.scale()).abs() <= NEGLIGIBLE * other.scale().abs();
    let have_scales = arg.scale_count() == 1 && other.scale_count() == 1;
    refuse_if!(
        have_scales && (!is_close || arg.zero_point() != other.zero_point()),
        Rescale(arg),
        "{}, but {}; the kernel does not rescale, so the values are wrong",
        with_scale(arg),
        with_scale(other)
    )
}

pub fn is_quantized(arg: Arg<'_>) -> Step {
    let ty = arg.ty;
    refuse_if!(arg.affine().is_none(), Quantization(arg), "{arg} is {ty}, but has no scale")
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

/// As [`is_symmetric`], but for each channel.
pub fn is_symmetric_throughout(arg: Arg<'_>) -> Step {
    // Any number of operators may share one filter, so each must cost a bounded time.
    const MOST_CHANNELS_READ: usize = 1 << 14;
    let zero_points = arg.affine().map_or(&[][..], |affine| &affine.zero_point);
    match zero_points.iter().take(MOST_CHANNELS_READ).find(|&&zero_point| zero_point != 0) {
        Some(found) => {
            Err(fault!(Quantization(arg), "{arg} has zero point {found}, but must have 0"))
        }
        None => Ok(()),
    }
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
pub fn exponent(arg: Arg<'_>) -> Option<i32> {
    let exact = arg.scale().log2();
    ((exact - exact.round()).abs() < 1e-3).then_some(exact.round() as i32)
}

/// Checks that the bounds of the fused activation in option `slot` can be quantized.
pub fn fits_activation(op: &Op<'_>, slot: u16) -> Step {
    let bound = match op.option(slot) as i32 {
        RELU => 0.0,
        RELU_N1_TO_1 => 1.0,
        RELU6 => 6.0,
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
