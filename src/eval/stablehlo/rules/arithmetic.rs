//! Arithmetic on two operands, which broadcast.

use super::activation::fused_bounds;
use super::extreme::Extreme;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::fixed::{FixedWidth, Multiplier, Wide, power_of_two, reciprocal};
use crate::eval::stablehlo::source::{Bounds, Lowering, SourceTensor};
use crate::model::{Number, TensorType};

/// An op that StableHLO has too. Quantized operands share one scale, so it works on their stored
/// integers.
pub fn plain<'a>(op: &Lowering<'a>, name: &'static str) -> Result<HloValue<'a>> {
    let [left, right] = op.values()?;
    Ok(left.zip(name, right))
}

pub fn power<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    op.input(1)?.require_not_negative();
    plain(op, "stablehlo.power")
}

pub fn extreme<'a>(op: &Lowering<'a>, extreme: Extreme) -> Result<HloValue<'a>> {
    let [left, right] = op.values()?;
    Ok(extreme.pick(left, right))
}

pub fn add<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    sum(op, "stablehlo.add", |left, right| left + right)
}

pub fn sub<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    sum(op, "stablehlo.subtract", |left, right| left - right)
}

fn sum<'a>(
    op: &Lowering<'a>,
    name: &'static str,
    combine: fn(Wide<'a>, Wide<'a>) -> Wide<'a>,
) -> Result<HloValue<'a>> {
    let (inputs, output, bounds) = (op.inputs()?, op.output()?, fused_bounds(op)?);
    if !output.is_fixed_point() {
        return Ok(bounds.clamp_fused(plain(op, name)?));
    }
    let is_short = output.ty == TensorType::I16;
    if is_short
        && op.shifts_int16()
        && !op.is_micro()
        && let Some([left, right]) = shifted(inputs, output)?
    {
        return output.encode(combine(left, right), bounds);
    }
    let headroom = if is_short { 15 } else { 20 };
    let ([left, right], scale) = in_common_scale(inputs, headroom)?;
    let factor = Multiplier::of(scale / f64::from(output.scale()?))?;
    let sum = output.encode(factor.apply(combine(left, right)), bounds)?;
    // Unless the sum is stored, XLA repeats a whole chain of residual sums in each reader, and
    // takes minutes to compile that.
    Ok(if output.reader_count() > 1 { sum.stored() } else { sum })
}

/// Brings both operands to a common scale, about `headroom` bits finer than their own. Gives the
/// operands and that scale.
fn in_common_scale(inputs: [SourceTensor<'_>; 2], headroom: i64) -> Result<([Wide<'_>; 2], f64)> {
    let [left, right] = inputs;
    let common = 2.0 * f64::from(left.scale()?.max(right.scale()?));
    let factors = [
        Multiplier::of(f64::from(left.scale()?) / common)?,
        Multiplier::of(f64::from(right.scale()?) / common)?,
    ];
    let operands = [0, 1].map(|side| factors[side].apply(inputs[side].centered() << headroom));
    Ok((operands, common / f64::from(1 << headroom)))
}

/// Both operands in the scale of the output, if all three scales are powers of two.
fn shifted<'a>(
    inputs: [SourceTensor<'a>; 2],
    output: SourceTensor<'a>,
) -> Result<Option<[Wide<'a>; 2]>> {
    let [left, right, own] =
        [inputs[0].scale()?, inputs[1].scale()?, output.scale()?].map(power_of_two);
    let (Some(left), Some(right), Some(own)) = (left, right, own) else { return Ok(None) };
    let shifts = [own - left, own - right];
    if !shifts.iter().all(|shift| (0..16).contains(shift)) {
        return Err(unsupported!("its scales are powers of two that lie too far apart"));
    }
    Ok(Some([0, 1].map(|side| inputs[side].centered().shift_rounding_away(shifts[side]))))
}

pub fn mul<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([left, right], output, bounds) = (op.inputs()?, op.output()?, fused_bounds(op)?);
    if !output.is_fixed_point() {
        return Ok(bounds.clamp_fused(left.value() * right.value()));
    }
    if left.ty != output.ty {
        // The kernel takes both operands for fractions, whatever their scales say.
        let product = FixedWidth::SHORT.multiply(left.value().into(), right.value().into());
        return output.encode(product.saturate(left.ty).shift_rounding_away(8), bounds);
    }
    let factor = Multiplier::of_product(left.scale()?, right.scale()?, output.scale()?)?;
    output.encode(factor.apply(left.centered() * right.centered()), bounds)
}

