//! Activations, on their own and fused into other ops.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use super::tables::{self, rounded};
use super::unary::tabulated;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{Builder, HloValue};
use crate::eval::stablehlo::fixed::{FixedWidth, Multiplier, Wide, power_of_two};
use crate::eval::stablehlo::source::{Bounds, Lowering, SourceTensor};
use crate::model::TensorType::{F32, I8, I16};
use crate::model::options::ActivationFunctionType::{Other, Relu, Relu6, ReluN1To1};
use crate::model::options::{GeluOptions, LeakyReluOptions};
use crate::ops::Op;

/// The range that an op's fused activation clamps to. Any other activation, such as `TANH`, is
/// refused, since only recurrent kernels apply those.
pub fn fused_bounds(op: &Op<'_>) -> Result<Bounds> {
    match op.activation() {
        // The kernels take a number that the schema lacks for no activation.
        None | Some(Other(_)) => Ok(Bounds::NONE),
        Some(Relu) => Ok(Bounds(0.0, f32::INFINITY)),
        Some(Relu6) => Ok(Bounds(0.0, 6.0)),
        Some(ReluN1To1) => Ok(Bounds(-1.0, 1.0)),
        Some(other) => Err(unsupported!("its kernel does not apply the activation {other}")),
    }
}

pub fn rectifier<'a>(op: &Lowering<'a>, lowest: f32, highest: f32) -> Result<HloValue<'a>> {
    let (input, output, bounds) = (op.input(0)?, op.output()?, Bounds(lowest, highest));
    if input.ty.is_float() {
        return Ok(bounds.clamp(input.value()));
    }
    output.encode(Multiplier::of(input.ratio_to(output)?)?.apply(input.centered()), bounds)
}

pub fn leaky_relu<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output, alpha) =
        (op.input(0)?, op.output()?, op.options::<LeakyReluOptions>().alpha);
    if input.ty.is_float() {
        return Ok(input.value().compare("GT", 0).select(input.value(), input.value() * alpha));
    }
    let x = input.centered();
    let leaked = Multiplier::of_product(input.scale()?, alpha.abs(), output.scale()?)?.apply(x);
    two_slopes(op, x, if alpha < 0.0 { -leaked } else { leaked })
}

pub fn prelu<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input, alpha], output) = (op.inputs()?, op.output()?);
    if input.ty.is_float() {
        let x = input.value();
        return Ok(x.compare("GE", 0).select(x, x * alpha.value()));
    }
    if alpha.ty == I16 {
        return Err(unsupported!("{alpha} is INT16, but the kernel reads it as INT8"));
    }
    let slope = Multiplier::of_product(input.scale()?, alpha.scale()?, output.scale()?)?;
    let x = input.centered();
    two_slopes(op, x, slope.apply(x * alpha.centered()))
}

/// Gives `leaked` where `x` is negative, and elsewhere `x` in the scale of the output.
fn two_slopes<'a>(op: &Lowering<'a>, x: Wide<'a>, leaked: Wide<'a>) -> Result<HloValue<'a>> {
    let output = op.output()?;
    let kept = Multiplier::of(op.input(0)?.ratio_to(output)?)?.apply(x);
    output.encode(x.if_negative(leaked, kept), Bounds::NONE)
}

pub fn elu<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let input = op.input(0)?;
    if !input.ty.is_float() {
        let elu = |x: f32| if x < 0.0 { rounded(libm::expm1)(x) } else { x };
        return tables::of_function(input, op.output()?, elu);
    }
    let x = input.value();
    Ok(x.compare("LT", 0).select(x.map("stablehlo.exponential_minus_one"), x))
}

pub fn gelu<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    const SLOPE: f32 = FRAC_2_SQRT_PI * FRAC_1_SQRT_2;
    const CUBIC: f32 = 0.044715;
    let (input, is_approximate) = (op.input(0)?, op.options::<GeluOptions>().approximate);
    if !input.ty.is_float() {
        return tables::of_function(input, op.output()?, |x| match is_approximate {
            true => 0.5 * x * (1.0 + rounded(libm::tanh)(SLOPE * (x + CUBIC * x * x * x))),
            false => 0.5 * x * rounded(libm::erfc)(x * -FRAC_1_SQRT_2),
        });
    }
    let x = input.value().convert(F32);
    let twice_the_share = match is_approximate {
        true => ((x + x * x * x * CUBIC) * SLOPE).tanh() + 1,
        false => op.builder.outlined("erfc", 0, &[x * -FRAC_1_SQRT_2], |own, _| erfc(own[0])),
    };
    Ok((x * 0.5 * twice_the_share).convert(input.ty))
}

