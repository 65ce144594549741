//! Whether scales and zero points fit their tensors.

use super::Findings;
use crate::model::schema::{Field, tflite};
use crate::model::{ABSENT, F32, Quantization, StoredTensor};
use crate::ops::counted;
use crate::report::analysis::graph::{Graph, block_size};
use crate::report::{FindingKind, Severity};

pub fn check(graph: Graph<'_>, is_micro: bool, findings: &mut Findings) {
    // TFLite Micro does not check scales against shapes as it loads, and some of its own models
    // rely on that.
    let severity = Severity::error_if(!is_micro);
    for (position, tensor) in graph.subgraph.tensors.iter().enumerate() {
        let Some(quantization) = tensor.quantization.as_deref() else { continue };
        let site = || graph.tensor_site(position);
        let misfit = if let Field::Tag(table) = quantization.details
            && *table != tflite::CustomQuantization
        {
            Some(format!("it is marked as having {}, but lacks that table", table.name))
        } else if block_size(quantization).is_some() {
            if let Some(message) = dangling_parameter(graph, tensor) {
                findings.error(FindingKind::Reference, site(), message);
            }
            misfit_blocks(tensor, quantization)
        } else {
            misfit_scales(tensor, quantization)
        };
        if let Some(message) = misfit {
            findings.add(severity, FindingKind::Quantization, site(), message);
        }
        if let Some(message) = unusable_scales(&quantization.scale) {
            // A scale of 0 can stand for weights that are all zero.
            let is_meaningless = quantization.scale.iter().any(|scale| !scale.0.is_finite());
            let severity = Severity::error_if(is_meaningless && tensor.ty.is_integer());
            findings.add(severity, FindingKind::Scale, site(), message);
        }
    }
}

fn misfit_scales(tensor: &StoredTensor, quantization: &Quantization) -> Option<String> {
    let (scales, zero_points) = (quantization.scale.len(), quantization.zero_point.len());
    if scales == 0 {
        return None;
    }
    if scales != zero_points {
        let (scales, zero_points) = (counted(scales, "scale"), counted(zero_points, "zero point"));
        return Some(format!("it has {scales}, but {zero_points}"));
    }
    let (axis, shape) = (quantization.dimension, &tensor.shape);
    if let Some(message) = misfit_axis(tensor, axis.into()) {
        return Some(message);
    }
    let slices = *shape.get(axis as usize)?;
    (scales != 1 && usize::try_from(slices) != Ok(scales))
        .then(|| format!("it has {scales} scales, but dimension {axis} of {shape:?} is {slices}"))
}

fn misfit_blocks(tensor: &StoredTensor, quantization: &Quantization) -> Option<String> {
    let (extents, shape) = (Vec::from_iter(quantization.block_shape()), &tensor.shape);
    let misses_rank = !extents.is_empty() && !shape.is_empty() && extents.len() != shape.len();
    if misses_rank || extents.iter().any(|&extent| extent <= 0) {
        return Some(format!("its block_shape needs a positive extent for each of {shape:?}"));
    }
    if let Some(size) = block_size(quantization).filter(|&size| size < 0) {
        return Some(format!("its block size is {size}"));
    }
    let details = quantization.details.as_table();
    let details = details.filter(|table| *table.def() == tflite::MultiAxisQuantization)?;
    let mut axes = details.ints(tflite::MultiAxisQuantization::QUANTIZED_DIMENSIONS);
    if axes.len() == 0 {
        return Some("its multi-axis quantization names no dimension".to_owned());
    }
    axes.find_map(|axis| misfit_axis(tensor, axis))
}

/// An empty shape may be one of unknown rank, which any axis fits.
fn misfit_axis(tensor: &StoredTensor, axis: i64) -> Option<String> {
    let shape = &tensor.shape;
    (axis < 0 || !shape.is_empty() && axis >= shape.len() as i64)
        .then(|| format!("it is quantized along dimension {axis}, which {shape:?} lacks"))
}

fn dangling_parameter(graph: Graph<'_>, tensor: &StoredTensor) -> Option<String> {
    let roles = [("scales", false), ("zero points", true)];
    for (index, (role, is_optional)) in tensor.parameter_tensors().zip(roles) {
        let is_left_out = is_optional && index == ABSENT;
        if graph.position(index).is_none() && !is_left_out {
            return Some(format!("its {role} are tensor {index}, which does not exist"));
        }
    }
    None
}

fn unusable_scales(scales: &[F32]) -> Option<String> {
    let is_unusable = |(_, scale): &(usize, &F32)| !(scale.0.is_finite() && scale.0 > 0.0);
    let mut unusable = scales.iter().enumerate().filter(is_unusable);
    let (position, F32(scale)) = unusable.next()?;
    Some(match (scales.len(), unusable.count()) {
        (1, _) => format!("its scale is {scale:?}"),
        (_, 0) => format!("scale {position} is {scale:?}"),
        (_, more) => format!("scale {position} is {scale:?}, and {more} more are as unusable"),
    })
}
