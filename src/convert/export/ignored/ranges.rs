//! The parts of a `quantfork.stats` that do not reach its tensor.

use crate::convert::derive::Usage;
use crate::ir::{ElementRepr, Function, Operation};
use crate::ops::names::attribute::{AXIS_STATS, LAYER_STATS};

pub fn check(function: &Function, usage: &Usage, op: &Operation, messages: &mut Vec<String>) {
    let (&[operand], Some(result)) = (op.operands(), op.result(0)) else { return };
    let (tensor, ty) = (usage.source(operand), function.type_of(operand));
    let last = usage.of_tensor(tensor).stats.map(|last| function.op(last));
    if matches!(ty.element(), Some(ElementRepr::Uniform(_) | ElementRepr::Calibrated { .. })) {
        messages.push("it was ignored, since the type of its operand has scales or a range".into());
    } else if last.is_some_and(|last| last.attributes() != op.attributes()) {
        messages.push("it was ignored, since a later one gives the tensor another range".into());
    } else if !summarizes_axes(op) {
        messages.push(format!("`{LAYER_STATS}` was ignored in favour of `{AXIS_STATS}`"));
    }
    if function.type_of(result) != ty {
        messages.push("the type of its result was ignored; change that of its operand".into());
    }
    if function.name_of(result).is_some_and(|name| Some(name) != function.name_of(tensor)) {
        messages.push("the name of its result was ignored; rename its operand".into());
    }
}

/// Whether `layerStats` only repeats `axisStats`: as its first range, which is what import gives,
/// or as the range that covers all of them.
fn summarizes_axes(op: &Operation) -> bool {
    let floats = |name| {
        let elements = op.attribute(name)?.as_elements()?;
        let storage = elements.ty().storage()?;
        Some(elements.raw()?.into_iter().map(|raw| storage.float(raw)).collect::<Vec<_>>())
    };
    let Some(axes) = floats(AXIS_STATS) else { return true };
    let Some(layer) = floats(LAYER_STATS) else { return op.attribute(LAYER_STATS).is_none() };
    let all = axes.iter().copied();
    let overall =
        [all.clone().fold(f64::INFINITY, f64::min), all.fold(f64::NEG_INFINITY, f64::max)];
    let bits = |float: &f64| float.to_bits();
    layer.iter().map(bits).eq(axes.iter().take(2).map(bits)) || layer == overall
}
