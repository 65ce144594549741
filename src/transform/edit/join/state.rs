//! Keeps the variables and the tables of the two models apart.

use rustc_hash::{FxHashMap, FxHashSet};

use super::walk::{change_operators, operators};
use crate::base::{ByteString, Result, unsupported};
use crate::ir::{Attribute, Module, Operation, Operator};
use crate::model::TensorType;
use crate::model::schema::tflite::BuiltinOperator;
use crate::ops::Flow;
use crate::transform::edit::fresh::renames;

const SHARED_NAME: &str = "shared_name";
const TABLE_ID: &str = "table_id";

pub fn separate(modules: &mut [Module; 2]) -> Result<()> {
    let [first, second] = &*modules;
    for (one, other) in [(first, second), (second, first)] {
        if operators(one).any(takes_numbered_variable) && operators(other).any(uses_resource) {
            return Err(unsupported!(
                "both models keep state, and one refers to its variables by constant numbers, \
                 so they cannot be kept apart"
            ));
        }
    }
    separate_variables(modules);
    separate_tables(modules);
    Ok(())
}

fn takes_variable(operator: Operator<'_>) -> bool {
    let flow = operator.operation().def().map(|def| def.flow);
    matches!(flow, Some(Flow::ReadsVariable | Flow::WritesVariable))
}

/// Old converters gave a variable a number in place of a `VAR_HANDLE`.
fn takes_numbered_variable(operator: Operator<'_>) -> bool {
    takes_variable(operator)
        && operator.input(0).is_some_and(|handle| {
            handle.constant().is_some() && handle.ty().storage() != Some(TensorType::Resource)
        })
}

fn uses_resource(operator: Operator<'_>) -> bool {
    takes_variable(operator) || operator.operation().def().is_some_and(|def| def.opens_resource())
}

fn separate_variables([first, second]: &mut [Module; 2]) {
    let names = |module| operations(module).filter_map(variable_name).collect();
    let renames = renames(names(first), names(second));
    change_operators(second, SHARED_NAME, |op| {
        Some(renames.get(&variable_name(op)?)?.clone().into())
    });
}

/// LiteRT numbers the variables from 0 as it meets them, and keeps them in one map with the tables.
/// So a table needs an id that no table of the other model has, and no variable of either.
fn separate_tables(modules: &mut [Module; 2]) {
    let all = || modules.iter().flat_map(operations);
    let variables = all().filter(|op| variable_name(op).is_some()).map(Operation::attributes);
    let reserved = 0..variables.collect::<FxHashSet<_>>().len() as i32;
    let old_ids: FxHashSet<_> = all().filter_map(table_id).collect();
    let mut free = (reserved.end..).filter(|id| !old_ids.contains(id));
    let mut taken = FxHashSet::default();
    for module in modules {
        let mut new_ids = FxHashMap::default();
        change_operators(module, TABLE_ID, |op| {
            let old = table_id(op)?;
            let clashes = reserved.contains(&old) || taken.contains(&old);
            let choose = || if clashes { free.next().unwrap_or(old) } else { old };
            let new = *new_ids.entry(old).or_insert_with(choose);
            (new != old).then(|| new.into())
        });
        taken.extend(new_ids.into_values());
    }
}

fn operations(module: &Module) -> impl Iterator<Item = &Operation> {
    operators(module).map(Operator::operation)
}

fn variable_name(op: &Operation) -> Option<ByteString> {
    let name = || op.attribute(SHARED_NAME).and_then(Attribute::as_string).cloned();
    (op.def()?.code == Some(BuiltinOperator::VAR_HANDLE)).then(|| name().unwrap_or_default())
}

fn table_id(op: &Operation) -> Option<i32> {
    let id = || op.attribute(TABLE_ID).and_then(Attribute::as_integer);
    (op.def()?.code == Some(BuiltinOperator::HASHTABLE)).then(|| id().unwrap_or(0) as i32)
}
