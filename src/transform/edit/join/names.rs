//! Keeps apart what both models call by one name: subgraphs, variables and tables.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{ByteString, Result, unsupported};
use crate::ir::custom::{self, FlexNames};
use crate::ir::dialect;
use crate::ir::{Attribute, EntryPoint, Module};
use crate::model::schema::tflite::{BuiltinOperator, HashtableOptions, VarHandleOptions};
use crate::model::schema::{Field, Table, TableDef};
use crate::model::{OperatorCode, StoredModel, StoredOperator};
use crate::ops::{self, Flow};
use crate::transform::edit::fresh::{Renames, renames};

pub fn separate_subgraphs_and_state(
    first: &mut StoredModel,
    second: &mut StoredModel,
) -> Result<()> {
    let subgraphs = renames(subgraph_names(first), subgraph_names(second));
    second.subgraphs.iter_mut().for_each(|subgraph| apply(&subgraphs, &mut subgraph.name));
    let resources = renames(flex_resources(first), flex_resources(second));
    let flex_names = FlexNames { functions: &subgraphs, resources: &resources };
    for (_, operator) in operators(second).filter(|(code, _)| code.is_flex()) {
        if let Some(extras) = &mut operator.extras
            && let Some(options) = flex_names.apply(&extras.custom_options.bytes())?
        {
            extras.custom_options = options.into();
        }
    }

    for (one, other) in [(&*first, &*second), (second, first)] {
        if numbers_its_variables(one) && has_resources(other) {
            return Err(unsupported!(
                "both models keep state, and one refers to its variables by constant numbers, \
                 so they cannot be kept apart"
            ));
        }
    }
    separate_variables(first, second);
    separate_tables([first, second]);
    Ok(())
}

/// Renames the second module's functions that clash. The subgraphs have distinct names by now, but
/// import calls the entry point of each model `main`.
pub fn separate_functions([first, second]: &mut [Module; 2]) {
    let names = |module: &Module| module.functions.iter().map(|one| one.name.clone()).collect();
    let renames = renames(names(first), names(second));
    for function in &mut second.functions {
        let subgraph_name = function.subgraph_name().clone();
        apply(&renames, &mut function.name);
        let recorded = (subgraph_name != function.name).then_some(subgraph_name);
        function.block_mut(function.body()).record.name = recorded;
        for op in function.walk().collect::<Vec<_>>() {
            for name in function.op(op).def().into_iter().flat_map(dialect::callee_attributes) {
                if let Some(old) = function.op(op).attribute(name) {
                    let new = with_callees_renamed(old, &renames);
                    function.op_mut(op).attributes.set(name, new);
                }
            }
        }
    }
    for signature in &mut second.signatures {
        if let EntryPoint::Function(name) = &mut signature.entry {
            apply(&renames, name);
        }
    }
}

fn with_callees_renamed(attribute: &Attribute, renames: &Renames) -> Attribute {
    let mut attribute = attribute.clone();
    match &mut attribute {
        Attribute::Symbol(name) | Attribute::String(name) => apply(renames, name),
        Attribute::Array(items) => {
            *items = items.iter().map(|item| with_callees_renamed(item, renames)).collect();
        }
        _ => {}
    }
    attribute
}

fn apply(renames: &Renames, name: &mut ByteString) {
    if let Some(new) = renames.get(name) {
        *name = new.clone();
    }
}

fn subgraph_names(model: &StoredModel) -> Vec<ByteString> {
    let names = model.subgraphs.iter().map(|subgraph| &subgraph.name);
    names.filter(|name| !name.is_empty()).cloned().collect()
}

fn flex_resources(model: &StoredModel) -> Vec<ByteString> {
    let flex = model.operators().filter(|operator| model.code(operator).is_flex());
    flex.filter_map(|operator| custom::flex_resource(&operator.custom_options()?.bytes())).collect()
}

