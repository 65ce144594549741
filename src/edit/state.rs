//! The state through which one operation can affect another that it shares no tensor with.

use crate::derive::Usage;
use crate::dialect::{self};
use crate::ir::{Attributes, Function, Operation, ValueId};
use crate::model::TensorType;
use crate::ops::OpRole;
use crate::ops::names::attribute;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum State {
    /// A variable or a table, by the attributes of the operations that open it.
    Resource(Attributes),
    /// A resource whose handle comes from a custom op or a loop, so that it could be any.
    AnyResource,
    /// A tensor that is updated in place, by the position of its function.
    Variable(usize, ValueId),
}

/// One function, as far as its state is concerned.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub position: usize,
    pub function: &'a Function,
    pub usage: &'a Usage,
    pub is_entry: bool,
}

impl Scope<'_> {
    /// The state that the user of `value` may read.
    pub fn behind(self, value: ValueId) -> Option<State> {
        let (function, value) = (self.function, self.usage.source(value));
        let op = function.definition(value).map(|op| function.op(op));
        // A control node hands on the results of the one operation in it.
        let inner = op.and_then(|op| match dialect::role(op) {
            OpRole::ControlNode => {
                function.ops(*op.regions().first()?).next().map(|op| function.op(op))
            }
            _ => Some(op),
        });
        let opens = |op: &&Operation| dialect::for_op(op).is_some_and(|def| def.opens_resource);
        if let Some(op) = inner.filter(opens) {
            return Some(State::Resource(op.attributes().clone()));
        }
        if function.type_of(value).storage() == Some(TensorType::Resource) {
            // The operation that passes a handle to a function or a region answers for it.
            let is_passed = op.is_none()
                && !(self.is_entry && function.block_of(value) == Some(function.body()));
            return (!is_passed).then_some(State::AnyResource);
        }
        let is_flagged = op.is_some_and(|op| op.attribute(attribute::IS_VARIABLE).is_some());
        (is_flagged || self.usage.is_state(value)).then_some(State::Variable(self.position, value))
    }

    /// The state that `op` may change.
    pub fn written_by(self, op: &Operation) -> impl Iterator<Item = State> {
        let def = dialect::for_op(op);
        let may_write_any = is_opaque(op) || def.is_some_and(|def| !def.calls.is_empty());
        let writes = move |index: usize| {
            may_write_any
                || def.is_some_and(|def| {
                    def.operands.is_state(index) || def.writes_resource && index == 0
                })
        };
        let operands = op.operands().iter().enumerate().filter(move |&(index, _)| writes(index));
        operands.filter_map(move |(_, &operand)| self.behind(operand))
    }
}

/// Whether the op table cannot say what `op` does.
pub fn is_opaque(op: &Operation) -> bool {
    use OpRole::*;
    matches!(dialect::role(op), Custom | CustomTf | UnknownBuiltin | Undeclared)
}
