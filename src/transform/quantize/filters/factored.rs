//! The covariances of a block as `Uᵀ D U`, with ones on the diagonal of the upper triangle `U`.
//!
//! The error `e` of some weights then costs the sum of `D[j] * (U e)[j]²`. Rounding from the last weight
//! to the first, each can cancel what the earlier ones left in its term. This is Babai's nearest plane
//! method, which gives what GPTQ does (arXiv 2210.17323) without inverting a matrix.

use super::filter::nearest;
use super::moments::{Block, dot};
use crate::transform::quantize::scheme::Grid;

/// How much each variance is raised if there are as many rows as places, and by which share of the
/// mean variance in any case.
const DOUBT: f32 = 1.5;
const FLOOR: f32 = 0.002;

pub struct Factored {
    /// The places in the block by rising variance, so that those which count most are rounded first.
    order: Vec<usize>,
    diagonal: Vec<f32>,
    /// Each row of `U`, right of the diagonal.
    upper: Vec<Vec<f32>>,
    /// For each place, how its error goes with what is seen, in `order`. It may be empty.
    errors: Vec<Vec<f32>>,
}

impl Factored {
    /// `count` is the number of rows that `block` has seen.
    pub fn of(block: &Block, count: f32) -> Self {
        let (size, variance) = (block.places.len(), |it| block.covariance(it, it, count).max(0.0));
        let mut order: Vec<_> = (0..size).collect();
        order.sort_by(|&a, &b| variance(a).total_cmp(&variance(b)));

        // Few rows show chance correlations, and a weight must not lean on those.
        let doubt = DOUBT * size as f32 / count;
        let floor =
            FLOOR * (0..size).map(variance).sum::<f32>() / size as f32 * (1.0 + 10.0 * doubt);
        let row = |(rank, &place): (usize, &usize)| -> Vec<f64> {
            let own = variance(place) * (1.0 + doubt) + floor + f32::MIN_POSITIVE;
            let others = order[rank + 1..].iter().map(|&it| block.covariance(place, it, count));
            [own].into_iter().chain(others).map(f64::from).collect()
        };
        let mut rows: Vec<_> = order.iter().enumerate().map(row).collect();
        let (mut diagonal, mut upper) = (Vec::new(), Vec::new());
        for rank in 0..size {
            let row = std::mem::take(&mut rows[rank]);
            let pivot = row[0].max(f64::from(floor + f32::MIN_POSITIVE));
            for (offset, later) in (1..).zip(&mut rows[rank + 1..]) {
                let share = row[offset] / pivot;
                later.iter_mut().zip(&row[offset..]).for_each(|(it, own)| *it -= share * own);
            }
            diagonal.push(pivot as f32);
            upper.push(row[1..].iter().map(|it| (it / pivot) as f32).collect());
        }
        let with_seen =
            |error| order.iter().map(|&it| block.error_covariance(error, it, count)).collect();
        let errors = (0..size).filter(|_| block.has_errors()).map(with_seen).collect();
        Self { order, diagonal, upper, errors }
    }

    /// Changes `weights` so that on what is seen they come nearest to what they gave on floats.
    #[inline(always)]
    pub fn make_up_for_errors(&self, weights: &mut [f32]) {
        if self.errors.is_empty() {
            return;
        }
        let mut change = vec![0.0; weights.len()];
        for (&weight, row) in weights.iter().zip(&self.errors) {
            add_multiple(&mut change, weight, row);
        }
        for (rank, row) in self.upper.iter().enumerate() {
            let factor = -change[rank];
            add_multiple(&mut change[rank + 1..], factor, row);
        }
        for (rank, row) in self.upper.iter().enumerate().rev() {
            change[rank] = change[rank] / self.diagonal[rank] - dot(row, &change[rank + 1..]);
        }
        // A change as large as the weights comes of inputs that hardly vary. NaN fails this too.
        if dot(&change, &change) < dot(weights, weights) {
            self.order.iter().zip(change).for_each(|(&place, change)| weights[place] += change);
        }
    }

    /// Writes the integers for `weights`, and gives the variance of the error that they leave.
    #[inline(always)]
    pub fn round(&self, weights: &[f32], scale: f32, grid: Grid, integers: &mut [i8]) -> f32 {
        let (mut errors, mut cost) = (vec![0.0; weights.len()], 0.0);
        for (rank, &place) in self.order.iter().enumerate().rev() {
            let wanted = weights[place] + dot(&self.upper[rank], &errors[rank + 1..]);
            let integer = nearest(wanted, scale, grid);
            (integers[place], errors[rank]) = (integer as i8, weights[place] - integer * scale);
            cost += self.diagonal[rank] * (wanted - integer * scale).powi(2);
        }
        cost
    }
}

#[inline(always)]
fn add_multiple(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
