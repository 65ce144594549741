//! The runtime that a file names as the oldest for it.

use super::runtime::minimum_runtime;
use crate::model::options::FullyConnectedOptions;
use crate::model::{StoredModel, StoredOperator};
use crate::ops::facts::RuntimeVersion;

pub(super) fn has_quant_spec(operator: &StoredOperator) -> bool {
    operator.options_as::<FullyConnectedOptions>().quant_spec.is_some_and(|spec| !spec.is_empty())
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
        if has_quant_spec(operator) {
            for_options = Some(WITH_QUANT_SPEC);
        }
    }
    let codes = model.operator_codes.iter().zip(used);
    let used_codes = codes.filter(|&(_, is_used)| is_used).map(|(code, _)| code);
    minimum_runtime(used_codes).max(for_options)
}
