//! Ops that run subgraphs. A rule sees one operator, so `infer` checks the subgraphs themselves.

use crate::ops::view::{Judged, Step, fault, refuse_if};

/// The first input chooses the subgraph.
pub fn branch(op: &mut Judged<'_>) -> Step {
    op.input(0)?.has_count(1)
}

pub fn case(op: &mut Judged<'_>) -> Step {
    refuse_if!(op.subgraph_indices().is_empty(), Option, "it has no branch")?;
    branch(op)
}

/// `WHILE` and `STABLEHLO_WHILE`.
pub fn while_loop(op: &mut Judged<'_>) -> Step {
    op.has_results(op.input_count(), "the number of inputs")?;
    for position in 0..op.input_count() {
        if let Some(arg) = op.output(position).or(op.optional(position)) {
            op.gives_type(position, arg.ty);
        }
    }
    let [condition, body] = op.subgraph_indices().try_into().unwrap_or([0; 2]);
    refuse_if!(
        condition == body && !op.is_draft,
        Option,
        "subgraph {body} is both its condition and its body"
    )
}

pub fn composite(op: &mut Judged<'_>) -> Step {
    refuse_if!(op.input_count() == 0, Operands, "it has no input, but takes at least 1")
}

/// Only the subgraph that it runs, or a kernel from elsewhere, says what this op takes and gives.
pub fn opaque(_: &mut Judged<'_>) -> Step {
    Ok(())
}

/// A code that the schema reserves.
pub fn reserved(_: &mut Judged<'_>) -> Step {
    Err(fault!(Operands, "this code is reserved, and stands for no op that a file may hold"))
}
