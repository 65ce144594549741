//! Operations that read or write at positions which a tensor gives.

use super::{HloValue, Shape, Values, array, axis_list, operation};
use crate::ir::Attribute;
use crate::model::TensorType;

impl HloValue<'_> {
    /// Replaces the dimension at `axis` with those of `indices`, which say what to take from it.
    pub fn take(self, axis: usize, indices: Self) -> Self {
        let result_rank = (self.rank() + indices.rank()).saturating_sub(1);
        let kept = (0..axis).chain(axis + indices.rank()..result_rank);
        self.gather(indices.expand(indices.rank()), &[axis], &kept.collect::<Vec<_>>())
    }

    /// Gathers from the dimensions `indexed`. The last dimension of `indices` holds a position for
    /// each of them. The other dimensions are read whole, and become the dimensions `kept` of the
    /// result.
    pub fn gather(self, indices: Self, indexed: &[usize], kept: &[usize]) -> Self {
        let (own, mut shape) = (self.shape(), indices.shape());
        if shape.pop() != Some(indexed.len() as i64)
            || !self.has_axes(indexed)
            || indexed.iter().any(|&axis| own[axis] == 0)
            || indexed.len() + kept.len() != own.len()
        {
            return self.misfit("its indices");
        }
        let vector_axis = shape.len();
        let whole = (0..own.len()).filter(|axis| !indexed.contains(axis));
        for (axis, &place) in whole.zip(kept) {
            shape.insert(place.min(shape.len()), own[axis]);
        }
        let sizes = (0..own.len()).map(|axis| if indexed.contains(&axis) { 1 } else { own[axis] });
        let numbers = [
            ("offset_dims", axis_list(kept.iter().copied())),
            ("collapsed_slice_dims", axis_list(indexed.iter().copied())),
            ("start_index_map", axis_list(indexed.iter().copied())),
            ("index_vector_dim", (vector_axis as i64).into()),
        ];
        let state = operation("stablehlo.gather", &[self, indices.as_indices()])
            .attribute("dimension_numbers", Attribute::structure("stablehlo.gather", numbers))
            .attribute("slice_sizes", array(sizes));
        self.builder.emit_one(state, self.builder.ty(self.element(), &shape))
    }

    /// Merges `updates` into this tensor with the op `merge`, or without one overwrites it. The
    /// last dimension of `indices` lists positions in the first dimensions of this tensor.
    pub fn scatter(self, indices: Self, updates: Self, merge: Option<&'static str>) -> Self {
        let (own, mut shape) = (self.shape(), indices.shape());
        let depth = shape.pop().and_then(|depth| usize::try_from(depth).ok());
        let Some(depth) = depth.filter(|&depth| depth <= own.len()) else {
            return self.misfit("its indices");
        };
        let vector_axis = shape.len();
        shape.extend_from_slice(&own[depth..]);
        if updates.shape() != shape || updates.element() != self.element() {
            return updates.misfit("the places that it updates");
        }
        let numbers = [
            ("update_window_dims", axis_list(vector_axis..shape.len())),
            ("inserted_window_dims", axis_list(0..depth)),
            ("scatter_dims_to_operand_dims", axis_list(0..depth)),
            ("index_vector_dim", (vector_axis as i64).into()),
        ];
        let numbers = Attribute::structure("stablehlo.scatter", numbers);
        let region = self.combiner(|old, new| merge.map_or(new, |name| old.zip(name, new)));
        let state = operation("stablehlo.scatter", &[self, indices.as_indices(), updates]);
        let state = state.attribute("scatter_dimension_numbers", numbers).region(region);
        self.builder.emit_one(state, self.ty())
    }

    /// Takes a box of `shape`. Each of `starts` is a scalar, which is clamped so that the box fits.
    pub fn dynamic_slice(self, starts: &[Self], shape: &[i64]) -> Self {
        if !self.holds_box(starts, shape) {
            return self.misfit(&format!("a slice of {shape:?}"));
        }
        let state = operation("stablehlo.dynamic_slice", &[&[self], starts].concat());
        let state = state.attribute("slice_sizes", array(shape.iter().copied()));
        self.builder.emit_one(state, self.builder.ty(self.element(), shape))
    }

    /// Overwrites a box, which is placed as for [`Self::dynamic_slice`].
    pub fn update_slice(self, update: Self, starts: &[Self]) -> Self {
        if !self.holds_box(starts, &update.shape()) || update.element() != self.element() {
            return update.misfit("the tensor that it updates");
        }
        let operands = [&[self, update], starts].concat();
        self.builder.emit_one(operation("stablehlo.dynamic_update_slice", &operands), self.ty())
    }

    fn holds_box(self, starts: &[Self], shape: &[i64]) -> bool {
        let own: Shape = self.shape();
        starts.len() == own.len()
            && shape.len() == own.len()
            && shape.iter().zip(&own).all(|(size, own)| size <= own)
    }

    /// Makes the interpreter fail unless all these bools are true. Its message gives `subject`,
    /// the element of `numbers` in the place of the first that is false, and `reason`.
    pub fn require(self, numbers: Self, subject: &str, reason: &str) {
        let state = operation("tflir.require", &[self, numbers.broadcast(&self.shape())])
            .attribute("subject", Attribute::String(subject.into()))
            .attribute("reason", Attribute::String(reason.into()));
        self.builder.emit(state);
    }

    /// Some compilers index only with integers of 32 or 64 bits.
    fn as_indices(self) -> Self {
        if self.element() == TensorType::I64 { self } else { self.convert(TensorType::I32) }
    }
}

impl<'b> HloValue<'b> {
    /// The first `count` elements of a list, each as a scalar.
    pub fn scalars(self, count: usize) -> Values<'b> {
        (0..count as i64).map(|index| self.part(0, index..index + 1).reshape(&[])).collect()
    }
}
