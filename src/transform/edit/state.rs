//! The state through which one operator can affect another that it shares no tensor with.

use crate::ir::{Attributes, Function, ValueId};
use crate::model::TensorType;
use crate::ops::OpRole;
use crate::ops::ResourceUse;
use crate::transform::rewrite::{Operator, Tensor};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum KeptState {
    /// A variable or a table, by the attributes of the operators that open it.
    Resource(Attributes),
    /// A resource whose handle comes from a custom op or a loop, so that it could be any.
    AnyResource,
    /// A tensor that is updated in place, by the position of its function.
    Variable(usize, ValueId),
}

/// A function with its position in the module, and whether it is an entry point.
#[derive(Clone, Copy)]
pub struct PlacedFunction<'a> {
    pub position: usize,
    pub function: &'a Function,
    pub is_entry: bool,
}

impl PlacedFunction<'_> {
    /// The state that an operator may read through `tensor`.
    pub fn state_behind(self, tensor: Tensor<'_>) -> Option<KeptState> {
        if let Some(op) = tensor.producer().map(Operator::operation)
            && op.def().is_some_and(|def| def.opens_resource())
        {
            return Some(KeptState::Resource(op.attributes().clone()));
        }
        if tensor.ty().storage() == Some(TensorType::Resource) {
            // A handle that a function or a region gets from its caller counts at the operator that
            // passes it. One that an application passes to an entry point could be any.
            let is_from_outside = self.is_entry && tensor.block() == self.function.body();
            return (!tensor.is_input() || is_from_outside).then_some(KeptState::AnyResource);
        }
        tensor.is_variable().then_some(KeptState::Variable(self.position, tensor.id()))
    }

    /// The state that `operator` may change.
    pub fn state_written_by(self, operator: Operator<'_>) -> Vec<KeptState> {
        let behind = |tensor| self.state_behind(tensor);
        match operator.operation().def() {
            Some(def) if !is_opaque(operator) && def.calls.is_empty() => {
                let writes = |at: usize| {
                    def.operands.is_state(at)
                        || def.resource == Some(ResourceUse::Writes) && at == 0
                };
                let written = (0..operator.inputs().len()).filter(|&at| writes(at));
                written.filter_map(|at| behind(operator.input(at)?)).collect()
            }
            _ => operator.reads().filter_map(behind).collect(),
        }
    }
}

/// Whether the op table cannot say what `operator` does.
pub fn is_opaque(operator: Operator<'_>) -> bool {
    use OpRole::*;
    matches!(operator.operation().role(), Custom | CustomTf | UnknownBuiltin | Undeclared)
}
