//! The largest or the mean of each window of an image. Padding counts for nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::axis::Axis;
use super::vectors::{LANES, accumulate, greater, grow, level};

pub struct Pool {
    pub rows: Axis,
    pub columns: Axis,
    pub channels: usize,
    pub is_average: bool,
    pub bounds: [f32; 2],
}

impl Pool {
    /// The rows of each window are combined first, and then its columns.
    pub fn run(&self, images: &[f32]) -> Vec<f32> {
        let &Self { rows, columns, channels, is_average, .. } = self;
        let (input_row, output_row) = (columns.from * channels, columns.to * channels);
        let windows: Vec<_> = (0..columns.to).map(|x| columns.inputs(x..x + 1)).collect();
        let images = images.chunks(rows.from * input_row);
        let mut results = Vec::with_capacity(images.len() * rows.to * output_row + LANES);
        // Whole vectors are read and written, so the last one of a row may reach beyond it.
        let mut line = vec![0.0; input_row + LANES];
        for image in images {
            for y in 0..rows.to {
                let inside = rows.inputs(y..y + 1);
                let strip = &image[inside.start * input_row..inside.end * input_row];
                let output = grow(&mut results, output_row + LANES);
                line.fill(if is_average { 0.0 } else { f32::MIN });
                dispatch!(level(), simd => {
                    for row in strip.chunks(input_row) {
                        if is_average {
                            accumulate(&mut line, row, |sum, number| sum + number);
                        } else {
                            accumulate(&mut line, row, greater);
                        }
                    }
                    self.combine_columns(simd, &line, inside.len(), &windows, output);
                });
                results.truncate(results.len() - LANES);
            }
        }
        results
    }

    #[inline(always)]
    fn combine_columns<S: Simd>(
        &self,
        simd: S,
        line: &[f32],
        height: usize,
        windows: &[Range<usize>],
        output: &mut [f32],
    ) {
        let &Self { channels, is_average, bounds: [lowest, highest], .. } = self;
        for (x, window) in windows.iter().enumerate() {
            for channel in (0..channels).step_by(LANES) {
                let mut total = f32x16::splat(simd, if is_average { 0.0 } else { f32::MIN });
                for column in window.clone() {
                    let next =
                        f32x16::from_slice(simd, &line[column * channels + channel..][..LANES]);
                    total = if is_average { total + next } else { total.max(next) };
                }
                if is_average {
                    total /= (height * window.len()) as f32;
                }
                let results = &mut output[x * channels + channel..][..LANES];
                total.clamp(lowest, highest).store_slice(results);
            }
        }
    }
}
