//! The version that an operator needs, and the first runtime that has it.

mod facts;
pub mod rules;
mod runtime;

pub use runtime::{RuntimeVersion, first_runtime, minimum_runtime, released_versions};

use crate::model::{Operator, Subgraph};

/// What a version rule may look at.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub subgraph: &'a Subgraph,
    pub operator: &'a Operator,
}

/// The lowest version of an op that can run an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: i32,
    /// What makes it that version, as in "per-channel int8 weights". Empty for the base version.
    pub reason: &'static str,
}

pub type Rule = fn(Facts<'_>) -> Version;

/// The rule of an op that has only ever had one version.
pub fn first(_: Facts<'_>) -> Version {
    Version { number: 1, reason: "" }
}
