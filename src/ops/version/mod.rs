//! The version that an operator needs, and the first runtime that has it.

mod broadcasts;
mod declared;
mod features;
mod later_types;
mod questions;
mod registered;
pub mod rules;
mod runtime;
#[cfg(test)]
mod tests;

pub use broadcasts::broadcast_feature;
pub use declared::declared_runtime;
pub use features::{Feature, overrated_feature, unversioned_feature};
pub use later_types::{first_to_load, later_input_type};
pub use registered::{first_to_register, registered_versions};
pub use rules::{Version, VersionRule, first};

pub use super::facts::RuntimeVersion;
