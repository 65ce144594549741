//! The subgraphs that operators call, and which of them become regions.

use rustc_hash::FxHashSet;

use super::uses::Uses;
use crate::base::{Context, Result, invalid, limits};
use crate::ir::calls::{CallGraph, indices_in};
use crate::model::{OperatorCode, StoredModel, StoredOperator, Subgraph};
use crate::ops;
use crate::ops::{OpDef, Shown};

/// For each subgraph, whether it is shown inside the one operator that calls it.
///
/// Any other subgraph becomes a function, which the operator's region calls. So a body that several
/// operators share is not copied, and a cycle of calls stays a cycle.
pub fn inlined(model: &StoredModel, uses: &[Uses]) -> Result<Vec<bool>> {
    let count = model.subgraphs.len();
    let def = |code: &OperatorCode| ops::for_code(code.builtin);
    if model.operator_codes.iter().filter_map(def).all(|def| def.calls.is_empty()) {
        return Ok(vec![false; count]);
    }
    let calls = CallGraph::of_model(model);
    let mut is_offered = vec![false; count];
    let offered = model.signatures.iter().map(|def| def.subgraph as usize);
    offered.chain([0]).filter(|&index| index < count).for_each(|index| is_offered[index] = true);

    let mut sites = Vec::new();
    for (caller, graph) in model.subgraphs.iter().enumerate() {
        for (position, operator) in graph.operators.iter().enumerate() {
            let code = model.code(operator);
            let Some(def) = def(code) else { continue };
            // A call of a missing subgraph is refused only in subgraph 0. A runtime notices such a
            // call only when it prepares the caller, which may never happen for another subgraph.
            if caller != 0 && calls_missing(model, def, operator) {
                continue;
            }
            for &call in def.calls {
                let callees = in_range(indices_in(def, call, operator), count);
                let callees = callees
                    .within(|| format!("subgraph {caller}, operator {position} ({code})"))?;
                if matches!(call.1, Shown::Region | Shown::Regions) {
                    sites.push((caller, operator, def, callees));
                }
            }
        }
    }

    let (mut inlined, mut depths) = (vec![false; count], vec![0; count]);
    for (caller, operator, def, callees) in sites {
        // A callee that comes later cannot close a cycle, and its caller's depth is already known.
        // The depth counts twice, since a control node may add a region around each operator.
        let fits = |&callee: &usize| {
            calls.calls_to(callee).len() == 1
                && !is_offered[callee]
                && callee > caller
                && 2 * (depths[caller] + 2) <= limits::REGION_DEPTH.max
                && (!def.dialect.captures()
                    || can_capture(
                        &model.subgraphs[caller],
                        operator,
                        &model.subgraphs[callee],
                        &uses[callee],
                    ))
        };
        if callees.iter().all(fits) {
            for callee in callees {
                inlined[callee] = true;
                depths[callee] = depths[caller] + 1;
            }
        }
    }
    Ok(inlined)
}

/// Whether `operator` names a subgraph that does not exist.
#[inline]
pub fn calls_missing(model: &StoredModel, def: &OpDef, operator: &StoredOperator) -> bool {
    let is_missing = |&index: &i64| index as usize >= model.subgraphs.len();
    def.calls.iter().any(|&call| indices_in(def, call, operator).iter().any(is_missing))
}

fn in_range(indices: Vec<i64>, count: usize) -> Result<Vec<usize>> {
    let check = |index: i64| {
        let known = usize::try_from(index).ok().filter(|&index| index < count);
        known.ok_or_else(|| invalid!("it calls subgraph {index}, but there are only {count}"))
    };
    indices.into_iter().map(check).collect()
}

/// Whether `callee` can use the caller's tensors in place of its inputs, and lose nothing by it.
fn can_capture(
    caller: &Subgraph,
    operator: &StoredOperator,
    callee: &Subgraph,
    uses: &Uses,
) -> bool {
    let passed = operator.inputs.get(1..).unwrap_or_default();
    let distinct =
        |indices: &[i32]| indices.iter().collect::<FxHashSet<_>>().len() == indices.len();
    let matches = |(&outer, &inner): (&i32, &i32)| {
        let tensors = caller.tensor(outer).zip(callee.tensor(inner));
        tensors.is_some_and(|(outer, inner)| outer.stands_for(inner))
            && !uses.get(inner as usize).is_written
    };
    passed.len() == callee.inputs.len()
        && passed.iter().zip(&callee.inputs).all(matches)
        && distinct(passed)
        && distinct(&callee.inputs)
}
