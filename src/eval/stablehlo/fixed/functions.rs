//! Real functions on fixed-point numbers.
//!
//! A number with `n` integer bits lies between `-2^n` and `2^n`, and the rest of its width holds
//! the fraction. A product has the integer bits of both factors together.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

use super::{Multiplier, Wide};

/// The number of bits that a fixed-point number is stored in.
#[derive(Clone, Copy)]
pub struct FixedWidth(i64);

impl FixedWidth {
    pub const SHORT: Self = Self(16);
    pub const FULL: Self = Self(32);

    /// The largest number. Without integer bits, it stands for 1.
    fn most(self) -> i64 {
        (1 << (self.0 - 1)) - 1
    }

    fn constant<'b>(self, real: f64, integer_bits: i32) -> Wide<'b> {
        let in_32_bits = (real * 2f64.powi(31 - integer_bits)).round() as i64;
        Wide::Known(in_32_bits).shift_rounding_away(32 - self.0)
    }

    pub fn multiply<'b>(self, left: Wide<'b>, right: Wide<'b>) -> Wide<'b> {
        (left * right).shift_rounding_up(self.0 - 1)
    }

    /// Multiplies by a power of two, and saturates.
    pub fn raise<'b>(self, number: Wide<'b>, bits: impl Into<Wide<'b>>) -> Wide<'b> {
        (number << bits).clamp(-self.most() - 1, self.most())
    }

