//! The operations that define a constant, a variable, or an input that is left out.

use crate::base::Payload;
use crate::ir::{Attribute, ElementRepr, Elements, OperationState, Type};
use crate::model::TensorType;
use crate::ops::names::{self, attribute};

/// A constant with these elements, whose type may be quantized.
pub fn dense(elements: Elements) -> OperationState {
    let ty = elements.ty().clone();
    let state = match ty.uniform() {
        None => OperationState::new(names::CONST).attribute(attribute::VALUE, elements),
        Some(uniform) => {
            let held = ty.with_element(ElementRepr::Plain(signless(uniform.storage)));
            OperationState::new(names::QUANTIZED_CONST)
                .attribute(attribute::QUANTIZED_TYPE, ty.clone())
                .attribute(attribute::VALUE, elements.with_type(held))
        }
    };
    state.result_types([ty])
}

/// A tensor that operators keep state in.
pub fn variable(ty: Type) -> OperationState {
    dense(placeholder(ty, 0)).attribute(attribute::IS_VARIABLE, Attribute::Unit)
}

pub fn no_value() -> OperationState {
    OperationState::new(names::NO_VALUE)
        .attribute(attribute::VALUE, Attribute::Unit)
        .result_types([Type::none()])
}

/// The type in which the dialect holds the value of a quantized constant.
pub fn signless(storage: TensorType) -> TensorType {
    let signed = TensorType::ALL
        .iter()
        .find(|ty| ty.bits() == storage.bits() && ty.range().0 < 0 && ty.is_integer());
    signed.copied().unwrap_or(storage)
}

/// A value that stands where the dialect demands one, and that export ignores.
pub fn placeholder(ty: Type, number: usize) -> Elements {
    let storage = ty.storage().unwrap_or_default();
    let raw = match storage {
        _ if storage.is_float() => storage.float_bits(number as f64),
        TensorType::Bool => number as u64 & 1,
        _ if storage.is_integer() => number as u64,
        _ => 0,
    };
    let element = u128::from(raw).to_le_bytes()[..storage.bits().unwrap_or(8).div_ceil(8)].to_vec();
    Elements::splat(ty.clone(), element)
        .unwrap_or_else(|_| Elements::unchecked(ty, Payload::default()))
}
