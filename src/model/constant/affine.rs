//! The real numbers that the integers of a quantized tensor stand for.

use std::ops::RangeInclusive;

use crate::model::array::volume;
use crate::model::{Array, Quantization, TensorType};

/// A stored integer stands for `scale * (stored - zero_point)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encoding {
    pub scale: f32,
    pub zero_point: i64,
}

impl Encoding {
    /// The integer for `real`, whether or not a type can hold it. As in LiteRT's `QUANTIZE`, the
    /// quotient has 32 bits, and a half rounds away from zero. Zero is exact under any scale.
    pub fn nearest(self, real: f32) -> i64 {
        // The cast makes 0 of the NaN that is 0 / 0.
        ((real / self.scale).round() as i64).saturating_add(self.zero_point)
    }
}

/// The scale and the zero point of each element of a tensor.
#[derive(Clone)]
pub struct Affine {
    blocks: Blocks,
    /// There is at least one.
    pub scales: Array,
    /// As many as scales, except in a grid.
    pub zero_points: Option<Array>,
}

/// Which elements share their parameters.
#[derive(Clone)]
enum Blocks {
    /// Each run of this many elements has the next scale, and after the last the first comes again.
    Runs(usize),
    /// The size of each dimension, and the extent of a block in it.
    Grid(Vec<(usize, usize)>),
}

impl Blocks {
    /// Which of `parameters` the element at `index` has.
    fn position(&self, parameters: &Array, index: usize) -> usize {
        let dimensions = match self {
            Self::Runs(run) => return index / run % parameters.count(),
            Self::Grid(dimensions) => dimensions,
        };
        let (mut rest, mut stride, mut position) = (index, 1, 0);
        for (&(size, extent), &count) in dimensions.iter().zip(parameters.shape()).rev() {
            // A count of 1 stands for every block of its dimension.
            position += stride * (rest % size / extent % count);
            rest /= size;
            stride *= count;
        }
        position
    }
}

impl Affine {
    /// The parameters that a tensor lists itself, shaped so that they broadcast against it.
    pub fn listed(quantization: &Quantization, shape: &[usize]) -> Option<Self> {
        let Quantization { scale, zero_point, dimension, .. } = quantization;
        let (mut run, mut sizes) = (1, Vec::new());
        if scale.len() != 1 {
            // Old converters give a bias the dimension of its filter.
            let axis = if shape.len() == 1 { 0 } else { usize::try_from(*dimension).ok()? };
            let size = *shape.get(axis).filter(|&&size| size > 0 && size == scale.len())?;
            run = volume(&shape[axis + 1..])?;
            sizes = vec![1; shape.len()];
            sizes[axis] = size;
        }
        if ![0, 1, scale.len()].contains(&zero_point.len()) {
            return None;
        }
        let zero_points = zero_point.iter().copied().cycle().chain(std::iter::repeat(0));
        let zero_points: Vec<_> = zero_points.take(scale.len()).collect();
        let scales: Vec<_> = scale.iter().map(|scale| scale.0).collect();
        Some(Self {
            blocks: Blocks::Runs(run.max(1)),
            scales: Array::from_slice(&sizes, &scales).ok()?,
            zero_points: Some(Array::from_slice(&sizes, &zero_points).ok()?),
        })
    }

    /// Parameters that other tensors hold, one for each block of the `count` elements.
    pub fn blockwise(
        count: usize,
        block_size: usize,
        scales: Array,
        zero_points: Option<Array>,
    ) -> Option<Self> {
        let fits = count > 0
            && scales.count().checked_mul(block_size) == Some(count)
            && zero_points.as_ref().is_none_or(|points| points.count() == scales.count());
        fits.then_some(Self { blocks: Blocks::Runs(block_size), scales, zero_points })
    }

    /// Parameters that other tensors hold, for blocks with an extent in each dimension of `shape`.
    ///
    /// The last block of a dimension may be cut short.
    pub fn grid(
        shape: &[usize],
        extents: &[i64],
        scales: Array,
        zero_points: Option<Array>,
    ) -> Option<Self> {
        if extents.len() != shape.len() || shape.contains(&0) || extents.iter().any(|&n| n <= 0) {
            return None;
        }
        let dimensions: Vec<_> =
            shape.iter().zip(extents).map(|(&a, &b)| (a, b as usize)).collect();
        let covers = |parameters: &Array| {
            let mut counts = parameters.shape().iter().zip(&dimensions);
            parameters.shape().len() == shape.len()
                && counts
                    .all(|(&count, &(size, extent))| [1, size.div_ceil(extent)].contains(&count))
        };
        let fits = covers(&scales) && zero_points.as_ref().is_none_or(covers);
        fits.then_some(Self { blocks: Blocks::Grid(dimensions), scales, zero_points })
    }

    /// The position of the scale of the element at `index`.
    pub fn channel(&self, index: usize) -> usize {
        self.blocks.position(&self.scales, index)
    }

    /// The encoding of each channel. Zero points count as 0 unless they are as many as the scales.
    pub fn encodings(&self) -> Vec<Encoding> {
        let points = self.zero_points.as_ref().filter(|all| all.count() == self.scales.count());
        let points = points.into_iter().flat_map(Array::reals).chain(std::iter::repeat(0.0));
        self.scales.reals().zip(points).map(encoding).collect()
    }

    fn at(&self, index: usize) -> (f64, f64) {
        let own = |parameters: &Array| parameters.real_at(self.blocks.position(parameters, index));
        (own(&self.scales), self.zero_points.as_ref().map_or(0.0, own))
    }

    pub fn is_symmetric(&self) -> bool {
        self.zero_points.as_ref().is_none_or(|points| points.reals().all(|point| point == 0.0))
    }

    pub fn dequantize(&self, integers: &Array) -> Array {
        let (affine, ty) = (self.clone(), integers.ty());
        integers.map(TensorType::F32, move |index, bits| {
            let (scale, zero_point) = affine.at(index);
            TensorType::F32.float_bits(scale * (ty.real(bits) - zero_point))
        })
    }

    /// The nearest integers, as elements of `ty`. They wrap if it cannot hold them.
    pub fn quantize(&self, reals: &Array, ty: TensorType) -> Array {
        let (affine, own) = (self.clone(), reals.ty());
        reals.map(ty, move |index, bits| affine.nearest(index, own.real(bits)) as u64)
    }

    /// How many of `reals` have their nearest integer outside `range`.
    pub fn count_outside(&self, reals: &Array, range: &RangeInclusive<i64>) -> usize {
        let integers = reals.reals().enumerate().map(|(index, real)| self.nearest(index, real));
        integers.filter(|integer| !range.contains(integer)).count()
    }

    fn nearest(&self, index: usize, real: f64) -> i64 {
        encoding(self.at(index)).nearest(real as f32)
    }
}

fn encoding((scale, zero_point): (f64, f64)) -> Encoding {
    Encoding { scale: scale as f32, zero_point: zero_point as i64 }
}
