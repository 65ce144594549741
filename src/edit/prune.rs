//! Removes what is not needed.

use rustc_hash::FxHashSet;

use super::calls::nested;
use super::liveness::{Liveness, Needs, is_token};
use super::spares;
use crate::dialect::{self};
use crate::ir::{Function, Module, OpId, ValueId};
use crate::ops::OpRole;

/// Removes all that no entry point needs. Their arguments stay.
pub fn prune(module: &mut Module) {
    let liveness = Liveness::of(module, |_| true);
    sweep(module, &liveness);
}

/// Removes the functions that are not reached, and the dead parts of those that are pruned.
pub fn sweep(module: &mut Module, liveness: &Liveness) {
    let mut swept = Vec::new();
    for (function, needs) in module.functions.iter_mut().zip(&liveness.functions) {
        let has_lost = needs.is_pruned && remove_dead(function, needs);
        swept.push(has_lost || needs.is_pruned && function.is_entry);
    }
    spares::drop_unused(module, |position| swept[position]);
    let mut needs = liveness.functions.iter();
    module.functions.retain(|_| needs.next().is_some_and(|needs| needs.is_reached));
}

/// Returns whether there was anything to remove.
fn remove_dead(function: &mut Function, needs: &Needs) -> bool {
    let arguments: FxHashSet<_> = function.arguments(function.body()).iter().copied().collect();
    let stays = |value: &ValueId| match function.definition(*value) {
        Some(op) => needs.op(op),
        None => arguments.contains(value),
    };
    // A calibrated range belongs to its tensor, whether or not that is read.
    let is_range = |op| {
        dialect::role(function.op(op)) == OpRole::Stats
            && function.op(op).operands().iter().all(stays)
    };
    let dead: Vec<_> =
        function.ops(function.body()).filter(|&op| !needs.op(op) && !is_range(op)).collect();
    remove(function, &dead);
    !dead.is_empty()
}

/// Removes the operations that depend on any of `values`.
pub fn remove_dependents(function: &mut Function, values: &[ValueId]) {
    let mut lost: FxHashSet<_> = values.iter().copied().collect();
    let mut dead = Vec::new();
    for outer in function.ops(function.body()) {
        let mut operands = nested(function, outer).flat_map(|op| function.op(op).operands());
        if operands.any(|operand| lost.contains(operand)) {
            let results = function.op(outer).results();
            lost.extend(results.filter(|&result| !is_token(function, result)));
            dead.push(outer);
        }
    }
    remove(function, &dead);
}

fn remove(function: &mut Function, dead: &[OpId]) {
    dead.iter().for_each(|&op| function.remove(op));
    let is_node = |&op: &OpId| dialect::role(function.op(op)) == OpRole::ControlNode;
    let nodes: Vec<_> = function.ops(function.body()).filter(is_node).collect();
    let mut tokens = nodes.iter().flat_map(|&node| function.op(node).operands());
    if tokens.all(|&token| function.block_of(token).is_some()) {
        return;
    }
    // Bridging each gap could square the number of edges. A chain implies them all.
    let mut previous = None;
    for node in nodes {
        function.set_operands(node, previous.as_slice());
        previous = function.op(node).results().next_back();
    }
}
