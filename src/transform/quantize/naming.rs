//! The names by which users know layers.

use rustc_hash::FxHashSet;

use super::snapshot::{OpAt, operators};
use crate::base::{ByteString, Result};
use crate::ir::{Module, Operator, Tensor};
use crate::transform::edit::Names;

/// The operators that `names` stand for: those of an op, the writer of a tensor, or the readers of a
/// constant.
pub fn named(module: &Module, names: &[String]) -> Result<FxHashSet<OpAt>> {
    let (mut found, tensors) = (FxHashSet::default(), Names::of(module));
    for name in names {
        let mut of_op = operators(module).filter(|&(_, op)| op_name(op) == *name).peekable();
        if of_op.peek().is_some() {
            found.extend(of_op.map(|(at, _)| at));
            continue;
        }
        let listed = &tensors.tensors[tensors.find(name)?[0].tensor];
        let function = &module.functions[listed.function];
        for tensor in listed.values.iter().filter_map(|&value| function.tensor(value)) {
            let layers = tensor.producer().map_or_else(|| tensor.users().collect(), |op| vec![op]);
            found.extend(layers.into_iter().map(|op| (listed.function, op.id())));
        }
    }
    Ok(found)
}

pub fn layer_name(op: Operator<'_>) -> ByteString {
    let name = op.output(0).and_then(Tensor::name);
    name.map(ByteString::abridged_tensor_name).unwrap_or_default()
}

pub fn op_name(op: Operator<'_>) -> String {
    op.code().map_or_else(|_| op.name().to_string(), |code| code.to_string())
}
