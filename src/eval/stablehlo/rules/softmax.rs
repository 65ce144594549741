//! Softmax and its logarithm, along the last dimension.

use super::tables::Segments;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::fixed::{FixedWidth, Multiplier, Wide, logarithm, reciprocal};
use crate::eval::stablehlo::source::{Bounds, Lowering, SourceTensor};
use crate::model::TensorType::{F32, I16, I32};
use crate::model::options::SoftmaxOptions;

/// The integer bits of an exponent, and of the sum of the powers, in the 8-bit kernels.
const EXPONENT_BITS: i64 = 5;
const SUM_BITS: i64 = 12;

pub fn softmax<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output, beta) = (op.input(0)?, op.output()?, op.options::<SoftmaxOptions>().beta);
    if input.ty.is_float() {
        let powers = (below_largest(input.value().convert(F32)) * beta).exp();
        return Ok((powers / powers.sum_rows()).convert(input.ty));
    }
    if input.ty == I16 {
        return Ok(output.narrow(of_shorts(input, beta, op.is_micro())?));
    }
    let bytes = EightBitSoftmax::new(input, beta)?;
    let inverse = reciprocal(bytes.sum, SUM_BITS);
    let dropped = -inverse.exponent + (31 - output.ty.bits().unwrap_or(8) as i64);
    let shares =
        FixedWidth::FULL.multiply(bytes.powers, inverse.fraction).shift_rounding_away(dropped);
    // The lowest integer stands for 0, whatever the zero point says.
    Ok(output.narrow((shares + output.ty.range().0).saturate(output.ty)))
}

pub fn log_softmax<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    if input.ty.is_float() {
        let exponents = below_largest(input.value());
        return Ok(exponents - exponents.exp().sum_rows().map("stablehlo.log"));
    }
    let bytes = EightBitSoftmax::new(input, 1.0)?;
    let logarithms = bytes.factor.apply(bytes.differences) - logarithm(bytes.sum);
    // The output has 4 bits of fraction.
    let steps = logarithms.shift_rounding_away(31 - EXPONENT_BITS - 4);
    output.encode((bytes.reach + bytes.differences).if_negative(-255, steps), Bounds::NONE)
}

/// Each element less the largest of its row.
fn below_largest(numbers: HloValue<'_>) -> HloValue<'_> {
    numbers - numbers.reduce_rows("stablehlo.maximum")
}

/// What the two kernels for 8-bit inputs share.
struct EightBitSoftmax<'a> {
    differences: Wide<'a>,
    /// Turns a difference into an exponent.
    factor: Multiplier<'a>,
    /// A difference beyond this would overflow the exponent, and has a power of 0.
    reach: Wide<'a>,
    powers: Wide<'a>,
    sum: Wide<'a>,
}

impl<'a> EightBitSoftmax<'a> {
    fn new(input: SourceTensor<'a>, beta: f32) -> Result<Self> {
        let unit = f64::from(1 << (31 - EXPONENT_BITS));
        let factor = f64::from(beta) * f64::from(input.scale()?) * unit;
        if factor.is_nan() || factor <= 1.0 {
            return Err(unsupported!(
                "beta times the scale of {input} is too small for the kernel"
            ));
        }
        let factor = Multiplier::of(factor.min(i32::MAX.into()))?;
        let reach = Wide::Known(31 << (31 - EXPONENT_BITS)) >> factor.exponent;
        let power = |distance: i64| {
            let power = FixedWidth::FULL.exp(factor.apply((-distance).into()), EXPONENT_BITS);
            (reach - distance).if_negative(0, power).known().unwrap_or_default()
        };
        let builder = input.builder();
        let differences = below_largest(input.value().convert(I32));
        let powers =
            Wide::from(builder.table(I32, &[256], (0..256).map(power)).take(0, -differences));
        let sum = powers.shift_rounding_away(SUM_BITS).value(builder).sum_rows().into();
        Ok(Self { differences: differences.into(), factor, reach, powers, sum })
    }
}

/// The kernel for 16 bits looks up both the powers, from -10 to 0, and the reciprocal of their sum.
fn of_shorts(input: SourceTensor<'_>, beta: f32, is_micro: bool) -> Result<Wide<'_>> {
    let (builder, step) = (input.builder(), |span: f64| span / 65535.0);
    // TFLite Micro fills its tables in single precision.
    let precision: fn(f64) -> f64 = if is_micro { |x| (x as f32).into() } else { |x| x };
    let table = |span, zero_point, function: &dyn Fn(f64) -> f64| {
        let [from, to] = [span, 2.0].map(|span| precision(step(span)));
        Segments::new((from, zero_point), (to, 0), |x| precision(function(x)), precision)
    };
    let exp = table(10.0, 32767, &libm::exp);
    let inverse = table(1.0, -32768, &|x| 1.0 / precision(1.0 + x));

    let factor = Multiplier::of(f64::from(input.scale()?) * f64::from(beta) / step(10.0))?;
    let exponents = factor.apply(below_largest(input.value().convert(I32)).into());
    let powers = exp.look_up(builder, (exponents + 32767).saturate(I16));
    let sum = Wide::from(powers.value(builder).sum_rows());
    // The sum is brought between 1 and 2, and that range is spread over 16 bits.
    let zeros = sum.leading_zeros();
    let normal = (sum << (zeros - 1)).shift_rounding_up(14) - (3 << 15);
    let shares = powers * inverse.look_up(builder, normal.saturate(I16));
    Ok(shares.shift_rounding_up(-zeros + 31).clamp(0, 32767))
}
