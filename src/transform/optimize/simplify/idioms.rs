//! Recognizes ops that a converter has spelled out.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use super::Clamp;
use crate::ir::{OperationState, Operator, Tensor};
use crate::model::options::ReducerOptions;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::transform::optimize::patch::Patch;
use crate::transform::optimize::rule::{Rule, simplifying};
use crate::transform::reading::require;

pub const RULES: &[Rule] = &[
    simplifying("form-mean", &["tfl.div", "tfl.mul"], mean).rounding_floats(),
    simplifying("form-softmax", &["tfl.div"], softmax).rounding_floats(),
    simplifying("form-prelu", &["tfl.select", "tfl.select_v2"], prelu),
    simplifying("form-gelu", &["tfl.mul"], gelu).rounding_floats(),
    simplifying("form-hard-swish", &["tfl.mul", "tfl.div"], hard_swish).rounding_floats(),
];

/// A tree of multiplications, as a number and the tensors that are multiplied by it.
struct Product<'a> {
    coefficient: f32,
    factors: Vec<Tensor<'a>>,
}

impl<'a> Product<'a> {
    /// No idiom has more multiplications in one product.
    const MOST_STEPS: usize = 5;

    fn of(op: Operator<'a>) -> Option<Self> {
        let (mut product, mut steps) = (Self { coefficient: 1.0, factors: Vec::new() }, vec![op]);
        for _ in 0..Self::MOST_STEPS {
            let Some(step) = steps.pop() else { break };
            require(is_unclamped(step) && step.output(0)?.is_float())?;
            let factors = match (step.def.code?, step.with_scalar()) {
                (MUL, None) => step.operands::<2>()?.to_vec(),
                (code @ (MUL | DIV), Some((input, number))) => {
                    product.coefficient *= if code == MUL { number } else { number.recip() };
                    vec![input]
                }
                _ => return None,
            };
            for factor in factors {
                let is_step =
                    |op: &Operator<'_>| op.is(MUL) || op.is(DIV) && op.with_scalar().is_some();
                match factor.source().filter(is_step).filter(|_| factor.has_one_user()) {
                    Some(inner) => steps.push(inner),
                    None => product.factors.push(factor),
                }
            }
        }
        steps.is_empty().then_some(product)
    }

    /// Its `N` factors, if its number is `coefficient` to the digits that converters keep.
    fn times<const N: usize>(self, coefficient: f32) -> Option<[Tensor<'a>; N]> {
        require((self.coefficient / coefficient - 1.0).abs() < 1e-6)?;
        self.factors.try_into().ok()
    }
}

fn is_unclamped(op: Operator<'_>) -> bool {
    Clamp::fused_in(op) == Some(Clamp::NONE)
}

fn mean(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (total, _) = op.with_scalar()?;
    let sum = total.made_by(SUM)?;
    let [input, axes] = sum.operands()?;
    let (shape, mut count) = (input.ty().shape()?, 1.0);
    let named = axes.integers()?;
    for (axis, &size) in (0..).zip(shape) {
        if named.iter().any(|named| named.rem_euclid(shape.len() as i64) == axis) {
            count *= (size > 0).then_some(size as f32)?;
        }
    }
    Product::of(op)?.times::<1>(1.0 / count)?;
    let keeps_axes = sum.options_as::<ReducerOptions>()?.keep_dims;
    patch.replace([patch.wire(input).reduce("tfl.mean", patch.wire(axes), keeps_axes)])
}

/// `exp(x - max(x)) / sum(exp(x - max(x)))` along the last axis.
fn softmax(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [powers, total] = op.operands()?;
    let difference = powers.made_by(EXP)?.input(0)?.made_by(SUB)?;
    let [input, highest] = difference.operands()?;
    require(input.is_float() && is_unclamped(op) && is_unclamped(difference))?;
    require(
        reduces_rows(total.made_by(SUM)?, powers)?
            && reduces_rows(highest.made_by(REDUCE_MAX)?, input)?,
    )?;
    let state = OperationState::new("tfl.softmax").attribute("beta", 1.0_f32);
    patch.replace([patch.add(state, &[patch.wire(input)])])
}

fn reduces_rows(reduction: Operator<'_>, rows: Tensor<'_>) -> Option<bool> {
    let [input, axes] = reduction.operands()?;
    let &[axis] = &axes.integers()?[..] else { return None };
    let is_last = axis == -1 || axis + 1 == rows.rank()? as i64;
    Some(input == rows && is_last && reduction.options_as::<ReducerOptions>()?.keep_dims)
}

/// `x > 0 ? x : x * slopes`
fn prelu(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [is_positive, input, product] = op.operands()?;
    let [scaled, slopes] = product.made_by(MUL).filter(|&it| is_unclamped(it))?.with_constant()?;
    let compared = is_positive.made_by(GREATER)?.with_scalar()?;
    require(scaled == input && compared == (input, 0.0) && is_positive.rank() == input.rank())?;
    patch.replace([patch.wire(input).with("tfl.prelu", patch.wire(slopes))])
}

/// `0.5 * x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x * x * x)))`
fn gelu(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [first, second] = Product::of(op)?.times(0.5)?;
    let gates = |input: Tensor<'_>, gate: Tensor<'_>| {
        let sum = gate.made_by(ADD).filter(|&sum| is_unclamped(sum))?;
        let (tanh, _) = sum.with_scalar().filter(|&(_, number)| number == 1.0)?;
        let scaled = tanh.made_by(TANH)?.input(0)?.source()?;
        let [polynomial] = Product::of(scaled)?.times(FRAC_2_SQRT_PI * FRAC_1_SQRT_2)?;
        let [left, right] = polynomial.made_by(ADD).filter(|&sum| is_unclamped(sum))?.operands()?;
        let cube = if left == input { right } else { (right == input).then_some(left)? };
        require(Product::of(cube.source()?)?.times(0.044715)? == [input; 3])
    };
    let input =
        gates(first, second).map(|()| first).or_else(|| gates(second, first).map(|()| second))?;
    let state = OperationState::new("tfl.gelu").attribute("approximate", true);
    patch.replace([patch.add(state, &[patch.wire(input)])])
}

/// `x * relu6(x + 3) / 6`
fn hard_swish(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [first, second] = Product::of(op)?.times(1.0 / 6.0)?;
    let gates = |&(input, gate): &(Tensor<'_>, Tensor<'_>)| {
        let sum = gate.made_by(ADD).filter(|&sum| Clamp::fused_in(sum) == Some(Clamp(0.0, 6.0)));
        sum.and_then(Operator::with_scalar) == Some((input, 3.0))
    };
    let (input, _) = [(first, second), (second, first)].into_iter().find(gates)?;
    patch.replace([patch.wire(input).map("tfl.hard_swish")])
}
