//! Finds the floats that must keep their bits, since a later operator rounds or compares them.

use rustc_hash::FxHashSet;

use crate::ir::{Function, Module, Operator, Tensor, ValueId};
use crate::model::schema::tflite::BuiltinOperator::QUANTIZE;
use crate::ops::{Flow, Sensitivity};

/// For each function, the results that no rule may round otherwise.
pub fn results(module: &Module) -> Vec<FxHashSet<ValueId>> {
    let has_any = module.functions.iter().flat_map(Function::operators).any(takes_steps);
    let of = |function| if has_any { in_function(function) } else { FxHashSet::default() };
    module.functions.iter().map(of).collect()
}

/// Values are not followed through calls, regions and variables, so all that meet one count.
fn in_function(function: &Function) -> FxHashSet<ValueId> {
    let mut delicate = FxHashSet::default();
    for op in Vec::from_iter(function.operators()).into_iter().rev() {
        let is_followed =
            function.is_entry && op.block() == Some(function.body()) && op.def.flow == Flow::Plain;
        let results = || op.outputs().flatten().map(Tensor::id);
        if takes_steps(op) || !is_followed || results().any(|it| delicate.contains(&it)) {
            let floats = op.reads().filter(|it| it.storage().is_some_and(|ty| ty.is_float()));
            delicate.extend(floats.map(Tensor::id).chain(results()));
        }
    }
    delicate
}

/// Whether the last digit of a float that the model computes can move its result by a whole step.
fn takes_steps(op: Operator<'_>) -> bool {
    let jumps = op.is(QUANTIZE) || matches!(op.def.quantizing.sensitivity, Sensitivity::Jumps);
    let is_computed = |input: Tensor<'_>| input.is_float() && input.producer().is_some();
    jumps && op.inputs().flatten().any(is_computed) || op.is_hybrid()
}
