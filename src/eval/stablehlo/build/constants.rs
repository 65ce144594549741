//! Constants, and `iota`.

use super::{Builder, HloValue, operation};
use crate::base::{Payload, invalid};
use crate::ir::{Elements, Type};
use crate::model::{Number, TensorType};
use crate::ops::names::{self, attribute};

/// A plain number. It gets the element type of the tensor that it is combined with.
#[derive(Clone, Copy, PartialEq)]
pub enum Literal {
    Integer(i64),
    Float(f64),
}

impl From<i64> for Literal {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<f32> for Literal {
    fn from(number: f32) -> Self {
        Self::Float(number.into())
    }
}

impl From<f64> for Literal {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl Literal {
    /// The lowest and the highest value of a type.
    pub fn extremes(element: TensorType) -> [Self; 2] {
        if element.is_float() {
            return [f64::NEG_INFINITY, f64::INFINITY].map(Self::Float);
        }
        <[i64; 2]>::from(element.range()).map(Self::Integer)
    }

    /// The same, without the infinities.
    pub fn finite_extremes(element: TensorType) -> [Self; 2] {
        let most = match element {
            TensorType::F16 => half::f16::MAX.into(),
            TensorType::Bf16 => half::bf16::MAX.into(),
            TensorType::F32 => f32::MAX.into(),
            TensorType::F64 => f64::MAX,
            _ => return Self::extremes(element),
        };
        [-most, most].map(Self::Float)
    }

    /// The stored bits of this number as an element of a type, if the type can hold it.
    fn bits(self, element: TensorType) -> Option<u128> {
        match (self, element.number()) {
            (_, Number::Complex(part)) => self.bits(part),
            (Self::Float(number), Number::Float { .. }) => Some(element.float_bits(number).into()),
            (Self::Integer(number), Number::Float { .. }) => {
                Self::Float(number as f64).bits(element)
            }
            (Self::Integer(number), _) => {
                let (lowest, highest) = element.range();
                (lowest..=highest).contains(&number).then_some(number as u128)
            }
            (Self::Float(_), _) => None,
        }
    }
}

impl Builder {
    /// A constant whose `data` holds exactly the elements of its type.
    pub fn constant(&self, ty: Type, data: Payload) -> HloValue<'_> {
        self.elements(Elements::unchecked(ty, data))
    }

    fn elements(&self, elements: Elements) -> HloValue<'_> {
        let ty = elements.ty().clone();
        let state = operation(names::STABLEHLO_CONST, &[]).attribute(attribute::VALUE, elements);
        self.outermost(|| self.emit_one(state, ty))
    }

    /// A constant with one number in every place.
    pub fn splat(&self, ty: &Type, number: impl Into<Literal>) -> HloValue<'_> {
        let element = ty.storage().unwrap_or_default();
        let Some(bits) = number.into().bits(element) else {
            return self.fail(invalid!("it needs a number that {element} cannot hold"));
        };
        let key = (ty.identity(), bits);
        if let Some(&known) = self.splats.borrow().get(&key) {
            return self.value(known);
        }
        let bytes = bits.to_le_bytes()[..element.bits().unwrap_or(8).div_ceil(8)].to_vec();
        match Elements::splat(ty.clone(), bytes) {
            Ok(elements) => {
                let value = self.elements(elements);
                self.splats.borrow_mut().insert(key, value.id);
                value
            }
            Err(error) => self.fail(error),
        }
    }

    pub fn scalar(&self, element: TensorType, number: impl Into<Literal>) -> HloValue<'_> {
        self.splat(&self.ty(element, &[]), number)
    }

    /// A constant of rank 1.
    pub fn list(
        &self,
        element: TensorType,
        numbers: impl IntoIterator<Item = impl Into<Literal>, IntoIter: ExactSizeIterator>,
    ) -> HloValue<'_> {
        let numbers = numbers.into_iter();
        self.table(element, &[numbers.len() as i64], numbers)
    }

    /// A constant of as many numbers as `shape` has places.
    pub fn table(
        &self,
        element: TensorType,
        shape: &[i64],
        numbers: impl IntoIterator<Item = impl Into<Literal>>,
    ) -> HloValue<'_> {
        let size = element.bits().unwrap_or(8).div_ceil(8);
        let numbers = numbers.into_iter();
        let mut bytes = Vec::with_capacity(numbers.size_hint().0 * size);
        for number in numbers {
            let Some(bits) = number.into().bits(element) else {
                return self.fail(invalid!("it needs a number that {element} cannot hold"));
            };
            bytes.extend_from_slice(&bits.to_le_bytes()[..size]);
        }
        self.constant(self.ty(element, shape), bytes.into())
    }

    /// A tensor that holds, in each place, the index of that place along `axis`.
    pub fn iota(&self, element: TensorType, shape: &[i64], axis: usize) -> HloValue<'_> {
        if axis >= shape.len() {
            return self.fail(invalid!("the shape {shape:?} has no dimension {axis}"));
        }
        let state = operation("stablehlo.iota", &[]).attribute("iota_dimension", axis as i64);
        self.emit_one(state, self.ty(element, shape))
    }
}

impl HloValue<'_> {
    /// A constant of this value's type, with one number in every place.
    pub fn filled(self, number: impl Into<Literal>) -> Self {
        self.builder.splat(&self.ty(), number)
    }

    /// One number of this value's element type.
    pub fn scalar(self, number: impl Into<Literal>) -> Self {
        self.builder.scalar(self.element(), number)
    }
}
