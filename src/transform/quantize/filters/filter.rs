//! Reads weights by their output channel, and rounds each on its own. Neither holds them all at once.

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::Payload;
use crate::eval::kernels::loops::vectors::{ROUNDER, clamp};
use crate::ir::{Operator, Tensor};
use crate::transform::quantize::scheme::Grid;

/// The shares of a channel's largest weight that are tried as the end of a grid of few steps.
const NARROW_ENDS: [f32; 8] = [1.0, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5, 0.4];
/// Its product with the scale of an input is still a normal float.
const LEAST_SCALE: f32 = 1e-15;

/// A constant of floats.
#[derive(Clone)]
pub struct Filter {
    pub data: Payload,
    /// The number of output channels.
    pub units: usize,
    /// How many adjacent elements belong to one of them.
    pub run: usize,
}

#[derive(Clone)]
pub struct Rounded {
    /// A byte for each weight.
    pub integers: Payload,
    /// One, or one for each output channel.
    pub scales: Arc<[f32]>,
    /// The bias that goes with these weights, if not the old one.
    pub bias: Option<Vec<f32>>,
}

/// The positions of the inputs that hold weights, which kernels take as integers without a zero point.
pub fn weight_operands(op: Operator<'_>) -> impl Iterator<Item = usize> {
    let holds_weights = move |&position: &usize| match op.def.quantizing.channel_axis {
        Some(_) => position == 1,
        None => {
            op.def.multiplies && op.input_name(position).is_some_and(|it| it.ends_with("weights"))
        }
    };
    (0..op.inputs().len()).filter(holds_weights)
}

impl Filter {
    /// `None` unless `tensor` is a constant of floats that has some.
    pub fn of(tensor: Tensor<'_>, axis: usize) -> Option<Self> {
        let (&units, inner) = tensor.sizes()?.get(axis..)?.split_first()?;
        let run = inner.iter().map(|&size| size as usize).product();
        Some(Self { units: units as usize, run, ..Self::whole(tensor)? })
    }

    /// As one channel.
    pub fn whole(tensor: Tensor<'_>) -> Option<Self> {
        let elements = tensor.constant().filter(|it| tensor.is_float() && it.fits())?;
        let (data, run) = (elements.data.clone(), elements.data.len() / size_of::<f32>());
        (run > 0).then_some(Self { data, units: 1, run })
    }

    /// The number of weights of each channel.
    pub fn depth(&self) -> usize {
        self.data.len() / size_of::<f32>() / self.units
    }

    /// The channel of the element at `index`, and its position in that.
    pub fn place(&self, index: usize) -> (usize, usize) {
        let turn = index / self.run;
        (turn % self.units, turn / self.units * self.run + index % self.run)
    }

    pub fn floats(&self, start: usize, count: usize) -> Vec<f32> {
        let mut floats = vec![0.0; count];
        self.data.read(start * size_of::<f32>(), bytemuck::cast_slice_mut(&mut floats));
        floats
    }

    pub fn unit(&self, unit: usize) -> Vec<f32> {
        let starts = (0..self.depth() / self.run).map(|turn| (turn * self.units + unit) * self.run);
        starts.map(|start| self.floats(start, self.run)).collect::<Vec<_>>().concat()
    }

    /// The largest magnitude. A NaN counts as infinite.
    pub fn largest(&self) -> f32 {
        let of_chunk = |chunk: &[u8]| {
            let bits = chunk.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) << 1 >> 1);
            bits.max().unwrap_or(0).min(f32::INFINITY.to_bits())
        };
        f32::from_bits(self.data.chunks().map(|chunk| of_chunk(&chunk)).max().unwrap_or(0))
    }

    /// Whether the sum of a channel on `grid` may wrap. On x86, LiteRT adds each pair of weights to
    /// one of eight counters of 16 bits in turn.
    pub fn has_wrapping_sum(&self, grid: Grid) -> bool {
        const COUNTERS: usize = 8;
        const MOST: f32 = 32_000.0;
        let wraps = |unit| {
            let (weights, mut sums) = (self.unit(unit), [0.0_f32; COUNTERS]);
            weights.iter().enumerate().for_each(|(at, weight)| sums[at / 2 % COUNTERS] += weight);
            let scales = scales_to_try(&weights, grid, 0.0);
            sums.iter().any(|sum| scales.iter().any(|scale| sum.abs() > MOST * scale))
        };
        let is_deep = (self.depth() / COUNTERS) as f32 * grid.highest() > f32::from(i16::MAX);
        is_deep && (0..self.units).into_par_iter().any(wraps)
    }

    /// `least_scale` is given the position of a channel.
    pub fn rounded(&self, grid: Grid, least_scale: impl Fn(usize) -> f32 + Sync) -> Rounded {
        let scale = |unit| {
            let weights = self.unit(unit);
            let scales = scales_to_try(&weights, grid, least_scale(unit));
            let error = |scale: f32| -> f32 {
                weights.iter().map(|&it| (it - nearest(it, scale, grid) * scale).powi(2)).sum()
            };
            match scales[..] {
                [only] => only,
                _ => best_by(scales.into_iter().map(|scale| (error(scale), scale))),
            }
        };
        let scales =
            shared_unless_per_channel((0..self.units).into_par_iter().map(scale).collect(), grid);
        let (filter, own_scales) = (self.clone(), Arc::clone(&scales));
        let round = move |start: usize, out: &mut [u8]| {
            let (weights, mut done) = (filter.floats(start, out.len()), 0);
            while done < out.len() {
                let count = (filter.run - (start + done) % filter.run).min(out.len() - done);
                let scale = own_scales[filter.place(start + done).0 % own_scales.len()];
                for (byte, &weight) in out[done..][..count].iter_mut().zip(&weights[done..]) {
                    *byte = nearest(weight, scale, grid) as i8 as u8;
                }
                done += count;
            }
        };
        Rounded {
            integers: Payload::computed(self.units * self.depth(), round),
            scales,
            bias: None,
        }
    }
}

/// The integer for a weight.
#[inline]
pub fn nearest(weight: f32, scale: f32, grid: Grid) -> f32 {
    clamp(weight / scale, [-grid.highest(), grid.highest()]) + ROUNDER - ROUNDER
}

/// The first holds all the weights. With 4 bits, clipping the largest may cost less than it gains.
pub fn scales_to_try(weights: &[f32], grid: Grid, least: f32) -> Vec<f32> {
    let largest = weights.iter().fold(0.0, |most, weight| weight.abs().max(most));
    let is_narrow = grid.ty.bits() < Some(8) && grid.is_per_channel;
    let ends = if is_narrow { &NARROW_ENDS[..] } else { &[1.0] };
    ends.iter().map(|end| (end * largest / grid.highest()).max(least).max(LEAST_SCALE)).collect()
}

pub fn shared_unless_per_channel(scales: Vec<f32>, grid: Grid) -> Arc<[f32]> {
    if grid.is_per_channel {
        scales.into()
    } else {
        [scales.into_iter().fold(0.0, f32::max)].into()
    }
}

/// The first of the candidates that have the least error.
pub fn best_by<T: Default>(candidates: impl Iterator<Item = (f32, T)>) -> T {
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best).unwrap_or_default()
}
