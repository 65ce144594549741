//! Integers of 64 bits, which hold the product of any two numbers that a kernel works with.

use std::ops;

use crate::eval::stablehlo::build::{Builder, HloValue};
use crate::model::TensorType;

/// One number that is known now, or a tensor of numbers that the program computes.
#[derive(Clone, Copy)]
pub enum Wide<'b> {
    Known(i64),
    Computed(HloValue<'b>),
}

impl From<i64> for Wide<'_> {
    fn from(number: i64) -> Self {
        Self::Known(number)
    }
}

impl<'b> From<HloValue<'b>> for Wide<'b> {
    fn from(integers: HloValue<'b>) -> Self {
        Self::Computed(integers.convert(TensorType::I64))
    }
}

/// Defines a method that folds known numbers, and otherwise applies `$apply` to tensors.
macro_rules! binary {
    ($(#[$doc:meta])* $visibility:vis $method:ident($other:ty), $fold:expr, $apply:expr) => {
        $(#[$doc])*
        $visibility fn $method(self, other: $other) -> Self {
            match (self, other.into()) {
                (Self::Known(left), Self::Known(right)) => Self::Known($fold(left, right)),
                (Self::Computed(left), Self::Known(right)) => Self::Computed($apply(left, right)),
                (left, Self::Computed(right)) => Self::Computed($apply(left.like(right), right)),
            }
        }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident = $fold:expr;)*) => {$(
        impl<'b, T: Into<Wide<'b>>> ops::$operator<T> for Wide<'b> {
            type Output = Self;

            binary!($method(T), $fold, ops::$operator::$method);
        }
    )*};
}

operators! {
    Add add = i64::wrapping_add;
    Sub sub = i64::wrapping_sub;
    Mul mul = i64::wrapping_mul;
    Div div = |left: i64, right| left.checked_div(right).unwrap_or(0);
    BitAnd bitand = <i64 as ops::BitAnd>::bitand;
    Shl shl = |left: i64, right: i64| left << right.clamp(0, 63);
    Shr shr = |left: i64, right: i64| left >> right.clamp(0, 63);
}

impl ops::Neg for Wide<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Known(number) => Self::Known(number.wrapping_neg()),
            Self::Computed(value) => Self::Computed(-value),
        }
    }
}

impl<'b> Wide<'b> {
    binary!(pub min(impl Into<Self>), i64::min, HloValue::min);
    binary!(pub max(impl Into<Self>), i64::max, HloValue::max);

    pub fn known(self) -> Option<i64> {
        match self {
            Self::Known(number) => Some(number),
            Self::Computed(_) => None,
        }
    }

    /// The tensor, or a scalar for a known number.
    pub fn value(self, builder: &'b Builder) -> HloValue<'b> {
        match self {
            Self::Known(number) => builder.scalar(TensorType::I64, number),
            Self::Computed(value) => value,
        }
    }

    /// The tensor, or one like `other` that is filled with the known number.
    fn like(self, other: HloValue<'b>) -> HloValue<'b> {
        match self {
            Self::Known(number) => other.filled(number),
            Self::Computed(value) => value,
        }
    }

    pub fn abs(self) -> Self {
        match self {
            Self::Known(number) => Self::Known(number.wrapping_abs()),
            Self::Computed(value) => Self::Computed(value.abs()),
        }
    }

    pub fn clamp(self, lowest: i64, highest: i64) -> Self {
        match self {
            Self::Known(number) => Self::Known(number.max(lowest).min(highest)),
            Self::Computed(value) => Self::Computed(value.clamp(lowest, highest)),
        }
    }

    /// The nearest number that `ty` can hold.
    pub fn saturate(self, ty: TensorType) -> Self {
        self.clamp(ty.range().0, ty.range().1)
    }

    /// What is left of the number in a signed integer of `bits` bits.
    pub fn wrap(self, bits: i64) -> Self {
        (self << (64 - bits)) >> (64 - bits)
    }

    pub fn if_negative(self, chosen: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        let (chosen, otherwise) = (chosen.into(), otherwise.into());
        match self {
            Self::Known(..0) => chosen,
            Self::Known(_) => otherwise,
            Self::Computed(value) => {
                let is_negative = value.compare("LT", 0);
                Self::Computed(is_negative.select(chosen.like(value), otherwise.like(value)))
            }
        }
    }

    /// The number of leading zeros in 32 bits. The number must not be negative.
    pub fn leading_zeros(self) -> Self {
        let in_64_bits = match self {
            Self::Known(number) => Self::Known(number.leading_zeros().into()),
            Self::Computed(value) => Self::Computed(value.map("stablehlo.count_leading_zeros")),
        };
        in_64_bits - 32
    }

    /// Divides by two to the power of `bits`, and rounds halves upwards.
    pub fn shift_rounding_up(self, bits: impl Into<Self>) -> Self {
        let bits = bits.into();
        (self + half_unit(bits)) >> bits
    }

    /// Divides by two to the power of `bits`, and rounds halves away from zero.
    pub fn shift_rounding_away(self, bits: impl Into<Self>) -> Self {
        let bits = bits.into();
        if bits.known() == Some(0) {
            return self;
        }
        // Half a unit is added before the shift. A negative number gets one less, so that its
        // halves round down. A shift by 0 bits must add nothing, hence the `max`.
        let nudge = (self >> 63) + half_unit(bits);
        let nudge = if bits.known().is_some() { nudge } else { nudge.max(0) };
        (self + nudge) >> bits
    }
}

fn half_unit(bits: Wide<'_>) -> Wide<'_> {
    (Wide::Known(1) << bits) >> 1
}

#[test]
fn the_two_roundings_differ_on_negative_halves() {
    let quarters = [-7, -6, -5, -2, 2, 5, 6].map(Wide::Known);
    let away = quarters.map(|number| number.shift_rounding_away(2).known().unwrap());
    let up = quarters.map(|number| number.shift_rounding_up(2).known().unwrap());
    assert_eq!((away, up), ([-2, -2, -1, -1, 1, 1, 2], [-2, -1, -1, 0, 1, 1, 2]));
}
