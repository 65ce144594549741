//! Resizes images by blending the pixels around each position.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::vectors::{LANES, grow, level};

/// The two rows or columns next to a position, and the share that each has in it.
pub struct Neighbors {
    pub positions: [usize; 2],
    pub shares: [f32; 2],
}

/// Two rows are blended first, and then two columns of that.
pub fn resize(
    images: &[f32],
    [batch, height, width, channels]: [usize; 4],
    rows: &[Neighbors],
    columns: &[Neighbors],
) -> Vec<f32> {
    let (input_row, output_row) = (width * channels, columns.len() * channels);
    // Whole vectors are read and written, so the last one of a row may reach beyond it.
    let mut results = Vec::with_capacity(batch * rows.len() * output_row + LANES);
    let mut line = vec![0.0; input_row + LANES];
    for image in images.chunks(height * input_row) {
        for Neighbors { positions, shares } in rows {
            let [upper, lower] = positions.map(|row| &image[row * input_row..][..input_row]);
            let ([upper_share, lower_share], output) =
                (*shares, grow(&mut results, output_row + LANES));
            dispatch!(level(), simd => {
                for (blend, (upper, lower)) in line.iter_mut().zip(upper.iter().zip(lower)) {
                    *blend = upper * upper_share + lower * lower_share;
                }
                blend_columns(simd, &line, channels, columns, output);
            });
            results.truncate(results.len() - LANES);
        }
    }
    results
}

#[inline(always)]
fn blend_columns<S: Simd>(
    simd: S,
    line: &[f32],
    channels: usize,
    columns: &[Neighbors],
    output: &mut [f32],
) {
    for (x, &Neighbors { positions: [left, right], shares }) in columns.iter().enumerate() {
        for channel in (0..channels).step_by(LANES) {
            let left = f32x16::from_slice(simd, &line[left * channels + channel..][..LANES]);
            let right = f32x16::from_slice(simd, &line[right * channels + channel..][..LANES]);
            let blend = left * shares[0] + right * shares[1];
            blend.store_slice(&mut output[x * channels + channel..][..LANES]);
        }
    }
}
