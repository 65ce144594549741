//! What makes LiteRT's default interpreter fail on a model that its own kernels run.
//!
//! That interpreter hands operators to XNNPACK. One that the delegate declines stays with LiteRT's
//! kernel and does no harm. But if it accepts one that XNNPACK then refuses, the whole model fails.

use super::Findings;
use crate::model::StoredOperator;
use crate::model::TensorType::{F16, F32, I8, U8};
use crate::model::options::{DepthwiseConv2DOptions, SoftmaxOptions};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::{self, Arg, Op, StoredTensors};
use crate::report::FindingKind;
use crate::report::analysis::graph::Graph;

const MOST_DIMENSIONS: usize = 6;
/// XNNPACK's integer layers cannot scale their sums up by this factor or more.
const RESCALING_LIMIT: f32 = 256.0;

pub fn check(graph: Graph<'_>, findings: &mut Findings) {
    for (position, operator) in graph.subgraph.operators.iter().enumerate() {
        if let Some(message) = objection(graph, operator) {
            findings.warning(FindingKind::Xnnpack, graph.operator_site(position), message);
        }
    }
}

pub fn objection(graph: Graph<'_>, operator: &StoredOperator) -> Option<String> {
    let tensors = StoredTensors { subgraph: graph.subgraph, buffers: &graph.model.buffers };
    let def = ops::for_code(graph.model.code(operator).builtin)?;
    let reason = refusal(&Op::new(def, operator, &tensors))?;
    Some(format!("LiteRT's default interpreter fails on it, since XNNPACK {reason}"))
}

fn refusal(op: &Op<'_>) -> Option<String> {
    let input = op.optional(op.def.operands.position("input").unwrap_or(0))?;
    let is_quantized = matches!(input.ty, I8 | U8) && input.scale() > 0.0;
    if !is_quantized && !matches!(input.ty, F32 | F16) {
        return None;
    }
    let is_constant = |position| op.optional(position).is_some_and(Arg::is_constant);
    let has_constant_operands =
        || op.all_inputs().all(|other| other.port == input.port || other.is_constant());
    match op.def.code? {
        CONCATENATION if (2..=5).contains(&op.input_count()) => too_many_dimensions(input),
        SOFTMAX if !is_quantized && op.options::<SoftmaxOptions>().beta == 1.0 => {
            too_many_dimensions(input)
        }
        MEAN | SUM | REDUCE_MAX | REDUCE_MIN if is_constant(1) => too_many_dimensions(input),
        SPLIT if is_constant(0) => too_many_dimensions(input).or_else(|| other_scale(op, input)),
        MAX_POOL_2D | DEPTH_TO_SPACE | SPACE_TO_DEPTH | PAD | RESIZE_BILINEAR | SLICE
        | STRIDED_SLICE | TRANSPOSE
            if has_constant_operands() =>
        {
            other_scale(op, input)
        }
        FULLY_CONNECTED => too_many_dimensions(input).or_else(|| unfit_scales(op, input)),
        DEPTHWISE_CONV_2D => wrong_multiplier(op, input).or_else(|| unfit_scales(op, input)),
        BATCH_MATMUL | CONV_2D | TRANSPOSE_CONV => unfit_scales(op, input),
        _ => None,
    }
}

fn too_many_dimensions(input: Arg<'_>) -> Option<String> {
    let rank = input.rank();
    rank.is_above(MOST_DIMENSIONS)
        .then(|| format!("takes at most {MOST_DIMENSIONS} dimensions, and {input} has {rank}"))
}

fn other_scale(op: &Op<'_>, input: Arg<'_>) -> Option<String> {
    let scale = |arg: Arg<'_>| (arg.scale(), arg.zero_point());
    let mut quantized = op.all_outputs().filter(|it| it.ty.is_integer() && it.scale() > 0.0);
    let output = quantized.find(|&output| scale(output) != scale(input))?;
    Some(format!("needs exactly the scale and zero point of {input} on {output}"))
}

/// LiteRT's kernel goes by the shapes alone.
fn wrong_multiplier(op: &Op<'_>, input: Arg<'_>) -> Option<String> {
    let multiplier = op.options::<DepthwiseConv2DOptions>().depth_multiplier;
    let (depth, channels) = (input.size(3).get()?, op.optional(1)?.size(3).get()?);
    let is_accepted = multiplier > 0 && channels % multiplier == 0;
    (is_accepted && depth * multiplier != channels).then(|| {
        format!(
            "goes by depth_multiplier, which is {multiplier} though {depth} channels become \
             {channels}"
        )
    })
}

fn unfit_scales(op: &Op<'_>, input: Arg<'_>) -> Option<String> {
    let filter = op.optional(1).filter(|filter| filter.is_constant() && filter.ty.is_integer())?;
    let output = op.output(0)?;
    let mut scales = filter.affine()?.scale.iter().take(ops::MOST_CHANNELS_READ);
    scales.find_map(|scale| {
        let (scale, is_rescaled) = (scale.0, input.ty.is_integer() && output.scale() > 0.0);
        let factor = input.scale() * scale / output.scale();
        if filter.scale_count() > 1 && !(scale.is_normal() && scale > 0.0) {
            Some(format!("does not take the scale {scale:?}, which a channel of {filter} has"))
        } else if is_rescaled && factor >= RESCALING_LIMIT {
            Some(format!(
                "rescales sums by less than {RESCALING_LIMIT}, and these scales need {factor}"
            ))
        } else {
            None
        }
    })
}
