//! The scales of tensors, in the form that the loops take.

use super::loops::integers::{Narrowed, Stored, Target};
use super::loops::rescale::Factor;
use crate::eval::stablehlo::{Bounds, Multiplier};
use crate::eval::value::Value;
use crate::model::TensorType::{self, I8, I16, U8};
use crate::model::constant::Encoding;
use crate::ops::Arg;

/// A tensor of 8 or 16 bits with one positive scale, and a zero point that its type can hold.
#[derive(Clone, Copy)]
pub struct Quantized {
    pub ty: TensorType,
    pub scale: f32,
    pub zero_point: i32,
}

impl Quantized {
    pub fn of(tensor: Arg<'_>) -> Option<Self> {
        let (ty, scale, zero_point) = (tensor.ty, tensor.scale(), tensor.zero_point());
        let (least, most) = ty.range();
        let is_usual = matches!(ty, I8 | U8 | I16)
            && scale.is_normal()
            && scale > 0.0
            && (least..=most).contains(&zero_point);
        is_usual.then_some(Self { ty, scale, zero_point: zero_point as i32 })
    }

    /// Its scale divided by the scale of `other`.
    pub fn ratio_to(self, other: Self) -> f64 {
        f64::from(self.scale) / f64::from(other.scale)
    }

    /// How results are stored in it, once they are clamped to `bounds`.
    pub fn target(self, bounds: Bounds) -> Option<Target> {
        let encoding = Encoding { scale: self.scale, zero_point: self.zero_point.into() };
        let (lowest, highest) = bounds.limits(self.ty, encoding)?;
        Some(Target { zero_point: self.zero_point, limits: [lowest as i32, highest as i32] })
    }

    /// A value in `shape`, whose integers `fill` appends.
    pub fn collect(self, shape: &[usize], fill: impl FnOnce(&mut Narrowed)) -> Value {
        let count = shape.iter().product();
        let mut integers = match self.ty {
            I16 => Narrowed::Shorts(Vec::with_capacity(count)),
            _ => Narrowed::Bytes(Vec::with_capacity(count)),
        };
        fill(&mut integers);
        match integers {
            Narrowed::Bytes(bytes) => Value::from_words(self.ty, shape, bytes),
            Narrowed::Shorts(shorts) => Value::from_words(self.ty, shape, shorts),
        }
    }
}

/// The integers of a value that has 8 or 16 bits.
pub fn stored(value: &Value) -> Stored<'_> {
    match value.ty() {
        I16 => Stored::I16(value.words()),
        U8 => Stored::U8(value.words()),
        _ => Stored::I8(value.words()),
    }
}

pub fn factor(real: f64) -> Option<Factor> {
    let (fraction, exponent) = Multiplier::parts(real).ok()?;
    Some(Factor::new(fraction as i32, exponent as i32))
}
