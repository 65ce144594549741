//! Short ways to add the common operators to a patch.

use std::ops::{Add, Div, Mul, Sub};

use super::building::{Patch, Wire};
use crate::ir::{Elements, OperationState, Type};
use crate::model::TensorType::{self, F32, I32};

/// A wire, or a number that becomes a constant of the other operand's type.
pub trait Operand<'p> {
    fn beside(self, other: Wire<'p>) -> Wire<'p>;
}

impl<'p> Operand<'p> for Wire<'p> {
    fn beside(self, _: Wire<'p>) -> Self {
        self
    }
}

impl<'p> Operand<'p> for f32 {
    fn beside(self, other: Wire<'p>) -> Wire<'p> {
        match other.ty().storage() {
            Some(F32) => other.patch.floats(&[], [self]),
            _ => other.patch.integers(&[], [self as i32]),
        }
    }
}

pub fn float_elements(shape: &[i32], floats: impl IntoIterator<Item = f32>) -> Elements {
    Elements::from_raw(F32, shape, floats.into_iter().map(|float| float.to_bits().into()))
}

impl Patch<'_> {
    pub(crate) fn floats(&self, shape: &[i32], floats: impl IntoIterator<Item = f32>) -> Wire<'_> {
        self.constant(float_elements(shape, floats))
    }

    pub(crate) fn integers(&self, shape: &[i32], all: impl IntoIterator<Item = i32>) -> Wire<'_> {
        self.constant(Elements::from_raw(I32, shape, all.into_iter().map(i64::from)))
    }

    /// A vector of sizes or axes.
    pub(crate) fn list(&self, integers: &[i32]) -> Wire<'_> {
        self.integers(&[integers.len() as i32], integers.iter().copied())
    }
}

impl<'p> Wire<'p> {
    /// An op of one input, whose result has the same type.
    pub(crate) fn map(self, op: &'static str) -> Self {
        self.convert(op, &self.ty())
    }

    /// An op of one input, whose result has the elements of `like`.
    pub(crate) fn convert(self, op: &'static str, like: &Type) -> Self {
        self.patch.add(OperationState::new(op).result_types([like.clone()]), &[self])
    }

    pub(crate) fn cast(self, ty: TensorType) -> Self {
        self.convert("tfl.cast", &Type::unranked(ty))
    }

    pub(crate) fn with(self, op: &'static str, other: impl Operand<'p>) -> Self {
        self.patch.add(OperationState::new(op), &[self, other.beside(self)])
    }

    pub(crate) fn reshape(self, shape: &[i32]) -> Self {
        if self.ty().shape() == Some(shape) {
            return self;
        }
        self.with("tfl.reshape", self.patch.list(shape))
    }

    pub(crate) fn reduce(self, op: &'static str, axes: Self, keeps_axes: bool) -> Self {
        self.patch.add(OperationState::new(op).attribute("keep_dims", keeps_axes), &[self, axes])
    }

    /// `chosen` where this wire of bools is true, and else `other`.
    pub(crate) fn select(self, chosen: impl Operand<'p>, other: Self) -> Self {
        self.patch.add(OperationState::new("tfl.select_v2"), &[self, chosen.beside(other), other])
    }

    /// Multiplies the last dimension by each row of `weights`.
    pub(crate) fn dense(self, weights: Self, bias: Self) -> Self {
        self.patch.add(OperationState::new("tfl.fully_connected"), &[self, weights, bias])
    }

    pub(crate) fn concatenation(parts: &[Self], axis: i32) -> Option<Self> {
        let (first, state) = (parts.first()?, OperationState::new("tfl.concatenation"));
        let state = state.attribute("axis", axis).result_types([first.ty()]);
        Some(if parts.len() == 1 { *first } else { first.patch.add(state, parts) })
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident $op:literal),*) => {$(
        impl $trait for Wire<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.with($op, other)
            }
        }

        impl $trait<f32> for Wire<'_> {
            type Output = Self;

            fn $method(self, number: f32) -> Self {
                self.with($op, number)
            }
        }
    )*};
}

arithmetic!(Add add "tfl.add", Sub sub "tfl.sub", Mul mul "tfl.mul", Div div "tfl.div");
