//! What is known of each op. One row in `table` drives import, export, text, checks and batching.
//!
//! From the bottom up: `facts` is what a row can say as data, and `view` shows an operator to the
//! functions in `rules`, `version` and `batch`. `definition` puts these together as a row, and
//! `table` has the rows. `judge` applies a row to one operator, and `infer` to a whole model.

pub mod batch;
mod definition;
mod facts;
pub mod infer;
mod judge;
mod lookup;
mod rules;
mod spelling;
mod table;
pub mod version;
mod view;

pub use definition::OpDef;
pub use facts::{
    BiasOperand, Call, Count, CustomDefault, Flow, OpRole, Port, ProgramKeys, Provider, Regions,
    ResourceUse, Runtime, RuntimeVersion, Scaling, Sensitivity, Shown, Syntax, names, options,
    types,
};
pub use judge::{computes, judge, judge_draft};
pub use lookup::{callees, for_code, for_custom_code, for_kernel, for_name, for_operator};
pub use rules::buffers::{Buffers, aligned};
pub use rules::scales::{MOST_CHANNELS_READ, power_of_two};
pub use rules::slicing::{Cut, cuts as strided_cuts};
pub use spelling::{Spelling, spelling};
pub use table::{UNKNOWN, all};
pub use view::wording::counted;
pub use view::{
    Arg, Axis, Effect, Fault, Int, Ints, Known, Op, Operand, Outcome, ResultFacts, SlidingWindow,
    StoredTensors, Tensors, Violation, broadcast_shapes,
};
