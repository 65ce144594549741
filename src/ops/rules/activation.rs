//! Activations and normalizations, whose quantized kernels mostly fix the scale of the result.

use super::broadcast_loop;
use super::elementwise::{broadcast, rescaling, same_shape};
use super::options::no_activation;
use super::scales;
use crate::model::TensorType::{F32, I8, I16, U8};
use crate::ops::view::{Arg, Judged, Op, Step, refuse_if};

/// How far off a scale may be where a kernel does not ask for the exact one.
const SLACK: f32 = 1e-3;
/// How far off a scale that the kernel ignores may be before an 8-bit value is off by a step.
const ONE_STEP: f32 = 1.0 / 250.0;

/// TFLite Micro only clamps the stored integers.
pub fn relu6(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    if let Some(output) = op.output(0).filter(|output| op.is_micro() && output.ty.is_integer()) {
        op.miscomputes_unless(scales::needs_no_rescaling(output, input));
    }
    rescaling(op)
}

pub fn gelu(op: &mut Judged<'_>) -> Step {
    let output = op.output(0).filter(|output| output.ty == I16);
    op.miscomputes_unless(output.map_or(Ok(()), scales::has_no_zero_point_to_ignore));
    rescaling(op)
}

pub fn hard_swish(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    if input.ty.is_integer()
        && let Some(output) = op.output(0)
    {
        refuse_if!(
            output.scale() > 0.0 && input.scale() >= 128.0 * output.scale(),
            Quantization(output),
            "the scale of {output} is at least 128 times finer than that of {input}"
        )?;
    }
    rescaling(op)
}

pub fn prelu(op: &mut Judged<'_>) -> Step {
    let [input, alpha] = op.inputs()?;
    broadcast(op)?;
    if op.is_micro() && input.ty == F32 {
        broadcast_loop::fits(op, 4)?;
    }
    refuse_if!(
        input.differs_from(&op.result_shape(0)?),
        Shape(alpha),
        "{} and {}, but {alpha} must not be the larger",
        input.with_shape(),
        alpha.with_shape()
    )
}

/// Checks that `output` has the scale that the op's row fixes, give or take the fraction `slack`.
fn has_fixed_scale(op: &Op<'_>, output: Arg<'_>, slack: f32) -> Step {
    let fixed = op.def.quantizing.fixed_encoding(output.ty);
    fixed.map_or(Ok(()), |fixed| scales::has_steps(output, fixed.scale.recip(), slack))
}

fn has_fixed_zero_point(op: &Op<'_>, output: Arg<'_>) -> Step {
    let fixed = op.def.quantizing.fixed_encoding(output.ty);
    fixed.map_or(Ok(()), |fixed| scales::has_zero_point(output, fixed.zero_point))
}

pub fn logistic(op: &mut Judged<'_>) -> Step {
    match op.output(0) {
        Some(output) if matches!(output.ty, I8 | U8) && op.is_micro() => {
            op.miscomputes_unless(has_fixed_scale(op, output, ONE_STEP));
            has_fixed_zero_point(op, output)?;
        }
        Some(output) if matches!(output.ty, I8 | U8 | I16) => has_fixed_scale(op, output, 0.0)?,
        _ => {}
    }
    rescaling(op)
}

pub fn tanh(op: &mut Judged<'_>) -> Step {
    match op.output(0) {
        Some(output) if output.ty == I16 => has_fixed_scale(op, output, SLACK)?,
        Some(output) if output.ty == I8 && op.is_micro() => {
            op.miscomputes_unless(has_fixed_scale(op, output, ONE_STEP));
            op.miscomputes_unless(scales::has_no_zero_point_to_ignore(output));
        }
        _ => {}
    }
    rescaling(op)
}

pub fn softmax(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    input.has_least_rank(1)?;
    if let Some(output) = op.output(0) {
        match (input.ty, output.ty) {
            (I8, I8) => {
                has_fixed_scale(op, output, SLACK)?;
                has_fixed_zero_point(op, output)?;
            }
            (I16, I16) => {
                has_fixed_scale(op, output, SLACK)?;
                [input, output].into_iter().try_for_each(scales::is_symmetric)?;
            }
            (U8, U8) => op.miscomputes_unless(scales::has_no_zero_point_to_ignore(output)),
            (I16, _) => [input, output].into_iter().try_for_each(scales::is_symmetric)?,
            (I8, I16) if op.is_micro() => {
                scales::has_steps(output, 65536.0, SLACK)?;
                scales::has_zero_point(output, -32768)?;
            }
            _ => {}
        }
    }
    rescaling(op)
}

pub fn log_softmax(op: &mut Judged<'_>) -> Step {
    if let Some(output) = op.output(0).filter(|output| output.ty.is_integer()) {
        has_fixed_scale(op, output, 0.0)?;
        has_fixed_zero_point(op, output)?;
    }
    same_shape(op)
}

pub fn l2_normalization(op: &mut Judged<'_>) -> Step {
    op.input(0)?.has_rank(if op.is_micro() { 0..=4 } else { 1..=usize::MAX })?;
    no_activation(op)?;
    if let Some(output) = op.output(0).filter(|output| output.ty.is_integer()) {
        let slack = if op.is_micro() { ONE_STEP } else { 0.0 };
        op.enforce_if(!op.is_micro(), has_fixed_scale(op, output, slack))?;
        op.enforce_if(!op.is_micro(), has_fixed_zero_point(op, output))?;
    }
    same_shape(op)
}

pub fn local_response_normalization(op: &mut Judged<'_>) -> Step {
    op.gives(&op.input(0)?.sizes::<4>()?)
}
