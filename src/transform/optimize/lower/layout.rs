//! Builds the ops that repeat and join tensors.

use crate::ir::{OperationState, Operator};
use crate::model::options::ConcatenationOptions;
use crate::transform::optimize::patch::{Patch, Wire};
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::reading::{require, same_numbers};

pub const RULES: &[Rule] = &[
    lowering("expand-tile", &["tfl.tile"], tile),
    lowering("split-concatenation", &["tfl.concatenation"], split_concatenation),
    lowering("expand-product", &["tfl.reduce_prod"], product).rounding_floats(),
];

/// Each factor of a product takes an operator.
const MOST_FACTORS: i32 = 64;

/// Broadcasts one dimension at a time, so that no tensor has more than three.
fn tile(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [input, multiples] = op.operands()?;
    let (mut shape, mut tiled) = (input.sizes()?.to_vec(), patch.wire(input));
    i32::try_from(op.output(0)?.ty().element_count()?).ok().filter(|&count| count > 0)?;
    for (axis, multiple) in multiples.integers()?.into_iter().enumerate().filter(|&(_, it)| it != 1)
    {
        let [outer, inner] =
            [shape.get(..axis)?, &shape[axis..]].map(|sizes| sizes.iter().product());
        let target = patch.list(&[outer, multiple as i32, inner]);
        tiled = tiled.reshape(&[outer, 1, inner]).with("tfl.broadcast_to", target);
        *shape.get_mut(axis)? *= multiple as i32;
    }
    patch.replace([tiled.reshape(&shape)])
}

/// Joins the inputs in about as many groups as each group has members.
fn split_concatenation(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (inputs, output) = (patch.inputs_of(op), op.output(0)?);
    require(inputs.len() > 4 && inputs.iter().all(|input| same_numbers(&input.ty(), output.ty())))?;
    let axis = op.options_as::<ConcatenationOptions>()?.axis as i32;
    let groups =
        inputs.chunks((inputs.len() - 1).isqrt() + 1).map(|group| Wire::concatenation(group, axis));
    patch.replace([patch.add(patch.like(op), &groups.collect::<Option<Vec<_>>>()?)])
}

fn product(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [input, axes] = op.operands().filter(|[input, _]| input.ty().uniform().is_none())?;
    let (shape, axes, mut product) = (input.sizes()?, axes.integers()?, patch.wire(input));
    for (axis, &size) in shape.iter().enumerate().rev() {
        if axes.iter().any(|named| named.rem_euclid(shape.len() as i64) == axis as i64) {
            require((1..=MOST_FACTORS).contains(&size))?;
            let state = OperationState::new("tfl.unpack")
                .attribute("axis", axis as i32)
                .attribute("num", size);
            product = patch
                .add_all(state, &[product])
                .into_iter()
                .reduce(|product, factor| product * factor)?;
        }
    }
    patch.replace([product.reshape(op.output(0)?.sizes()?)])
}
