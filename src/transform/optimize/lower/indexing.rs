//! Builds the ops that choose elements.

use crate::ir::{OperationState, Operator, Type};
use crate::model::TensorType::{Bool, I32};
use crate::model::options::{OneHotOptions, ReducerOptions};
use crate::model::schema::tflite::BuiltinOperator::SELECT;
use crate::transform::optimize::patch::{Patch, Wire};
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::reading::require;

pub const RULES: &[Rule] = &[
    lowering("expand-select", &["tfl.select", "tfl.select_v2"], select),
    lowering("expand-one-hot", &["tfl.one_hot"], one_hot),
    lowering("expand-any", &["tfl.reduce_any"], any),
    lowering("expand-top-k", &["tfl.topk_v2"], top_k),
];

/// Each of the best elements takes six operators.
const MOST_RANKED: i64 = 128;

fn select(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [condition, chosen, other] = op.operands()?;
    let (ty, rank) = (chosen.storage()?, chosen.rank()?);
    let [mut mask, chosen, other] = [condition, chosen, other].map(|input| patch.wire(input));
    // The old op lets a vector choose along the first dimension, where broadcasting takes the last.
    if op.is(SELECT) && condition.rank()? == 1 && rank > 1 {
        mask = mask.reshape(&[vec![-1], vec![1; rank - 1]].concat());
    }
    patch.replace([match ty {
        I32 => chosen * mask.cast(I32) + other * mask.map("tfl.logical_not").cast(I32),
        Bool => {
            let rest = other.with("tfl.logical_and", mask.map("tfl.logical_not"));
            chosen.with("tfl.logical_and", mask).with("tfl.logical_or", rest)
        }
        _ => op.is(SELECT).then(|| mask.select(chosen, other))?,
    }])
}

fn one_hot(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let ([indices, _, on, off], shape) = (op.operands()?, op.output(0)?.sizes()?);
    let axis =
        op.options_as::<OneHotOptions>()?.axis.checked_rem_euclid(shape.len() as i64)? as usize;
    let (mut spread, mut along) = (shape.to_vec(), vec![1; shape.len() - axis]);
    (spread[axis], along[0]) = (1, shape[axis]);
    let is_hot = patch
        .wire(indices)
        .reshape(&spread)
        .with("tfl.equal", patch.integers(&along, 0..shape[axis]));
    patch.replace([is_hot.select(patch.wire(on), patch.wire(off))])
}

fn any(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [input, axes] = op.operands()?.map(|input| patch.wire(input));
    let keeps_axes = op.options_as::<ReducerOptions>()?.keep_dims;
    patch.replace([input
        .map("tfl.logical_not")
        .reduce("tfl.reduce_all", axes, keeps_axes)
        .map("tfl.logical_not")])
}

/// Finds the highest element `k` times, and strikes it out each time. Of equal ones the first wins.
fn top_k(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [input, k] = op.operands()?;
    let (&[k @ 1..=MOST_RANKED], shape) = (&k.integers()?[..], op.output(0)?.sizes()?) else {
        return None;
    };
    let length = *input.sizes()?.last()?;
    require(input.is_float() && op.output(1)?.storage() == Some(I32))?;
    let (rows, axis) = (patch.wire(input).reshape(&[-1, length]), patch.list(&[1]));
    let (positions, struck) =
        (patch.integers(&[length], 0..length), patch.floats(&[], [f32::NEG_INFINITY]));
    let (mut left, mut values, mut indices) =
        (rows.with("tfl.maximum", f32::MIN), Vec::new(), Vec::new());
    for _ in 0..k {
        let state = OperationState::new("tfl.arg_max").result_types([Type::unranked(I32)]);
        let index = patch.add(state, &[left, axis]).reshape(&[-1, 1]);
        let is_best = index.with("tfl.equal", positions);
        values.push(is_best.select(rows, struck).reduce("tfl.reduce_max", axis, true));
        indices.push(index);
        left = is_best.select(struck, left);
    }
    let [values, indices] = [values, indices].map(|columns| Wire::concatenation(&columns, 1));
    patch.replace([values?.reshape(shape), indices?.reshape(shape)])
}
