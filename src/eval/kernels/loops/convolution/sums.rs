//! Runs a convolution band by band, for each type of input.
//!
//! The sums of each band are appended to a vector. Then `on_band` may take them out of it, while
//! they are still in the cache.

use super::plan::Plan;
use super::tiles::{Floats, Pairs, WholeFloats, Work, spare_room};
use super::weights::{Filter, Weights};
use crate::eval::kernels::loops::integers::Stored;
use crate::eval::kernels::loops::vectors::LANES;

pub struct FloatSums {
    weights: Weights<f32, 1, f32>,
    bounds: [f32; 2],
}

impl FloatSums {
    pub fn new(plan: &Plan, filter: Filter<'_, f32>, bias: &[f32], bounds: [f32; 2]) -> Self {
        Self { weights: Weights::new(plan, filter, bias), bounds }
    }

    /// A vector that takes `count` sums without moving.
    pub fn room_for(plan: &Plan, count: usize) -> Vec<f32> {
        Vec::with_capacity(count + spare_room(plan))
    }

    pub fn run(
        &self,
        plan: &Plan,
        input: &[f32],
        sums: &mut Vec<f32>,
        on_band: &mut dyn FnMut(&mut Vec<f32>),
    ) {
        let (weights, mut buffer) = (&self.weights, Vec::new());
        let read = |start, to: &mut [f32]| to.copy_from_slice(&input[start..][..to.len()]);
        for ref band in plan.bands() {
            let staged = plan.in_place(band, input).unwrap_or_else(|| {
                plan.stage(band, &mut buffer, &read);
                &buffer
            });
            if plan.is_depthwise {
                Work { tile: Floats::<LANES>(self.bounds), plan, weights, band, staged }.run(sums);
            } else {
                Work { tile: Floats::<1>(self.bounds), plan, weights, band, staged }.run(sums);
            }
            on_band(sums);
        }
    }
}

/// Sums products of centered integers of up to 9 bits. The sums wrap in 32 bits.
pub enum IntegerSums {
    Dense(Weights<i16, 2, i32>),
    Depthwise(Weights<f32, 1, i32>),
}

impl IntegerSums {
    pub fn new(plan: &Plan, filter: Filter<'_, i16>, bias: &[i32]) -> Self {
        if plan.is_depthwise {
            Self::Depthwise(Weights::new(plan, filter, bias))
        } else {
            Self::Dense(Weights::new(plan, filter, bias))
        }
    }

    /// `read` gives the inputs from an index on.
    pub fn run(
        &self,
        plan: &Plan,
        input: Stored<'_>,
        zero_point: i32,
        sums: &mut Vec<i32>,
        on_band: &mut dyn FnMut(&mut Vec<i32>),
    ) {
        let (mut shorts, mut floats) = (Vec::new(), Vec::new());
        for ref band in plan.bands() {
            match self {
                Self::Dense(weights) => {
                    plan.stage(band, &mut shorts, &|start, to| {
                        input.read(start, to, move |stored| (stored - zero_point) as i16);
                    });
                    Work { tile: Pairs, plan, weights, band, staged: &shorts }.run(sums);
                }
                Self::Depthwise(weights) => {
                    plan.stage(band, &mut floats, &|start, to| {
                        input.read_real(start, to, 1.0, zero_point);
                    });
                    Work { tile: WholeFloats, plan, weights, band, staged: &floats }.run(sums);
                }
            }
            on_band(sums);
        }
    }
}
