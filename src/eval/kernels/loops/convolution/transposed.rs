//! A transposed convolution is a matrix product, which gives each input pixel a window of sums.
//! Those windows are then added into the output, where they overlap.

use super::plan::Geometry;
use crate::eval::kernels::loops::vectors::{accumulate, vectorized};

/// Holds the convolution that leads from the output back to the input.
#[derive(Clone, Copy)]
pub struct Scatter(pub Geometry);

impl Scatter {
    /// The product. Its results are ordered by tap, and then by output channel.
    pub fn matrices(&self) -> Geometry {
        let Self(back) = self;
        let pixels = back.output_count() / back.results;
        Geometry::of_matrices(pixels, back.results, back.taps() * back.channels)
    }

    /// Reorders a filter whose dimensions are output channel, tap and input channel, to give it a
    /// row for each result of the product.
    pub fn rows<T: Copy>(&self, filter: &[T]) -> Vec<T> {
        let (taps, depth) = (self.0.taps(), self.0.results);
        let mut rows = Vec::with_capacity(filter.len());
        for tap in 0..taps {
            for channel in filter.chunks(taps * depth) {
                rows.extend_from_slice(&channel[tap * depth..][..depth]);
            }
        }
        rows
    }

    /// Adds the windows of some input pixels into `totals`, and moves `pixel` past them.
    pub fn add<T: Copy>(
        &self,
        pixel: &mut usize,
        windows: &[T],
        totals: &mut [T],
        add: impl Fn(T, T) -> T + Copy,
    ) {
        let Geometry { rows, columns, channels, .. } = self.0;
        for window in windows.chunks(self.0.taps() * channels) {
            let (line, x) = (*pixel / columns.to, *pixel % columns.to);
            let (image, y) = (line / rows.to, line % rows.to);
            let inside = columns.inputs(x..x + 1);
            let skipped = (inside.start as isize - columns.reach(x..x + 1).start).max(0) as usize;
            for (tap, sums) in window.chunks(columns.size * channels).enumerate() {
                let Some(row) = rows.input(y, tap) else { continue };
                let start = ((image * rows.from + row) * columns.from + inside.start) * channels;
                let totals = &mut totals[start..][..inside.len() * channels];
                vectorized!(accumulate(totals, &sums[skipped.min(columns.size) * channels..], add));
            }
            *pixel += 1;
        }
    }
}
