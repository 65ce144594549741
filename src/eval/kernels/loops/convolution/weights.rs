//! A filter in the order in which tiles read it.

use std::array;

use super::plan::Plan;
use crate::eval::kernels::loops::vectors::LANES;

/// Weights in any layout.
#[derive(Clone, Copy)]
pub struct Filter<'a, T> {
    pub elements: &'a [T],
    /// The distances between output channels, between taps, and between input channels.
    pub strides: [usize; 3],
}

/// For each lane, the weights of the `N` adjacent inputs that one step multiplies. It fills a line
/// of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Step<T, const N: usize>(pub [[T; N]; LANES]);

pub struct Weights<T, const N: usize, Sum> {
    /// Where the inputs of each step lie in a window.
    pub offsets: Vec<u32>,
    /// All steps of each panel in turn.
    pub steps: Vec<Step<T, N>>,
    /// For each panel.
    pub biases: Vec<[Sum; LANES]>,
}

impl<T: Copy + Default, const N: usize, Sum: Copy + Default> Weights<T, N, Sum> {
    /// `bias` is empty, or has a number for each output channel.
    pub fn new<U: Copy + Into<T>>(plan: &Plan, filter: Filter<'_, U>, bias: &[Sum]) -> Self {
        let [result_stride, tap_stride, channel_stride] = filter.strides;
        // For each step, where its weights lie among those of one output channel.
        let (mut offsets, mut sources) = (Vec::new(), Vec::<[Option<usize>; N]>::new());
        for tap in 0..plan.geometry.taps() {
            let start = plan.tap_offset(tap);
            for channel in 0..plan.geometry.depth() {
                let offset = (start + channel) as u32;
                let source = Some(tap * tap_stride + channel * channel_stride);
                let distance = offsets.last().map_or(N, |last| (offset - last) as usize);
                match sources.last_mut() {
                    Some(step) if distance < N => step[distance] = source,
                    _ => {
                        offsets.push(offset);
                        sources.push(array::from_fn(|index| source.filter(|_| index == 0)));
                    }
                }
            }
        }

        let mut steps = vec![Step([[T::default(); N]; LANES]); plan.panels.len() * offsets.len()];
        for (panel, steps) in plan.panels.iter().zip(steps.chunks_mut(offsets.len())) {
            let elements = &filter.elements[panel.result * result_stride..];
            for (Step(lanes), sources) in steps.iter_mut().zip(&sources) {
                for (index, &source) in sources.iter().enumerate() {
                    let Some(source) = source else { continue };
                    for (lane, weights) in lanes[..plan.panel_width].iter_mut().enumerate() {
                        weights[index] = elements[lane * result_stride + source].into();
                    }
                }
            }
        }
        let lanes = |first: usize| {
            array::from_fn(|lane| bias.get(first + lane).copied().unwrap_or_default())
        };
        Self {
            offsets,
            steps,
            biases: plan.panels.iter().map(|panel| lanes(panel.result)).collect(),
        }
    }
}
