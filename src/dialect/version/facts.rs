//! The questions that version rules ask. What an operator lacks answers each with no, or zero.

use super::Facts;
use crate::model::{Tensor, TensorType};
use crate::schema::{Table, TableDef};

/// An input or an output, which may be missing.
#[derive(Clone, Copy)]
pub(super) struct Operand<'a>(Option<&'a Tensor>);

impl<'a> Facts<'a> {
    pub(super) fn input(self, position: usize) -> Operand<'a> {
        self.operand(self.operator.inputs.get(position))
    }

    pub(super) fn output(self, position: usize) -> Operand<'a> {
        self.operand(self.operator.outputs.get(position))
    }

    fn operand(self, index: Option<&i32>) -> Operand<'a> {
        Operand(index.and_then(|&index| self.subgraph.tensor(index)))
    }

    /// Counts the inputs that are marked absent too.
    pub(super) fn input_count(self) -> usize {
        self.operator.inputs.len()
    }

    /// Whether both the first input and the first output are `ty`.
    pub(super) fn keeps(self, ty: TensorType) -> bool {
        self.input(0).is(ty) && self.output(0).is(ty)
    }

    /// Whether the first input or the first output is one of `types`.
    pub(super) fn touches(self, types: &[TensorType]) -> bool {
        self.input(0).is_any(types) || self.output(0).is_any(types)
    }

    /// Whether the op keeps `activations`, and its second input is `weights`.
    pub(super) fn computes(self, activations: TensorType, weights: TensorType) -> bool {
        self.keeps(activations) && self.input(1).is(weights)
    }

    /// Whether the first two inputs differ in shape, and one has more than four dimensions.
    pub(super) fn broadcasts_past_4d(self) -> bool {
        let (left, right) = (self.input(0), self.input(1));
        self.input_count() >= 2
            && left.rank().max(right.rank()) > 4
            && left.shape() != right.shape()
    }

    /// Whether the product of the inputs' scales is at least the output's.
    pub(super) fn scales_up(self) -> bool {
        match [self.input(0), self.input(1), self.output(0)].map(Operand::first_scale) {
            [Some(left), Some(right), Some(output)] => left * right / output >= 1.0,
            _ => false,
        }
    }

    pub(super) fn options(self, def: &TableDef) -> Option<&'a Table> {
        self.operator.options_table().filter(|table| table.def() == def)
    }

    /// An option as the runtime sees it: without a table it is zero, whatever its default.
    pub(super) fn option(self, def: &TableDef, slot: u16) -> i64 {
        self.options(def).map_or(0, |table| table.int(slot))
    }
}

impl<'a> Operand<'a> {
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }

    pub fn is(self, ty: TensorType) -> bool {
        self.is_any(&[ty])
    }

    pub fn is_any(self, types: &[TensorType]) -> bool {
        self.0.is_some_and(|tensor| types.contains(&tensor.ty))
    }

    fn shape(self) -> &'a [i32] {
        self.0.map_or(&[], |tensor| &tensor.shape)
    }

    pub fn rank(self) -> usize {
        self.shape().len()
    }

    pub fn size(self, axis: usize) -> Option<i32> {
        self.shape().get(axis).copied()
    }

    pub fn is_sparse(self) -> bool {
        self.0.and_then(Tensor::sparsity).is_some()
    }

    fn first_scale(self) -> Option<f32> {
        Some(self.0?.quantization.as_ref()?.scale.first()?.0).filter(|&scale| scale != 0.0)
    }

    pub fn scale_count(self) -> usize {
        self.0.and_then(|tensor| tensor.quantization.as_ref()).map_or(0, |q| q.scale.len())
    }

    /// Whether there is a scale for each slice along `axis`, even if there is only one slice.
    pub fn has_scales_along(self, axis: usize) -> bool {
        self.size(axis).is_some_and(|size| size > 0 && size as usize == self.scale_count())
    }

    /// Whether there are several scales, one for each slice along the quantized dimension.
    pub fn is_per_axis(self) -> bool {
        let axis = self.0.and_then(|t| usize::try_from(t.quantization.as_ref()?.dimension).ok());
        self.scale_count() > 1 && axis.is_some_and(|axis| self.has_scales_along(axis))
    }
}