pub fn div<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([left, right], output, bounds) = (op.inputs()?, op.output()?, fused_bounds(op)?);
    if right.ty.is_integer() {
        right.require_divisor();
    }
    if !output.is_fixed_point() {
        return Ok(bounds.clamp_fused(quotient(left.value(), right)));
    }
    let scale = f64::from(right.scale()?) * f64::from(output.scale()?);
    let factor = Multiplier::of(f64::from(left.scale()?) / scale)?;
    let (dividend, divisor) = (left.centered(), right.centered());
    let dividend = divisor.if_negative(-dividend, dividend);
    let inverse = reciprocal(divisor.abs(), 31);
    // The dividend is shifted up as far as 32 bits allow, to keep the most digits.
    let headroom = dividend.max(-dividend - 1).leading_zeros() - 1;
    let raw = FixedWidth::FULL.multiply(dividend << headroom, inverse.fraction);
    let excess = headroom - inverse.exponent - factor.exponent;
    output.encode(shift_unchecked(FixedWidth::FULL.multiply(raw, factor.fraction), excess), bounds)
}

/// A rounding right shift of a 32-bit number, where the kernel does not keep the count within 0 to
/// 31. For a count outside that range, processors use its lowest five bits, and the kernel's
/// rounding adds one to each number that is not negative.
fn shift_unchecked<'a>(numbers: Wide<'a>, count: Wide<'a>) -> Wide<'a> {
    let bits = count & 31;
    let negative_if_outside = -(count & 32);
    let overflowed = (numbers >> bits) + (numbers >> 63) + 1;
    negative_if_outside.if_negative(overflowed, numbers.shift_rounding_away(bits))
}

fn quotient<'a>(dividend: HloValue<'a>, divisor: SourceTensor<'a>) -> HloValue<'a> {
    if divisor.is_constant() && divisor.ty.is_float() {
        dividend.divide_exactly(divisor.value())
    } else {
        dividend / divisor.value()
    }
}

pub fn add_n<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let output = op.output()?;
    if output.is_fixed_point() {
        let terms = op.all_inputs().map(|input| Wide::from(input.value()));
        return encode_total(op, terms.fold(Wide::Known(0), |sum, term| sum + term));
    }
    let add = |sum: HloValue<'a>, input: SourceTensor<'a>| {
        let sum = sum + input.value();
        if op.is_micro() { sum } else { Bounds::NONE.clamp_fused(sum) }
    };
    Ok(op.all_inputs().skip(1).fold(op.input(0)?.value(), add))
}

/// Brings a sum of integers in the scale of the first input to that of the output, as `ADD_N` and
/// `CUMSUM` do in TFLite Micro.
pub fn encode_total<'a>(op: &Lowering<'a>, total: Wide<'a>) -> Result<HloValue<'a>> {
    const HEADROOM: i64 = 19;
    let output = op.output()?;
    let factor = Multiplier::of(op.input(0)?.ratio_to(output)? / f64::from(1 << HEADROOM))?;
    output.encode(factor.apply((total << HEADROOM).wrap(32)), Bounds::NONE)
}

pub fn floor_div<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [left, right] = op.values()?;
    op.input(1)?.require_divisor();
    if left.element().is_float() {
        // In 32 bits, a quotient just below an integer could round up to it.
        let quotient = left.convert(TensorType::F64).divide_exactly(right.convert(TensorType::F64));
        return Ok(quotient.map("stablehlo.floor").convert(left.element()));
    }
    let truncated = left / right;
    Ok(has_wrong_sign(left % right, right).select(truncated - 1, truncated))
}

pub fn floor_mod<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [left, right] = op.values()?;
    if right.element().is_integer() {
        op.input(1)?.require_divisor();
    }
    let remainder = left % right;
    Ok(has_wrong_sign(remainder, right).select(remainder + right, remainder))
}

/// Whether a division was rounded up, since its remainder and its divisor differ in sign.
fn has_wrong_sign<'a>(remainder: HloValue<'a>, divisor: HloValue<'a>) -> HloValue<'a> {
    remainder.compare("NE", 0)
        & remainder.compare("LT", 0).zip("stablehlo.xor", divisor.compare("LT", 0))
}

pub fn squared_difference<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let output = op.output()?;
    if !output.is_fixed_point() {
        let difference = plain(op, "stablehlo.subtract")?;
        return Ok(difference * difference);
    }
    let headroom = if output.ty == TensorType::I16 { 0 } else { 7 };
    let ([left, right], scale) = in_common_scale(op.inputs()?, headroom)?;
    let (difference, factor) = (left - right, scale * scale / f64::from(output.scale()?));
    output.encode(Multiplier::of(factor)?.apply(difference * difference), Bounds::NONE)
}

pub fn right_shift<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [numbers, bits] = op.values()?;
    let bits = bits.clamp(0, numbers.element().bits().unwrap_or(8) as i64 - 1);
    Ok(match numbers.element().number() {
        Number::Unsigned => numbers.zip("stablehlo.shift_right_logical", bits),
        _ => numbers >> bits,
    })
}
