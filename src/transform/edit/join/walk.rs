//! Every operator of a module, in all its subgraphs.

use crate::ir::{Attribute, Function, Module, Operation, Operator};

pub fn operators(module: &Module) -> impl Iterator<Item = Operator<'_>> {
    module.functions.iter().flat_map(operators_of)
}

/// Sets the attribute `name` of each operator for which `new` gives a value.
pub fn change_operators(
    module: &mut Module,
    name: &'static str,
    mut new: impl FnMut(&Operation) -> Option<Attribute>,
) {
    for function in &mut module.functions {
        let changes = operators_of(function).filter_map(|op| Some((op.id(), new(op.operation())?)));
        for (op, value) in changes.collect::<Vec<_>>() {
            function.op_mut(op).attributes.set(name, value);
        }
    }
}

fn operators_of(function: &Function) -> impl Iterator<Item = Operator<'_>> {
    function.operators().flat_map(Operator::with_nested)
}
