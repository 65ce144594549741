//! A real factor as kernels hold it: 31 bits of a fraction, and a power of two.

use super::{FixedWidth, Wide};
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::Builder;
use crate::model::TensorType;

/// Stands for `fraction / 2^31 * 2^exponent`.
#[derive(Clone, Copy)]
pub struct Multiplier<'b> {
    pub fraction: Wide<'b>,
    pub exponent: Wide<'b>,
}

impl<'b> Multiplier<'b> {
    pub fn of(factor: impl Into<f64>) -> Result<Self> {
        let (fraction, exponent) = Self::parts(factor.into())?;
        Ok(Self { fraction: fraction.into(), exponent: exponent.into() })
    }

    /// The factor that brings a product of numbers in two scales to a third.
    pub fn of_product(left: f32, right: f32, result: f32) -> Result<Self> {
        Self::of(f64::from(left) * f64::from(right) / f64::from(result))
    }

    /// Fails unless [`Self::apply_to_long`] can apply the factor as a kernel does.
    pub fn check_long(factor: f64) -> Result<()> {
        match factor.abs() < 128.0 {
            true => Ok(()),
            false => {
                Err(unsupported!("its scales give a factor of {factor:e}, which is too large"))
            }
        }
    }

    /// One factor for all, or one for each index of the last dimension.
    pub fn of_each(builder: &'b Builder, factors: &[f64]) -> Result<Self> {
        if let [factor] = *factors {
            return Self::of(factor);
        }
        let parts =
            factors.iter().map(|&factor| Self::parts(factor)).collect::<Result<Vec<_>>>()?;
        let fractions = builder.list(TensorType::I32, parts.iter().map(|&(fraction, _)| fraction));
        let exponents = builder.list(TensorType::I8, parts.iter().map(|&(_, exponent)| exponent));
        Ok(Self { fraction: fractions.into(), exponent: exponents.into() })
    }

    /// The fraction and the exponent of a factor. One that is too small to matter counts as zero.
    pub fn parts(factor: f64) -> Result<(i64, i64)> {
        let (fraction, exponent) = libm::frexp(factor);
        let parts = match (fraction * 2f64.powi(31)).round() as i64 {
            0x8000_0000 => (0x4000_0000, i64::from(exponent) + 1),
            fraction => (fraction, i64::from(exponent)),
        };
        match parts.1 {
            ..-31 => Ok((0, 0)),
            -31..=31 if factor.is_finite() => Ok(parts),
            _ => Err(unsupported!("its scales give a factor of {factor:e}, which is too large")),
        }
    }

    /// The parts of `factor / count`, as the kernels that take a mean form them.
    pub fn parts_of_mean(factor: f64, count: i64) -> Result<(i64, i64)> {
        let (fraction, exponent) = Self::parts(factor)?;
        // The fraction is shifted up before it is divided, to lose as few bits as possible.
        let shift = i64::from(count.ilog2()).min(32).min(31 + exponent);
        Ok(((fraction << shift) / count, exponent - shift))
    }

    /// The fraction that [`Self::apply_to_long`] multiplies by, and the bits that it shifts down.
    pub fn long_parts(factor: f64) -> Option<(i64, u32)> {
        let parts = Self::check_long(factor).and_then(|()| Self::of(factor)).ok()?;
        Some((parts.short_fraction().known()?, (15 - parts.exponent.known()?) as u32))
    }

    /// This factor times a power of two.
    pub fn shifted(self, bits: impl Into<Wide<'b>>) -> Self {
        Self { exponent: self.exponent + bits, ..self }
    }

    /// Multiplies numbers of 32 bits. It rounds twice: after the fraction, and after the shift.
    pub fn apply(self, numbers: Wide<'b>) -> Wide<'b> {
        match (numbers, self.fraction, self.exponent) {
            // A factor of exactly 1.
            (_, Wide::Known(0x4000_0000), Wide::Known(1)) => numbers,
            (Wide::Computed(numbers), Wide::Computed(fraction), Wide::Computed(exponent)) => {
                let arguments = [numbers, fraction, exponent];
                Wide::Computed(numbers.builder.outlined("rescale", 0, &arguments, |own, _| {
                    let factor = Multiplier { fraction: own[1].into(), exponent: own[2].into() };
                    factor.round_twice(own[0].into()).value(own[0].builder)
                }))
            }
            _ => self.round_twice(numbers),
        }
    }

    fn round_twice(self, numbers: Wide<'b>) -> Wide<'b> {
        let (left, right) = (self.exponent.max(0), (-self.exponent).max(0));
        let raised = if left.known() == Some(0) { numbers } else { (numbers << left).wrap(32) };
        FixedWidth::FULL.multiply(raised, self.fraction).shift_rounding_away(right)
    }

    /// As [`Self::apply`], but all halves round upwards, as in the runtime's fast matrix products.
    pub fn apply_rounding_up(self, numbers: Wide<'b>) -> Wide<'b> {
        let (left, right) = (self.exponent.max(0), (-self.exponent).max(0));
        FixedWidth::FULL.multiply(numbers << left, self.fraction).shift_rounding_up(right)
    }

    /// Multiplies the sums of a 16-bit kernel. They take up to 48 bits, so the fraction is cut to
    /// 15 bits for the product to fit in 64.
    pub fn apply_to_long(self, sums: Wide<'b>) -> Wide<'b> {
        (sums * self.short_fraction()).shift_rounding_up(-self.exponent + 15)
    }

    /// The fraction in 15 bits.
    pub fn short_fraction(self) -> Wide<'b> {
        self.fraction.shift_rounding_up(16).min(0x7FFF)
    }
}

/// The exponent of a scale, if it is so close to a power of two that the kernels treat it as one.
pub fn power_of_two(scale: f32) -> Option<i64> {
    let exponent = libm::log2(scale.into());
    ((exponent - exponent.round()).abs() < 1e-3).then_some(exponent.round() as i64)
}

#[test]
fn a_factor_is_split_and_rounds_twice() {
    assert_eq!(Multiplier::parts(0.75).unwrap(), (0x6000_0000, 0));
    assert_eq!(Multiplier::parts(1.0 - 1e-12).unwrap(), (0x4000_0000, 1));
    assert_eq!(Multiplier::parts(1e-12).unwrap(), (0, 0));
    assert!(Multiplier::parts(1e12).is_err() && Multiplier::parts(f64::NAN).is_err());
    // 5 * 0.25 is 1.25, but 5 * 0.5 rounds to 3, and half of that rounds to 2.
    assert_eq!(Multiplier::of(0.25).unwrap().apply(5.into()).known(), Some(2));
    assert_eq!(Multiplier::of(0.25).unwrap().apply_to_long(5.into()).known(), Some(1));
}
