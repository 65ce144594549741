//! Which operator runs which subgraph, and as what.

use super::words;
use crate::ir::calls::{CallGraph, indices_in};
use crate::model::{StoredModel, StoredOperator};
use crate::ops;
use crate::report::analysis::Graph;

/// Each subgraph that `operator` runs, with what its options call that: `cond`, `body`, `then`.
pub fn of(model: &StoredModel, operator: &StoredOperator) -> Vec<(&'static str, usize)> {
    let def = ops::for_operator(model.code(operator), &operator.options);
    let mut calls = Vec::new();
    for &call in def.calls {
        let field =
            def.options.and_then(|table| table.field_at(call.0)).map_or("", |field| field.name);
        let role = field.split_once("_subgraph").map_or("callee", |(role, _)| role);
        let callees =
            indices_in(def, call, operator).into_iter().filter_map(|at| usize::try_from(at).ok());
        calls.extend(callees.filter(|&at| at < model.subgraphs.len()).map(|at| (role, at)));
    }
    calls
}

/// For each subgraph, lines that say which signatures and operators run it.
pub fn roles(model: &StoredModel) -> Vec<Vec<String>> {
    let mut roles = vec![Vec::new(); model.subgraphs.len()];
    for signature in &model.signatures {
        if let Some(own) = roles.get_mut(signature.subgraph as usize) {
            own.push(format!("signature {}", words::name(&signature.key)));
        }
    }
    for graph in Graph::all(model) {
        for (position, operator) in graph.subgraph.operators.iter().enumerate() {
            let calls = of(model, operator);
            let is_loop = calls.iter().any(|&(role, _)| role == "cond");
            for (role, callee) in calls {
                let (name, caller) = (graph.operator_site(position).name, graph.index);
                roles[callee].push(format!("{role} of #{position} {name} in subgraph {caller}"));
                if is_loop && role == "body" {
                    roles[callee].push("output N becomes input N of the next round".to_owned());
                }
            }
        }
    }
    roles
}

/// Every subgraph, each followed by those that it runs.
pub fn reading_order(model: &StoredModel) -> Vec<Graph<'_>> {
    let calls = CallGraph::of_model(model);
    let mut is_listed = vec![false; model.subgraphs.len()];
    let mut pending: Vec<_> = (0..model.subgraphs.len()).rev().collect();
    let mut order = Vec::new();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_listed[index], true) {
            order.extend(Graph::get(model, index));
            pending.extend(calls.calls_from(index).iter().rev().map(|site| site.callee));
        }
    }
    order
}