    /// `e^x` for an `x` that is not positive. The result has no integer bits.
    pub fn exp(self, x: Wide<'_>, integer_bits: i64) -> Wide<'_> {
        let fraction_bits = self.0 - 1 - integer_bits;
        let quarter = 1 << (fraction_bits - 2);
        let near_zero = (x & (quarter - 1)) - quarter;
        let mut result = self.exp_near_zero(near_zero << integer_bits);
        // The rest is a whole number of quarters, and each of its bits adds a constant factor.
        let rest = near_zero - x;
        for power in -2..integer_bits.min(5) {
            let factor = self.constant(libm::exp(-libm::exp2(power as f64)), 0);
            // Moves the bit that is worth `2^power` into the sign, to test it.
            let bit = rest << (63 - fraction_bits - power);
            result = bit.if_negative(self.multiply(result, factor), result);
        }
        if integer_bits > 5 {
            result = (x + (32 << fraction_bits)).if_negative(0, result);
        }
        x.if_negative(result, self.most())
    }

    /// `e^x` from -1/4 up to 0, by five terms of the series around -1/8.
    fn exp_near_zero(self, x: Wide<'_>) -> Wide<'_> {
        let (center, third) = (self.constant(libm::exp(-0.125), 0), self.constant(1.0 / 3.0, 0));
        let x = x + self.constant(0.125, 0);
        let square = self.multiply(x, x);
        let (cube, fourth) = (self.multiply(square, x), self.multiply(square, square));
        let higher = self.multiply(fourth.shift_rounding_away(2) + cube, third) + square;
        (self.multiply(x + higher.shift_rounding_away(1), center) + center).min(self.most())
    }

    /// `2 / (1 + x)` for an `x` from 0 to 1, with two integer bits, by Newton's method.
    fn two_over_one_plus(self, x: Wide<'_>) -> Wide<'_> {
        let divisor = (x + self.most()).shift_rounding_up(1);
        let slope = self.constant(-32.0 / 17.0, 2);
        let guess = self.multiply(divisor, slope) + self.constant(48.0 / 17.0, 2);
        (0..3).fold(guess, |guess, _| {
            let error = self.constant(1.0, 2) - self.multiply(divisor, guess);
            guess + self.raise(self.multiply(guess, error), 2)
        })
    }

    fn one_over_one_plus(self, x: Wide<'_>) -> Wide<'_> {
        self.raise(self.two_over_one_plus(x), 1)
    }

    /// The result has no integer bits.
    pub fn logistic(self, x: Wide<'_>, integer_bits: i64) -> Wide<'_> {
        let upper = self.one_over_one_plus(self.exp(-x.abs(), integer_bits));
        x.if_negative(-upper + self.most(), (-x).if_negative(upper, self.constant(0.5, 0)))
    }

    /// The result has no integer bits.
    pub fn tanh(self, x: Wide<'_>, integer_bits: i64) -> Wide<'_> {
        // One more integer bit doubles the number.
        let decay = self.exp(-x.abs(), integer_bits + 1);
        let upper = self.raise(self.two_over_one_plus(decay) - self.constant(1.0, 2), 2);
        x.if_negative(-upper, (-x).if_negative(upper, 0))
    }
}

/// `1 / x` for a positive `x` of 32 bits.
pub fn reciprocal(x: Wide<'_>, integer_bits: i64) -> Multiplier<'_> {
    let zeros = x.leading_zeros();
    let above_one = (x << zeros) - (1_i64 << 31);
    Multiplier {
        fraction: FixedWidth::FULL.one_over_one_plus(above_one),
        exponent: zeros - integer_bits,
    }
}

/// `1 / sqrt(x)` for an integer of 32 bits. Anything below 2 counts as 1.
pub fn inverse_square_root(x: Wide<'_>) -> Multiplier<'_> {
    let width = FixedWidth::FULL;
    // Powers of four bring the number between 1/4 and 1, as it reads with two integer bits.
    let pairs = ((x.max(1).leading_zeros() - 1) >> 1) - 1;
    let scaled = pairs.if_negative(x >> 2, x << (pairs.max(0) * 2));
    let half = (scaled >> 1).shift_rounding_away(1);
    let root = (0..5).fold(width.constant(1.0, 3), |guess, _| {
        let cube = width.raise(width.multiply(width.multiply(guess, guess), guess), 6);
        width.raise(width.multiply(guess, width.constant(1.5, 3)) - width.multiply(half, cube), 3)
    });
    let fraction = width.multiply(root, width.constant(FRAC_1_SQRT_2, 0));
    let exponent = pairs - 11;
    let above_two = x - 2;
    Multiplier {
        fraction: above_two.if_negative(width.most(), fraction << exponent.max(0)),
        exponent: above_two.if_negative(0, exponent.min(0)),
    }
}

/// `ln(x)` for an `x` of at least 1. `x` has 12 integer bits, and the result has 5.
pub fn logarithm(x: Wide<'_>) -> Wide<'_> {
    let width = FixedWidth::FULL;
    let times = |number, real| width.multiply(number, width.constant(real, 0));
    let fourth_root = SQRT_2.sqrt();

    // `x` is split into a power of two and a rest. That is done in two ways, whose rests differ by
    // a factor of the square root of 2, and the smaller rest is used. `power` has 6 integer bits.
    let quarter = width.constant(0.25, 6);
    let (zeros, root_zeros) = (x.leading_zeros(), times(x, FRAC_1_SQRT_2).leading_zeros() - 1);
    let rest =
        width.raise(times(x << (zeros - 1), FRAC_1_SQRT_2), 1).min(width.raise(x, root_zeros));
    let power = (((-zeros + 12) << 25) + quarter).max(((-root_zeros + 12) << 25) - quarter);

    // A quotient of polynomials gives the logarithm of the rest.
    let center = width.constant(1.0 / fourth_root, 0);
    let (mean, distance) = ((rest + center).shift_rounding_up(1), (rest - center) * 2);
    let square = width.multiply(distance, distance);
    let cubic = times(width.multiply(distance, square), 11.0 / 240.0 * fourth_root);
    let dividend = width.multiply(distance, rest) + cubic;
    let linear = distance + width.constant(2.0 / fourth_root - fourth_root, 0);
    let divisor = width.multiply(mean, linear + times(square, fourth_root / 20.0))
        + times(distance, fourth_root / 4.0);
    let quotient =
        width.multiply(dividend.shift_rounding_away(6), width.one_over_one_plus(divisor));
    width.raise(times(power, LN_2) + quotient, 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn real(number: Wide<'_>, fraction_bits: i32) -> f64 {
        number.known().unwrap() as f64 / 2f64.powi(fraction_bits)
    }

    fn factor(multiplier: Multiplier<'_>) -> f64 {
        real(multiplier.fraction, 31) * real(multiplier.exponent, 0).exp2()
    }

    #[test]
    fn short_functions_stay_near_the_real_ones() {
        for raw in (-32768..32768).step_by(97) {
            let (x, number) = (Wide::Known(raw), raw as f64 / 4096.0);
            assert!(
                (real(FixedWidth::SHORT.tanh(x, 3), 15) - number.tanh()).abs() < 5e-4,
                "{number}"
            );
            let logistic = 1.0 / (1.0 + (-number).exp());
            assert!(
                (real(FixedWidth::SHORT.logistic(x, 3), 15) - logistic).abs() < 5e-4,
                "{number}"
            );
        }
    }

    #[test]
    fn full_functions_stay_near_the_real_ones() {
        for raw in (0..52).map(|step| 1.5f64.powi(step) as i64 + 1) {
            let (x, number) = (Wide::Known(raw), raw as f64);
            let exp = (-number / 2f64.powi(26)).exp();
            assert!((real(FixedWidth::FULL.exp(-x, 5), 31) - exp).abs() < 1e-6, "{raw}");
            assert!((factor(reciprocal(x, 31)) * number - 1.0).abs() < 1e-6, "{raw}");
            assert!((factor(inverse_square_root(x)) * number.sqrt() - 1.0).abs() < 1e-4, "{raw}");
            let log = (number / 2f64.powi(19)).ln();
            assert!(log < 0.0 || (real(logarithm(x), 26) - log).abs() < 1e-5, "{raw}");
        }
    }
}
