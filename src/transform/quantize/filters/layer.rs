//! An operator that multiplies by a filter of its own, and what each of the weights meets.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Filter;
use crate::ir::{Module, Operator, Tensor};
use crate::model::options::Padding;
use crate::model::schema::tflite::BuiltinOperator::{FULLY_CONNECTED, TRANSPOSE_CONV};
use crate::ops::{Axis, SlidingWindow};
use crate::transform::quantize::snapshot::{OpAt, operators};

/// How many windows of one sample are looked at: some for each weight of a channel.
const WINDOWS_PER_WEIGHT: usize = 4;
const WINDOWS: [usize; 2] = [64, 256];

#[derive(Clone)]
pub struct Layer {
    pub filter: Filter,
    /// Empty if it has none.
    pub bias: Vec<f32>,
    /// The last dimension of the input.
    pub channels: usize,
    /// Each group of output channels reads its own channels of the input.
    pub groups: usize,
    reach: Reach,
}

#[derive(Clone)]
enum Reach {
    Rows,
    Windows([SlidingWindow; 2]),
    Transposed,
}

impl Layer {
    /// Those whose filter no other operator reads, in any function.
    pub fn all(module: &Module) -> FxHashMap<OpAt, Self> {
        let mut readers = FxHashMap::<_, usize>::default();
        let constants = operators(module).flat_map(|(_, op)| op.inputs().flatten());
        for constant in constants.filter_map(Tensor::constant) {
            *readers.entry(constant.data.identity()).or_default() += 1;
        }
        let layers = operators(module).filter_map(|(at, op)| Some((at, Self::of(op)?)));
        layers.filter(|(_, layer)| readers[&layer.filter.data.identity()] == 1).collect()
    }

    fn of(op: Operator<'_>) -> Option<Self> {
        let axis = op.def.quantizing.channel_axis.filter(|_| op.def.multiplies)?;
        let (weights, options) = (op.input_named("filter")?, op.options().ok()?);
        let (filter, shape) = (Filter::of(weights, axis)?, weights.sizes()?);
        let bias = op.input_named("bias").map_or(Some(Vec::new()), Tensor::floats)?;
        let channels = usize::try_from(*op.input_named("input")?.ty().shape()?.last()?).ok()?;
        let window = |axis: Axis, size: i32| {
            let [stride, dilation] =
                axis.option_names().map(|it| options.int(it).filter(|&it| it > 0));
            let padding =
                if options.case("padding")? == "SAME" { Padding::Same } else { Padding::Valid };
            Some(SlidingWindow {
                padding,
                ..SlidingWindow::unpadded(i64::from(size), stride?, dilation?)
            })
        };
        let (reach, groups) = match *shape {
            [_, _] if op.is(FULLY_CONNECTED) => (Reach::Rows, 1),
            [_, _, _, _] if op.is(TRANSPOSE_CONV) => (Reach::Transposed, 1),
            [_, height, width, _] => {
                let windows = [window(Axis::Height, height)?, window(Axis::Width, width)?];
                (Reach::Windows(windows), channels * (height * width) as usize / filter.depth())
            }
            _ => return None,
        };
        let fits = groups > 0
            && filter.units.is_multiple_of(groups)
            && [0, filter.units].contains(&bias.len());
        (fits && channels > 0).then_some(Self { filter, bias, channels, groups, reach })
    }

    pub fn group_of(&self, unit: usize) -> usize {
        unit / (self.filter.units / self.groups)
    }

    /// Whether each weight meets one channel of the input alone.
    pub fn keeps_channels_apart(&self) -> bool {
        self.filter.depth().is_multiple_of(self.channels / self.groups)
    }

    /// The channel of the input that a weight meets, by its place in the filter.
    pub fn input_channel(&self, (unit, position): (usize, usize)) -> usize {
        let width = self.channels / self.groups;
        self.group_of(unit) * width + position % width
    }

    pub fn has_windows(&self) -> bool {
        !matches!(self.reach, Reach::Transposed)
    }

    /// The most numbers that [`Self::gather`] gives for one sample.
    pub fn most_gathered(&self) -> usize {
        let depth = self.filter.depth();
        (WINDOWS_PER_WEIGHT * depth).clamp(WINDOWS[0], WINDOWS[1]) * depth * self.groups
    }

    /// Adds some windows of an input to `rows`, each in the order of the weights, group after group.
    pub fn gather(&self, shape: &[usize], input: &[f32], seed: usize, rows: &mut Vec<f32>) {
        let (depth, mut random) = (self.filter.depth(), Rng::with_seed(seed as u64));
        let most = self.most_gathered().saturating_sub(rows.len()) / (depth * self.groups);
        let mut chosen = |count: usize| -> Vec<_> {
            if count <= most {
                (0..count).collect()
            } else {
                (0..most).map(|_| random.u64(..count as u64) as usize).collect()
            }
        };
        match (&self.reach, shape) {
            (Reach::Rows, _) => {
                chosen(input.len() / depth)
                    .iter()
                    .for_each(|row| rows.extend(&input[row * depth..][..depth]));
            }
            (Reach::Windows(windows), &[batch, height, width, channels])
                if channels == self.channels =>
            {
                let [down, across] = [Line::of(windows[0], height), Line::of(windows[1], width)];
                for place in chosen(batch * down.places * across.places) {
                    let (row, image) = (place / across.places, place / across.places / down.places);
                    let mut pixels = Vec::new();
                    for y in down.taps(row % down.places) {
                        let pixel = |x: Option<usize>| {
                            Some(((image * height + y?) * width + x?) * channels)
                        };
                        pixels.extend(across.taps(place % across.places).map(pixel));
                    }
                    self.add_window(input, &pixels, rows);
                }
            }
            _ => {}
        }
    }

    /// `pixels` has the offset of each pixel, unless it lies in the padding.
    fn add_window(&self, input: &[f32], pixels: &[Option<usize>], rows: &mut Vec<f32>) {
        let (width, start) = (self.channels / self.groups, rows.len());
        rows.resize(start + pixels.len() * self.channels, 0.0);
        for (tap, pixel) in pixels.iter().enumerate() {
            let Some(pixel) = pixel.map(|offset| &input[offset..][..self.channels]) else {
                continue;
            };
            let places = rows[start + tap * width..].chunks_mut(pixels.len() * width);
            if width == 1 {
                places.zip(pixel).for_each(|(place, &value)| place[0] = value);
            } else {
                places
                    .zip(pixel.chunks(width))
                    .for_each(|(place, part)| place[..width].copy_from_slice(part));
            }
        }
    }
}

/// A window on one dimension of an image.
struct Line {
    window: SlidingWindow,
    length: usize,
    places: usize,
    overhang: i64,
}

impl Line {
    fn of(window: SlidingWindow, length: usize) -> Self {
        let places = window.places(length as i64).index().unwrap_or(0);
        Self { window, length, places, overhang: window.overhang(length as i64, places as i64)[0] }
    }

    /// What the window reads at a place. `None` is padding.
    fn taps(&self, place: usize) -> impl Iterator<Item = Option<usize>> {
        let first = place as i64 * self.window.stride - self.overhang;
        let taps = (0..self.window.size.get().unwrap_or(0))
            .map(move |tap| first + tap * self.window.dilation);
        taps.map(|position| usize::try_from(position).ok().filter(|&it| it < self.length))
    }
}
