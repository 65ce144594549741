//! How far the values of one tensor reach, and the range that loses the least of them.

use crate::eval::kernels::loops::vectors::{fold, greater, lesser};

/// A bin is the top bits of a float, so 16 of them make an octave. Only the top three octaves count.
const BIN_SHIFT: u32 = 19;
const BINS: usize = 48;
const RUN: usize = 16;
/// How many of the samples' highest values tell how much higher that of a new sample may be.
const PEAKS: usize = 6;
const STRETCH: f32 = 0.7;
/// The ends that are tried, in sixteenths of an octave from the highest value.
const TRIED: std::ops::RangeInclusive<i32> = -40..=40;

#[derive(Clone)]
pub struct Spread {
    /// The magnitudes below zero, and those above.
    sides: [Side; 2],
    /// Zero is exact under any scale.
    nonzero: u64,
    /// The least among the highest values of each row, and the length of a row.
    pub lowest_row_peak: f32,
    pub row_length: usize,
    pub is_finite: bool,
}

#[derive(Clone)]
struct Side {
    /// In descending order.
    peaks: [f32; PEAKS],
    /// From the bin of the highest peak downwards.
    counts: [u64; BINS],
}

fn bin(magnitude: f32) -> usize {
    (magnitude.to_bits() >> BIN_SHIFT) as usize
}

impl Spread {
    /// That of one sample. `has_rows` asks for [`Self::lowest_row_peak`].
    pub fn of(values: &[f32], row_length: usize, has_rows: bool) -> Self {
        let rows = values.chunks(row_length.max(1)).filter(|_| has_rows);
        let lowest_row_peak = rows.map(|row| fold(row, f32::MIN, greater)).fold(f32::MAX, f32::min);
        let is_finite = values.iter().fold(true, |all, value| all & value.is_finite());
        let values = if is_finite { values } else { &[] };
        let peaks = [fold(values, 0.0, lesser), fold(values, 0.0, greater)].map(f32::abs);

        // Most values are too small for any bin, and whole runs of those are passed over.
        let (tops, mut counts) = (peaks.map(bin), [[0; BINS + 1]; 2]);
        let [below, above] = peaks.map(|peak| peak / (1 << (BINS / 16)) as f32);
        for run in values.chunks(RUN) {
            if run.iter().fold(false, |any, &value| any | (value > above) | (value < -below)) {
                for value in run {
                    let side = usize::from(value.is_sign_positive());
                    counts[side][(tops[side] - bin(value.abs())).min(BINS)] += 1;
                }
            }
        }
        let side = |side: usize| Side {
            peaks: std::array::from_fn(|rank| if rank == 0 { peaks[side] } else { 0.0 }),
            counts: std::array::from_fn(|bin| counts[side][bin]),
        };
        let nonzero = values.iter().filter(|&&value| value != 0.0).count() as u64;
        Self { sides: [0, 1].map(side), nonzero, lowest_row_peak, row_length, is_finite }
    }

    pub fn add(&mut self, other: &Self) {
        self.sides.iter_mut().zip(&other.sides).for_each(|(side, other)| side.add(other));
        self.nonzero += other.nonzero;
        self.lowest_row_peak = self.lowest_row_peak.min(other.lowest_row_peak);
        self.is_finite &= other.is_finite;
    }

    /// The range, with zero in it, for which rounding to `steps` and clipping cost the least. Nothing
    /// that lies beyond `needed` counts as clipped. The errors of clipping count `weight` times.
    pub fn best_range(
        &self,
        needed: [f32; 2],
        steps: f32,
        is_symmetric: bool,
        weight: f64,
    ) -> [f32; 2] {
        let below = self.sides[0].costs((-needed[0]).max(0.0));
        let above = self.sides[1].costs(needed[1].max(0.0));
        let mut best = (f64::INFINITY, [0.0; 2]);
        for &(low, low_cost) in &below {
            for &(high, high_cost) in &above {
                let width = if is_symmetric { 2.0 * low.max(high) } else { low + high };
                let rounding = self.nonzero as f64 * f64::from(width / steps).powi(2) / 12.0;
                let cost = rounding + weight * (low_cost + high_cost);
                if cost < best.0 {
                    best = (cost, [-low, high]);
                }
            }
        }
        best.1
    }
}

impl Side {
    fn add(&mut self, other: &Self) {
        let mut peaks = [self.peaks, other.peaks].concat();
        peaks.sort_by(|a, b| b.total_cmp(a));
        let mut counts = [0; BINS];
        for side in [&*self, other] {
            let lower = counts.iter_mut().skip(bin(peaks[0]) - bin(side.peaks[0]));
            lower.zip(side.counts).for_each(|(total, count)| *total += count);
        }
        *self = Self { peaks: std::array::from_fn(|rank| peaks[rank]), counts };
    }

    /// Each end that is worth trying, and the squared error of clipping there.
    ///
    /// New samples reach further than those that were seen. So each value counts as if it were
    /// stretched half of the time, by an exponential share whose mean follows the spacing of the peaks.
    fn costs(&self, limit: f32) -> Vec<(f32, f64)> {
        let peaks = self.peaks.map(|peak| peak.min(limit));
        if peaks[0] == 0.0 {
            return vec![(0.0, 0.0)];
        }
        let excess: f32 = peaks.iter().map(|peak| peak - peaks[PEAKS - 1]).sum();
        let stretch = STRETCH * excess / (PEAKS - 1) as f32 / peaks[0];
        let middle = |rank: usize| {
            let bits = (bin(self.peaks[0]).saturating_sub(rank) as u32) << BIN_SHIFT;
            f32::from_bits(bits | 1 << (BIN_SHIFT - 1)).min(peaks[0])
        };
        let cost = |end: f32| {
            let of_bin = |(rank, &count): (usize, &u64)| {
                let value = if rank == 0 { peaks[0] } else { middle(rank) };
                let (over, mean) = (f64::from(value - end), f64::from(stretch * value));
                count as f64
                    * match over {
                        0.0.. => over * over + mean * (over + mean),
                        _ => mean * mean * libm::exp(over / mean),
                    }
            };
            let filled = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
            if end < limit { filled.map(of_bin).sum() } else { 0.0 }
        };
        let ends = TRIED.map(|step| (peaks[0] * libm::exp2f(step as f32 / 16.0)).min(limit));
        ends.map(|end| (end, cost(end))).collect()
    }
}
