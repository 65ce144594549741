//! Whether weights start where kernels expect them, which only the file can show.

use super::Findings;
use crate::analysis::graph::Graph;
use crate::model::{Model, Numbers};
use crate::report::{FindingKind, Site};

/// What the schema asks of every buffer, for the sake of vector instructions.
const SCHEMA_ALIGNMENT: usize = 16;

pub fn check(model: &Model, file: &[u8], findings: &mut Findings) {
    const REMEDY: &str = "`tflir convert` aligns every buffer";
    let mut below_schema = vec![false; model.buffers.len()];
    for graph in Graph::all(model) {
        for (position, tensor) in graph.subgraph.tensors.iter().enumerate() {
            let data = graph.constant(tensor).and_then(|data| data.as_plain());
            let Some(offset) = data.and_then(|data| offset_in(file, data)) else { continue };
            below_schema[tensor.buffer as usize] = offset % SCHEMA_ALIGNMENT != 0;
            let alignment = Numbers::of(tensor.ty).map_or(1, Numbers::alignment);
            if offset % alignment != 0 {
                let message = format!(
                    "its {} data starts at byte {offset}, no multiple of {alignment}; {REMEDY}",
                    tensor.ty
                );
                findings.warning(FindingKind::Alignment, graph.tensor_site(position), message);
            }
        }
    }
    // Older converters misalign most buffers in this milder way, so one finding stands for all.
    if let Some(first) = below_schema.iter().position(|&is_below| is_below) {
        let subject = match below_schema.iter().filter(|&&is_below| is_below).count() {
            1 => format!("buffer {first} does"),
            count => format!("buffer {first} and {} more do", count - 1),
        };
        let message = format!("{subject} not start at a multiple of {SCHEMA_ALIGNMENT}; {REMEDY}");
        findings.warning(FindingKind::Alignment, Site::default(), message);
    }
}

fn offset_in(file: &[u8], part: &[u8]) -> Option<usize> {
    file.as_ptr_range()
        .contains(&part.as_ptr())
        .then(|| part.as_ptr().addr() - file.as_ptr().addr())
}
