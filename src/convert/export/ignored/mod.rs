//! Warns of all that an operation says and the model does not get.
//!
//! The dialect says some things twice, and export reads only one of the two. It also demands things
//! that a file has no place for. Without these checks, an edit to such a part would go unnoticed.

mod attributes;
mod constants;
mod ranges;
mod states;

use rustc_hash::FxHashSet;
pub use states::states;

use crate::base::{Warning, WarningKind};
use crate::convert::derive::Usage;
use crate::ir::dialect::OpWarnings;
use crate::ir::{Arrangement, Attribute, Function, Operation};
use crate::ops::names::attribute::QUANTIZED_TYPE;
use crate::ops::{OpDef, OpRole};

pub fn in_function(function: &Function, usage: &Usage, layout: Arrangement) -> Vec<Warning> {
    let (mut warnings, mut messages) = (OpWarnings::new(WarningKind::Attribute), Vec::new());
    // Operators share their lists of attributes. A list that gave no message is not checked again
    // for the same kind of op.
    let mut sound_lists = FxHashSet::default();
    for id in function.walk() {
        let op = function.op(id);
        let Some(def) = op.def() else { continue };
        let is_shared = def.role == OpRole::Builtin && !op.attributes().is_empty();
        let list = (std::ptr::from_ref(def).addr(), op.attributes().identity());
        if !is_shared || !sound_lists.contains(&list) {
            attributes::check(def, op.attributes(), layout, &mut messages);
            if is_shared && messages.is_empty() {
                sound_lists.insert(list);
            }
        }
        match def.role {
            OpRole::Constant => {
                check_repeated_type(function, op, QUANTIZED_TYPE, &mut messages);
                constants::check(function, usage, op, &mut messages);
            }
            OpRole::Stats => ranges::check(function, usage, op, &mut messages),
            _ => {}
        }
        if let Some(name) = def.dialect.repeats_result_type_in {
            check_repeated_type(function, op, name, &mut messages);
        }
        if has_stray_region(function, def, op) {
            messages.push("its region was ignored, since this op has none".into());
        }
        messages.drain(..).for_each(|message| warnings.add(function, id, message));
    }
    warnings.finish(function)
}

fn check_repeated_type(
    function: &Function,
    op: &Operation,
    name: &str,
    messages: &mut Vec<String>,
) {
    let result = op.result(0).map(|result| function.type_of(result));
    if op.attribute(name).map(Attribute::as_type).is_some_and(|repeated| repeated != result) {
        messages
            .push(format!("`{name}` was ignored, since the result has another type; change both"));
    }
}

fn has_stray_region(function: &Function, def: &OpDef, op: &Operation) -> bool {
    op.regions().iter().any(|&region| function.terminator(region).is_some())
        && !def.has_regions()
        && def.role != OpRole::ControlNode
}
