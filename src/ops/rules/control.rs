//! Ops that run subgraphs. A rule sees one operator, so `infer` checks the subgraphs themselves.

use crate::model::schema::tflite::{StablehloCaseOptions, WhileOptions};
use crate::ops::judge::{Op, Step, fault, refuse_if};

/// The first input chooses the subgraph.
pub fn branch(op: &mut Op<'_>) -> Step {
    op.input(0)?.has_count(1)
}

pub fn case(op: &mut Op<'_>) -> Step {
    let branches =
        op.options().map(|table| table.ints(StablehloCaseOptions::BRANCH_SUBGRAPH_INDICES));
    refuse_if!(branches.is_none_or(|indices| indices.len() == 0), Option, "it has no branch")?;
    branch(op)
}

/// `WHILE` and `STABLEHLO_WHILE`, whose options have the same fields.
pub fn while_loop(op: &mut Op<'_>) -> Step {
    use WhileOptions::*;
    op.has_results(op.input_count(), "the number of inputs")?;
    for position in 0..op.input_count() {
        if let Some(arg) = op.output(position).or(op.optional(position)) {
            op.gives_type(position, arg.ty);
        }
    }
    let (condition, body) = (op.option(COND_SUBGRAPH_INDEX), op.option(BODY_SUBGRAPH_INDEX));
    refuse_if!(
        condition == body && !op.is_draft(),
        Option,
        "subgraph {body} is both its condition and its body"
    )
}

pub fn composite(op: &mut Op<'_>) -> Step {
    refuse_if!(op.input_count() == 0, Operands, "it has no input, but takes at least 1")
}

/// Only the subgraph that it runs, or a kernel from elsewhere, says what this op takes and gives.
pub fn opaque(_: &mut Op<'_>) -> Step {
    Ok(())
}

/// A code that the schema reserves.
pub fn reserved(_: &mut Op<'_>) -> Step {
    Err(fault!(Operands, "this code is reserved, and stands for no op that a file may hold"))
}