/// StableHLO has no such op. This is formula 7.1.26 of Abramowitz and Stegun, within 1.5e-7.
fn erfc(x: HloValue<'_>) -> HloValue<'_> {
    const COEFFICIENTS: [f64; 4] = [-1.453152027, 1.421413741, -0.284496736, 0.254829592];
    let t = x.filled(1) / (x.abs() * 0.3275911 + 1);
    let polynomial = COEFFICIENTS.iter().fold(t * 1.061405429, |sum, &next| (sum + next) * t);
    let tail = polynomial * (-x * x).exp();
    x.compare("LT", 0).select(-tail + 2, tail)
}

pub fn hard_swish<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    if input.ty.is_float() {
        return Ok(input.value() * (input.value() + 3).clamp(0, 6) / 6);
    }
    // The kernel works in 16 bits, on an input that is 128 times finer.
    let (width, fine_scale) = (FixedWidth::SHORT, input.scale()? / 128.0);
    let to_output = Multiplier::of(fine_scale / output.scale()?)?;
    let to_ramp = Multiplier::of(fine_scale / (3.0 / 32768.0))?;
    let (up, down) = (to_ramp.exponent.max(0), (-to_ramp.exponent).max(0));
    Ok(tables::of_bytes(input, output, |centered| {
        let x = Wide::Known(centered) << 7;
        // The ramp runs from -1 at -3 to 1 at 3. Its last doubling comes after the product.
        let ramp = width.multiply(width.raise(x, (up - 1).max(0)), to_ramp.short_fraction());
        let ramp = width.raise(ramp, up.min(1)).shift_rounding_away(down);
        let share = (ramp + (1 << 15)) >> 1;
        let product = share * width.multiply(x, to_output.short_fraction()) / (1 << 15);
        product.shift_rounding_away(-to_output.exponent)
    }))
}

pub fn logistic<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let input = op.input(0)?;
    match input.ty {
        I16 => Ok(op.output()?.narrow(logistic_of_steps(op.builder, in_table_steps(input, 0)?))),
        I8 if op.is_micro() => in_fixed_point(op, FixedWidth::logistic, 8),
        _ => tabulated(op, "stablehlo.logistic", |x| 1.0 / (1.0 + rounded(libm::exp)(-x))),
    }
}

pub fn tanh<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let input = op.input(0)?;
    match input.ty {
        I16 => Ok(op.output()?.narrow(tanh_of_steps(op.builder, in_table_steps(input, 1)?))),
        I8 if op.is_micro() => in_fixed_point(op, FixedWidth::tanh, 7),
        _ => tabulated(op, "stablehlo.tanh", rounded(libm::tanh)),
    }
}

/// TFLite Micro computes a `function` of bytes in 32 bits, and keeps `fraction_bits` of the result.
fn in_fixed_point<'a>(
    op: &Lowering<'a>,
    function: fn(FixedWidth, Wide<'a>, i64) -> Wide<'a>,
    fraction_bits: i64,
) -> Result<HloValue<'a>> {
    const INTEGER_BITS: i64 = 4;
    let input = op.input(0)?;
    let factor = Multiplier::of(f64::from(input.scale()?) * f64::from(1 << (31 - INTEGER_BITS)))?;
    // From here on the input would overflow, and the result is an end of its range.
    let reach = Wide::Known(15 << (31 - INTEGER_BITS)) >> factor.exponent;
    Ok(tables::of_bytes(input, op.output()?, |centered| {
        let result = function(FixedWidth::FULL, factor.apply(centered.into()), INTEGER_BITS);
        let end = (reach + centered - 1).if_negative(-256, 256);
        (reach - centered.abs() - 1)
            .if_negative(end, result.shift_rounding_away(31 - fraction_bits))
    }))
}

/// Takes steps of 1/12288, and gives 15 bits of fraction.
pub fn logistic_of_steps<'a>(builder: &'a Builder, x: Wide<'a>) -> Wide<'a> {
    let upper = tables::logistic(builder, x.abs(), 9, 0x7FFF << 10);
    x.if_negative(-upper + ((1 << 25) - 1), upper).shift_rounding_up(10)
}

/// The same for tanh(x), which is 2 * logistic(2 * x) - 1.
pub fn tanh_of_steps<'a>(builder: &'a Builder, x: Wide<'a>) -> Wide<'a> {
    let upper = tables::logistic(builder, x.abs(), 8, 0xFFFF << 8) - (1 << 23);
    x.if_negative(-upper - 1, upper).shift_rounding_up(8)
}

/// Rescales a 16-bit input to steps of 1/12288. As in the kernel, a scale that is close to a power
/// of two from `2^-12` to `2^(most_shift - 12)` counts as exactly that power.
fn in_table_steps(input: SourceTensor<'_>, most_shift: i64) -> Result<Wide<'_>> {
    let scale = input.scale()?;
    let shift = power_of_two(scale).map(|exponent| exponent + 12);
    if let Some(shift) = shift.filter(|shift| (0..=most_shift).contains(shift)) {
        return Ok(input.centered() * (3 << shift));
    }
    let factor = |bits: i32| f64::from(scale) * 12288.0 * 2f64.powi(bits);
    match (0..=30).find(|&bits| factor(bits) > 32767.0 / 2.0) {
        Some(bits) if factor(0) < 65536.0 => {
            Ok((input.centered() * factor(bits) as i64).shift_rounding_up(i64::from(bits)))
        }
        _ => Err(unsupported!("the scale of {input} is beyond what the kernel can apply")),
    }
}
