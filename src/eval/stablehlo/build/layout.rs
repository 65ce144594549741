//! Operations that move elements to places which are known in advance.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Builder, HloValue, Shape, array, axis_array, operation, volume};
use crate::base::invalid;

impl HloValue<'_> {
    pub fn reshape(self, shape: &[i64]) -> Self {
        let own = self.shape();
        if *own == *shape {
            return self;
        }
        if volume(&own) != volume(shape) {
            return self.misfit(&format!("the shape {shape:?}"));
        }
        let ty = self.builder.ty(self.element(), shape);
        self.builder.emit_one(operation("stablehlo.reshape", &[self]), ty)
    }

    /// Adds a dimension of size 1, before the one at `axis` or else last.
    pub fn expand(self, axis: usize) -> Self {
        let mut shape = self.shape();
        shape.insert(axis.min(shape.len()), 1);
        self.reshape(&shape)
    }

    pub fn transpose(self, order: &[usize]) -> Self {
        let rank = self.rank();
        if order.iter().copied().eq(0..rank) {
            return self;
        }
        if order.len() != rank || !(0..rank).all(|axis| order.contains(&axis)) {
            return self.misfit(&format!("the permutation {order:?}"));
        }
        let shape: Shape = order.iter().map(|&axis| self.size(axis)).collect();
        let state = operation("stablehlo.transpose", &[self]);
        let state = state.attribute("permutation", axis_array(order));
        self.builder.emit_one(state, self.builder.ty(self.element(), &shape))
    }

    /// Repeats the tensor to fill `shape`, whose last dimensions are its own.
    pub fn broadcast(self, shape: &[i64]) -> Self {
        let first = shape.len().saturating_sub(self.rank());
        self.broadcast_along(&(first..shape.len()).collect::<SmallVec<[_; 6]>>(), shape)
    }

    /// Repeats the tensor to fill `shape`, in which its own dimensions are the ascending `axes`.
    pub fn broadcast_along(self, axes: &[usize], shape: &[i64]) -> Self {
        let own = self.shape();
        let fits = |(&axis, &size): (&usize, &i64)| {
            shape.get(axis).is_some_and(|&wanted| size == 1 || size == wanted)
        };
        if axes.len() != own.len() || !axes.iter().zip(&own).all(fits) {
            return self.misfit(&format!("a broadcast to {shape:?}"));
        }
        if *own == *shape {
            return self;
        }
        let state = operation("stablehlo.broadcast_in_dim", &[self]);
        let state = state.attribute("broadcast_dimensions", axis_array(axes));
        self.builder.emit_one(state, self.builder.ty(self.element(), shape))
    }

    /// Takes `counts` elements of each dimension, from `starts` on and `strides` apart.
    pub fn slice(self, starts: &[i64], counts: &[i64], strides: &[i64]) -> Self {
        let own = self.shape();
        let limit = |axis: usize| {
            let (start, count, stride) =
                (*starts.get(axis)?, *counts.get(axis)?, *strides.get(axis)?);
            let span =
                if count > 0 { (count - 1).checked_mul(stride)?.checked_add(1)? } else { 0 };
            start.checked_add(span).filter(|&limit| start >= 0 && stride > 0 && limit <= own[axis])
        };
        let limits = (0..own.len()).map(limit).collect::<Option<Shape>>();
        let is_complete = [starts, counts, strides].iter().all(|list| list.len() == own.len());
        let limits = match limits {
            Some(limits) if is_complete => limits,
            _ => return self.misfit(&format!("a slice of {counts:?} from {starts:?}")),
        };
        if *own == *counts {
            return self;
        }
        let state = operation("stablehlo.slice", &[self])
            .attribute("start_indices", array(starts.iter().copied()))
            .attribute("limit_indices", array(limits))
            .attribute("strides", array(strides.iter().copied()));
        self.builder.emit_one(state, self.builder.ty(self.element(), counts))
    }

    /// Takes a range of one dimension.
    pub fn part(self, axis: usize, range: Range<i64>) -> Self {
        let mut counts = self.shape();
        let mut starts = Shape::from_elem(0, counts.len());
        let strides = Shape::from_elem(1, counts.len());
        if axis >= counts.len() {
            return self.misfit(&format!("a slice of dimension {axis}"));
        }
        starts[axis] = range.start;
        counts[axis] = range.end.saturating_sub(range.start);
        self.slice(&starts, &counts, &strides)
    }

    /// Puts the scalar `fill` before, after and between the elements of each dimension, as often as
    /// the three `amounts` say. A negative amount at an edge removes elements.
    pub fn pad(self, fill: Self, amounts: &[[i64; 3]]) -> Self {
        let own = self.shape();
        if amounts.len() != own.len() || fill.element() != self.element() {
            return self.misfit("its padding");
        }
        if amounts.iter().all(|amounts| *amounts == [0; 3]) {
            return self;
        }
        let padded = |(&size, &[before, after, between]): (&i64, &[i64; 3])| {
            let gaps = (size - 1).max(0).saturating_mul(between);
            [before, after, gaps].into_iter().fold(size, i64::saturating_add)
        };
        let shape: Shape = own.iter().zip(amounts).map(padded).collect();
        let column = |index: usize| array(amounts.iter().map(|amounts| amounts[index]));
        let state = operation("stablehlo.pad", &[self, fill.reshape(&[])])
            .attribute("edge_padding_low", column(0))
            .attribute("edge_padding_high", column(1))
            .attribute("interior_padding", column(2));
        self.builder.emit_one(state, self.builder.ty(self.element(), &shape))
    }

    pub fn reverse(self, axes: &[usize]) -> Self {
        if axes.is_empty() {
            return self;
        }
        if !self.has_axes(axes) {
            return self.misfit(&format!("a reversal of {axes:?}"));
        }
        let state = operation("stablehlo.reverse", &[self]);
        self.builder.emit_one(state.attribute("dimensions", axis_array(axes)), self.ty())
    }

    /// Whether `axes` are dimensions of this tensor, in ascending order and each once.
    pub(super) fn has_axes(self, axes: &[usize]) -> bool {
        axes.is_sorted_by(|a, b| a < b) && axes.last().is_none_or(|&last| last < self.rank())
    }
}

impl Builder {
    pub fn concatenate<'b>(&'b self, parts: &[HloValue<'b>], axis: usize) -> HloValue<'b> {
        let Some(&first) = parts.first().filter(|first| axis < first.rank()) else {
            return self.fail(invalid!("there is nothing to join along dimension {axis}"));
        };
        if parts.len() == 1 {
            return first;
        }
        let (element, mut shape) = (first.element(), first.shape());
        for part in parts {
            shape[axis] = part.size(axis);
            if part.element() != element || part.shape() != shape {
                return part.misfit("the tensors that it is joined with");
            }
        }
        shape[axis] = parts.iter().map(|part| part.size(axis)).sum();
        let state = operation("stablehlo.concatenate", parts).attribute("dimension", axis as i64);
        self.emit_one(state, self.ty(element, &shape))
    }
}
