//! Gives an operator types that its kernel has.

use crate::ir::{Elements, OperationState, Operator, Tensor, Type};
use crate::model::TensorType::{Bool, F32, I8, I16, I32, I64, U8};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::Scaling;
use crate::transform::optimize::patch::{Patch, Wire};
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::reading::{encoding, require};

pub const RULES: &[Rule] = &[
    lowering("int32-indices", &[], narrow_indices),
    lowering("compute-in-floats", &[], in_floats).rounding_integers(),
];

/// How many operators an index is followed back through.
const MOST_STEPS: usize = 8;

fn narrow_indices(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let is_wide =
        |tensor: Tensor<'_>| tensor.storage() == Some(I64) && tensor.ty().uniform().is_none();
    require(op.inputs().flatten().any(is_wide) && !op.outputs().flatten().any(is_wide))?;
    let mut inputs = patch.inputs_of(op);
    for (wire, input) in inputs.iter_mut().zip(op.inputs()) {
        if let Some(input) = input.filter(|&input| is_wide(input)) {
            *wire = narrowed(input, patch, MOST_STEPS)?;
        }
    }
    patch.replace(patch.add_typed(patch.like(op), &inputs))
}

/// A tensor of `INT64` as `INT32`, if its numbers are known to fit.
fn narrowed<'p>(tensor: Tensor<'_>, patch: &'p Patch<'_>, steps: usize) -> Option<Wire<'p>> {
    if let Some(integers) = tensor.integers() {
        require(integers.iter().all(|&integer| i32::try_from(integer).is_ok()))?;
        return Some(
            patch.successor(Some(tensor), Elements::from_raw(I32, tensor.sizes()?, integers)),
        );
    }
    let source = tensor.source()?;
    let (first, mut inputs) = (source.input(0)?, patch.inputs_of(source));
    match source.def.code? {
        CAST if matches!(first.storage()?, Bool | I8 | U8 | I16 | I32) => {
            return Some(inputs[0].cast(I32));
        }
        ARG_MAX | ARG_MIN | SHAPE => {}
        RESHAPE | SQUEEZE | EXPAND_DIMS | STRIDED_SLICE | TRANSPOSE => {
            inputs[0] = narrowed(first, patch, steps.checked_sub(1)?)?;
        }
        _ => return None,
    }
    let state =
        OperationState::new(source.name().clone()).attributes(source.op.attributes().clone());
    Some(patch.add(state.result_types([Type::unranked(I32)]), &inputs))
}

fn in_floats(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let is_quantized = |tensor: Tensor<'_>| tensor.ty().uniform().is_some();
    let is_plain =
        |it: Tensor<'_>| matches!(it.storage(), Some(I8 | I16)) && encoding(it.ty()).is_some();
    let mut quantized = op.inputs().chain(op.outputs()).flatten().filter(|&it| is_quantized(it));
    require(
        !op.is(QUANTIZE)
            && !op.is(DEQUANTIZE)
            && op.def.scaling != Scaling::Ignored
            && op.inputs().flatten().any(is_quantized)
            && quantized.all(is_plain),
    )?;
    let (floats, mut inputs) = (Type::unranked(F32), patch.inputs_of(op));
    for (wire, _) in
        inputs.iter_mut().zip(op.inputs()).filter(|(_, input)| input.is_some_and(is_quantized))
    {
        *wire = wire.convert("tfl.dequantize", &floats);
    }
    let outputs: Vec<_> = op.outputs().collect::<Option<_>>()?;
    let ty = |&it: &Tensor<'_>| {
        if is_quantized(it) { it.ty().with_element_of(&floats) } else { it.ty().clone() }
    };
    let mut state = patch.like(op);
    state.result_types = outputs.iter().map(ty).collect();
    let results = patch.add_all(state, &inputs).into_iter().zip(outputs);
    patch.replace(results.map(|(new, old)| {
        if is_quantized(old) { new.convert("tfl.quantize", old.ty()) } else { new }
    }))
}
