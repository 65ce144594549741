//! Whether the data of each tensor is there, and fits its shape.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Findings;
use crate::analysis::graph::Graph;
use crate::base::Payload;
use crate::model::{Model, Tensor, TensorType, strings};
use crate::report::{FindingKind, Severity};
use crate::schema::tflite::ExternalBuffer;

pub fn check(model: &Model, findings: &mut Findings) {
    let ids = model.external_buffers.iter().map(|buffer| buffer.int(ExternalBuffer::ID));
    let external_ids: FxHashSet<_> = ids.collect();
    let mut string_counts = FxHashMap::default();
    for graph in Graph::all(model) {
        for (position, tensor) in graph.subgraph.tensors.iter().enumerate() {
            let site = || graph.tensor_site(position);
            let id = tensor.external_buffer();
            if id != 0 && !external_ids.contains(&id.into()) {
                let message = format!("its data is external buffer {id}, which is not listed");
                findings.error(FindingKind::Reference, site(), message);
            }
            if tensor.ty.bits().is_some() && size(tensor).is_none() {
                let message = format!("shape {:?} has no size", tensor.shape);
                findings.error(FindingKind::Shape, site(), message);
            }
            let Some(data) = graph.constant(tensor) else { continue };
            let problem = if tensor.is_variable || id != 0 {
                let role = if tensor.is_variable { "a variable" } else { "stored externally" };
                Some((Severity::Error, format!("it is {role}, and so must not have a buffer")))
            } else if tensor.ty == TensorType::String {
                let count = || strings::decode(&data.bytes()).map(|strings| strings.len() as u64);
                misfit_strings(tensor, *string_counts.entry(data.identity()).or_insert_with(count))
            } else {
                misfit_numbers(tensor, data)
            };
            if let Some((severity, message)) = problem {
                findings.add(severity, FindingKind::Buffer, site(), message);
            }
        }
    }
}

/// The bytes that a dense tensor of numbers takes.
pub fn size(tensor: &Tensor) -> Option<u64> {
    tensor.ty.buffer_size(tensor.element_count()?)
}

fn misfit_numbers(tensor: &Tensor, data: &Payload) -> Option<(Severity, String)> {
    let needed = size(tensor).filter(|_| tensor.sparsity().is_none())?;
    let severity = shortfall(data.len() as u64, needed)?;
    let Tensor { ty, shape, buffer, .. } = tensor;
    Some((
        severity,
        format!("{ty}{shape:?} takes {needed} bytes, but buffer {buffer} has {}", data.len()),
    ))
}

fn misfit_strings(tensor: &Tensor, count: Option<u64>) -> Option<(Severity, String)> {
    let Tensor { shape, buffer, .. } = tensor;
    let Some(count) = count else {
        return Some((Severity::Error, format!("the strings in buffer {buffer} are damaged")));
    };
    let needed = tensor.element_count()?;
    let severity = shortfall(count, needed)?;
    Some((
        severity,
        format!("shape {shape:?} takes {needed} strings, but buffer {buffer} has {count}"),
    ))
}

/// A runtime ignores a surplus.
fn shortfall(present: u64, needed: u64) -> Option<Severity> {
    match present.cmp(&needed) {
        Ordering::Less => Some(Severity::Error),
        Ordering::Equal => None,
        Ordering::Greater => Some(Severity::Warning),
    }
}
