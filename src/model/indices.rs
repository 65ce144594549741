//! The short lists of numbers that tensors and operators have.

use smallvec::SmallVec;

use crate::base::InlineList;

/// Tensor indices or dimensions that are still being worked out.
pub type Indices = SmallVec<[i32; 4]>;

/// The sizes of a tensor.
pub type Dimensions = InlineList<i32, 5>;

/// The inputs or the outputs of an operator.
pub type TensorIndices = InlineList<i32, 3>;

/// The tensor index of an optional argument that is left out.
pub const ABSENT: i32 = -1;
