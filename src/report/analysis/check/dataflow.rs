//! Whether each tensor has a value by the time that it is read.

use rustc_hash::FxHashMap;

use super::{Findings, tensors};
use crate::model::schema::tflite::BuiltinOperator;
use crate::model::{StoredOperator, StoredTensor};
use crate::ops::{self, OpDef, OpRole, Port};
use crate::report::analysis::graph::Graph;
use crate::report::{FindingKind, Severity};

pub fn check(graph: Graph<'_>, once_prepared: Severity, is_micro: bool, findings: &mut Findings) {
    let subgraph = graph.subgraph;
    let is_given = |tensor: &StoredTensor| {
        graph.constant(tensor).is_some()
            || tensor.is_variable
            || tensor.external_buffer() != 0
            || tensor.element_count() == Some(0)
    };
    let mut has_value: Vec<bool> = subgraph.tensors.iter().map(is_given).collect();
    graph.positions(&subgraph.inputs).for_each(|tensor| has_value[tensor] = true);
    let mut last_writer = vec![None; has_value.len()];
    for (position, operator) in subgraph.operators.iter().enumerate() {
        graph.positions(&operator.outputs).for_each(|tensor| last_writer[tensor] = Some(position));
    }

    let mut last_reader = vec![None; has_value.len()];
    let mut reported = FxHashMap::default();
    for (position, operator) in subgraph.operators.iter().enumerate() {
        let site = || graph.operator_site(position);
        for (slot, &index) in operator.inputs.iter().enumerate() {
            let Some(tensor) = graph.position(index) else { continue };
            last_reader[tensor] = Some(position);
            let is_scratch = || {
                last_writer[tensor].is_none() && kernel(graph, operator).provider.is_accelerator()
            };
            if has_value[tensor] || is_scratch() {
                continue;
            }
            let severity =
                if needs_data(graph, operator, slot) { once_prepared } else { Severity::Warning };
            let reason = match last_writer[tensor] {
                Some(writer) => format!("is not written until operator {writer}"),
                None => "nothing writes".to_owned(),
            };
            // A tensor is reported again only if this reader makes the finding more severe.
            if reported.get(&tensor).is_some_and(|&earlier| earlier >= severity) {
                continue;
            }
            reported.insert(tensor, severity);
            let operand = kernel(graph, operator).label(Port::Input(slot));
            let message = format!("{operand} is {}, which {reason}", graph.mention(tensor));
            findings.add(severity, FindingKind::Unwritten, site(), message);
        }
        for tensor in graph.positions(&operator.outputs) {
            has_value[tensor] = true;
            if last_reader[tensor] == Some(position) {
                let severity = if works_in_place(kernel(graph, operator), is_micro) {
                    Severity::Warning
                } else {
                    once_prepared
                };
                let message = format!("{} is both an input and an output", graph.mention(tensor));
                findings.add(severity, FindingKind::InPlace, site(), message);
            }
        }
    }
    for tensor in graph.positions(&subgraph.outputs).filter(|&tensor| !has_value[tensor]) {
        let message = "it is an output of the subgraph, but nothing writes it".to_owned();
        findings.add(once_prepared, FindingKind::Unwritten, graph.tensor_site(tensor), message);
    }
}

fn kernel(graph: Graph<'_>, operator: &StoredOperator) -> &'static OpDef {
    ops::for_kernel(graph.model.code(operator), &operator.options)
}

/// Whether the kernel reads the elements of this input.
fn needs_data(graph: Graph<'_>, operator: &StoredOperator, slot: usize) -> bool {
    let Some(tensor) = graph.subgraph.tensor(operator.inputs[slot]) else { return false };
    let code = graph.model.code(operator);
    // A custom op may use an input that nothing writes as scratch memory.
    if code.is_custom() && !code.is_flex() {
        return false;
    }
    // Where the options can give the last operand, the kernel reads that input only if it is a
    // vector.
    let def = ops::for_code(code.builtin);
    let is_passed_over = def.is_some_and(|def| def.storage.operand_in_options.is_some())
        && slot + 1 == operator.inputs.len()
        && slot > 0
        && tensor.shape.len() != 1;
    tensors::size(tensor).is_some() && !is_passed_over
}

/// Whether an op may still work with one tensor as an input and an output.
fn works_in_place(def: &OpDef, is_micro: bool) -> bool {
    // LiteRT refuses that for each builtin op whose options it parses.
    let has_options = def.options.is_some_and(|options| !options.fields.is_empty())
        || matches!(def.code, Some(BuiltinOperator::CAST | BuiltinOperator::RESHAPE));
    let is_refused = has_options && def.role == OpRole::Builtin && !is_micro;
    // These overwrite elements that they have yet to read.
    let rearranges = def.multiplies || def.scaling.moves_values() && !def.broadcasts;
    !is_refused && !rearranges
}