/// Old converters gave a variable a number in place of a `VAR_HANDLE`.
fn numbers_its_variables(model: &StoredModel) -> bool {
    model.subgraphs.iter().any(|subgraph| {
        subgraph.operators.iter().any(|operator| {
            let handle = operator.inputs.first().and_then(|&index| subgraph.tensor(index));
            takes_variable(model.code(operator))
                && handle.is_some_and(|handle| !model.data(handle).is_empty())
        })
    })
}

fn takes_variable(code: &OperatorCode) -> bool {
    let flow = ops::for_code(code.builtin).map(|def| def.flow);
    matches!(flow, Some(Flow::ReadsVariable | Flow::WritesVariable))
}

fn has_resources(model: &StoredModel) -> bool {
    let opens = |code: &OperatorCode| ops::for_code(code.builtin).is_some_and(|d| d.opens_resource);
    model.operators().map(|op| model.code(op)).any(|code| opens(code) || takes_variable(code))
}

fn separate_variables(first: &mut StoredModel, second: &mut StoredModel) {
    let name = |options: &Table| ByteString::from(options.bytes(VarHandleOptions::SHARED_NAME));
    let names = |model: &mut StoredModel| variables(model).map(|options| name(options)).collect();
    let renames = renames(names(first), names(second));
    for options in variables(second) {
        if let Some(new) = renames.get(&name(options)) {
            options.set(VarHandleOptions::SHARED_NAME, new.as_bytes());
        }
    }
}

/// LiteRT numbers the variables from 0 as it meets them, and keeps them in one map with the tables.
/// So a table needs an id that no table of the other model has, and no variable of either.
fn separate_tables(mut models: [&mut StoredModel; 2]) {
    let id = |options: &Table| options.int(HashtableOptions::TABLE_ID);
    let (mut distinct_variables, mut old_ids) = (FxHashSet::default(), FxHashSet::default());
    for model in &mut models {
        distinct_variables.extend(variables(model).map(|options| options.clone()));
        old_ids.extend(tables(model).map(|options| id(options)));
    }
    let reserved = 0..distinct_variables.len() as i64;
    let mut free = (reserved.end..).filter(|id| !old_ids.contains(id));
    let mut taken = FxHashSet::default();
    for model in models {
        let mut new_ids = FxHashMap::default();
        for options in tables(model) {
            let old = id(options);
            let clashes = reserved.contains(&old) || taken.contains(&old);
            let choose = || if clashes { free.next().unwrap_or(old) } else { old };
            options.set(HashtableOptions::TABLE_ID, *new_ids.entry(old).or_insert_with(choose));
        }
        taken.extend(new_ids.into_values());
    }
}

fn variables(model: &mut StoredModel) -> impl Iterator<Item = &mut Table> {
    options_of(model, BuiltinOperator::VAR_HANDLE, &VarHandleOptions)
}

fn tables(model: &mut StoredModel) -> impl Iterator<Item = &mut Table> {
    options_of(model, BuiltinOperator::HASHTABLE, &HashtableOptions)
}

/// The options of each operator with this code. One that has none gets the defaults.
fn options_of<'a>(
    model: &'a mut StoredModel,
    builtin: i32,
    def: &'static TableDef,
) -> impl Iterator<Item = &'a mut Table> {
    operators(model).filter(move |(code, _)| code.builtin == builtin).filter_map(move |(_, op)| {
        if op.options_table().is_none_or(|table| table.def() != def) {
            op.options = Table::new(def).into();
        }
        match &mut op.options {
            Field::Table(table) => Some(table),
            _ => None,
        }
    })
}

fn operators(
    model: &mut StoredModel,
) -> impl Iterator<Item = (&OperatorCode, &mut StoredOperator)> {
    let codes = &model.operator_codes;
    let operators = model.subgraphs.iter_mut().flat_map(|subgraph| &mut subgraph.operators);
    operators.map(|operator| (&codes[operator.opcode_index as usize], operator))
}
