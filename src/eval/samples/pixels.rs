//! Makes an input of an image.

use super::arrays::expected;
use super::convert::of_bits;
use crate::base::{Result, Warning, invalid, limits, warning};
use crate::eval::Value;
use crate::eval::entry::Port;
use crate::file::image::{Channel, Image};
use crate::file::metadata;
use crate::model::TensorType;

/// How the pixels of any image become the elements of an input.
pub struct Recipe {
    layout: Layout,
    levels: Levels,
    input: Port,
}

/// Which axes of an input an image fills.
struct Layout {
    /// The axis of the rows. That of the columns follows it.
    rows: usize,
    channels: &'static [Channel],
    /// Whether each channel is a plane of its own, as in models that come from PyTorch.
    is_planar: bool,
}

enum Levels {
    /// The bytes of the image as they are, which is what applications give an 8-bit model.
    Bytes,
    /// The floats `(level - mean) / std`. Each list has one number, or one for each channel.
    Normalized { mean: Vec<f32>, std: Vec<f32> },
}

impl Recipe {
    /// `chosen` has the means and the deviations that take the place of the metadata's.
    pub fn new(
        inputs: &[Port],
        chosen: Option<&(Vec<f32>, Vec<f32>)>,
    ) -> Result<(Self, Option<Warning>)> {
        let unfit = || {
            invalid!(
                "an image needs one input of numbers in a shape such as [1, height, width, 3], \
                 but the model takes {}",
                expected(inputs)
            )
        };
        let [input] = inputs else { return Err(unfit()) };
        let layout = Layout::of(input).ok_or_else(unfit)?;
        let has_bytes = matches!(input.ty, TensorType::U8 | TensorType::I8);
        // Applications apply the metadata's normalization to any input but one of `UINT8`.
        let stated = input.normalization.as_ref();
        let stated = stated.filter(|_| input.is_real() && input.ty != TensorType::U8);
        let mut warning = None;
        let levels = match chosen.or(stated) {
            None if has_bytes => Levels::Bytes,
            Some(_) if has_bytes && !input.is_real() => {
                return Err(invalid!("the input has no scale, so it takes no mean and no std"));
            }
            _ if !input.is_real() => return Err(unfit()),
            Some((mean, std)) => {
                warning = std.iter().all(|std| std.abs() < 1.0).then(|| {
                    warning!(Samples, "the std is below 1, though pixels run from 0 to 255")
                });
                Levels::normalized(mean, std, layout.channels.len())?
            }
            None => {
                warning = Some(warning!(
                    Samples,
                    "the model does not say how to normalize an image, so pixels run from 0 to 1; \
                     for -1 to 1, give `--mean 127.5 --std 127.5`"
                ));
                Levels::Normalized { mean: vec![0.0], std: vec![255.0] }
            }
        };
        Ok((Self { layout, levels, input: input.clone() }, warning))
    }

    pub fn apply(&self, image: &Image) -> Result<Value> {
        let Layout { rows, channels, is_planar } = self.layout;
        let mut shape = self.input.shape.clone();
        for (axis, own) in (rows..).zip(image.size()) {
            // A dynamic size is stored as 1 unless the model prefers another.
            if self.input.is_dynamic[axis] && shape[axis] == 1 {
                shape[axis] = own;
            }
        }
        let size = [shape[rows], shape[rows + 1]];
        let pixels = size[0].saturating_mul(size[1]);
        limits::IMAGE_PIXELS.check(pixels)?;

        let mut elements = vec![0.0; pixels * channels.len()];
        let (channel_step, pixel_step) = if is_planar { (pixels, 1) } else { (1, channels.len()) };
        for (position, &channel) in channels.iter().enumerate() {
            let places = elements[position * channel_step..].iter_mut().step_by(pixel_step);
            for (place, level) in places.zip(image.plane(channel, size)?) {
                *place = self.levels.scale(level, position);
            }
        }
        if let Levels::Normalized { .. } = self.levels {
            return Ok(Value::new(&shape, elements));
        }
        let (lowest, _) = self.input.ty.range();
        of_bits(self.input.ty, &shape, elements.iter().map(|&byte| (byte as i64 + lowest) as u64))
    }
}

impl Layout {
    fn of(input: &Port) -> Option<Self> {
        use Channel::{Alpha, Blue, Green, Grey, Red};
        let channels = |count: usize| match count {
            1 => Some(&[Grey][..]),
            3 => Some(&[Red, Green, Blue][..]),
            4 => Some(&[Red, Green, Blue, Alpha][..]),
            _ => None,
        };
        let rank = input.shape.len();
        let is_side = |axis: usize| input.shape[axis] > 1 || input.is_dynamic[axis];
        // The image has the last `axes` axes, and `rows` counts from the first of them.
        let layout = |axes: usize, rows: usize, channel_axis: Option<usize>| {
            let first = rank.checked_sub(axes)?;
            let channels = channels(channel_axis.map_or(1, |axis| input.shape[first + axis]))?;
            let rows = first + rows;
            let is_single = input.shape[..first].iter().all(|&size| size == 1);
            let is_planar = channel_axis == Some(0);
            (is_single && is_side(rows) && is_side(rows + 1)).then_some(Self {
                rows,
                channels,
                is_planar,
            })
        };
        let is_empty = input.shape.contains(&0);
        // Two axes alone are mostly a batch of vectors.
        let grey = || layout(2, 0, None).filter(|_| rank > 2);
        layout(3, 0, Some(2)).or_else(|| layout(3, 1, Some(0))).or_else(grey).filter(|_| !is_empty)
    }
}

impl Levels {
    fn normalized(mean: &[f32], std: &[f32], channels: usize) -> Result<Self> {
        metadata::require_normalization(mean, std, channels)?;
        Ok(Self::Normalized { mean: mean.to_vec(), std: std.to_vec() })
    }

    fn scale(&self, level: f32, channel: usize) -> f32 {
        match self {
            Self::Bytes => level.round(),
            Self::Normalized { mean, std } => {
                (level - mean[channel % mean.len()]) / std[channel % std.len()]
            }
        }
    }
}
