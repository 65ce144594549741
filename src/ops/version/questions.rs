//! The questions that version rules ask about operands. For a missing operand, each answer is no,
//! or zero.

use crate::model::schema::tflite::BlockwiseQuantization::BLOCK_SIZE;
use crate::model::{StoredTensor, TensorType};
use crate::ops::view::{Op, Operand};

/// An input or an output, which may be missing.
pub(super) trait Questions<'a>: Copy {
    fn tensor(self) -> Option<&'a StoredTensor>;

    fn is(self, ty: TensorType) -> bool {
        self.is_any(&[ty])
    }

    fn is_any(self, types: &[TensorType]) -> bool {
        self.tensor().is_some_and(|tensor| types.contains(&tensor.ty))
    }

    fn shape(self) -> &'a [i32] {
        self.tensor().map_or(&[], |tensor| &tensor.shape)
    }

    fn rank(self) -> usize {
        self.shape().len()
    }

    fn size(self, axis: usize) -> Option<i32> {
        self.shape().get(axis).copied()
    }

    fn is_sparse(self) -> bool {
        self.tensor().and_then(StoredTensor::sparsity).is_some()
    }

    fn is_blockwise(self) -> bool {
        self.tensor().is_some_and(|tensor| tensor.parameter_tensors().next().is_some())
    }

    /// Whether `block_shape` describes other blocks than `block_size` does. A runtime that knows
    /// only `block_size` would then use the wrong scales.
    fn needs_block_shape(self) -> bool {
        let Some(quantization) = self.tensor().and_then(|t| t.quantization.as_deref()) else {
            return false;
        };
        let extents: Vec<_> = quantization.block_shape().collect();
        let size = quantization.details.as_table().map(|details| details.int(BLOCK_SIZE));
        extents.split_last().is_some_and(|(&last, others)| {
            Some(last) != size || others.iter().any(|&extent| extent != 1)
        })
    }

    fn first_scale(self) -> Option<f32> {
        Some(self.tensor()?.quantization.as_ref()?.scale.first()?.0).filter(|&scale| scale != 0.0)
    }

    fn scale_count(self) -> usize {
        self.tensor().and_then(|tensor| tensor.quantization.as_ref()).map_or(0, |q| q.scale.len())
    }

    /// Whether there is a scale for each slice along `axis`, even if there is only one slice.
    fn has_scales_along(self, axis: usize) -> bool {
        self.size(axis).is_some_and(|size| size > 0 && size as usize == self.scale_count())
    }

    /// Whether there are several scales, one for each slice along the quantized dimension.
    fn is_per_axis(self) -> bool {
        let axis =
            self.tensor().and_then(|t| usize::try_from(t.quantization.as_ref()?.dimension).ok());
        self.scale_count() > 1 && axis.is_some_and(|axis| self.has_scales_along(axis))
    }
}

impl<'a> Questions<'a> for Option<Operand<'a>> {
    #[inline]
    fn tensor(self) -> Option<&'a StoredTensor> {
        self.map(|operand| operand.tensor)
    }
}

impl Op<'_> {
    /// Whether both the first input and the first output are `ty`.
    pub(super) fn keeps(&self, ty: TensorType) -> bool {
        self.stored_input(0).is(ty) && self.stored_output(0).is(ty)
    }

    /// Whether the first input or the first output is one of `types`.
    pub(super) fn touches(&self, types: &[TensorType]) -> bool {
        self.stored_input(0).is_any(types) || self.stored_output(0).is_any(types)
    }

    /// Whether the first input and output have the type `activations`, and the second input has the
    /// type `weights`.
    pub(super) fn computes(&self, activations: TensorType, weights: TensorType) -> bool {
        self.keeps(activations) && self.stored_input(1).is(weights)
    }

    /// Whether the first two inputs differ in shape, and one has more than four dimensions.
    pub(super) fn broadcasts_past_4d(&self) -> bool {
        let (left, right) = (self.stored_input(0), self.stored_input(1));
        self.input_count() >= 2
            && left.rank().max(right.rank()) > 4
            && left.shape() != right.shape()
    }

    /// Whether the product of the inputs' scales is at least the output's.
    pub(super) fn scales_up(&self) -> bool {
        match [self.stored_input(0), self.stored_input(1), self.stored_output(0)]
            .map(Questions::first_scale)
        {
            [Some(left), Some(right), Some(output)] => left * right / output >= 1.0,
            _ => false,
        }
    }
}
