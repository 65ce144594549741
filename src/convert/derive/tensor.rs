//! The tensor that a value stands for.

use std::sync::Arc;

use super::{TensorUse, sparsity};
use crate::base::{Payload, Result, invalid, unsupported};
use crate::ir::{
    Attribute, ElementRepr, Elements, ElementsForm, Function, Operation, Type, TypeKind, ValueId,
};
use crate::model::schema::tflite::{self, VariantSubType};
use crate::model::schema::{Field, Scalar, Table};
use crate::model::{F32, Quantization, StoredTensor, TensorExtras, TensorType};
use crate::ops::OpRole;
use crate::ops::names::attribute;

/// Makes a blank `tensor` that of `value`, without a name, a buffer, or anything that a record says.
/// `constant` is what [`constant`] gives for it.
#[inline]
pub fn fill(
    tensor: &mut StoredTensor,
    function: &Function,
    usage: TensorUse,
    value: ValueId,
    constant: Option<&Operation>,
) -> Result<()> {
    let ty = function.type_of(value);
    set_type(tensor, ty)?;
    tensor.is_variable = usage.is_state;
    if let Some(op) = constant {
        tensor.is_variable |= op.attribute(attribute::IS_VARIABLE).is_some();
        // If the result's type is dynamic or unranked, the constant takes the shape of its value.
        if ty.element_count().is_none()
            && let Some(held) = op.attribute(attribute::VALUE).and_then(Attribute::as_elements)
            && let Some(shape) = held.ty().shape()
        {
            (tensor.shape, tensor.shape_signature) = (shape.into(), Default::default());
        }
        if let Some(parameters) = op.attribute(attribute::SPARSITY) {
            tensor.extras.get_or_insert_default().sparsity = Some(sparsity::to_table(parameters)?);
        }
    }
    if let (Some(stats), None) = (usage.stats, &tensor.quantization) {
        tensor.quantization = range(function.op(stats))?.shared();
    }
    Ok(())
}

/// The operation that defines `value`, if that is a constant.
#[inline]
pub fn constant(function: &Function, value: ValueId) -> Option<&Operation> {
    let op = function.op(function.definition(value)?);
    let is_constant = op.operands().is_empty()
        && matches!(op.role(), OpRole::Constant | OpRole::ExternalConstant);
    is_constant.then_some(op)
}

pub fn of_type(ty: &Type) -> Result<StoredTensor> {
    let mut tensor = StoredTensor::default();
    set_type(&mut tensor, ty).map(|()| tensor)
}

#[inline]
fn set_type(tensor: &mut StoredTensor, ty: &Type) -> Result<()> {
    let TypeKind::Tensor(shape, element) = ty.kind() else {
        return Err(invalid!("a model can hold only tensors"));
    };
    (tensor.ty, tensor.has_rank) = (storage(element)?, shape.is_some());
    if let Some(shape) = shape {
        tensor.shape = shape.clone();
        if shape.contains(&Type::DYNAMIC) {
            tensor.shape_signature = shape.clone();
            tensor
                .shape
                .iter_mut()
                .filter(|size| **size == Type::DYNAMIC)
                .for_each(|size| *size = 1);
        }
    }
    match element {
        ElementRepr::Uniform(uniform) => {
            tensor.quantization = Some(Arc::clone(&uniform.parameters))
        }
        &ElementRepr::Calibrated { min, max, .. } => {
            tensor.quantization =
                Quantization { min: [min].into(), max: [max].into(), ..Default::default() }
                    .shared();
        }
        ElementRepr::Handle(TensorType::Variant, subtypes) => {
            let variant_tensors = subtypes.iter().map(subtype).collect::<Result<_>>()?;
            tensor.extras = TensorExtras { variant_tensors, ..TensorExtras::default() }.boxed();
        }
        _ => {}
    }
    Ok(())
}

