//! The type of a tensor. What a type cannot say is left out here, and recorded later.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::ir::{ElementRepr, Type, TypeKind, Uniform};
use crate::model::schema::Table;
use crate::model::schema::tflite::VariantSubType;
use crate::model::{Dimensions, F32, Quantization, StoredTensor, TensorType};

/// Lets the tensors of a batch share their types where those are equal.
#[derive(Default)]
pub struct TypeCache {
    plain: FxHashMap<(TensorType, Option<Dimensions>), Type>,
    /// Keyed by the address of the quantization, since the file reader lets equal ones share it.
    per_tensor: FxHashMap<(TensorType, Option<Dimensions>, usize), Type>,
}

impl TypeCache {
    pub fn of(&mut self, tensor: &StoredTensor, is_constant: bool) -> Type {
        let shape = shape(tensor, is_constant);
        match element(tensor, is_constant) {
            ElementRepr::Plain(storage) => self.plain(storage, shape),
            ElementRepr::Uniform(uniform) if !uniform.per_axis && !is_constant => {
                let key = (uniform.storage, shape.clone(), Arc::as_ptr(&uniform.parameters).addr());
                let new = || Type::new(TypeKind::Tensor(shape, ElementRepr::Uniform(uniform)));
                self.per_tensor.entry(key).or_insert_with(new).clone()
            }
            element => Type::new(TypeKind::Tensor(shape, element)),
        }
    }

    pub fn plain(&mut self, storage: TensorType, shape: Option<Dimensions>) -> Type {
        let new = |(_, shape): &(_, Option<Dimensions>)| {
            Type::new(TypeKind::Tensor(shape.clone(), ElementRepr::Plain(storage)))
        };
        self.plain.entry((storage, shape)).or_insert_with_key(new).clone()
    }
}

/// The type of an LSTM's intermediate tensor, which shows a calibrated range itself.
pub fn intermediate(tensor: &StoredTensor) -> Type {
    let range = tensor.quantization.as_ref().and_then(|q| q.min.first().zip(q.max.first()));
    let element = match range
        .filter(|(min, max)| tensor.ty.is_float() && min.0.is_finite() && max.0.is_finite())
    {
        Some((&min, &max)) => ElementRepr::Calibrated { expressed: tensor.ty, min, max },
        None => element(tensor, false),
    };
    Type::new(TypeKind::Tensor(shape(tensor, false), element))
}

fn shape(tensor: &StoredTensor, is_constant: bool) -> Option<Dimensions> {
    let is_scalar = tensor.shape.is_empty() && tensor.has_rank;
    let sizes = if is_constant || is_scalar { &tensor.shape } else { tensor.dimensions() };
    let has_rank = is_constant || is_scalar || !sizes.is_empty();
    has_rank.then(|| sizes.iter().map(|&size| size.max(Type::DYNAMIC)).collect())
}

fn element(tensor: &StoredTensor, is_constant: bool) -> ElementRepr {
    if let (TensorType::Variant, [subtype]) = (tensor.ty, tensor.variant_tensors()) {
        return variant(subtype).unwrap_or(ElementRepr::Plain(tensor.ty));
    }
    let stored = tensor.quantization.as_ref().filter(|_| tensor.ty.is_integer());
    let Some(parameters) = stored.and_then(uniform_parameters) else {
        return ElementRepr::Plain(tensor.ty);
    };
    let (lowest, highest) = tensor.ty.range();
    // The dialect takes a constant of 8 bits for weights, which leave the lowest value unused.
    let is_narrow = is_constant && tensor.ty.bits() == Some(8);
    ElementRepr::Uniform(Uniform {
        storage: tensor.ty,
        range: (lowest + i64::from(is_narrow), highest),
        expressed: TensorType::F32,
        per_axis: parameters.scale.len() > 1,
        parameters,
    })
}

fn uniform_parameters(stored: &Arc<Quantization>) -> Option<Arc<Quantization>> {
    let count = stored.scale.len();
    let is_pairs = count > 0 && count == stored.zero_point.len();
    if !is_pairs && count != 1 {
        return None;
    }
    let zero_point = stored.zero_point.get(..count)?;
    // The dialect refuses a scale of zero, and text could not keep the payload of a NaN.
    let is_shown = |scale: &F32| scale.0 != 0.0 && scale.0.is_finite();
    let dimension = if count == 1 { 0 } else { stored.dimension };
    let says_no_more = stored.min.is_empty() && stored.max.is_empty() && stored.details.is_absent();
    if is_pairs
        && says_no_more
        && dimension == stored.dimension
        && stored.scale.iter().all(is_shown)
    {
        return Some(Arc::clone(stored));
    }
    let scale = stored
        .scale
        .iter()
        .map(|scale| if is_shown(scale) { *scale } else { F32(f32::MIN_POSITIVE) });
    Quantization {
        scale: scale.collect(),
        zero_point: zero_point.into(),
        dimension,
        ..Quantization::default()
    }
    .shared()
}

fn variant(subtype: &Table) -> Option<ElementRepr> {
    let storage = TensorType::from_code(subtype.int(VariantSubType::TYPE))?;
    limits::RANK.check(subtype.ints(VariantSubType::SHAPE).len()).ok()?;
    let shape: Dimensions = subtype.ints(VariantSubType::SHAPE).map(|size| size as i32).collect();
    let has_rank = subtype.int(VariantSubType::HAS_RANK) != 0;
    let ty = if has_rank { Type::tensor(storage, &shape) } else { Type::unranked(storage) };
    Some(ElementRepr::Handle(TensorType::Variant, [ty].into()))
}
