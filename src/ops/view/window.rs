//! The windows that convolutions, pools and their kin slide over a tensor.

use super::int::Int;
use super::op::Op;
use crate::model::options::Padding;

/// A spatial dimension of an image or a volume.
#[derive(Clone, Copy, Debug)]
pub enum Axis {
    Depth,
    Height,
    Width,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::Depth, Self::Height, Self::Width];

    /// The names of the options for its stride and its dilation.
    pub fn option_names(self) -> [&'static str; 2] {
        match self {
            Self::Depth => ["stride_d", "dilation_d_factor"],
            Self::Height => ["stride_h", "dilation_h_factor"],
            Self::Width => ["stride_w", "dilation_w_factor"],
        }
    }
}

/// How a window moves along one dimension.
#[derive(Clone, Copy, Debug)]
pub struct SlidingWindow {
    pub size: Int,
    pub stride: i64,
    /// The distance between the elements that it reads.
    pub dilation: i64,
    pub padding: Padding,
}

impl Op<'_> {
    /// The window of a convolution or a pool along one axis, where it reads `size` elements.
    pub fn window(&self, axis: Axis, size: impl Into<Int>) -> SlidingWindow {
        let [stride, dilation] = axis.option_names();
        SlidingWindow {
            size: size.into(),
            stride: self.shared(stride).unwrap_or(1),
            dilation: self.shared(dilation).unwrap_or(1),
            padding: self.shared("padding").unwrap_or(Padding::Valid),
        }
    }
}

impl SlidingWindow {
    pub fn unpadded(size: impl Into<Int>, stride: i64, dilation: i64) -> Self {
        Self { size: size.into(), stride, dilation, padding: Padding::Valid }
    }

    /// The distance from the first element that it reads to the last, both included.
    pub fn extent(self) -> Int {
        ((self.size - 1) * self.dilation + 1).max(0)
    }

    /// At how many places the window stops in `length` elements. This is negative if the window is
    /// far larger than `length`.
    pub fn places(self, length: impl Into<Int>) -> Int {
        let length = length.into();
        if self.padding == Padding::Same {
            length.div_ceil(self.stride)
        } else {
            (length + self.stride - self.extent()) / self.stride
        }
    }

    /// How far the window reaches beyond the start and the end of `length` elements when it stops
    /// at `places`. An odd element goes at the end.
    pub fn overhang(self, length: i64, places: i64) -> [i64; 2] {
        let reach = Int::from(places - 1) * self.stride + self.extent();
        let excess = (reach - length).max(0).get().unwrap_or(0);
        [excess / 2, excess - excess / 2]
    }
}
