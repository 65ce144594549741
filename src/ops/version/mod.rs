//! The version that an operator needs, and the first runtime that has it.

mod broadcasts;
mod features;
mod later_types;
mod questions;
mod registered;
pub mod rules;
mod runtime;

pub use broadcasts::broadcast_feature;
pub use features::{Feature, overrated_feature, unversioned_feature};
pub use later_types::{first_to_load, later_input_type};
pub use registered::{first_to_register, registered_versions};
pub use runtime::{RuntimeVersion, minimum_runtime};

use super::Node;
use crate::model::StoredModel;
use crate::model::schema::Table;
use crate::model::schema::tflite::FullyConnectedOptions;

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

fn has_quant_spec(options: &Table) -> bool {
    *options.def() == FullyConnectedOptions
        && !options.bytes(FullyConnectedOptions::QUANT_SPEC).is_empty()
}

/// The runtime that LiteRT's converter names in the `min_runtime_version` of `model`.
pub fn declared_runtime(model: &StoredModel) -> Option<RuntimeVersion> {
    /// This goes by the option and not by the op's version 15, because stored text can have that
    /// version without the option, and what export derives from stored text must not change.
    const WITH_QUANT_SPEC: RuntimeVersion = RuntimeVersion::new(2, 23, 0);
    let mut used = vec![false; model.operator_codes.len()];
    let mut for_options = None;
    for operator in model.operators() {
        used[operator.opcode_index as usize] = true;
        if operator.options_table().is_some_and(has_quant_spec) {
            for_options = Some(WITH_QUANT_SPEC);
        }
    }
    let codes = model.operator_codes.iter().zip(used);
    let used_codes = codes.filter(|&(_, is_used)| is_used).map(|(code, _)| code);
    minimum_runtime(used_codes).max(for_options)
}
