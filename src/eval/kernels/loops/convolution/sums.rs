//! Runs a convolution band by band, for each type of input.

use super::plan::Plan;
use super::tiles::{Floats, Pairs, WholeFloats, Work};
use super::weights::{Filter, Weights};
use crate::eval::kernels::loops::integers::Stored;
use crate::eval::kernels::loops::vectors::{LANES, clamp, update, vectorized};

/// Sees the sums so far, and may take them out while they are still in the cache.
pub type OnBand<'a, Sum> = &'a mut dyn FnMut(&mut Vec<Sum>);

/// A filter that is laid out for the tiles of one type.
pub trait Sums {
    type Weight: Copy;
    type Sum: Copy + Default;
    type Input<'a>: Copy;

    /// `bias` is empty, or has a number for each output channel.
    fn new(plan: &Plan, filter: Filter<'_, Self::Weight>, bias: &[Self::Sum]) -> Self;

    /// Appends the sums of each band to `sums`. The input starts at its element `first`.
    fn run(
        &self,
        plan: &Plan,
        input: Self::Input<'_>,
        first: usize,
        sums: &mut Vec<Self::Sum>,
        on_band: OnBand<'_, Self::Sum>,
    );

    fn add(left: Self::Sum, right: Self::Sum) -> Self::Sum;

    /// The input for sums that are only parts of the results.
    fn unbounded(input: Self::Input<'_>) -> Self::Input<'_> {
        input
    }

    /// Does to whole sums what [`Self::unbounded`] has left out.
    fn bound(_input: Self::Input<'_>, _sums: &mut [Self::Sum]) {}
}

pub struct FloatSums(Weights<f32, 1, f32>);

#[derive(Clone, Copy)]
pub struct FloatInput<'a> {
    pub elements: &'a [f32],
    /// What the results are clamped to.
    pub bounds: [f32; 2],
}

impl Sums for FloatSums {
    type Weight = f32;
    type Sum = f32;
    type Input<'a> = FloatInput<'a>;

    fn new(plan: &Plan, filter: Filter<'_, f32>, bias: &[f32]) -> Self {
        Self(Weights::new(plan, filter, bias))
    }

    fn run(
        &self,
        plan: &Plan,
        FloatInput { elements, bounds }: FloatInput<'_>,
        first: usize,
        sums: &mut Vec<f32>,
        on_band: OnBand<'_, f32>,
    ) {
        let (Self(weights), input, mut buffer) = (self, &elements[first..], Vec::new());
        let read = |start, to: &mut [f32]| to.copy_from_slice(&input[start..][..to.len()]);
        for band in plan.bands() {
            let band = &band;
            let staged = plan.in_place(band, input).unwrap_or_else(|| {
                plan.stage(band, &mut buffer, &read);
                &buffer
            });
            if plan.is_depthwise {
                Work { tile: Floats::<LANES>(bounds), plan, weights, band, staged }.run(sums);
            } else {
                Work { tile: Floats::<1>(bounds), plan, weights, band, staged }.run(sums);
            }
            on_band(sums);
        }
    }

    #[inline(always)]
    fn add(left: f32, right: f32) -> f32 {
        left + right
    }

    fn unbounded(input: Self::Input<'_>) -> Self::Input<'_> {
        FloatInput { bounds: [f32::NEG_INFINITY, f32::INFINITY], ..input }
    }

    fn bound(FloatInput { bounds, .. }: FloatInput<'_>, sums: &mut [f32]) {
        vectorized!(update(sums, move |sum| clamp(sum, bounds)));
    }
}

/// Sums products of centered integers of up to 9 bits. The sums wrap in 32 bits.
pub enum IntegerSums {
    Dense(Weights<i16, 2, i32>),
    Depthwise(Weights<f32, 1, i32>),
}

#[derive(Clone, Copy)]
pub struct IntegerInput<'a> {
    pub stored: Stored<'a>,
    pub zero_point: i32,
}

impl Sums for IntegerSums {
    type Weight = i16;
    type Sum = i32;
    type Input<'a> = IntegerInput<'a>;

    fn new(plan: &Plan, filter: Filter<'_, i16>, bias: &[i32]) -> Self {
        if plan.is_depthwise {
            Self::Depthwise(Weights::new(plan, filter, bias))
        } else {
            Self::Dense(Weights::new(plan, filter, bias))
        }
    }

    fn run(
        &self,
        plan: &Plan,
        IntegerInput { stored, zero_point }: IntegerInput<'_>,
        first: usize,
        sums: &mut Vec<i32>,
        on_band: OnBand<'_, i32>,
    ) {
        let (mut shorts, mut floats) = (Vec::new(), Vec::new());
        for band in plan.bands() {
            let band = &band;
            match self {
                Self::Dense(weights) => {
                    plan.stage(band, &mut shorts, &|start, to| {
                        stored.read(first + start, to, move |stored| (stored - zero_point) as i16);
                    });
                    Work { tile: Pairs, plan, weights, band, staged: &shorts }.run(sums);
                }
                Self::Depthwise(weights) => {
                    plan.stage(band, &mut floats, &|start, to| {
                        stored.read(first + start, to, move |stored| (stored - zero_point) as f32);
                    });
                    Work { tile: WholeFloats, plan, weights, band, staged: &floats }.run(sums);
                }
            }
            on_band(sums);
        }
    }

    #[inline(always)]
    fn add(left: i32, right: i32) -> i32 {
        left.wrapping_add(right)
    }
}
