//! All about a convolution that its sizes decide.

use std::ops::Range;

use fearless_simd::Level;

use crate::eval::kernels::loops::axis::Axis;
use crate::eval::kernels::loops::vectors::LANES;

/// The inputs and outputs that a band aims at, and the pixels that it needs to make the most of each
/// panel of weights that it loads.
const BAND_ELEMENTS: usize = 8 * 1024;
const BAND_PIXELS: usize = 96;

/// The most pixels of any tile, and a multiple of the pixels of each.
pub const MOST_PIXELS: usize = 8;
const PIXEL_MULTIPLE: usize = 24;

/// The most taps whose products of 9-bit integers a float can sum exactly.
const MOST_DEPTHWISE_TAPS: usize = 256;

/// The most weights that mostly empty panels may be filled up with.
const MOST_IDLE_WEIGHTS: usize = 1 << 24;

/// No size is zero.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub batch: usize,
    pub rows: Axis,
    pub columns: Axis,
    /// The channels of the input and of the output, over all groups.
    pub channels: usize,
    pub results: usize,
    pub groups: usize,
}

impl Geometry {
    /// The product of a matrix of `rows` by `depth` with one of `depth` by `results`.
    pub fn of_matrices(rows: usize, depth: usize, results: usize) -> Self {
        let (rows, columns) = (Axis::pointwise(rows), Axis::pointwise(1));
        Self { batch: 1, rows, columns, channels: depth, results, groups: 1 }
    }

    /// The input channels that an output channel reads.
    pub fn depth(&self) -> usize {
        self.channels / self.groups
    }

    pub fn taps(&self) -> usize {
        self.rows.size * self.columns.size
    }

    pub fn input_count(&self) -> usize {
        self.batch * self.rows.from * self.columns.from * self.channels
    }

    pub fn output_count(&self) -> usize {
        self.batch * self.rows.to * self.columns.to * self.results
    }

    /// Whether an image with its padding takes memory in proportion to the operands. A huge
    /// dilation can make it take far more.
    fn has_modest_padding(&self) -> bool {
        let [rows, columns] = [self.rows, self.columns];
        let padded =
            rows.reach(0..rows.to).len().saturating_mul(columns.reach(0..columns.to).len());
        padded / 16 <= rows.from * columns.from + self.taps() + 256
            && i32::try_from(padded.saturating_mul(self.channels)).is_ok()
    }
}

/// The output channels in one vector.
#[derive(Clone, Copy)]
pub struct Panel {
    /// The first input channel and the first output channel.
    pub channel: usize,
    pub result: usize,
    /// Where its vector goes among the sums of a pixel.
    pub place: usize,
}

/// Some rows of the output for one image.
pub struct Band {
    image: usize,
    rows: Range<usize>,
}

pub struct Plan {
    pub level: Level,
    pub geometry: Geometry,
    /// Whether each lane reads an input channel of its own, instead of all reading the same.
    pub is_depthwise: bool,
    pub panels: Vec<Panel>,
    /// The lanes of a panel that are in use. It is less than a vector only if a group is.
    pub panel_width: usize,
    /// The distance between the sums of two pixels. The idle lanes of a lone panel spill into the
    /// next pixel, which is written later. Those of several narrow groups get room of their own.
    pub pitch: usize,
    band_rows: usize,
    /// The columns of a staged row.
    columns: Range<isize>,
    /// Where the window of each pixel of a band starts among the staged inputs.
    windows: Vec<usize>,
}

impl Plan {
    /// `filters` is the number of filters that are laid out by this plan.
    pub fn new(level: Level, mut geometry: Geometry, filters: usize) -> Option<Self> {
        if !geometry.has_modest_padding() {
            return None;
        }
        if geometry.rows.is_pointwise() && geometry.columns.is_pointwise() {
            let pixels = geometry.output_count() / geometry.results;
            let (rows, columns) = (Axis::pointwise(pixels), Axis::pointwise(1));
            geometry = Geometry { batch: 1, rows, columns, ..geometry };
        }
        let Geometry { rows, columns, channels, results, groups, .. } = geometry;
        let is_depthwise = groups > 1
            && [channels, results] == [groups; 2]
            && geometry.taps() <= MOST_DEPTHWISE_TAPS;
        let group_size = if is_depthwise { results } else { results / groups };
        let panel_width = group_size.min(LANES);
        let has_gaps = group_size < results.min(LANES);
        let lanes = results / group_size * group_size.next_multiple_of(LANES);
        let idle_weights = (lanes - results) * filters * geometry.taps() * geometry.depth();
        if lanes > 2 * results && idle_weights > MOST_IDLE_WEIGHTS {
            return None;
        }
        let mut panels = Vec::new();
        for group in 0..results / group_size {
            for start in (0..group_size).step_by(LANES) {
                // The last panel moves back to end with its group, and repeats a few channels.
                let result = group * group_size + start.min(group_size - panel_width);
                let channel = if is_depthwise { result } else { group * geometry.depth() };
                let place = if has_gaps { group * LANES } else { result };
                panels.push(Panel { channel, result, place });
            }
        }

        let (band_rows, staged) = (band_rows(&geometry), columns.reach(0..columns.to));
        let mut windows = Vec::with_capacity(band_rows * columns.to + MOST_PIXELS);
        for row in (0..band_rows).map(|y| y * rows.stride * staged.len()) {
            windows.extend((0..columns.to).map(|x| (row + x * columns.stride) * channels));
        }
        windows.extend([0; MOST_PIXELS]);
        let pitch = if has_gaps { groups * LANES } else { results };
        Some(Self {
            level,
            geometry,
            is_depthwise,
            panels,
            panel_width,
            pitch,
            band_rows,
            columns: staged,
            windows,
        })
    }

