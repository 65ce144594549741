//! Activations and normalizations, whose quantized kernels mostly fix the scale of the result.

use super::elementwise::{broadcast, same_shape};
use crate::model::TensorType::{I8, I16, U8};
use crate::model::schema::tflite::{ActivationFunctionType, L2NormOptions};
use crate::ops::judge::{Op, Step, refuse_if, scales};

/// How far off a scale may be where a kernel does not ask for the exact one.
const SLACK: f32 = 1e-3;

/// An activation that rescales, to any scale.
pub fn rectifier(op: &mut Op<'_>) -> Step {
    let [input] = op.inputs()?;
    if input.ty.is_integer() {
        op.tolerate([input].into_iter().chain(op.output(0)).try_for_each(scales::is_quantized));
    }
    same_shape(op)
}

pub fn hard_swish(op: &mut Op<'_>) -> Step {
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
    rectifier(op)
}

pub fn prelu(op: &mut Op<'_>) -> Step {
    let [input, alpha] = op.inputs()?;
    broadcast(op)?;
    refuse_if!(
        input.differs_from(&op.result_shape(0)?),
        Shape(alpha),
        "{} and {}, but {alpha} must not be the larger",
        input.with_shape(),
        alpha.with_shape()
    )
}

pub fn logistic(op: &mut Op<'_>) -> Step {
    match op.output(0) {
        Some(output) if output.ty == I16 => scales::has_steps(output, 32768.0, 0.0)?,
        Some(output) if matches!(output.ty, I8 | U8) => {
            op.enforce_if(!op.is_micro(), scales::has_steps(output, 256.0, 0.0))?;
            if op.is_micro() {
                scales::has_zero_point(output, output.ty.range().0)?;
            }
        }
        _ => {}
    }
    same_shape(op)
}

pub fn tanh(op: &mut Op<'_>) -> Step {
    if let Some(output) = op.output(0).filter(|output| output.ty == I16) {
        scales::has_steps(output, 32768.0, SLACK)?;
    }
    rectifier(op)
}

pub fn softmax(op: &mut Op<'_>) -> Step {
    let [input] = op.inputs()?;
    input.has_least_rank(1)?;
    if let Some(output) = op.output(0) {
        match (input.ty, output.ty) {
            (I8, I8) => {
                scales::has_steps(output, 256.0, SLACK)?;
                scales::has_zero_point(output, -128)?;
            }
            (I16, I16) => {
                scales::has_steps(output, 32768.0, SLACK)?;
                [input, output].into_iter().try_for_each(scales::is_symmetric)?;
            }
            (I16, _) => [input, output].into_iter().try_for_each(scales::is_symmetric)?,
            (I8, I16) if op.is_micro() => {
                scales::has_steps(output, 65536.0, SLACK)?;
                scales::has_zero_point(output, -32768)?;
            }
            _ => {}
        }
    }
    rectifier(op)
}

pub fn log_softmax(op: &mut Op<'_>) -> Step {
    if let Some(output) = op.output(0).filter(|output| output.ty.is_integer()) {
        scales::has_steps(output, 16.0, 0.0)?;
        scales::has_zero_point(output, output.ty.range().1)?;
    }
    same_shape(op)
}

pub fn l2_normalization(op: &mut Op<'_>) -> Step {
    op.input(0)?.has_rank(if op.is_micro() { 0..=4 } else { 1..=usize::MAX })?;
    op.one_of(L2NormOptions::FUSED_ACTIVATION_FUNCTION, &[ActivationFunctionType::NONE])?;
    if let Some(output) = op.output(0).filter(|output| output.ty.is_integer()) {
        let middle = if output.ty == U8 { 128 } else { 0 };
        op.enforce_if(!op.is_micro(), scales::has_steps(output, 128.0, 0.0))?;
        op.enforce_if(!op.is_micro(), scales::has_zero_point(output, middle))?;
    }
    same_shape(op)
}

pub fn local_response_normalization(op: &mut Op<'_>) -> Step {
    op.gives(&op.input(0)?.sizes::<4>()?)
}
