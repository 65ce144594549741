//! Reports on a model as its file lays it out. Nothing here changes one.

mod arena;
mod budgets;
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
mod targets;
pub mod values;
mod weight_files;

pub use arena::bytes as micro_arena_bytes;
pub use budgets::check as check_budgets;
pub use check::{check, xnnpack_objection};
pub use cost::{TensorSizes, cost, of_a_run as cost_of_a_run};
pub use diff::{Pairing, diff, uncompared};
pub use graph::{Graph, op_name};
pub use inspect::{operators, summary};
pub use runtime::{need as runtime_need, oldest as oldest_runtime, storage_needs};
pub use targets::check as check_each_target;
