//! Takes an op apart into an `OperationState`, and puts another in its place.

use super::record::Origin;
use crate::ir::record::OperatorRecord;
use crate::ir::{Function, OpId, Operation, OperationState};
use crate::model::schema::tflite::BuiltinOperator;

/// The state that would build `op`, without its regions.
pub fn state_of(function: &Function, op: &Operation) -> OperationState {
    OperationState::new(op.name().clone())
        .operands(op.operands().iter().copied())
        .result_types(op.results().map(|result| function.type_of(result).clone()))
        .attributes(op.attributes.clone())
        .location(op.location().clone())
}

/// Turns an op into another in place, so that its results keep their names, records and users.
pub fn replace(function: &mut Function, id: OpId, state: OperationState, origin: Origin) {
    let has_same_operands = function.op(id).operands() == state.operands.as_slice();
    if !has_same_operands {
        function.set_operands(id, &state.operands);
    }
    let results = function.op(id).results().zip(state.result_types);
    results.for_each(|(result, ty)| function.set_type(result, ty));

    let op = function.op_mut(id);
    op.set_name(state.name);
    op.attributes = state.attributes;
    op.set_location(state.location);
    let mut recorded = op.record().cloned().unwrap_or_default();
    let debug_metadata_index = recorded.debug_metadata_index;
    // What was recorded for a builtin says nothing about the op that an edit has made of it.
    if recorded.builtin != BuiltinOperator::CUSTOM {
        recorded = OperatorRecord::default();
    }
    let record = OperatorRecord {
        builtin: BuiltinOperator::CUSTOM,
        input_count: if has_same_operands { recorded.input_count } else { None },
        debug_metadata_index,
        lifted: origin.into_attributes(),
        ..recorded
    };
    op.set_record(record.boxed());
}
