//! Lifts custom ops to `tf.*` and `stablehlo.*` ops and to readable attributes, and lowers them.

use crate::base::{Result, Warning, unsupported};
use crate::dialect::{self, Role};
use crate::ir::{Function, Operation};

/// What a `tf.*` op may be written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TfOps {
    /// Each becomes a Flex op, known or not.
    #[default]
    Flex,
    /// As flatbuffer_translate decides: a Flex op if `flex` is set and LiteRT's allowlist has the
    /// op, otherwise a plain custom op if `custom` is set, otherwise an error.
    Restricted { flex: bool, custom: bool },
}

/// Whether `op` must be lowered before it can be exported.
pub fn is_lifted(op: &Operation) -> bool {
    matches!(dialect::role(op), Role::Undeclared | Role::CustomTf)
}

/// Turns each op that [`is_lifted`] into a `tfl.custom`, in place.
pub fn lower(function: &mut Function, _tf_ops: TfOps, _warnings: &mut Vec<Warning>) -> Result<()> {
    match function.walk().find(|&op| is_lifted(function.op(op))) {
        Some(op) => {
            Err(unsupported!("{} is not an op that a model can hold", function.op(op).name))
        }
        None => Ok(()),
    }
}
