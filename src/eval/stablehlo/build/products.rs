//! Matrix products and convolutions.

use super::{HloValue, Shape, array, axis_list, operation};
use crate::ir::dialect::options::{CONVOLUTION_DIMENSIONS, DOT_DIMENSIONS};
use crate::ir::{Attribute, Elements, OperationState};
use crate::model::TensorType;
use crate::ops::SlidingWindow;

/// How a window moves along one dimension.
#[derive(Clone, Copy)]
pub struct Window {
    pub size: i64,
    pub stride: i64,
    /// The distance between the elements that it reads.
    pub dilation: i64,
    /// The input is first spread out so that its elements are this far apart, with zeros between.
    pub spread: i64,
    pub padding: [i64; 2],
}

impl Window {
    /// The window that leaves a dimension as it is.
    pub const POINT: Self = Self { size: 1, stride: 1, dilation: 1, spread: 1, padding: [0; 2] };

    /// The distance from the first element that it reads to the last, both included.
    pub fn span(self) -> i64 {
        self.sliding().extent().get().unwrap_or(0)
    }

    fn sliding(self) -> SlidingWindow {
        SlidingWindow::unpadded(self.size, self.stride, self.dilation)
    }

    /// The size of the result along a dimension of this length, or `None` if the window is invalid.
    pub(super) fn places(self, length: i64) -> Option<i64> {
        let is_sound = |number: &i64| (1..=i32::MAX.into()).contains(number);
        if ![self.size, self.stride, self.dilation, self.spread].iter().all(is_sound) {
            return None;
        }
        let spread = if length > 0 { (length - 1) * self.spread + 1 } else { 0 };
        let padded = spread.checked_add(self.padding[0])?.checked_add(self.padding[1])?;
        self.sliding().places(padded).max(0).get()
    }

    /// The tensor for `windows` to slide over, which is kept from being fused with them. XLA for
    /// CPUs can give wrong results if it fuses a window with a producer that has a second reader
    /// (seen in jaxlib 0.10.2).
    pub fn input<'b>(windows: &[Self], tensor: HloValue<'b>) -> HloValue<'b> {
        if windows.iter().all(|window| window.size == 1) { tensor } else { tensor.stored() }
    }

    pub(super) fn padding_attribute(windows: &[Self]) -> Elements {
        let amounts = windows.iter().flat_map(|window| window.padding);
        Elements::from_raw(TensorType::I64, &[windows.len() as i32, 2], amounts)
    }
}

impl HloValue<'_> {
    /// Sums products over one dimension of each operand. Their first `batch` dimensions pair up.
    pub fn dot(self, other: Self, batch: usize, summed: [usize; 2]) -> Self {
        let (mut shape, mut right) = (self.shape(), other.shape());
        let is_inside =
            (batch..shape.len()).contains(&summed[0]) && (batch..right.len()).contains(&summed[1]);
        if !is_inside
            || shape.remove(summed[0]) != right.remove(summed[1])
            || shape[..batch] != right[..batch]
            || self.element() != other.element()
        {
            return other.misfit("the tensor that it is multiplied with");
        }
        shape.extend_from_slice(&right[batch..]);
        let builder = self.builder;
        let attributes = builder.library.dot_attributes((batch, summed), || {
            let axes = [0..batch, 0..batch, summed[0]..summed[0] + 1, summed[1]..summed[1] + 1];
            let fields = DOT_DIMENSIONS.fields.iter().copied().zip(axes.map(axis_list));
            let numbers = Attribute::structure(DOT_DIMENSIONS.name, fields);
            precise(OperationState::default())
                .attribute(DOT_DIMENSIONS.attribute, numbers)
                .attributes
        });
        let state = operation("stablehlo.dot_general", &[self, other]).attributes(attributes);
        builder.emit_one(state, builder.ty(self.element(), &shape))
    }

    /// Multiplies each vector along the last dimension by a matrix with a row for each result.
    pub fn times_rows(self, matrix: Self) -> Self {
        self.dot(matrix, 0, [self.rank().saturating_sub(1), 1])
    }

    /// Convolves `[batch, space.., channels]` with `[space.., channels of a group, results]`.
    pub fn convolve(self, filter: Self, windows: &[Window]) -> Self {
        let count = windows.len();
        let (depth, results) = (filter.size(count), filter.size(count + 1));
        let groups = self.size(count + 1).checked_div(depth).unwrap_or(0);
        let places = |(axis, window): (usize, &Window)| {
            if filter.size(axis) == window.size { window.places(self.size(axis + 1)) } else { None }
        };
        let fits = [self.rank(), filter.rank()] == [count + 2; 2]
            && self.element() == filter.element()
            && groups > 0
            && groups * depth == self.size(count + 1)
            && results % groups == 0;
        let space = match windows.iter().enumerate().map(places).collect::<Option<Shape>>() {
            Some(space) if fits => space,
            _ => return self.misfit("its filter"),
        };
        let shape = [&[self.size(0)], &space[..], &[results]].concat();

        let axis = |axis: usize| Attribute::from(axis as i64);
        let image = [axis(0), axis(count + 1), axis_list(1..=count)];
        let kernel = [axis(count), axis(count + 1), axis_list(0..count)];
        let fields = CONVOLUTION_DIMENSIONS.fields.iter().copied();
        let fields = fields.zip([image.clone(), kernel, image].into_iter().flatten());
        let numbers = Attribute::structure(CONVOLUTION_DIMENSIONS.name, fields);
        let operands = [Window::input(windows, self.without_unread(windows, &space)), filter];
        let state = precise(operation("stablehlo.convolution", &operands))
            .attribute(CONVOLUTION_DIMENSIONS.attribute, numbers)
            .attribute("window_strides", array(windows.iter().map(|window| window.stride)))
            .attribute("padding", Window::padding_attribute(windows))
            .attribute("lhs_dilation", array(windows.iter().map(|window| window.spread)))
            .attribute("rhs_dilation", array(windows.iter().map(|window| window.dilation)))
            .attribute("feature_group_count", groups)
            .attribute("batch_group_count", 1_i64);
        self.builder.emit_one(state, self.builder.ty(self.element(), &shape))
    }

    /// Where a window fits only once along a dimension, cuts off the part of the image beyond it.
    /// IREE 3.14 refuses a convolution whose input has such an unread part.
    fn without_unread(self, windows: &[Window], places: &[i64]) -> Self {
        let mut counts = self.shape();
        for ((count, window), &places) in counts[1..].iter_mut().zip(windows).zip(places) {
            let read = window.span() - window.padding[0];
            if places == 1 && window.spread == 1 && window.padding[1] == 0 && read > 0 {
                *count = read.min(*count);
            }
        }
        self.slice(&vec![0; counts.len()], &counts, &vec![1; counts.len()])
    }
}

/// Asks for the highest precision. Otherwise a GPU or a TPU rounds the operands to fewer bits.
fn precise(state: OperationState) -> OperationState {
    let highest = Attribute::enumeration("stablehlo", "precision", "HIGHEST");
    state.attribute("precision_config", Attribute::from_iter([highest.clone(), highest]))
}
