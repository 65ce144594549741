//! Combines the elements along the middle dimension of three.

use super::vectors::{LANES, accumulate, fold, grow, vectorized};

/// The sizes of the dimension that is reduced and of the one after it.
#[derive(Clone, Copy)]
pub struct Reduction {
    pub length: usize,
    pub inner: usize,
}

impl Reduction {
    /// Appends the results for `inputs`. `start` may enter any number of times.
    pub fn run<T: Copy + Default>(
        self,
        inputs: &[T],
        results: &mut Vec<T>,
        start: T,
        combine: impl Fn(T, T) -> T + Copy,
    ) {
        let Self { length, inner } = self;
        let results = grow(results, inputs.len() / length);
        if inner == 1 {
            return vectorized!(
                for (result, row) in results.iter_mut().zip(inputs.chunks(length)) {
                    *result = fold(row, start, combine);
                }
            );
        }
        // Short rows are taken many at a time, which fills the vectors.
        let rows_at_once = if inner < 4 * LANES && length >= 8 * LANES { 2 * LANES } else { 1 };
        let mut totals = vec![start; rows_at_once * inner];
        for (results, plane) in results.chunks_mut(inner).zip(inputs.chunks(length * inner)) {
            totals.fill(start);
            results.fill(start);
            combine_rows(&mut totals, plane, combine);
            combine_rows(results, &totals, combine);
        }
    }
}

/// The last row may be short.
fn combine_rows<T: Copy>(totals: &mut [T], rows: &[T], combine: impl Fn(T, T) -> T + Copy) {
    vectorized!(for row in rows.chunks(totals.len()) {
        accumulate(totals, row, combine);
    });
}
