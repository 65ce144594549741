//! Sums up how far one tensor is from another.

use super::gains::Gains;
use crate::eval::Value;
use crate::eval::entry::Port;
use crate::model::TensorType;
use crate::report::run::classes;

const MOST_CHANNELS: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct Tally {
    /// The sums of the squares of the first tensor, and of the errors.
    signal: f64,
    noise: f64,
    /// The part of `noise` where the second tensor is at an end of its range, and the first is past it.
    clipped_noise: f64,
    pub largest_error: f64,
    /// Whether any sample gave both tensors one shape, and whether any did not.
    pub shapes_agreed: bool,
    pub shapes_differed: bool,
    /// Whether the first tensor has held NaN, and whether it has held anything else.
    pub has_nan: bool,
    pub has_numbers: bool,
    /// The rows of scores, and those among them that have the same best class.
    rows: u64,
    agreeing_rows: u64,
    /// Empty unless floats are held against `INT8`.
    gains: Gains,
}

impl Tally {
    /// The tally of one sample.
    pub fn of(first: (&Port, &Value), second: (&Port, &Value), is_classifier: bool) -> Self {
        let [long_sizes, other_long_sizes] =
            [first.1, second.1].map(|value| value.shape().iter().filter(|&&size| size != 1));
        if long_sizes.ne(other_long_sizes) {
            return Self { shapes_differed: true, ..Self::beyond_measure() };
        }
        let (expected, actual) = (first.0.reals(first.1), second.0.reals(second.1));
        let has_strings = [first.1.ty(), second.1.ty()].contains(&TensorType::String);
        let strings_differ = has_strings && first.1.strings().ok() != second.1.strings().ok();
        let mut tally = if strings_differ || expected.len() != actual.len() {
            Self::beyond_measure()
        } else {
            Self::of_numbers(&expected, &actual)
        };
        let is_wide = |ty| [first.1.ty(), second.1.ty()] == [ty; 2];
        if (is_wide(TensorType::I64) || is_wide(TensorType::U64))
            && first.1.words::<u8>() != second.1.words::<u8>()
        {
            // A float cannot tell such integers from their neighbours.
            (tally.noise, tally.largest_error) =
                (tally.noise.max(1.0), tally.largest_error.max(1.0));
        }
        tally.shapes_agreed = true;
        tally.has_nan = expected.iter().any(|real| real.is_nan());
        tally.has_numbers = expected.iter().any(|real| !real.is_nan());
        if let Some((lowest, highest)) = second.0.range() {
            let is_clipped = |&(&expected, &actual): &(&f64, &f64)| {
                (expected < actual && actual <= lowest) || (expected > actual && actual >= highest)
            };
            let clipped = expected.iter().zip(&actual).filter(is_clipped);
            tally.clipped_noise = clipped.map(|(a, b)| (a - b) * (a - b)).sum();
        }
        if let Some(&channels @ 2..=MOST_CHANNELS) = second.1.shape().last()
            && [first.1.ty(), second.1.ty()] == [TensorType::F32, TensorType::I8]
        {
            tally.gains = Gains::of(&expected, &actual, channels);
        }
        if let Some(count) = classes::class_count(first.1.shape()).filter(|_| is_classifier) {
            for (expected, actual) in expected.chunks(count).zip(actual.chunks(count)) {
                tally.rows += 1;
                tally.agreeing_rows +=
                    u64::from(classes::best(expected, 1) == classes::best(actual, 1));
            }
        }
        tally
    }

    fn of_numbers(expected: &[f64], actual: &[f64]) -> Self {
        let mut tally = Self::default();
        for (&expected, &actual) in expected.iter().zip(actual) {
            if expected.is_finite() && actual.is_finite() {
                let error = (expected - actual).abs();
                tally.signal += expected * expected;
                tally.noise += error * error;
                tally.largest_error = tally.largest_error.max(error);
            } else if expected != actual && !(expected.is_nan() && actual.is_nan()) {
                return Self::beyond_measure();
            }
        }
        tally
    }

    fn beyond_measure() -> Self {
        Self { noise: f64::INFINITY, largest_error: f64::INFINITY, ..Self::default() }
    }

    pub fn add(&mut self, other: &Self) {
        self.signal += other.signal;
        self.noise += other.noise;
        self.clipped_noise += other.clipped_noise;
        self.largest_error = self.largest_error.max(other.largest_error);
        self.shapes_agreed |= other.shapes_agreed;
        self.shapes_differed |= other.shapes_differed;
        self.has_nan |= other.has_nan;
        self.has_numbers |= other.has_numbers;
        self.gains.add(&other.gains);
        self.rows += other.rows;
        self.agreeing_rows += other.agreeing_rows;
    }

    /// In decibels, and never NaN.
    pub fn snr(&self) -> f64 {
        if self.largest_error == 0.0 {
            return f64::INFINITY;
        }
        // The squares of 64-bit floats may overflow or vanish, which must not pass for equality.
        let snr = 10.0 * (self.signal / self.noise).log10();
        if snr.is_finite() { snr } else { f64::NEG_INFINITY }
    }

    /// The ratio once the gain of each channel is undone, if that halves the noise.
    pub fn rescaled_snr(&self) -> Option<f64> {
        let noise = self.gains.noise().filter(|&noise| noise > 0.0 && 2.0 * noise < self.noise)?;
        Some(10.0 * (self.signal / noise).log10()).filter(|_| self.noise.is_finite())
    }

    pub fn is_mostly_clipped(&self) -> bool {
        self.noise.is_finite() && 2.0 * self.clipped_noise > self.noise
    }

    pub fn top_class_agreement(&self) -> Option<f64> {
        (self.rows > 0).then(|| self.agreeing_rows as f64 / self.rows as f64)
    }
}

#[test]
fn the_ratio_is_that_of_the_sums_of_squares() {
    let (inf, nan) = (f64::INFINITY, f64::NAN);
    let snr = |expected: &[f64], actual: &[f64]| Tally::of_numbers(expected, actual).snr();
    assert_eq!(snr(&[6.0, 8.0], &[6.0, 9.0]), 20.0);
    assert_eq!(snr(&[10.0, nan, -inf], &[9.0, nan, -inf]), 20.0);
    assert_eq!(snr(&[0.0, nan], &[-0.0, nan]), inf);
    assert_eq!(snr(&[], &[]), inf);
    for (expected, actual) in [(0.0, 1.0), (1.0, nan), (nan, 1.0), (inf, -inf), (1e-300, 2e-300)] {
        assert_eq!(snr(&[expected], &[actual]), -inf, "{expected} and {actual}");
    }
}
