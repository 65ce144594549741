//! What convolutions and dense layers demand of a quantized filter and its bias.

use super::options::one_of;
use super::scales;
use crate::model::TensorType::{F32, I2, I4, I8, I16, I32, I64, U8};
use crate::model::schema::tflite;
use crate::ops::view::{Arg, Int, Judged, Op, Step, refuse_if};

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

/// For a kernel that applies the scales of `filter` along `axis`, whatever the tensor says.
pub fn scales_along(op: &mut Judged<'_>, filter: Arg<'_>, axis: usize) {
    let Some(affine) = filter.affine().filter(|affine| affine.scale.len() > 1) else { return };
    let named = affine.dimension as usize;
    // Scales that do not fit the named dimension can only be meant for the right one.
    op.miscomputes_unless(refuse_if!(
        named != axis && filter.size(named).is(affine.scale.len() as i64),
        Quantization(filter),
        "{filter} is quantized along dimension {named}, but the kernel applies its scales along \
         dimension {axis}"
    ));
}

/// For a kernel that reads the scales of integer weights, but not their zero points.
pub fn reads_as_symmetric(op: &mut Judged<'_>, weights: Arg<'_>) {
    if weights.ty.is_integer() && weights.tensor.parameter_tensors().next().is_none() {
        scales::reads_scale_of(op, weights);
        op.miscomputes_unless(scales::has_no_zero_point_to_ignore(weights));
    }
}

/// For a kernel that adds the stored integers of the bias to its sums, whatever they stand for.
pub fn adds_bias(op: &mut Judged<'_>, input: Arg<'_>, filter: Arg<'_>, bias: Option<Arg<'_>>) {
    let Some((bias, output)) = bias.zip(op.output(0)) else { return };
    op.miscomputes_unless(scales::has_no_zero_point_to_ignore(bias));
    op.miscomputes_unless(is_in_units_of_sums([input, filter, bias, output]));
}

/// Checks that no element of the bias is off by more than a step of the output.
fn is_in_units_of_sums([input, filter, bias, output]: [Arg<'_>; 4]) -> Step {
    /// Converters round each scale on its own.
    const ROUNDING: f64 = 1e-4;
    let Some((of_filter, of_bias)) = filter.affine().zip(bias.affine()) else { return Ok(()) };
    let count = bias.count().index().unwrap_or(0).min(scales::MOST_CHANNELS_READ);
    for channel in 0..count {
        let [filter_scale, found] = [of_filter, of_bias]
            .map(|affine| f64::from(affine.scale.get(channel).unwrap_or(&affine.scale[0]).0));
        let wanted = f64::from(input.scale()) * filter_scale;
        let gap = (found - wanted).abs();
        let is_felt = |stored: i64| (stored as f64).abs() * gap > f64::from(output.scale());
        refuse_if!(
            gap > ROUNDING * wanted && bias.value_at(channel).get().is_none_or(is_felt),
            Quantization(bias),
            "element {channel} of {bias} has scale {:?}, which the kernel ignores: it takes {:?}, \
             the product of those of {input} and {filter}",
            found as f32,
            wanted as f32
        )?;
    }
    Ok(())
}

/// For a kernel that compares the one scale of the bias with that of the sums.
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

/// Checks an op with 16-bit activations, whose options may name the type of its bias.
pub fn check_int16(op: &Op<'_>, input: Arg<'_>, bias: Option<Arg<'_>>) -> Step {
    if input.ty != I16 || op.is_micro() {
        return Ok(());
    }
    scales::has_symmetric_io(op, input)?;
    let named = one_of("quantized_bias_type", op.bias_type(), &[F32, I32, I64])?;
    let Some(bias) = bias.filter(|_| named != F32) else { return Ok(()) };
    let ty = bias.ty;
    refuse_if!(ty != named, Type(bias), "{bias} is {ty}, but quantized_bias_type is {named}")
}
