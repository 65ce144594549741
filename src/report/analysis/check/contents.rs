//! Mistakes that every runtime loads: a zero point outside its type, and an operator that writes to
//! a constant.

use super::Findings;
use crate::model::StoredTensor;
use crate::report::FindingKind;
use crate::report::analysis::graph::Graph;

pub fn check(graph: Graph<'_>, findings: &mut Findings) {
    let tensors = &graph.subgraph.tensors;
    for (position, tensor) in tensors.iter().enumerate() {
        if let Some(zero_point) = stray_zero_point(tensor) {
            let message = format!("zero point {zero_point} is no value of {}", tensor.ty);
            findings.warning(FindingKind::Quantization, graph.tensor_site(position), message);
        }
    }
    for (position, operator) in graph.subgraph.operators.iter().enumerate() {
        let has_data = |&output: &usize| graph.constant(&tensors[output]).is_some();
        for output in graph.positions(&operator.outputs).filter(has_data) {
            let output = graph.mention(output);
            let message = format!("it writes {output}, which has data and so is read-only");
            findings.error(FindingKind::Buffer, graph.operator_site(position), message);
        }
    }
}

fn stray_zero_point(tensor: &StoredTensor) -> Option<i64> {
    let quantization = tensor.quantization.as_deref()?;
    if !tensor.ty.is_integer() || quantization.scale.is_empty() {
        return None;
    }
    let (lowest, highest) = tensor.ty.range();
    quantization.zero_point.iter().copied().find(|point| !(lowest..=highest).contains(point))
}
