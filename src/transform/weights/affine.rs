//! The scale and the zero point of each element of a quantized constant.

use super::WeightArray;
use crate::model::{Quantization, TensorType};

#[derive(Clone)]
pub struct Affine {
    blocks: Blocks,
    /// There is at least one.
    pub scales: WeightArray,
    /// As many as scales, except in a grid.
    pub zero_points: Option<WeightArray>,
}

/// Which elements share their parameters.
#[derive(Clone)]
enum Blocks {
    /// Each run of this many elements has the next scale, and after the last the first comes again.
    Runs(usize),
    /// The size of each dimension, and the extent of a block in it.
    Grid(Vec<(u64, u64)>),
}

impl Blocks {
    /// Which of `parameters` the element at `index` has.
    fn position(&self, parameters: &WeightArray, index: usize) -> usize {
        let dimensions = match self {
            Self::Runs(run) => return index / run % parameters.len(),
            Self::Grid(dimensions) => dimensions,
        };
        let (mut rest, mut stride, mut position) = (index as u64, 1, 0);
        for (&(size, extent), &count) in dimensions.iter().zip(&parameters.shape).rev() {
            // A count of 1 stands for every block of its dimension.
            position += stride * (rest % size / extent % count);
            rest /= size;
            stride *= count;
        }
        position as usize
    }
}

impl Affine {
    /// The parameters that a tensor lists itself, shaped so that they broadcast against it.
    pub fn listed(quantization: &Quantization, shape: &[u64]) -> Option<Self> {
        let Quantization { scale, zero_point, dimension, .. } = quantization;
        let (mut run, mut sizes) = (1, Vec::new());
        if scale.len() != 1 {
            // Old converters give a bias the dimension of its filter.
            let axis = if shape.len() == 1 { 0 } else { usize::try_from(*dimension).ok()? };
            let size = *shape.get(axis)?;
            if size == 0 || size != scale.len() as u64 {
                return None;
            }
            run =
                shape[axis + 1..].iter().try_fold(1usize, |run, &n| run.checked_mul(n as usize))?;
            sizes = vec![1; shape.len()];
            sizes[axis] = shape[axis];
        }
        if ![0, 1, scale.len()].contains(&zero_point.len()) {
            return None;
        }
        let zero_points = zero_point.iter().copied().cycle().chain(std::iter::repeat(0));
        let zero_points = zero_points.take(scale.len()).map(|point| point as u64);
        let scales = scale.iter().map(|scale| scale.0.to_bits().into());
        Some(Self {
            blocks: Blocks::Runs(run.max(1)),
            scales: WeightArray::from_stored(TensorType::F32, sizes.clone(), scales),
            zero_points: Some(WeightArray::from_stored(TensorType::I64, sizes, zero_points)),
        })
    }

    /// Parameters that other tensors hold, one for each block of the `count` elements.
    pub fn blockwise(
        count: usize,
        block_size: usize,
        scales: WeightArray,
        zero_points: Option<WeightArray>,
    ) -> Option<Self> {
        let fits = count > 0
            && scales.len().checked_mul(block_size) == Some(count)
            && zero_points.as_ref().is_none_or(|points| points.len() == scales.len());
        fits.then_some(Self { blocks: Blocks::Runs(block_size), scales, zero_points })
    }

    /// Parameters that other tensors hold, for blocks with an extent in each dimension of `shape`.
    ///
    /// The last block of a dimension may be cut short.
    pub fn grid(
        shape: &[u64],
        extents: &[i64],
        scales: WeightArray,
        zero_points: Option<WeightArray>,
    ) -> Option<Self> {
        if extents.len() != shape.len() || shape.contains(&0) || extents.iter().any(|&n| n <= 0) {
            return None;
        }
        let dimensions: Vec<_> = shape.iter().zip(extents).map(|(&a, &b)| (a, b as u64)).collect();
        let covers = |parameters: &WeightArray| {
            let mut counts = parameters.shape.iter().zip(&dimensions);
            parameters.shape.len() == shape.len()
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

    fn at(&self, index: usize) -> (f64, f64) {
        let parameter =
            |parameters: &WeightArray| parameters.get(self.blocks.position(parameters, index));
        (parameter(&self.scales), self.zero_points.as_ref().map_or(0.0, parameter))
    }

    pub fn is_symmetric(&self) -> bool {
        self.zero_points.as_ref().is_none_or(|points| points.count(|_, stored| stored != 0) == 0)
    }

    pub fn dequantize(&self, integers: &WeightArray) -> WeightArray {
        let (affine, value) = (self.clone(), integers.value());
        integers.map(TensorType::F32, move |index, stored| {
            let (scale, zero_point) = affine.at(index);
            TensorType::F32.float_bits(scale * (value(stored) - zero_point))
        })
    }

    /// The nearest integers of type `ty` within `range`, and how many had to be clipped.
    pub fn quantize(
        &self,
        floats: &WeightArray,
        ty: TensorType,
        range: (i64, i64),
    ) -> (WeightArray, usize) {
        let (affine, value) = (self.clone(), floats.value());
        let nearest = move |index, stored| {
            let ((scale, zero_point), real) = (affine.at(index), value(stored));
            // Zero stays exact even under a scale of zero.
            let steps = if real == 0.0 { 0.0 } else { (real / scale).round() };
            let wanted = if steps.is_nan() { zero_point } else { steps + zero_point };
            let integer = (wanted as i64).clamp(range.0, range.1);
            (integer, steps.is_nan() || integer as f64 != wanted)
        };
        let clipped = floats.count(|index, stored| nearest(index, stored).1);
        (floats.map(ty, move |index, stored| nearest(index, stored).0 as u64), clipped)
    }
}
