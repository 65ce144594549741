//! The means and the covariances of what a layer's weights meet.

use std::ops::Range;

use rayon::prelude::*;

use super::Layer;
use crate::eval::kernels::loops::vectors::{LANES, vectorized};

/// Rows are gathered until this many can be multiplied at once.
const BATCH: usize = 192;
const LONGEST_BLOCK: usize = 384;

/// Windows of a layer's input, one after the other.
#[derive(Clone, Default)]
pub struct Rows {
    pub seen: Vec<f32>,
    /// What the float model had in their place, less them. It is empty if that is what was run.
    pub errors: Vec<f32>,
}

pub struct Moments {
    width: usize,
    pub count: usize,
    pub blocks: Vec<Block>,
    pending: Rows,
}

/// Adjacent places of a window. Covariances between two blocks are not kept, which keeps the cost
/// linear in the weights.
pub struct Block {
    pub places: Range<usize>,
    /// Whether a bias takes care of the means. If not, the products are taken about zero.
    is_centered: bool,
    /// Near the means. It is subtracted from what is seen, so that sums of floats keep their digits.
    center: Vec<f32>,
    sums: Vec<f32>,
    error_sums: Vec<f32>,
    /// A square of what was seen times the same, filled up to the diagonal.
    products: Vec<f32>,
    /// A square of the errors times what was seen, or empty.
    error_products: Vec<f32>,
}

impl Moments {
    pub fn new(layer: &Layer) -> Self {
        let depth = layer.filter.depth();
        let length = depth.div_ceil(depth.div_ceil(LONGEST_BLOCK));
        let mut blocks = Vec::new();
        for group in 0..layer.groups {
            let (start, end) = (group * depth, (group + 1) * depth);
            let block = |at: usize| Block::new(at..end.min(at + length), !layer.bias.is_empty());
            blocks.extend((start..end).step_by(length).map(block));
        }
        Self { width: layer.groups * depth, count: 0, blocks, pending: Rows::default() }
    }

    pub fn add(&mut self, rows: Rows) {
        if rows.seen.iter().chain(&rows.errors).all(|number| number.is_finite()) {
            self.pending.seen.extend(rows.seen);
            self.pending.errors.extend(rows.errors);
        }
        if self.pending.seen.len() >= BATCH * self.width {
            self.flush();
        }
    }

    /// Must follow the last rows.
    pub fn flush(&mut self) {
        let (rows, width) = (std::mem::take(&mut self.pending), self.width);
        let is_first = self.count == 0;
        self.count += rows.seen.len() / width;
        if !rows.seen.is_empty() {
            self.blocks
                .par_iter_mut()
                .for_each(|block| vectorized!(block.add(&rows, width, is_first)));
        }
    }
}

impl Block {
    fn new(places: Range<usize>, is_centered: bool) -> Self {
        let (sums, products) = (vec![0.0; places.len()], vec![0.0; places.len().pow(2)]);
        let (center, error_products, error_sums) = (sums.clone(), Vec::new(), sums.clone());
        Self { places, is_centered, center, sums, error_sums, products, error_products }
    }

    #[inline(always)]
    fn add(&mut self, rows: &Rows, width: usize, is_first: bool) {
        let (size, count) = (self.places.len(), rows.seen.len() / width);
        let columns = |rows: &[f32]| -> Vec<Vec<f32>> {
            let column = |place| rows.iter().skip(place).step_by(width).copied().collect();
            self.places.clone().map(column).collect()
        };
        let (mut seen, errors) = (columns(&rows.seen), columns(&rows.errors));
        if is_first && self.is_centered {
            self.center = seen.iter().map(|it| it.iter().sum::<f32>() / count as f32).collect();
        }
        for (column, center) in seen.iter_mut().zip(&self.center) {
            column.iter_mut().for_each(|value| *value -= center);
        }
        for row in 0..size {
            self.sums[row] += seen[row].iter().sum::<f32>();
            for column in 0..=row {
                self.products[row * size + column] += dot(&seen[row], &seen[column]);
            }
        }
        if rows.errors.is_empty() {
            return;
        }
        self.error_products.resize(size * size, 0.0);
        for (row, errors) in errors.iter().enumerate() {
            self.error_sums[row] += errors.iter().sum::<f32>();
            for (product, seen) in self.error_products[row * size..].iter_mut().zip(&seen) {
                *product += dot(errors, seen);
            }
        }
    }

    /// The mean of what was seen at a place of the block, and that of the errors.
    pub fn means(&self, place: usize, count: f32) -> [f32; 2] {
        [self.center[place] + self.sums[place] / count, self.error_sums[place] / count]
    }

    pub fn covariance(&self, first: usize, second: usize, count: f32) -> f32 {
        let product = self.products[first.max(second) * self.places.len() + first.min(second)];
        self.about_means(product, self.sums[first] * self.sums[second], count)
    }

    pub fn has_errors(&self) -> bool {
        !self.error_products.is_empty()
    }

    pub fn error_covariance(&self, error: usize, seen: usize, count: f32) -> f32 {
        let product = self.error_products[error * self.places.len() + seen];
        self.about_means(product, self.error_sums[error] * self.sums[seen], count)
    }

    fn about_means(&self, product: f32, of_sums: f32, count: f32) -> f32 {
        if self.is_centered { (product - of_sums / count) / count } else { product / count }
    }
}

/// The order of the sum is the same on every processor.
#[inline(always)]
pub fn dot(first: &[f32], second: &[f32]) -> f32 {
    let ((first, first_rest), (second, second_rest)) =
        (first.as_chunks::<LANES>(), second.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (first, second) in first.iter().zip(second) {
        for lane in 0..LANES {
            sums[lane] += first[lane] * second[lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    first_rest.iter().zip(second_rest).fold(sums[0], |sum, (a, b)| sum + a * b)
}