#[inline]
fn storage(element: &ElementRepr) -> Result<TensorType> {
    match element {
        ElementRepr::Named(name, None) => {
            Err(unsupported!("a model cannot hold elements of type {name}"))
        }
        _ => Ok(element.storage().unwrap_or_default()),
    }
}

fn subtype(ty: &Type) -> Result<Table> {
    let element = ty.element().ok_or_else(|| invalid!("a variant can hold only tensors"))?;
    let shape = ty.shape().unwrap_or_default().iter().copied();
    Ok(Table::new(&tflite::VariantSubType)
        .with(VariantSubType::SHAPE, Field::vector(Scalar::I32, shape))
        .with(VariantSubType::TYPE, storage(element)?.code())
        .with(VariantSubType::HAS_RANK, ty.shape().is_some()))
}

fn range(stats: &Operation) -> Result<Quantization> {
    let pairs = [attribute::AXIS_STATS, attribute::LAYER_STATS]
        .into_iter()
        .find_map(|name| stats.attribute(name));
    let pairs = pairs
        .and_then(Attribute::as_elements)
        .filter(|pairs| pairs.ty().storage() == Some(TensorType::F32));
    let Some(bits) = pairs.and_then(Elements::raw).filter(|bits| bits.len() % 2 == 0) else {
        return Err(invalid!(
            "{} needs pairs of f32 in `{}`",
            stats.name(),
            attribute::LAYER_STATS
        ));
    };
    let side = |first| {
        bits.iter().skip(first).step_by(2).map(|&bits| F32(f32::from_bits(bits as u32))).collect()
    };
    let axis = stats.attribute(attribute::AXIS).map_or(Some(0), Attribute::as_integer);
    let Some(dimension) = axis.and_then(|axis| axis.try_into().ok()) else {
        return Err(invalid!("`{}` must be an integer of 32 bits", attribute::AXIS));
    };
    Ok(Quantization { min: side(0), max: side(1), dimension, ..Quantization::default() })
}

/// The content of the buffer of a constant whose result has type `ty`.
pub fn data(op: &Operation, ty: &Type) -> Result<Payload> {
    let compressed = op.attribute(attribute::COMPRESSED_DATA);
    let Some(elements) =
        compressed.or_else(|| op.attribute(attribute::VALUE)).and_then(Attribute::as_elements)
    else {
        return Err(invalid!("it needs a tensor in `{}`", attribute::VALUE));
    };
    if elements.form == ElementsForm::Elided {
        return Err(invalid!(
            "its weights were elided, so the text is for reading only; import again with `--weights inline` or `linked`"
        ));
    }
    let held = elements.ty();
    // The value of a quantized constant is signless, so integers need only agree in their width.
    let is_same_kind = match (ty.storage(), held.storage()) {
        (Some(one), Some(other)) if one.is_integer() && other.is_integer() => {
            one.bits() == other.bits()
        }
        (one, other) => one == other,
    };
    let fits = ty.element_count().is_none()
        || ty.shape() == held.shape()
        || ty.element_count() == held.element_count();
    if compressed.is_some() || is_same_kind && fits {
        Ok(elements.data.clone())
    } else if is_same_kind && held.shape() == Some(&[]) && elements.fits() {
        Ok(Elements::splat(ty.clone(), elements.unpacked().bytes().into_owned())?.data)
    } else {
        Err(invalid!("the type of its value does not match the type of its result"))
    }
}

/// The 64-bit form of `data`, which holds signed integers of `size` bytes.
pub fn widened(data: Payload, size: usize) -> Payload {
    let len = data.len() / size * 8;
    data.converted(len, move |data, start, out| {
        let narrow = data.range(start / 8 * size, (start + out.len()).div_ceil(8) * size);
        let wide = narrow.chunks(size).flat_map(|element| {
            let sign = if element[size - 1] >= 0x80 { 0xFF } else { 0 };
            element.iter().copied().chain(std::iter::repeat_n(sign, 8 - size))
        });
        out.iter_mut().zip(wide.skip(start % 8)).for_each(|(out, byte)| *out = byte);
    })
}
