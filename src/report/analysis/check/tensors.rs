//! Whether the data of each tensor is there, and fits its shape.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Findings, sparsity};
use crate::base::Payload;
use crate::file::{self, Defaults};
use crate::model::schema::compression;
use crate::model::schema::tflite::ExternalBuffer;
use crate::model::{StoredModel, StoredTensor, TensorType, keys, strings};
use crate::report::analysis::graph::Graph;
use crate::report::{FindingKind, Severity};

/// The types that TFLite Micro cannot allocate a tensor of.
const NOT_ON_MICRO: &[TensorType] = {
    use TensorType::*;
    &[String, Variant, I2, U4, F8E4M3Fn, F8E5M2]
};

pub fn check(model: &StoredModel, is_micro: bool, findings: &mut Findings) {
    let compressed = compressed_tensors(model);
    let ids = model.external_buffers.iter().map(|buffer| buffer.int(ExternalBuffer::ID));
    let external_ids: FxHashSet<_> = ids.collect();
    let mut lacking = FxHashSet::default();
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
            if is_micro && NOT_ON_MICRO.contains(&tensor.ty) && lacking.insert(tensor.ty) {
                let message = format!("it is {}, which TFLite Micro has no tensors of", tensor.ty);
                findings.error(FindingKind::Type, site(), message);
            }
            if tensor.is_variable && !is_micro && tensor.ty.bits().is_none() {
                let message =
                    format!("it is a variable, which a tensor of {} cannot be", tensor.ty);
                findings.error(FindingKind::Type, site(), message);
            }
            if let Some(message) = sparsity::fault(tensor, graph.constant(tensor)) {
                findings.error(FindingKind::Sparsity, site(), message);
            }
            let Some(data) = graph.constant(tensor) else { continue };
            let problem = if tensor.is_variable || id != 0 {
                let role = if tensor.is_variable { "a variable" } else { "stored externally" };
                Some((Severity::Error, format!("it is {role}, and so must not have a buffer")))
            } else if let Some(&bits) = compressed.get(&(graph.index, position as i64)) {
                misfit_indices(tensor, bits, data)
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
pub fn size(tensor: &StoredTensor) -> Option<u64> {
    tensor.ty.buffer_size(tensor.element_count()?)
}

/// The tensors that hold indices into a table of values, by subgraph and index, with their width.
fn compressed_tensors(model: &StoredModel) -> FxHashMap<(usize, i64), u64> {
    use compression::{LutTensor, Metadata, Subgraph};
    let read = |data: &Payload| file::read_known(&data.to_plain(), &Metadata, Defaults::Dropped);
    let Some(Ok((root, _))) = model.metadata(keys::COMPRESSION).map(read) else {
        return FxHashMap::default();
    };
    let mut widths = FxHashMap::default();
    for (index, subgraph) in root.tables(Metadata::SUBGRAPHS).iter().enumerate() {
        for entry in subgraph.tables(Subgraph::LUT_TENSORS) {
            let bits = entry.int(LutTensor::INDEX_BITWIDTH) as u64;
            widths.insert((index, entry.int(LutTensor::TENSOR)), bits);
        }
    }
    widths
}

fn misfit_indices(tensor: &StoredTensor, bits: u64, data: &Payload) -> Option<(Severity, String)> {
    let needed = tensor.element_count()?.checked_mul(bits)?.div_ceil(8);
    let (buffer, present) = (tensor.buffer, data.len() as u64);
    (present < needed).then(|| {
        let message = format!(
            "compressed to {bits} bits it takes {needed} bytes, but buffer {buffer} has {present}"
        );
        (Severity::Error, message)
    })
}

fn misfit_numbers(tensor: &StoredTensor, data: &Payload) -> Option<(Severity, String)> {
    if tensor.sparsity().is_some() {
        return None;
    }
    let needed = size(tensor)?;
    let severity = shortfall(data.len() as u64, needed)?;
    let StoredTensor { ty, shape, buffer, .. } = tensor;
    Some((
        severity,
        format!("{ty}{shape:?} takes {needed} bytes, but buffer {buffer} has {}", data.len()),
    ))
}

fn misfit_strings(tensor: &StoredTensor, count: Option<u64>) -> Option<(Severity, String)> {
    let StoredTensor { shape, buffer, .. } = tensor;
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

/// Too little data is an error. Too much is only a warning, since a runtime ignores the rest.
fn shortfall(present: u64, needed: u64) -> Option<Severity> {
    match present.cmp(&needed) {
        Ordering::Less => Some(Severity::Error),
        Ordering::Equal => None,
        Ordering::Greater => Some(Severity::Warning),
    }
}
