//! The element types of a tensor, and the facts about each.

use std::fmt;

use crate::base::packed;
use crate::model::schema::tflite;

/// How the bits of an element are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Bool,
    Signed,
    Unsigned,
    /// A sign, an exponent of this many bits, and the rest for the fraction.
    Float {
        exponent: u32,
    },
    /// A real and an imaginary part of this type.
    Complex(TensorType),
    /// A string, a resource or a variant, none of which has a fixed size.
    Opaque,
}

macro_rules! tensor_types {
    ($($(#[$doc:meta])* $variant:ident = $member:ident, $mlir:literal, $bits:literal, $number:expr;)*) => {
        /// The type that the elements of a tensor are stored as.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum TensorType {
            $($(#[$doc])* #[doc = concat!("`", stringify!($member), "`, in MLIR `", $mlir, "`.")] $variant,)*
        }

        impl TensorType {
            /// Every type that this release has.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The value in the schema's enum.
            pub(crate) fn code(self) -> i32 {
                match self {
                    $(Self::$variant => tflite::TensorType::$member,)*
                }
            }

            pub(crate) fn from_code(code: i64) -> Option<Self> {
                match i32::try_from(code).ok()? {
                    $(tflite::TensorType::$member => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The name in the schema, such as `FLOAT32`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($member),)*
                }
            }

            pub(crate) fn mlir_name(self) -> &'static str {
                match self {
                    $(Self::$variant => $mlir,)*
                }
            }

            /// The bits that an element takes in a buffer, if that is fixed.
            pub fn bits(self) -> Option<usize> {
                let bits = match self {
                    $(Self::$variant => $bits,)*
                };
                (bits > 0).then_some(bits)
            }

            pub(crate) fn number(self) -> Number {
                use Number::*;
                match self {
                    $(Self::$variant => $number,)*
                }
            }
        }
    };
}

tensor_types! {
    #[default]
    F32 = FLOAT32, "f32", 32, Float { exponent: 8 };
    I8 = INT8, "i8", 8, Signed;
    I32 = INT32, "i32", 32, Signed;
    Bool = BOOL, "i1", 8, Bool;
    I2 = INT2, "i2", 2, Signed;
    I4 = INT4, "i4", 4, Signed;
    I16 = INT16, "i16", 16, Signed;
    I64 = INT64, "i64", 64, Signed;
    U4 = UINT4, "ui4", 4, Unsigned;
    U8 = UINT8, "ui8", 8, Unsigned;
    U16 = UINT16, "ui16", 16, Unsigned;
    U32 = UINT32, "ui32", 32, Unsigned;
    U64 = UINT64, "ui64", 64, Unsigned;
    F8E4M3Fn = FLOAT8_E4M3FN, "f8E4M3FN", 8, Float { exponent: 4 };
    F8E5M2 = FLOAT8_E5M2, "f8E5M2", 8, Float { exponent: 5 };
    F16 = FLOAT16, "f16", 16, Float { exponent: 5 };
    Bf16 = BFLOAT16, "bf16", 16, Float { exponent: 8 };
    F64 = FLOAT64, "f64", 64, Float { exponent: 11 };
    Complex64 = COMPLEX64, "complex<f32>", 64, Complex(Self::F32);
    Complex128 = COMPLEX128, "complex<f64>", 128, Complex(Self::F64);
    String = STRING, "!tf_type.string", 0, Opaque;
    Resource = RESOURCE, "!tf_type.resource", 0, Opaque;
    Variant = VARIANT, "!tf_type.variant", 0, Opaque;
}

impl TensorType {
    pub(crate) fn is_integer(self) -> bool {
        matches!(self.number(), Number::Signed | Number::Unsigned)
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self.number(), Number::Float { .. })
    }

    /// The bytes that an element takes once it is unpacked, or 1 if that is not fixed.
    pub(crate) fn size(self) -> usize {
        self.bits().map_or(1, |bits| bits.div_ceil(8))
    }

    /// The type that gives each element at least a byte.
    pub(crate) fn unpacked(self) -> Self {
        match self {
            Self::I2 | Self::I4 => Self::I8,
            Self::U4 => Self::U8,
            ty => ty,
        }
    }

    /// The type of each half of a complex number, and otherwise the type itself.
    pub(crate) fn part(self) -> Self {
        if let Number::Complex(part) = self.number() { part } else { self }
    }

    /// The size of a buffer of `count` elements, if that is fixed and does not overflow.
    pub(crate) fn buffer_size(self, count: u64) -> Option<u64> {
        Some(count.checked_mul(self.bits()? as u64)?.div_ceil(8))
    }

    /// The lowest and the highest value of an integer type, as far as `i64` reaches.
    pub(crate) fn range(self) -> (i64, i64) {
        let unused = 64 - self.bits().unwrap_or(64).min(64);
        match self.number() {
            Number::Unsigned => (0, (u64::MAX >> unused.max(1)) as i64),
            Number::Bool => (0, 1),
            _ => (i64::MIN >> unused, i64::MAX >> unused),
        }
    }

    /// The integer whose stored bits are the low bits of `raw`. A `U64` may wrap.
    pub(crate) fn integer(self, raw: u64) -> i64 {
        let bits = self.bits().unwrap_or(64).min(64);
        match self.number() {
            Number::Signed => packed::signed(raw, bits),
            _ => packed::get(raw, bits, 0).cast_signed(),
        }
    }

    /// The number that the stored bits `raw` stand for, rounded if it is an integer beyond 2^53.
    pub(crate) fn real(self, raw: u64) -> f64 {
        match self.number() {
            Number::Float { .. } => self.float(raw),
            Number::Signed => self.integer(raw) as f64,
            _ => raw as f64,
        }
    }

    /// The value of the float whose stored bits are `raw`.
    pub(crate) fn float(self, raw: u64) -> f64 {
        match self {
            Self::F64 => f64::from_bits(raw),
            Self::F16 => half::f16::from_bits(raw as u16).into(),
            Self::Bf16 => half::bf16::from_bits(raw as u16).into(),
            Self::F8E5M2 => half::f16::from_bits((raw as u16) << 8).into(),
            Self::F8E4M3Fn if raw & 0x7F == 0x7F => f64::NAN,
            Self::F8E4M3Fn => {
                // Read as an f16, these bits give a value 2^8 too small, for subnormals too.
                let bits = (raw as u16 & 0x80) << 8 | (raw as u16 & 0x7F) << 7;
                f64::from(half::f16::from_bits(bits)) * 256.0
            }
            _ => f32::from_bits(raw as u32).into(),
        }
    }

    /// The stored bits of the float nearest to `value`.
    pub(crate) fn float_bits(self, value: f64) -> u64 {
        match self {
            Self::F64 => value.to_bits(),
            Self::F16 => half::f16::from_f64(value).to_bits().into(),
            Self::Bf16 => half::bf16::from_f64(value).to_bits().into(),
            Self::F8E5M2 | Self::F8E4M3Fn => self.nearest_float8(value),
            _ => (value as f32).to_bits().into(),
        }
    }

    /// Whether `value` is finite, and the float of this type that is nearest to it is not.
    #[inline]
    pub(crate) fn overflows(self, value: f64) -> bool {
        const HELD_BY_EVERY_TYPE: f64 = 448.0;
        value.abs() > HELD_BY_EVERY_TYPE
            && value.is_finite()
            && !self.float(self.float_bits(value)).is_finite()
    }

    fn nearest_float8(self, value: f64) -> u64 {
        if value.is_nan() {
            return 0x7F;
        }
        // A higher bit pattern means a larger magnitude. Rounding past the largest finite value
        // gives the next pattern: infinity, or NaN in the type that has no infinity.
        let largest = if self == Self::F8E5M2 { 0x7B } else { 0x7E };
        let step = |bits: u64| self.float(bits + 1) - self.float(bits);
        let rounds_up = |bits: u64| {
            let middle = self.float(bits) + step(bits.min(largest - 1)) / 2.0;
            value.abs() > middle || value.abs() == middle && bits % 2 == 1
        };
        let magnitude = (0..=largest).find(|&bits| !rounds_up(bits)).unwrap_or(largest + 1);
        u64::from(value.is_sign_negative()) << 7 | magnitude
    }
}

impl fmt::Display for TensorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_of_the_schema_has_a_row() {
        assert_eq!(TensorType::ALL.len(), tflite::TensorType.members.len());
    }

    #[test]
    fn every_finite_float8_survives_a_round_trip() {
        for kind in [TensorType::F8E4M3Fn, TensorType::F8E5M2] {
            for bits in (0..256).filter(|&bits| kind.float(bits).is_finite()) {
                assert_eq!(kind.float_bits(kind.float(bits)), bits, "{kind}");
            }
        }
        assert_eq!(TensorType::F8E4M3Fn.float(0x7E), 448.0);
        assert_eq!(TensorType::F8E4M3Fn.float(TensorType::F8E4M3Fn.float_bits(300.0)), 288.0);
    }
}
