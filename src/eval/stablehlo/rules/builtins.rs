//! The StableHLO ops that have a builtin code. Each becomes the op of the same name, unless
//! LiteRT's kernel treats NaN in another way.

use smallvec::smallvec;

use super::extreme::Extreme;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, Values, operation};
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::ir::{OperationState, Type};
use crate::model::TensorType::{self, Bool};
use crate::model::schema::tflite::BuiltinOperator::{STABLEHLO_MAXIMUM, STABLEHLO_MINIMUM};

pub fn same<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    Ok(op.builder.emit(unchanged(op, usize::MAX)?))
}

pub fn extreme<'a>(op: &Lowering<'a>, extreme: Extreme) -> Result<Values<'a>> {
    if !op.output()?.ty.is_float() {
        return same(op);
    }
    let [left, right] = op.values()?;
    Ok(smallvec![extreme.pick(right, left)])
}

pub fn pad<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    Ok(op.builder.emit(unchanged(op, 1)?))
}

/// The operation without its regions. The operands from `first_scalar` on are reshaped to rank 0,
/// which StableHLO demands. A file may give them a shape such as `[1]`.
fn unchanged(op: &Lowering<'_>, first_scalar: usize) -> Result<OperationState> {
    let is_plain =
        |tensor: SourceTensor<'_>| tensor.ty == tensor.element() && !tensor.is_quantized();
    if !op.def.scaling.moves_values() && !op.all_inputs().chain(op.all_outputs()).all(is_plain) {
        return Err(unsupported!("it computes with quantized or packed numbers"));
    }
    let operand = |(position, input): (usize, SourceTensor<'_>)| {
        if position < first_scalar { input.value().id } else { input.value().reshape(&[]).id }
    };
    let types = op.all_outputs().map(SourceTensor::program_type).collect::<Result<Vec<_>>>()?;
    let state = operation(op.def.name, &[]).operands(op.all_inputs().enumerate().map(operand));
    Ok(state.attributes(op.attributes()).result_types(types))
}

pub fn reduce<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let elements: Vec<_> = op.all_outputs().map(SourceTensor::element).collect();
    with_region(op, unchanged(op, elements.len())?, &elements.repeat(2), &elements)
}

/// The kernel does not run the subgraph. It has its own maximum and minimum, whose operands stand
/// in the other order.
pub fn reduce_window<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let model = op.source.program.model;
    let body = op.subgraphs().first().and_then(|&index| model.subgraphs.get(index));
    let extreme = match body.map(|body| &body.operators[..]) {
        Some([only]) if model.code(only).builtin == STABLEHLO_MAXIMUM => Extreme::Greatest,
        Some([only]) if model.code(only).builtin == STABLEHLO_MINIMUM => Extreme::Least,
        _ => return reduce(op),
    };
    let region = op.input(0)?.value().combiner(|so_far, next| extreme.pick(so_far, next));
    Ok(op.builder.emit(unchanged(op, 1)?.region(region)))
}

pub fn scatter<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let elements: Vec<_> = op.all_outputs().map(SourceTensor::element).collect();
    with_region(op, unchanged(op, usize::MAX)?, &elements.repeat(2), &elements)
}

pub fn sort<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let pairs: Vec<_> = op.all_inputs().flat_map(|input| [input.element(); 2]).collect();
    with_region(op, unchanged(op, usize::MAX)?, &pairs, &[Bool])
}

/// Adds the operation, with a region that calls its subgraph on scalars.
fn with_region<'a>(
    op: &Lowering<'a>,
    state: OperationState,
    takes: &[TensorType],
    gives: &[TensorType],
) -> Result<Values<'a>> {
    let [function] = op.each_callee()?;
    let (callee, builder) = (&function.callee, op.builder);
    let holds = |types: &[Type], elements: &[TensorType]| {
        types.iter().map(Type::storage).eq(elements.iter().copied().map(Some))
    };
    if !function.state.is_empty()
        || !holds(&callee.arguments, takes)
        || !holds(&callee.results, gives)
    {
        return Err(unsupported!("its subgraph is no function of its elements"));
    }
    let scalars: Vec<_> = takes.iter().map(|&element| builder.ty(element, &[])).collect();
    let region = builder.region(&scalars, |scalars| {
        let shaped = |(scalar, ty): (&HloValue<'a>, &Type)| {
            scalar.reshape(&vec![1; ty.shape().map_or(0, <[i32]>::len)])
        };
        let arguments: Vec<_> = scalars.iter().zip(&callee.arguments).map(shaped).collect();
        builder.call(callee, &arguments).into_iter().map(|result| result.reshape(&[])).collect()
    });
    Ok(builder.emit(state.region(region)))
}
