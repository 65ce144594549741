//! The scale and the zero point of each element of a quantized constant.

use super::Array;
use crate::model::{Quantization, TensorType};

/// Each run of elements has the next scale, and after the last the first comes again.
#[derive(Clone)]
pub struct Affine {
    run: usize,
    /// There is at least one.
    pub scales: Array,
    /// As many as scales.
    pub zero_points: Option<Array>,
}

impl Affine {
    /// The parameters that a tensor lists itself, shaped so that they broadcast against it.
    pub fn listed(quantization: &Quantization, shape: &[u64]) -> Option<Self> {
        let Quantization { scale, zero_point, dimension, .. } = quantization;
        let (mut run, mut sizes) = (1, Vec::new());
        if scale.len() != 1 {
            // Old converters give a bias the dimension of its filter.
            let axis = if shape.len() == 1 { 0 } else { usize::try_from(*dimension).ok()? };
            shape.get(axis).filter(|&&size| size > 0 && size == scale.len() as u64)?;
            run =
                shape[axis + 1..].iter().try_fold(1usize, |run, &n| run.checked_mul(n as usize))?;
            sizes = vec![1; shape.len()];
            sizes[axis] = shape[axis];
        }
        [0, 1, scale.len()].contains(&zero_point.len()).then_some(())?;
        let zero_points = zero_point.iter().copied().cycle().chain(std::iter::repeat(0));
        let zero_points = zero_points.take(scale.len()).map(|point| point as u64);
        let scales = scale.iter().map(|scale| scale.0.to_bits().into());
        Some(Self {
            run: run.max(1),
            scales: Array::from_stored(TensorType::F32, sizes.clone(), scales),
            zero_points: Some(Array::from_stored(TensorType::I64, sizes, zero_points)),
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
            && scales.len().checked_mul(block_size) == Some(count)
            && zero_points.as_ref().is_none_or(|points| points.len() == scales.len());
        fits.then_some(Self { run: block_size, scales, zero_points })
    }

    /// The position of the scale of the element at `index`.
    pub fn channel(&self, index: usize) -> usize {
        index / self.run % self.scales.len()
    }

    fn at(&self, index: usize) -> (f64, f64) {
        let index = self.channel(index);
        (self.scales.get(index), self.zero_points.as_ref().map_or(0.0, |points| points.get(index)))
    }

    pub fn is_symmetric(&self) -> bool {
        self.zero_points.as_ref().is_none_or(|points| points.count(|_, stored| stored != 0) == 0)
    }

    pub fn dequantize(&self, integers: &Array) -> Array {
        let (affine, value) = (self.clone(), integers.value());
        integers.map(TensorType::F32, move |index, stored| {
            let (scale, zero_point) = affine.at(index);
            TensorType::F32.float_bits(scale * (value(stored) - zero_point))
        })
    }

    /// The nearest integers of type `ty` within `range`, and how many had to be clipped.
    pub fn quantize(&self, floats: &Array, ty: TensorType, range: (i64, i64)) -> (Array, usize) {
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
