//! Functions of one number.

use super::tables::{self, rounded};
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, operation};
use crate::eval::stablehlo::fixed::{Multiplier, Wide, inverse_square_root};
use crate::eval::stablehlo::source::{Bounds, Lowering};
use crate::model::{Number, TensorType};

/// An op that StableHLO has too.
pub fn plain<'a>(op: &Lowering<'a>, name: &'static str) -> Result<HloValue<'a>> {
    Ok(op.input(0)?.value().map_to(name, op.output()?.element()))
}

/// An op that StableHLO has for floats, and that is a table of `function` for quantized numbers.
pub fn tabulated<'a>(
    op: &Lowering<'a>,
    name: &'static str,
    function: impl Fn(f32) -> f32,
) -> Result<HloValue<'a>> {
    let input = op.input(0)?;
    if input.ty.is_float() {
        return Ok(input.value().map(name));
    }
    tables::of_function(input, op.output()?, function)
}

pub fn abs<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    if !input.is_fixed_point() {
        return Ok(input.value().abs());
    }
    let factor = Multiplier::of(input.ratio_to(output)?)?;
    output.encode(factor.apply(input.centered().abs()), Bounds::NONE)
}

pub fn sign<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input] = op.values()?;
    let sign = input.map("stablehlo.sign");
    // The kernel gives 0 for -0.
    Ok(if input.element().is_float() { input.compare("NE", 0).select(sign, 0) } else { sign })
}

pub fn square<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input] = op.values()?;
    Ok(input * input)
}

pub fn exp<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    tabulated(op, "stablehlo.exponential", rounded(libm::exp))
}

pub fn log<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let output = op.output()?;
    let lowest =
        (output.ty.range().0 as f32 - output.zero_point() as f32) * output.scale().unwrap_or(0.0);
    tabulated(op, "stablehlo.log", |x| if x > 0.0 { rounded(libm::log)(x) } else { lowest })
}

pub fn sqrt<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    if input.ty.is_float() {
        return Ok(input.value().sqrt());
    }
    input.require_not_negative();
    // This kernel goes through floats, and cuts the fraction off where others round.
    let real =
        (input.value().convert(TensorType::F32) - input.zero_point()).max(0) * input.scale()?;
    let steps = real.sqrt().divide_exactly(real.scalar(output.scale()?));
    output.encode(steps.min(1 << 30).convert(TensorType::I32).into(), Bounds::NONE)
}

pub fn rsqrt<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    input.require_not_negative();
    if input.ty != TensorType::I8 {
        let highest = 32767.0 * output.scale().unwrap_or(0.0);
        return tabulated(
            op,
            "stablehlo.rsqrt",
            |x| if x > 0.0 { 1.0 / x.sqrt() } else { highest },
        );
    }
    const EXTRA_BITS: i64 = 20;
    let factor = Multiplier::of(1.0 / f64::from(input.scale()?.sqrt() * output.scale()?))?;
    Ok(tables::of_bytes(input, output, |centered| {
        if centered <= 0 {
            return i64::from(i32::MAX).into();
        }
        let root = inverse_square_root(centered.into()).shifted(EXTRA_BITS).apply(Wide::Known(1));
        factor.shifted(-EXTRA_BITS).apply(root)
    }))
}

pub fn cast<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input], output) = (op.values()?, op.output()?);
    let input = match (input.element().number(), output.ty.number()) {
        (Number::Complex(_), Number::Complex(_)) => input,
        (Number::Complex(part), _) => input.map_to("stablehlo.real", part),
        _ => input,
    };
    let (lowest, highest) = output.ty.range();
    Ok(if output.ty == TensorType::Bool {
        input.compare("NE", 0)
    } else if input.element().is_float() && output.ty.is_integer() {
        // StableHLO leaves open what becomes of a float that is out of range. The kernel saturates,
        // and gives the highest integer for NaN.
        let input =
            if input.element() == TensorType::F64 { input } else { input.convert(TensorType::F32) };
        let integers = input.max(lowest).convert(output.element());
        input.compare("LT", highest).select(integers, highest)
    } else if output.ty != output.element() {
        // The program's type is wider than the model's, so it would not saturate by itself.
        input.clamp(lowest, highest).convert(output.element())
    } else {
        input.convert(output.element())
    })
}

pub fn bitcast<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    if ![input.ty, output.ty].iter().all(|ty| ty.is_float() || ty.is_integer()) {
        return Err(unsupported!(
            "StableHLO cannot read the bits of {} as {}",
            input.ty,
            output.ty
        ));
    }
    let state = operation("stablehlo.bitcast_convert", &[input.value()]);
    Ok(op.builder.emit_one(state, output.program_type()?))
}
