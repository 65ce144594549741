//! Removes what is not needed.

use rustc_hash::FxHashSet;

use super::liveness::{Liveness, Needs};
use crate::ir::{Module, ValueId};
use crate::transform::rewrite::{Operator, Rewriter, spares};

/// Removes all that no entry point needs. Their arguments stay.
pub fn prune(module: &mut Module) {
    let liveness = Liveness::of(module, |_| true);
    sweep(module, &liveness);
}

/// Removes the functions that are not reached, and the dead parts of those that are pruned.
pub fn sweep(module: &mut Module, liveness: &Liveness) {
    let mut swept = Vec::new();
    for (position, needs) in liveness.functions.iter().enumerate() {
        let has_lost = needs.is_pruned && remove_dead(&mut Rewriter::new(module, position), needs);
        swept.push(has_lost || needs.is_pruned && module.functions[position].is_entry);
    }
    spares::drop_unused(module, |position| swept[position]);
    module.retain_functions(|position| liveness.functions[position].is_reached);
}

/// Returns whether there was anything to remove.
fn remove_dead(rewriter: &mut Rewriter<'_>, needs: &Needs) -> bool {
    let function = rewriter.function();
    let operators = function.operators_in(function.body()).map(Operator::id);
    let dead: Vec<_> = operators.filter(|&op| !needs.operator(op)).collect();
    rewriter.erase_all(&dead);
    rewriter.erase_constants(|tensor| needs.tensor(tensor.id())) || !dead.is_empty()
}

/// Removes the operators that depend on any of `tensors`.
pub fn remove_dependents(rewriter: &mut Rewriter<'_>, tensors: &[ValueId]) {
    let function = rewriter.function();
    let mut lost: FxHashSet<_> = tensors.iter().copied().collect();
    let mut dead = Vec::new();
    for operator in function.operators_in(function.body()) {
        if operator.reads().any(|tensor| lost.contains(&tensor.id())) {
            lost.extend(operator.outputs().flatten().map(|output| output.id()));
            dead.push(operator.id());
        }
    }
    rewriter.erase_all(&dead);
}
