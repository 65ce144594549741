//! Brings up to date the regions that repeat the type of a function.

use rustc_hash::FxHashMap;

use crate::base::ByteString;
use crate::ir::{BlockId, Function, Module, OpId, Type};
use crate::ops::OpRole;
use crate::ops::names::attribute;

/// The types of a function's arguments and of its results.
type FunctionType = [Vec<Type>; 2];

pub fn follow_callees(module: &mut Module) {
    let types: FxHashMap<ByteString, FunctionType> = module
        .functions
        .iter()
        .map(|function| (function.name.clone(), type_of(function)))
        .collect();
    for function in module.functions.iter_mut().filter(|function| function.block_count() > 1) {
        for block in function.blocks().collect::<Vec<_>>() {
            follow_callee(function, block, &types);
        }
    }
}

fn type_of(function: &Function) -> FunctionType {
    let body = function.body();
    [function.arguments(body), function.outputs(body)]
        .map(|values| values.iter().map(|&value| function.type_of(value).clone()).collect())
}

/// A region that only calls a function, as those of `tfl.while` do, has that function's types.
fn follow_callee(
    function: &mut Function,
    block: BlockId,
    types: &FxHashMap<ByteString, FunctionType>,
) {
    let is_call = |&op: &OpId| block != function.body() && function.op(op).role() == OpRole::Call;
    let Some(call) = function.wrapped(block).filter(is_call).map(|op| function.op(op)) else {
        return;
    };
    let callee = call.attribute(attribute::CALLEE).and_then(|callee| callee.as_string());
    let Some([arguments, results]) = callee.and_then(|name| types.get(name)) else { return };
    let passes_arguments = call.operands() == function.arguments(block);
    let own_arguments = if passes_arguments { call.operands() } else { &[] };
    let pairs = own_arguments.iter().copied().zip(arguments).chain(call.results().zip(results));
    for (value, ty) in pairs.collect::<Vec<_>>() {
        if let Some(shape) = ty.shape() {
            function.set_type(value, function.type_of(value).with_shape(shape));
        }
    }
}
