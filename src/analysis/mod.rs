//! Reports on a model as its file lays it out. Nothing here changes one.

mod card;
mod check;
mod diff;
mod graph;
mod inspect;
pub mod repetition;
mod runtime;
mod values;

pub use check::{check, check_rules};
pub use diff::diff;
pub use inspect::{operators, summary};
