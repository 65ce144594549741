//! Compares two operators, apart from the tensors that they are wired to.

use super::log::Log;
use super::models::Models;
use crate::model::schema::{Field, Scalar};
use crate::model::{MissingTensor, OperatorExtras, StoredModel, StoredOperator};
use crate::ops;
use crate::report::Value;
use crate::report::analysis::values;

pub fn compare(models: &Models<'_>, old: &StoredOperator, new: &StoredOperator, log: &mut Log<'_>) {
    let (before, after) = (models.old.code(old), models.new.code(new));
    if (before.builtin, &before.custom) != (after.builtin, &after.custom) {
        log.changed("op", before, after);
        if before.builtin != after.builtin {
            // The options and the version of one op say nothing about those of another.
            return;
        }
    }
    log.compare("version", before.version, after.version);
    options("options", &renumber_callees(models, old), &new.options, log);
    debug_index(models, old.debug_metadata_index, new.debug_metadata_index, log);
    if old.extras.is_none() && new.extras.is_none() {
        return;
    }

    let none = OperatorExtras::default();
    let [before, after] = [old, new].map(|operator| operator.extras.as_deref().unwrap_or(&none));
    options("builtin_options_2", &before.second_options, &after.second_options, log);
    missing_tensors(&before.missing_tensors, &after.missing_tensors, log);
    log.compare("custom_options_format", before.custom_options_format, after.custom_options_format);
    let [was_mutating, is_mutating] = [before, after].map(|extras| {
        Value::List(
            extras.mutating_variable_inputs.iter().map(|&flag| Value::Bool(flag != 0)).collect(),
        )
    });
    log.values("mutating_variable_inputs", &was_mutating, &is_mutating);
    if before.custom_options != after.custom_options || !models.old.programs.is_empty() {
        custom_options(models, old, new, log);
    }
}

/// Compares which places hold an index that leads to no tensor. The index itself is ignored.
pub fn missing_tensors(old: &[MissingTensor], new: &[MissingTensor], log: &mut Log<'_>) {
    let place = |one: &MissingTensor| {
        Value::from_text(format!("{} {}", one.list.noun(), one.position).as_bytes())
    };
    let [old, new] = [old, new].map(|missing| Value::List(missing.iter().map(place).collect()));
    log.values("missing_tensors", &old, &new);
}

pub fn debug_index(models: &Models<'_>, old: Option<i32>, new: Option<i32>, log: &mut Log<'_>) {
    if models.share_debug_metadata {
        log.compare("debug_metadata_index", old.unwrap_or(-1), new.unwrap_or(-1));
    }
}

fn options(field: &str, old: &Field, new: &Field, log: &mut Log<'_>) {
    let name = |options: &Field| options.table_def().map_or("none", |def| def.name);
    if old.table_def() != new.table_def() {
        log.changed(field, name(old), name(new));
    } else if old != new {
        log.values(field, &values::union(old), &values::union(new));
    }
}

/// The options of an old operator, with subgraphs numbered as in the new model.
fn renumber_callees(models: &Models<'_>, operator: &StoredOperator) -> Field {
    let mut options = operator.options.clone();
    let def = ops::for_code(models.old.code(operator).builtin);
    let Some(def) = def.filter(|def| def.options == options.table_def()) else { return options };
    if let Field::Table(table) = &mut options {
        for call in def.calls {
            let mut callees =
                call.indices(table).into_iter().map(|old| models.renumber_subgraph(old));
            let renumbered = if call.is_list() {
                Field::vector(Scalar::I32, callees)
            } else {
                callees.next().into()
            };
            table.set(call.0, renumbered);
        }
    }
    options
}

fn custom_options(
    models: &Models<'_>,
    old: &StoredOperator,
    new: &StoredOperator,
    log: &mut Log<'_>,
) {
    if let Some(before) = values::flex_attributes(models.old.code(old), old)
        && let Some(after) = values::flex_attributes(models.new.code(new), new)
    {
        let known = log.count();
        log.values("custom_options", &before, &after);
        // With equal attributes, the rest of the `NodeDef` can still differ.
        if log.count() > known {
            return;
        }
    }
    let [mut before, after] = [old, new].map(values::custom_options);
    // An option can hold the file offset of an accelerator program. Compare the programs, and make
    // the offsets equal, since they say only where a program is stored.
    if let (Value::Map(before), Value::Map(after)) = (&mut before, &after) {
        for ((old_key, old), (key, new)) in before.iter_mut().zip(after) {
            let programs = program_at(models.old, old).zip(program_at(models.new, new));
            if old_key == key
                && let Some(programs) = programs
            {
                log.data("program", models.compare_programs(programs.into()));
                *old = new.clone();
            }
        }
    }
    log.values("custom_options", &before, &after);
}

fn program_at(model: &StoredModel, offset: &Value) -> Option<usize> {
    let Value::Int(offset) = offset else { return None };
    model.programs.binary_search_by_key(offset, |program| program.offset.into()).ok()
}
