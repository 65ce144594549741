//! Which operators a scheme concerns, and what keeps one from integers before any kernel is asked.

use super::filters::{Filter, weight_operands};
use super::ranges::{Ranges, computed_floats};
use super::scheme::Scheme;
use crate::ir::calls::CallGraph;
use crate::ir::{Module, Operator, Tensor};
use crate::model::schema::tflite::BuiltinOperator::{DEQUANTIZE, QUANTIZE, STABLEHLO_COMPOSITE};
use crate::ops::{Flow, OpRole, Scaling};

/// A layer with fewer stays float where only weights are quantized: it would save little, and it is
/// often the first, whose errors count the most.
pub const FEWEST_WEIGHTS: u64 = 512;
/// With fewer, the conversion takes about what `FLOAT16` saves.
const FEWEST_HALVES: u64 = 128;
/// A constant such as -1e9 stands for infinity. No scale can hold both it and the numbers beside it.
const HUGE: f32 = 1e8;

const LSTM_EXTRAS: [&str; 3] =
    ["cell_to_forget_weights", "projection_weights", "forget_layer_norm_coefficients"];

pub fn is_large_constant(tensor: Tensor<'_>) -> bool {
    tensor.is_float()
        && tensor.ty().element_count() >= Some(FEWEST_HALVES)
        && tensor.constant().is_some_and(|elements| elements.fits())
}

/// Whether it has weights for a hybrid kernel, and enough of them.
pub fn has_weights(op: Operator<'_>) -> bool {
    let weights = weight_operands(op).filter_map(|position| op.input(position));
    let counts = weights.map(|weights| Filter::whole(weights).and(weights.ty().element_count()));
    counts.sum::<Option<u64>>() >= Some(FEWEST_WEIGHTS)
}

pub fn is_concerned(op: Operator<'_>, scheme: Scheme) -> bool {
    let computes = op.def.flow == Flow::Plain && op.def.calls.is_empty();
    let mut tensors = op.inputs().chain(op.outputs()).flatten();
    match scheme {
        _ if !computes || op.is(QUANTIZE) || op.is(DEQUANTIZE) => false,
        Scheme::Int8 | Scheme::Int16x8 => tensors.any(Tensor::is_float),
        Scheme::DynamicInt8 | Scheme::DynamicInt4 => has_weights(op),
        Scheme::Float16 => op.def.role == OpRole::Builtin && tensors.any(is_large_constant),
        Scheme::Float32 => false,
    }
}

/// Why an operator cannot compute in integers, as far as its row and the samples tell.
pub fn against_integers(
    function: usize,
    op: Operator<'_>,
    ranges: &Ranges,
) -> Option<&'static str> {
    let is_computed = |position| op.input(position).is_some_and(|it| Filter::whole(it).is_none());
    let bias = op.def.operands.position("bias");
    let is_odd = |tensor: Tensor<'_>| {
        let is_modest = || tensor.floats().is_some_and(|all| all.iter().all(|it| it.abs() < HUGE));
        tensor.is_float() && tensor.defining_constant().is_some() && !is_modest()
    };
    if let Some(objection) = op.def.quantizing.objection {
        Some(objection)
    } else if matches!(op.def.scaling, Scaling::Own | Scaling::Ignored) || !op.def.is_tfl() {
        Some("it has no kernel that reads scales")
    } else if weight_operands(op).chain(bias).any(is_computed) {
        Some("its weights are computed")
    } else if op.def.operands.has_state() {
        against_recurrent(op).or_else(|| ranges.objection(function, computed_floats(op)))
    } else if op.inputs().flatten().any(is_odd) {
        Some("an operand of it is a variable, or is huge or not finite")
    } else {
        ranges.objection(function, computed_floats(op))
    }
}

/// Why a recurrent op gets no integer kernel.
fn against_recurrent(op: Operator<'_>) -> Option<&'static str> {
    let activation =
        op.options().ok().and_then(|options| options.case("fused_activation_function"));
    if LSTM_EXTRAS.iter().any(|name| op.input_named(name).is_some()) {
        Some("the ranges of its peepholes, projection or normalization are not measured")
    } else {
        (activation != Some("TANH")).then_some("its integer kernel has no activation but TANH")
    }
}

/// For each function, whether a composite leads to it.
pub fn decompositions(module: &Module) -> Vec<bool> {
    let calls = CallGraph::of_module(module);
    let is_decomposition = |&callee: &usize| {
        calls.calls_to(callee).iter().any(|site| {
            let caller = module.functions[site.caller].operator(site.op);
            caller.is_some_and(|op| op.is(STABLEHLO_COMPOSITE))
        })
    };
    calls.reachable((0..module.functions.len()).filter(is_decomposition))
}
