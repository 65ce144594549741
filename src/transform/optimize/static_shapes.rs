//! Fixes each dynamic dimension at its stored size, and folds what computes shapes.

use rustc_hash::FxHashSet;

use super::patch::{Draft, Patch};
use super::shapes::settle;
use super::simplify::{fold, fold_shape};
use crate::base::typo::listing;
use crate::base::{ByteString, Result, Warning, limits, warning};
use crate::ir::{Module, OpId, Operator, Tensor, ValueId};
use crate::model::TensorType::Resource;
use crate::ops::infer::{Certainty, StoredShapes, is_static};
use crate::transform::reading::require;
use crate::transform::rewrite::Rewriter;
use crate::transform::rewrite::shapes::{Outline, positions};

pub fn make_static(module: &mut Module) -> Result<Vec<Warning>> {
    let entries = module.functions.iter().filter(|function| function.is_entry);
    let inputs = entries.flat_map(|entry| entry.input_tensors().flatten());
    let unranked = inputs.filter(|input| input.rank().is_none()).map(|input| {
        let name = input.name().map(ByteString::abridged_tensor_name).unwrap_or_default();
        warning!(
            Shape,
            "\"{name}\" has no rank, and counts as a scalar unless --input-shape gives one"
        )
    });
    let unranked: Vec<_> = unranked.collect();
    // Inference follows integers alone, so a size that passes through floats takes another round.
    for round in 1.. {
        limits::OPTIMIZING_ROUNDS.check(round)?;
        let mut folded = 0;
        for (position, uncertain) in settle(module, true)?.iter().enumerate() {
            folded += Rewriter::run(module, position, |rewriter| fold_all(rewriter, uncertain))?;
        }
        if folded == 0 {
            break;
        }
    }
    let (names, warnings) = dynamic_tensors(&Outline::of(module)?);
    if !names.is_empty() {
        let names = listing(names.into_iter());
        module.baseline.doubt = Some(warning!(Shape, "these tensors have no static size: {names}"));
    }
    Ok([unranked, warnings].concat())
}

/// Gives the number of operators that became constants.
fn fold_all(rewriter: &mut Rewriter<'_>, uncertain: &FxHashSet<ValueId>) -> Result<usize> {
    let mut count = 0;
    for id in rewriter.function().operators().map(Operator::id).collect::<Vec<_>>() {
        let Some(op) = rewriter.function().operator(id) else { continue };
        let Some(draft) = folded(rewriter, op, uncertain) else { continue };
        let writers = writers(op);
        // The rewriter declines where a signature or a record needs the old tensor.
        if draft.apply(rewriter, id).is_ok() {
            count += 1;
            erase_unused(rewriter, writers);
        }
    }
    Ok(count)
}

fn folded(
    rewriter: &Rewriter<'_>,
    op: Operator<'_>,
    uncertain: &FxHashSet<ValueId>,
) -> Option<Draft> {
    /// What is larger than this is weights, and no list of sizes.
    const MOST_ELEMENTS: u64 = 64;
    let is_small =
        |it: Tensor<'_>| it.ty().element_count().is_some_and(|count| count <= MOST_ELEMENTS);
    require(op.is_pure() && op.outputs().flatten().all(is_small))?;
    require(!op.inputs().flatten().any(|input| uncertain.contains(&input.id())))?;
    let patch = Patch::new(rewriter.module(), rewriter.position());
    fold_shape(op, &patch).or_else(|| fold(op, &patch))?;
    patch.finish(op)
}

fn writers(op: Operator<'_>) -> Vec<OpId> {
    op.inputs().flatten().filter_map(Tensor::source).map(Operator::id).collect()
}

/// Erases what was computed only for its shape.
fn erase_unused(rewriter: &mut Rewriter<'_>, mut pending: Vec<OpId>) {
    while let Some(id) = pending.pop() {
        let Some(op) = rewriter.function().operator(id) else { continue };
        let writers = writers(op);
        if rewriter.erase(id).is_ok() {
            pending.extend(writers);
        }
    }
}

/// The name of each tensor without a static size, and a warning for each operator that is the
/// first to give one.
fn dynamic_tensors(outline: &Outline) -> (Vec<String>, Vec<Warning>) {
    let inference = outline.infer(StoredShapes::OfOpaqueOps);
    let (mut names, mut warnings) = (Vec::new(), Vec::new());
    for at in outline.operators() {
        let inferred = |tensor| inference.tensor(at.subgraph, tensor);
        let is_dynamic = |&tensor: &usize| {
            let stored = outline.tensor(at.subgraph, tensor);
            let has_sizes = inferred(tensor).shape.is_some_and(is_static);
            stored.ty != Resource && !(has_sizes && is_static(stored.dimensions()))
        };
        let operator = outline.operator(at);
        let is_first = !positions(&operator.inputs).any(|input| is_dynamic(&input));
        for tensor in positions(&operator.outputs).filter(is_dynamic) {
            let name = match outline.tensor(at.subgraph, tensor).name.abridged_tensor_name() {
                name if name.is_empty() => format!("an output of {}", outline.name(at)),
                name => format!("\"{name}\""),
            };
            if is_first {
                let cause = match inferred(tensor).certainty {
                    Certainty::DependsOnData => "depends on data",
                    _ => "cannot be inferred",
                };
                warnings
                    .push(outline.warning_at(at, warning!(Shape, "the size of {name} {cause}")));
            }
            names.push(name);
        }
    }
    (names, warnings)
}
