//! The one view of an operator: [`Op`], which gives its operands and its typed options.
//!
//! Rules, versions, batching, StableHLO and kernels all read an operator through it, whether it
//! stands in a file or in the IR.

mod arg;
mod int;
mod judged;
mod op;
mod options;
mod tensors;
mod violation;
mod window;
pub mod wording;

pub use arg::Arg;
pub use int::{Int, Ints, broadcast_shapes, volume};
pub use judged::{Judged, Outcome, ResultFacts};
pub use op::Op;
pub use tensors::{Known, MOST_COMPUTED, Operand, StoredTensors, Tensors};
pub use violation::{Effect, Fault, Step, Stop, Violation};
pub(crate) use violation::{fault, refuse_if};
pub use window::{Axis, SlidingWindow};
