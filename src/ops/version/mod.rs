//! The version that an operator needs, and the first runtime that has it.

mod features;
mod questions;
mod registered;
pub mod rules;
mod runtime;

pub use features::{Feature, overrated_feature, unversioned_feature};
pub use registered::{first_to_register, registered_versions};
pub use runtime::{RuntimeVersion, minimum_runtime};

use super::Node;

/// The lowest version of an op that can run an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: i32,
    /// What makes it that version, as in "per-channel int8 weights". Empty for the base version.
    pub reason: &'static str,
}

pub type VersionRule = fn(Node<'_>) -> Version;

/// The rule of an op that has only ever had one version.
pub fn first(_: Node<'_>) -> Version {
    Version { number: 1, reason: "" }
}
