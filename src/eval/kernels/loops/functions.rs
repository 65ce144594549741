//! Functions of a float, without branches or calls so that loops over them vectorize. They give
//! the same bits on every processor. `exp`, `logistic` and `tanh` are within a few units of the last
//! place.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LOG2_E};

use super::vectors::{ROUNDER, clamp};

/// Splits `e^x` into `2^power * (1 + excess)`, and gives those two. `x` must be within ±2^21.
#[inline(always)]
fn split_exp(x: f32) -> (i32, f32) {
    // The first part of ln 2 has so few bits that its product with the power is exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let rounded = x * LOG2_E + ROUNDER;
    let power = rounded - ROUNDER;
    let rest = x - power * LN_2[0] - power * LN_2[1];
    // Taylor's series, from the term of degree 7 down to that of degree 2.
    let mut series = 1.0 / 5040.0;
    for factorial in [720.0, 120.0, 24.0, 6.0, 2.0] {
        series = series * rest + 1.0 / factorial;
    }
    (rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32, rest + rest * rest * series)
}

/// `power` must be from -126 to 127.
#[inline(always)]
fn two_to(power: i32) -> f32 {
    f32::from_bits((power.wrapping_add(127) as u32) << 23)
}

#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let (power, excess) = split_exp(clamp(x, [-110.0, 90.0]));
    // Two factors reach the powers that overflow or underflow, which one could not hold.
    (1.0 + excess) * two_to(power >> 1) * two_to(power - (power >> 1))
}

#[inline(always)]
pub fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    // This is `e^2x - 1`, formed so that a small `x` keeps its digits.
    let (power, excess) = split_exp(clamp(2.0 * x, [-20.0, 20.0]));
    let growth = two_to(power) * excess + (two_to(power) - 1.0);
    growth / (growth + 2.0)
}

/// This takes `erfc` from formula 7.1.26 of Abramowitz and Stegun, which is within 1.5e-7.
#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    let t = 1.0 / (x.abs() * (FRAC_1_SQRT_2 * 0.327_591_1) + 1.0);
    let mut polynomial = t * 1.061_405_4;
    for coefficient in [-1.453_152, 1.421_413_8, -0.284_496_72, 0.254_829_6] {
        polynomial = (polynomial + coefficient) * t;
    }
    let tail = 0.5 * polynomial * exp(-0.5 * x * x);
    x * if x > 0.0 { 1.0 - tail } else { tail }
}

#[inline(always)]
pub fn gelu_by_tanh(x: f32) -> f32 {
    x * 0.5 * (tanh((x + x * x * x * 0.044_715) * (FRAC_2_SQRT_PI * FRAC_1_SQRT_2)) + 1.0)
}

#[test]
fn the_functions_are_close_to_the_exact_ones() {
    type Function<T> = fn(T) -> T;
    let pairs: [(Function<f32>, Function<f64>); 3] =
        [(exp, f64::exp), (logistic, |x| 1.0 / (1.0 + (-x).exp())), (tanh, f64::tanh)];
    let sweep = (-12_000..12_000).map(|step| step as f32 / 100.0);
    let edges = [1e-20, -1e-5, f32::MAX, f32::MIN, f32::INFINITY, f32::NEG_INFINITY];
    for (fast, exact) in pairs {
        assert!(fast(f32::NAN).is_nan());
        for x in sweep.clone().chain(edges) {
            let (got, wanted) = (fast(x), exact(x.into()) as f32);
            let allowed = 4.0 * f32::EPSILON * wanted.abs() + f32::MIN_POSITIVE;
            assert!(got == wanted || (got - wanted).abs() <= allowed, "{x}: {got} for {wanted}");
        }
    }
}
