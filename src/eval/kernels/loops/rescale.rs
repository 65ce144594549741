//! Brings integers to another scale.

use super::vectors::{accumulate, repeated, to_integer, update, vectorized};

/// A fixed-point multiplier in the form that suits vectors. It gives the bits of the one that the
/// StableHLO rules use, which works on one number at a time or builds operations.
#[derive(Clone, Copy)]
pub struct Factor {
    fraction: i32,
    /// The bits to shift up before the product, and down after it.
    raise: u32,
    lower: u32,
}

impl Factor {
    /// Stands for `fraction / 2^31 * 2^exponent`. The exponent is from -31 to 31.
    pub fn new(fraction: i32, exponent: i32) -> Self {
        Self { fraction, raise: exponent.max(0) as u32, lower: exponent.min(0).unsigned_abs() }
    }

    /// Rounds twice: halves of the product go up, and halves of the shift go away from zero.
    #[inline(always)]
    pub fn apply(self, number: i32) -> i32 {
        let wide = i64::from(number << self.raise) * i64::from(self.fraction);
        let product = ((wide + (1 << 30)) >> 31) as i32;
        let magnitude = ((product.unsigned_abs() + (1 << self.lower >> 1)) >> self.lower) as i32;
        if product < 0 { magnitude.wrapping_neg() } else { magnitude }
    }

    pub fn apply_to_all(self, numbers: &mut [i32]) {
        vectorized!(update(numbers, move |number| self.apply(number)));
    }
}

/// A factor for all channels of a result, or one for each.
pub enum Rescale {
    One(Factor),
    /// The fields of the factors lie apart, so that vectors can load them.
    Each {
        fractions: Vec<i32>,
        raises: Vec<u32>,
        lowers: Vec<u32>,
    },
    /// Rounds once. The results are limited to ±2^21.
    InFloats(Vec<f64>),
}

impl Rescale {
    pub fn fixed(factors: &[Factor]) -> Self {
        if let [factor] = *factors {
            return Self::One(factor);
        }
        let factors = repeated(factors);
        Self::Each {
            fractions: factors.iter().map(|factor| factor.fraction).collect(),
            raises: factors.iter().map(|factor| factor.raise).collect(),
            lowers: factors.iter().map(|factor| factor.lower).collect(),
        }
    }

    pub fn in_floats(factors: &[f64]) -> Self {
        Self::InFloats(repeated(factors))
    }

    /// `numbers` start with the first channel.
    pub fn apply(&self, numbers: &mut [i32]) {
        match self {
            Self::One(factor) => factor.apply_to_all(numbers),
            Self::Each { fractions, raises, lowers } => {
                for numbers in numbers.chunks_mut(fractions.len()) {
                    vectorized!(apply_each(numbers, fractions, raises, lowers));
                }
            }
            Self::InFloats(factors) => {
                for numbers in numbers.chunks_mut(factors.len()) {
                    vectorized!(accumulate(numbers, factors, |number, factor| {
                        to_integer((f64::from(number) * factor).round() as f32)
                    }));
                }
            }
        }
    }
}

#[inline(always)]
fn apply_each(numbers: &mut [i32], fractions: &[i32], raises: &[u32], lowers: &[u32]) {
    let factors = fractions.iter().zip(raises).zip(lowers);
    for (number, ((&fraction, &raise), &lower)) in numbers.iter_mut().zip(factors) {
        *number = Factor { fraction, raise, lower }.apply(*number);
    }
}
