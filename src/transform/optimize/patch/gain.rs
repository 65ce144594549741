//! Whether a patch leaves a model with fewer operators, and no larger.

use rustc_hash::FxHashSet;

use super::draft::Draft;
use crate::ir::{Module, Operator, Tensor};
use crate::ops::names::attribute::VALUE;

/// About what the tables of an operator with its output, and those of a constant, take in a file.
const OPERATOR_BYTES: usize = 160;
const CONSTANT_BYTES: usize = 64;

/// A longer chain that dies with an operator is not followed, which only understates the gain.
const MOST_DYING: usize = 32;

/// The buffers that several constants refer to. Dropping one of those frees nothing.
pub struct SharedBuffers(FxHashSet<u32>);

impl SharedBuffers {
    pub fn of(module: &Module) -> Self {
        let constants = module.functions.iter().flat_map(|function| {
            let ops = function.walk().map(|op| function.op(op));
            let values =
                ops.filter(|op| op.attribute(VALUE).is_some()).filter_map(|op| op.result(0));
            let own =
                values.filter(|&value| function.tensor(value).is_some_and(|it| it.id() == value));
            own.filter_map(|value| function.value(value).record.buffer())
        });
        let mut seen = FxHashSet::default();
        Self(constants.filter(|&buffer| !seen.insert(buffer)).collect())
    }

    fn freed_with(&self, constant: Tensor<'_>) -> usize {
        let buffer = constant.function.value(constant.id()).record.buffer();
        let is_shared = buffer.is_some_and(|buffer| self.0.contains(&buffer));
        if is_shared { CONSTANT_BYTES } else { bytes(constant) }
    }
}

impl Draft {
    pub fn shrinks(&self, op: Operator<'_>, shared: &SharedBuffers) -> bool {
        let (function, added) = (self.function(), self.operators().len());
        let results = function.walk().filter_map(|op| function.tensor(function.op(op).result(0)?));
        let new = results.filter(|it| !self.originals.contains_key(&it.id()));
        let (dying, constants) = self.dying_with(op);
        let freed: usize = constants.into_iter().map(|constant| shared.freed_with(constant)).sum();
        added < dying.len()
            && new.map(bytes).sum::<usize>() <= freed + (dying.len() - added) * OPERATOR_BYTES
    }

    /// The operators and the constants that nothing needs once the patch has replaced `op`.
    fn dying_with<'a>(&self, op: Operator<'a>) -> (Vec<Operator<'a>>, Vec<Tensor<'a>>) {
        let (mut dying, mut constants, mut next) = (vec![op], Vec::new(), 0);
        while let Some(&reader) = dying.get(next).filter(|_| next < MOST_DYING) {
            for input in reader.inputs().flatten() {
                let is_unneeded = |tensor: Tensor<'_>| {
                    !self.stand_ins.contains_key(&tensor.id())
                        && !tensor.is_output()
                        && tensor.users().all(|user| dying.contains(&user))
                };
                match input.source() {
                    Some(source) if dying.contains(&source) => {}
                    Some(source) if source.outputs().flatten().all(is_unneeded) => {
                        dying.push(source)
                    }
                    None if is_unneeded(input) && !constants.contains(&input) => {
                        constants.push(input)
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        (dying, constants)
    }
}

/// 0 for a tensor that is no dense constant.
fn bytes(tensor: Tensor<'_>) -> usize {
    tensor.constant().map_or(0, |elements| CONSTANT_BYTES + elements.data.len())
}
