//! Sees through a quantizer that has scaled narrow channels up, and back in the next layer.

/// The widest channel of such a tensor keeps its values, give or take their rounding.
const UNCHANGED: f64 = 1.1;
/// With fewer values in each channel, any noise would pass for a gain.
const FEWEST_ROWS: usize = 4;

/// For each channel, the sums of the first tensor squared, of the two multiplied, and of the second
/// squared.
#[derive(Clone, Default)]
pub struct Gains {
    sums: Vec<[f64; 3]>,
    rows: usize,
}

impl Gains {
    pub fn of(first: &[f64], second: &[f64], channels: usize) -> Self {
        let mut sums = vec![[0.0; 3]; channels];
        for (first, second) in first.chunks(channels).zip(second.chunks(channels)) {
            for (sum, (a, b)) in sums.iter_mut().zip(first.iter().zip(second)) {
                *sum = [sum[0] + a * a, sum[1] + a * b, sum[2] + b * b];
            }
        }
        Self { sums, rows: first.len() / channels }
    }

    pub fn add(&mut self, other: &Self) {
        self.sums.resize(self.sums.len().max(other.sums.len()), [0.0; 3]);
        for (sum, other) in self.sums.iter_mut().zip(&other.sums) {
            *sum = std::array::from_fn(|at| sum[at] + other[at]);
        }
        self.rows += other.rows;
    }

    /// The sum of the squared errors once each gain above 1 is undone, if some channel has none.
    pub fn noise(&self) -> Option<f64> {
        let gain = |[first, both, _]: &[f64; 3]| (both / first).max(1.0);
        let has_anchor = self.sums.iter().any(|sums| sums[0] > 0.0 && gain(sums) < UNCHANGED);
        let noise =
            |sums: &[f64; 3]| sums[0] - 2.0 * sums[1] / gain(sums) + sums[2] / gain(sums).powi(2);
        (has_anchor && self.rows >= FEWEST_ROWS).then(|| self.sums.iter().map(noise).sum())
    }
}
