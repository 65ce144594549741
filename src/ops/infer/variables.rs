//! The shapes that variables hold.

use rustc_hash::FxHashMap;

use super::value::InferredValue;
use crate::base::Bytes;
use crate::model::StoredOperator;
use crate::ops::Int;

/// What is known of each variable. As in the runtime, a handle is a tensor whose one element is the
/// number of its variable.
#[derive(Default)]
pub struct VariableTable {
    numbers: FxHashMap<[Bytes; 2], usize>,
    variables: Vec<VariableFacts>,
    /// A write has changed what an earlier read was told.
    is_outdated: bool,
    /// The shapes did not settle after two walks, so every read now gives an unknown shape.
    has_given_up: bool,
}

#[derive(Default)]
struct VariableFacts {
    /// What holds for all writes so far.
    content: Option<InferredValue>,
    was_read: bool,
}

impl VariableTable {
    /// The number of the variable that a `VAR_HANDLE` names.
    pub fn number(&mut self, operator: &StoredOperator) -> Int {
        let next = self.variables.len();
        let number = *self.numbers.entry(operator.variable_name()).or_insert(next);
        if number == next {
            self.variables.push(VariableFacts::default());
        }
        number.into()
    }

    pub fn read(&mut self, handle: &InferredValue) -> Option<InferredValue> {
        if self.has_given_up {
            return None;
        }
        let variable = self.find(handle)?;
        variable.was_read = variable.content.is_some();
        variable.content.clone()
    }

    pub fn write(&mut self, handle: &InferredValue, value: InferredValue) {
        let Some(variable) = self.find(handle) else { return };
        let value = InferredValue { elements: None, ..value };
        let has_changed = variable.content.get_or_insert_with(|| value.clone()).join(&value);
        self.is_outdated |= has_changed && variable.was_read;
    }

    /// Whether the model must be walked again, because a later write made an earlier read's shape
    /// wrong.
    pub fn take_outdated(&mut self) -> bool {
        std::mem::take(&mut self.is_outdated)
    }

    pub fn give_up(&mut self) {
        self.has_given_up = true;
    }

    fn find(&mut self, handle: &InferredValue) -> Option<&mut VariableFacts> {
        self.variables.get_mut(handle.elements.as_ref()?.first()?.index()?)
    }
}