    /// Where a tap lies in a window.
    pub fn tap_offset(&self, tap: usize) -> usize {
        let Geometry { rows, columns, channels, .. } = self.geometry;
        let (down, across) = (tap / columns.size * rows.dilation, tap % columns.size);
        (down * self.columns.len() + across * columns.dilation) * channels
    }

    /// In the order of the output.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        let (height, band_rows) = (self.geometry.rows.to, self.band_rows);
        (0..self.geometry.batch).flat_map(move |image| {
            let starts = (0..height).step_by(band_rows);
            starts.map(move |start| Band { image, rows: start..height.min(start + band_rows) })
        })
    }

    /// Where the window of each pixel starts among the staged inputs, for whole tiles of `pixels`.
    /// Those that only fill the last tile may start anywhere.
    pub fn windows(&self, band: &Band, pixels: usize) -> &[usize] {
        &self.windows[..(band.rows.len() * self.geometry.columns.to).next_multiple_of(pixels)]
    }

    /// The inputs of a band where they are, if that is how they would be staged.
    pub fn in_place<'a, T>(&self, band: &Band, input: &'a [T]) -> Option<&'a [T]> {
        let Geometry { rows, columns, channels, .. } = self.geometry;
        let (reach, inside) = (rows.reach(band.rows.clone()), rows.inputs(band.rows.clone()));
        let reads_beyond = self.is_depthwise && channels < LANES;
        let is_padded = self.columns != (0..columns.from as isize) || reach.len() != inside.len();
        let start = (band.image * rows.from + inside.start) * columns.from * channels;
        (!is_padded && !reads_beyond).then(|| &input[start..])
    }

    /// Converts and pads the inputs of a band, so that no tile meets an edge. `staged` must be empty,
    /// or come from an earlier band. `read` fills a slice with the inputs from an index on.
    pub fn stage<T: Copy + Default>(
        &self,
        band: &Band,
        staged: &mut Vec<T>,
        read: &dyn Fn(usize, &mut [T]),
    ) {
        let Geometry { rows, columns, channels, .. } = self.geometry;
        let (reach, inside) = (rows.reach(band.rows.clone()), rows.inputs(band.rows.clone()));
        let (staged_row, input_row) = (self.columns.len() * channels, columns.from * channels);
        // Nothing writes the padding at the sides, or the vector that a tile may read at the end.
        staged.resize(staged.len().max(reach.len() * staged_row + LANES), T::default());
        let above = (inside.start as isize - reach.start).clamp(0, reach.len() as isize) as usize;
        let (top, rest) = staged[..reach.len() * staged_row].split_at_mut(above * staged_row);
        let (middle, bottom) = rest.split_at_mut(inside.len() * staged_row);
        top.fill(T::default());
        bottom.fill(T::default());

        let first = (band.image * rows.from + inside.start) * input_row;
        if self.columns == (0..columns.from as isize) {
            return read(first, middle);
        }
        let left = columns.padding.min(self.columns.len()) * channels;
        let kept = columns.inputs(0..columns.to).len() * channels;
        for (index, row) in middle.chunks_mut(staged_row).enumerate() {
            read(first + index * input_row, &mut row[left..][..kept]);
        }
    }
}

fn band_rows(&Geometry { rows, columns, channels, results, .. }: &Geometry) -> usize {
    let row_elements = rows.stride.min(rows.from) * columns.from * channels + columns.to * results;
    // Neighboring bands both stage the rows that their windows overlap in.
    let overlap = rows.reach(0..1).len().saturating_sub(rows.stride);
    let least = (4 * overlap / rows.stride).max(BAND_PIXELS.div_ceil(columns.to));
    let wanted = (BAND_ELEMENTS / row_elements).max(least).min(rows.to);
    let even = rows.to.div_ceil(rows.to / wanted);
    if columns.to == 1 { even.next_multiple_of(PIXEL_MULTIPLE).min(rows.to) } else { even }
}
