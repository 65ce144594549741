//! What convolutions and dense layers demand of a quantized filter and its bias.

use crate::model::TensorType::{self, I2, I4, I8, I16, I32, I64, U8};
use crate::model::schema::tflite;
use crate::ops::judge::{Arg, Int, Op, Step, refuse_if, scales};

pub fn is_multi_axis(arg: Arg<'_>) -> bool {
    let quantization = arg.tensor.quantization.as_deref();
    quantization.and_then(|found| found.details.table_def()) == Some(&tflite::MultiAxisQuantization)
}

/// Checks that the filter has one scale, or one for each of the output's `channels`.
pub fn has_channel_scales(input: Arg<'_>, filter: Arg<'_>, channels: Int) -> Step {
    [input, filter].into_iter().try_for_each(scales::is_quantized)?;
    let count = filter.scale_count();
    if count == 1 {
        return Ok(());
    }
    refuse_if!(
        channels.differs(count),
        Quantization(filter),
        "{filter} has {count} scales, but there are {channels} output channels"
    )?;
    refuse_if!(
        input.ty == U8 || !matches!(filter.ty, I2 | I4 | I8 | I16),
        Quantization(filter),
        "{filter} has a scale for each channel, which no kernel supports for {} on {}",
        filter.ty,
        input.ty
    )
}

/// Checks that the bias is in the units of the sums that it is added to.
pub fn has_bias_scale(op: &Op<'_>, input: Arg<'_>, filter: Arg<'_>, bias: Option<Arg<'_>>) -> Step {
    /// The error that kernels put up with, in steps of the output.
    const SLACK: f64 = 0.02;
    let Some((bias, output)) = bias.zip(op.output(0)) else { return Ok(()) };
    scales::is_quantized(output)?;
    let wanted = f64::from(input.scale()) * f64::from(filter.scale());
    let is_close = (wanted - f64::from(bias.scale())).abs() / f64::from(output.scale()) <= SLACK;
    refuse_if!(
        !is_close,
        Quantization(bias),
        "{bias} has scale {:?}, but must have {:?}, the product of those of {input} and {filter}",
        bias.scale(),
        wanted as f32
    )
}

/// Checks an op with 16-bit activations, whose option `slot` may name the type of its bias.
pub fn check_int16(op: &Op<'_>, input: Arg<'_>, bias: Option<Arg<'_>>, slot: u16) -> Step {
    if input.ty != I16 || op.is_micro() {
        return Ok(());
    }
    [input].into_iter().chain(op.output(0)).try_for_each(scales::is_symmetric)?;
    // The option's default, FLOAT32, means that it is not set.
    let named = op.one_of(slot, &[TensorType::F32.code(), I32.code(), I64.code()])?;
    match (bias, TensorType::from_code(named.into())) {
        (Some(bias), Some(ty @ (I32 | I64))) => refuse_if!(
            bias.ty != ty,
            Type(bias),
            "{bias} is {}, but {} is {ty}",
            bias.ty,
            op.option_name(slot)
        ),
        _ => Ok(()),
    }
}
