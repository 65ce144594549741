//! What the users of a value say about its tensor.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dialect::{self};
use crate::ir::{Function, OpId, ValueId};
use crate::ops::OpRole;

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
            let Some(def) = dialect::for_op(op) else { continue };
            if let (OpRole::Stats, &[operand], Some(result)) =
                (def.role, op.operands(), op.result(0))
            {
                let source = usage.source(operand);
                usage.sources.insert(result, source);
                usage.stats.insert(source, id);
            }
            for (index, &operand) in op.operands().iter().enumerate() {
                if def.operands.is_state(index) {
                    usage.state.insert(usage.source(operand));
                }
            }
        }
        usage
    }

    /// The value whose tensor `value` is.
    #[inline]
    pub fn source(&self, value: ValueId) -> ValueId {
        self.sources.get(&value).copied().unwrap_or(value)
    }

    pub fn stats(&self, value: ValueId) -> Option<OpId> {
        self.stats.get(&value).copied()
    }

    pub fn is_state(&self, value: ValueId) -> bool {
        self.state.contains(&value)
    }
}
