//! What the users of a value say about its tensor.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Function, OpId, ValueId};
use crate::ops::OpRole;

/// What its users say about one tensor.
#[derive(Clone, Copy)]
pub struct TensorUse {
    /// The operation that gives its calibrated range.
    pub stats: Option<OpId>,
    /// Whether an operator updates it in place.
    pub is_state: bool,
}

/// The [`TensorUse`] of every tensor of a function, found in one walk.
#[derive(Default)]
pub struct Usage {
    /// For the result of a `quantfork.stats`, the value that it passes on.
    sources: FxHashMap<ValueId, ValueId>,
    stats: FxHashMap<ValueId, OpId>,
    state: FxHashSet<ValueId>,
}

impl Usage {
    pub fn of(function: &Function) -> Self {
        let mut usage = Self::default();
        for id in function.walk() {
            let op = function.op(id);
            let Some(def) = op.def() else { continue };
            if let (OpRole::Stats, &[operand], Some(result)) =
                (def.role, op.operands(), op.result(0))
            {
                let source = usage.source(operand);
                usage.sources.insert(result, source);
                usage.stats.insert(source, id);
            }
            if !def.operands.has_state() {
                continue;
            }
            for (index, &operand) in op.operands().iter().enumerate() {
                if def.operands.is_state(index) {
                    usage.state.insert(usage.source(operand));
                }
            }
        }
        usage
    }

    /// The value that owns the tensor of `value`: itself, unless a `quantfork.stats` passes it on.
    #[inline]
    pub fn source(&self, value: ValueId) -> ValueId {
        self.sources.get(&value).copied().unwrap_or(value)
    }

    #[inline]
    pub fn of_tensor(&self, value: ValueId) -> TensorUse {
        TensorUse { stats: self.stats.get(&value).copied(), is_state: self.state.contains(&value) }
    }
}
