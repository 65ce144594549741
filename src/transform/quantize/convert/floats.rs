//! The way back: plain floats for quantized, float16 and sparse tensors.

use rustc_hash::FxHashMap;

use super::retyper::Retyper;
use crate::base::Result;
use crate::ir::{Attribute, Elements, Module, OpId, OperationState, Operator, Tensor, Type};
use crate::model::TensorType::{F16, F32};
use crate::model::constant::{Affine, Packing};
use crate::model::schema::tflite::BuiltinOperator::{DENSIFY, DEQUANTIZE, QUANTIZE};
use crate::ops::names::attribute::{CUSTOM_CODE, INTERMEDIATES};
use crate::ops::types::{Kernel, contains};
use crate::ops::{self, OpRole, Scaling};
use crate::transform::optimize::Clamp;
use crate::transform::quantize::snapshot::{TensorAt, operators};
use crate::transform::reading::encoding;
use crate::transform::rewrite::Rewriter;
use crate::transform::weights;

/// The inputs and outputs of each subgraph keep their types, behind a conversion.
pub fn to_floats(module: &mut Module) -> Result<()> {
    let plain = plain_constants(module)?;
    let floats = Type::unranked(F32);
    *module = Retyper::run(module, |retyper, function, op| {
        if !has_float_kernel(op) {
            return Ok(());
        }
        for (position, input) in op.inputs().enumerate() {
            let Some(input) = input else { continue };
            let is_read_as_is = input.storage() == Some(F16) && !converts(op);
            match plain.get(&(function, input.id())).filter(|_| !is_read_as_is) {
                Some(elements) => retyper.set_constant(op, position, elements.clone())?,
                None if !is_quantized(input) => {}
                None if input.is_variable() => {
                    retyper.rewriter.set_elements_like(input.id(), &floats)?;
                }
                None => retyper.feed(op, position, input.id(), &floats)?,
            }
        }
        for output in op.outputs().flatten() {
            if op.is(DENSIFY) {
                retyper.rewriter.set_elements_like(output.id(), &floats)?;
            } else if is_quantized(output) {
                restore_activation(retyper.rewriter, op, output)?;
                retyper.retype(op, output, &floats)?;
            }
        }
        Ok(())
    })?;

    for (at, _) in operators(&module.clone()) {
        Rewriter::run(module, at.0, |rewriter| drop_idle_conversion(rewriter, at.1))?;
        if module.functions[at.0].operator(at.1).is_some_and(|op| op.def.storage.has_intermediates)
        {
            let attributes = module.functions[at.0].op_mut(at.1).attributes_mut();
            INTERMEDIATES.iter().for_each(|name| _ = attributes.remove(name));
        }
    }
    Ok(())
}

fn is_quantized(tensor: Tensor<'_>) -> bool {
    tensor.ty().quantization().any(|(scale, _)| scale != 0.0)
}

fn converts(op: Operator<'_>) -> bool {
    op.is(QUANTIZE) || op.is(DEQUANTIZE) || op.is(DENSIFY)
}

/// Whether the operator means the same on the real numbers that its operands stand for.
fn has_float_kernel(op: Operator<'_>) -> bool {
    let code = op.op.attribute(CUSTOM_CODE).and_then(Attribute::as_string);
    match code.and_then(|code| ops::for_custom_code(code)) {
        Some(custom) => custom.litert.types.is_some_and(takes_floats),
        None => {
            op.def.role == OpRole::Builtin
                && op.def.calls.is_empty()
                && op.def.scaling != Scaling::Ignored
        }
    }
}

fn takes_floats(kernel: Kernel) -> bool {
    kernel
        .combinations
        .iter()
        .any(|types| types.inputs.first().is_some_and(|&it| contains(it, F32)))
}

/// The floats of each constant that does not store them plainly.
fn plain_constants(module: &Module) -> Result<FxHashMap<TensorAt, Elements>> {
    let mut plain = FxHashMap::default();
    for constant in weights::constants(module)? {
        let (Ok(array), position) = (&constant.array, constant.listed.function) else { continue };
        let has_scale = |affine: &&Affine| affine.scales.reals().any(|it| it != 0.0);
        let floats = match (array.ty(), &constant.packing) {
            (F16, _) | (F32, Packing::Sparse(_)) => Some(array.widened()),
            _ => constant.scaling.affine().filter(has_scale).and(constant.reals()),
        };
        let Some(floats) = floats else { continue };
        let shape: Vec<_> = array.shape().iter().map(|&size| size as i32).collect();
        let elements = Elements::unchecked(Type::tensor(F32, &shape), floats.data().clone());
        let tensors =
            constant.listed.values.iter().filter_map(|&it| module.functions[position].tensor(it));
        plain.extend(tensors.map(|tensor| ((position, tensor.id()), elements.clone())));
    }
    Ok(plain)
}

/// A converter drops a fused activation if the range of the result does its work.
fn restore_activation(
    rewriter: &mut Rewriter<'_>,
    op: Operator<'_>,
    output: Tensor<'_>,
) -> Result<()> {
    let Some(((scale, zero_point), ty)) = encoding(output.ty()).zip(output.storage()) else {
        return Ok(());
    };
    let (lowest, highest) = ty.range();
    let is_open = Clamp::fused_in(op) == Some(Clamp::NONE);
    if is_open && zero_point == lowest && (op.def.multiplies || op.def.broadcasts) {
        let ends_at_six = ((highest - lowest) as f32 * scale - 6.0).abs() < scale;
        let activation = if ends_at_six { "RELU6" } else { "RELU" };
        rewriter.set_attribute(op.id(), "fused_activation_function", activation)?;
    }
    Ok(())
}

/// Drops an operator that now converts floats to floats.
fn drop_idle_conversion(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<()> {
    let op = rewriter.operator(id)?;
    let ends = op.input(0).zip(op.output(0)).filter(|_| converts(op));
    let Some((input, output)) =
        ends.filter(|(input, output)| input.is_float() && output.is_float())
    else {
        return Ok(());
    };
    let (source, can_be_output) = (input.id(), input.producer().is_some() && input.has_one_user());
    if output.is_output() && !can_be_output {
        // An output needs a tensor of its own, and no op merely copies.
        rewriter.replace_op(id, OperationState::new("tfl.maximum").operands([source; 2]))?;
        return Ok(());
    }
    let name = output.name().filter(|_| input.producer().is_none() && !input.is_input()).cloned();
    rewriter.replace(id, &[source])?;
    name.map_or(Ok(()), |name| rewriter.set_name(source, name))
}
