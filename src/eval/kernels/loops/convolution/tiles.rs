//! The innermost loops of convolutions and matrix products.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i16x32, i32x16};

use super::plan::{Band, MOST_PIXELS, Panel, Plan};
use super::weights::{Step, Weights};
use crate::eval::kernels::loops::vectors::{LANES, grow};

/// A way to sum products, `N` adjacent inputs at each step.
pub trait Tile<const N: usize>: Copy {
    type Factor: Copy + Default;
    type Sum: Copy + Default;
    type Vector<S: Simd>: SimdBase<S, Element: Default>;

    /// How many inputs a step reads.
    const READ: usize;

    fn add<S: Simd>(
        simd: S,
        sums: Self::Vector<S>,
        inputs: &[Self::Factor],
        weights: &Step<Self::Factor, N>,
    ) -> Self::Vector<S>;

    fn finish<S: Simd>(
        self,
        simd: S,
        sums: Self::Vector<S>,
        bias: &[Self::Sum; LANES],
    ) -> [Self::Sum; LANES];
}

/// Sums floats, and clamps them to these bounds. `READ` is 1 if all lanes share an input, and
/// [`LANES`] in a depthwise convolution.
#[derive(Clone, Copy)]
pub struct Floats<const READ: usize>(pub [f32; 2]);

impl<const READ: usize> Tile<1> for Floats<READ> {
    type Factor = f32;
    type Sum = f32;
    type Vector<S: Simd> = f32x16<S>;

    const READ: usize = READ;

    #[inline(always)]
    fn add<S: Simd>(simd: S, sums: f32x16<S>, inputs: &[f32], weights: &Step<f32, 1>) -> f32x16<S> {
        let inputs = if READ == 1 {
            f32x16::splat(simd, inputs[0])
        } else {
            f32x16::from_slice(simd, inputs)
        };
        inputs.mul_add(f32x16::from_slice(simd, weights.0.as_flattened()), sums)
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sums: f32x16<S>, bias: &[f32; LANES]) -> [f32; LANES] {
        let Self([lowest, highest]) = self;
        (sums + f32x16::load_array_ref(simd, bias)).clamp(lowest, highest).to_array()
    }
}

/// Sums integers two products at a time. They are widened to 16 bits, since the instruction that
/// multiplies pairs of bytes saturates.
#[derive(Clone, Copy)]
pub struct Pairs;

impl Tile<2> for Pairs {
    type Factor = i16;
    type Sum = i32;
    type Vector<S: Simd> = i32x16<S>;

    const READ: usize = 2;

    #[inline(always)]
    fn add<S: Simd>(simd: S, sums: i32x16<S>, inputs: &[i16], weights: &Step<i16, 2>) -> i32x16<S> {
        let pair = bytemuck::pod_read_unaligned(bytemuck::cast_slice(inputs));
        let inputs: i16x32<S> = i32x16::splat(simd, pair).bitcast();
        sums + inputs.pairwise_dot_product(i16x32::from_slice(simd, weights.0.as_flattened()))
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sums: i32x16<S>, bias: &[i32; LANES]) -> [i32; LANES] {
        (sums + i32x16::load_array_ref(simd, bias)).to_array()
    }
}

/// Sums the integers of a depthwise convolution as floats, which takes half the instructions.
#[derive(Clone, Copy)]
pub struct WholeFloats;

impl Tile<1> for WholeFloats {
    type Factor = f32;
    type Sum = i32;
    type Vector<S: Simd> = f32x16<S>;

    const READ: usize = LANES;

    #[inline(always)]
    fn add<S: Simd>(simd: S, sums: f32x16<S>, inputs: &[f32], weights: &Step<f32, 1>) -> f32x16<S> {
        Floats::<LANES>::add(simd, sums, inputs, weights)
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sums: f32x16<S>, bias: &[i32; LANES]) -> [i32; LANES] {
        Pairs.finish(simd, sums.to_int(), bias)
    }
}

/// What the tiles of a band read.
pub struct Work<'a, T: Tile<N>, const N: usize> {
    pub tile: T,
    pub plan: &'a Plan,
    pub weights: &'a Weights<T::Factor, N, T::Sum>,
    pub band: &'a Band,
    pub staged: &'a [T::Factor],
}

/// How many sums beyond its end a result needs room for, since only whole tiles are written.
pub fn spare_room(plan: &Plan) -> usize {
    let is_one_pixel = plan.geometry.output_count() == plan.geometry.results;
    LANES + if is_one_pixel && !plan.is_depthwise { 0 } else { MOST_PIXELS * plan.pitch }
}

