//! Computes what does not depend on the inputs.

use crate::eval::{Evaluator, Value};
use crate::ir::{Elements, Operator, Tensor};
use crate::model::schema::tflite::BuiltinOperator::{DENSIFY, DEQUANTIZE, RANK, SHAPE};
use crate::ops::Runtime;
use crate::transform::optimize::patch::Patch;
use crate::transform::optimize::rule::{Rule, simplifying};
use crate::transform::reading::require;
use crate::transform::rewrite::shapes::{Outline, positions};

pub const RULES: &[Rule] = &[
    simplifying("fold-constants", &[], fold),
    simplifying("fold-shape", &["tfl.shape", "tfl.rank"], fold_shape),
];

/// A result that is larger than its inputs by more than this cannot pay for itself.
const MOST_GROWTH: u64 = 256;

pub fn fold(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    // These keep a file small, and a runtime computes them only once.
    require(!op.is(DEQUANTIZE) && !op.is(DENSIFY))?;
    let given: Option<u64> =
        op.inputs().flatten().map(|input| Some(input.constant()?.data.len() as u64)).sum();
    let most = given? + MOST_GROWTH;
    require(
        op.outputs()
            .flatten()
            .all(|output| output.ty().buffer_size().is_some_and(|size| size <= most)),
    )?;
    evaluate(op, patch)
}

/// Replaces an operator on constants by its results, however large.
pub fn evaluate(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    require(op.inputs().flatten().all(|input| input.defining_constant().is_some()))?;
    let mut model = Outline::of_operators(patch.module, patch.position, &[op]).ok()?.model;
    let graph = &mut model.subgraphs[0];
    graph.outputs = graph.operators[0].outputs.to_vec();
    // An outline takes a constant without data for an input, which is right only if it is empty.
    let empty = |index: usize| {
        let tensor = &graph.tensors[index];
        let shape: Vec<_> = tensor.shape.iter().map(|&size| size as usize).collect();
        shape.contains(&0).then(|| Value::zeros(tensor.ty, &shape))
    };
    let inputs = positions(&graph.inputs).map(empty).collect::<Option<_>>()?;
    let evaluator = Evaluator::new(&model, 0, Runtime::LiteRt).ok()?;
    let values = evaluator.session().run(inputs, &mut |_, _| {}).ok()?;
    let constant = |(output, value): (Option<Tensor<'_>>, Value)| {
        let (ty, shape) =
            (output?.ty(), Vec::from_iter(value.shape().iter().map(|&size| size as i32)));
        require(ty.storage()?.unpacked() == value.ty() && value.count() > 0)?;
        Some(patch.constant(Elements::from_unpacked(ty.with_shape(&shape), value.to_payload())))
    };
    patch.replace(op.outputs().zip(values).map(constant).collect::<Option<Vec<_>>>()?)
}

pub fn fold_shape(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (input, ty) = (op.input(0)?, op.output(0)?.storage()?);
    let (shape, integers) = match op.def.code? {
        RANK => (vec![], vec![input.rank()? as i32]),
        SHAPE => (vec![input.rank().filter(|&rank| rank > 0)? as i32], input.sizes()?.to_vec()),
        _ => return None,
    };
    patch.replace([patch.constant(Elements::from_raw(
        ty,
        &shape,
        integers.into_iter().map(i64::from),
    ))])
}
