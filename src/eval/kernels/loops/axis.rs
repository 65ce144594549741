//! How the windows of a convolution or a pool lie along the height or the width of an image.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// The sizes of the input and of the output.
    pub from: usize,
    pub to: usize,
    /// The number of taps in a window.
    pub size: usize,
    pub stride: usize,
    pub dilation: usize,
    /// How far the first window starts before the first input.
    pub padding: usize,
}

impl Axis {
    /// An axis on which each of `count` outputs reads just the input at its own position.
    pub fn pointwise(count: usize) -> Self {
        Self { from: count, to: count, size: 1, stride: 1, dilation: 1, padding: 0 }
    }

    pub fn is_pointwise(self) -> bool {
        self == Self::pointwise(self.from)
    }

    /// The positions that the windows of some outputs cover. Those beyond `0..from` are padding.
    pub fn reach(self, outputs: Range<usize>) -> Range<isize> {
        let first = outputs.start * self.stride;
        let end = (outputs.end - 1) * self.stride + (self.size - 1) * self.dilation + 1;
        first as isize - self.padding as isize..end as isize - self.padding as isize
    }

    /// The part of [`Self::reach`] that is no padding.
    pub fn inputs(self, outputs: Range<usize>) -> Range<usize> {
        let Range { start, end } = self.reach(outputs);
        let [start, end] = [start, end].map(|index| index.clamp(0, self.from as isize) as usize);
        start..end
    }

    /// The input that a tap of an output's window meets, unless it meets padding.
    pub fn input(self, output: usize, tap: usize) -> Option<usize> {
        let position = (output * self.stride + tap * self.dilation).checked_sub(self.padding)?;
        (position < self.from).then_some(position)
    }
}
