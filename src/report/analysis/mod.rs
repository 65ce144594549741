//! Reports on a model as its file lays it out. Nothing here changes one.

mod bundle;
mod card;
mod check;
mod cost;
mod diff;
mod flex;
mod graph;
mod inspect;
pub mod regressions;
pub mod repetition;
mod runtime;
pub mod values;

pub use bundle::check as check_bundle;
pub use check::{check, xnnpack_objection};
pub use cost::{TensorSizes, cost, of_a_run as cost_of_a_run};
pub use diff::{Pairing, diff, uncompared};
pub use graph::{Graph, op_name};
pub use inspect::{operators, summary};
pub use runtime::{need as runtime_need, oldest as oldest_runtime, storage_needs};
