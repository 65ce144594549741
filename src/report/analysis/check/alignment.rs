//! Whether weights start where kernels expect them, which only the file can show.
//!
//! The schema asks for multiples of 16 throughout, but most converters ignore that and no kernel
//! relies on it. What can fault is a number that straddles its own alignment, and memory that an
//! accelerator reads by itself.

use super::Findings;
use crate::model::StoredModel;
use crate::ops;
use crate::report::FindingKind;
use crate::report::analysis::graph::Graph;

const ACCELERATOR_ALIGNMENT: usize = 16;

pub fn check(model: &StoredModel, file: &[u8], findings: &mut Findings) {
    let is_accelerated: Vec<bool> = (model.operator_codes.iter())
        .map(|code| {
            ops::for_custom_code(&code.custom).is_some_and(|def| def.provider.is_accelerator())
        })
        .collect();
    for graph in Graph::all(model) {
        let mut is_read_directly = vec![false; graph.subgraph.tensors.len()];
        for operator in &graph.subgraph.operators {
            if is_accelerated[operator.opcode_index as usize] {
                graph.positions(&operator.inputs).for_each(|input| is_read_directly[input] = true);
            }
        }
        for (position, tensor) in graph.subgraph.tensors.iter().enumerate() {
            let data = graph.constant(tensor).and_then(|data| data.as_plain());
            let Some(offset) = data.and_then(|data| offset_in(file, data)) else { continue };
            let alignment = if is_read_directly[position] {
                ACCELERATOR_ALIGNMENT
            } else {
                tensor.ty.part().size()
            };
            if offset % alignment != 0 {
                let message = format!(
                    "its {} data starts at byte {offset}, no multiple of {alignment}; \
                     `tflir convert` aligns every buffer",
                    tensor.ty
                );
                findings.warning(FindingKind::Alignment, graph.tensor_site(position), message);
            }
        }
    }
}

fn offset_in(file: &[u8], part: &[u8]) -> Option<usize> {
    file.as_ptr_range()
        .contains(&part.as_ptr())
        .then(|| part.as_ptr().addr() - file.as_ptr().addr())
}