impl<T: Tile<N>, const N: usize> Work<'_, T, N> {
    /// Appends the sums of the band.
    pub fn run(&self, all: &mut Vec<T::Sum>) {
        let (pixels, panels) = (self.plan.windows(self.band, 1).len(), self.plan.panels.len());
        let end = all.len() + pixels * self.plan.geometry.results;
        let sums = grow(all, pixels * self.plan.pitch + spare_room(self.plan));
        // Only panels that read the same inputs can share a tile.
        let shares_inputs = T::READ < LANES && self.plan.geometry.groups == 1;
        dispatch!(self.plan.level, simd => {
            let has_long_registers = native_lanes(simd) == LANES;
            let mut panel = 0;
            while panel < panels {
                let is_left = |wanted| shares_inputs && panel + wanted <= panels;
                panel += match (pixels, has_long_registers) {
                    (1, _) if is_left(4) => self.tiles::<_, 1, 4>(simd, panel, sums),
                    (1, _) if T::READ < LANES => self.tiles::<_, 1, 1>(simd, panel, sums),
                    (_, true) if is_left(2) => self.tiles::<_, MOST_PIXELS, 2>(simd, panel, sums),
                    (_, true) => self.tiles::<_, MOST_PIXELS, 1>(simd, panel, sums),
                    (_, false) => self.tiles::<_, 6, 1>(simd, panel, sums),
                };
            }
        });
        if self.plan.pitch > self.plan.geometry.results {
            let width = self.plan.panel_width;
            for vector in 1..pixels * panels {
                sums.copy_within(vector * LANES..vector * LANES + width, vector * width);
            }
        }
        all.truncate(end);
    }

    /// Computes `V` panels from `first` on, `P` pixels at a time. Gives `V`.
    ///
    /// Each shape gets a function of its own, in which it has all the registers.
    #[inline(never)]
    fn tiles<S: Simd, const P: usize, const V: usize>(
        &self,
        simd: S,
        first: usize,
        sums: &mut [T::Sum],
    ) -> usize {
        simd.vectorize(
            #[inline(always)]
            move || self.tiles_inlined::<S, P, V>(simd, first, sums),
        );
        V
    }

    #[inline(always)]
    fn tiles_inlined<S: Simd, const P: usize, const V: usize>(
        &self,
        simd: S,
        first: usize,
        output: &mut [T::Sum],
    ) {
        let &Self { tile, plan, weights, band, staged } = self;
        let offsets = &weights.offsets[..];
        let panels: [Panel; V] = array::from_fn(|panel| plan.panels[first + panel]);
        let biases: [_; V] = array::from_fn(|panel| weights.biases[first + panel]);
        let mut steps = [&weights.steps[..offsets.len()]; V];
        for (panel, own) in steps.iter_mut().enumerate() {
            *own = &weights.steps[(first + panel) * offsets.len()..][..offsets.len()];
        }
        // With 32 bits the compiler sees that multiples of it cannot overflow, and checks less.
        let pitch = plan.pitch as u32 as usize;
        let window_length = offsets[offsets.len() - 1] as usize + T::READ;
        let staged = &staged[panels[0].channel..];
        let last_start = staged.len().checked_sub(window_length).expect("a window is staged");

        let tiles = plan.windows(band, P).as_chunks::<P>().0;
        for (index, starts) in tiles.iter().enumerate() {
            // All windows have the same length, so that one check of an offset serves for all.
            let mut windows = [staged; P];
            for pixel in 0..P {
                windows[pixel] = &staged[starts[pixel].min(last_start)..][..window_length];
            }
            let mut sums = [[T::Vector::<S>::splat(simd, Default::default()); V]; P];
            for step in 0..offsets.len() {
                let offset = offsets[step] as usize;
                for pixel in 0..P {
                    let inputs = &windows[pixel][offset..offset + T::READ];
                    for panel in 0..V {
                        let sum = &mut sums[pixel][panel];
                        *sum = T::add(simd, *sum, inputs, &steps[panel][step]);
                    }
                }
            }
            for panel in 0..V {
                let start = index * P * pitch + panels[panel].place;
                let output = &mut output[start..][..(P - 1) * pitch + LANES];
                for pixel in 0..P {
                    let finished = tile.finish(simd, sums[pixel][panel], &biases[panel]);
                    output[pixel * pitch..pixel * pitch + LANES].copy_from_slice(&finished);
                }
            }
        }
    }
}

const fn native_lanes<S: Simd>(_: S) -> usize {
    S::f32s::LEN
}
