//! How a row says which element types a kernel takes and gives.

use crate::model::TensorType;

/// A set of element types, with a bit for each. It is a plain number so that `|` works in a row.
pub type TypeSet = u32;

pub const fn only(ty: TensorType) -> TypeSet {
    1 << ty as u32
}

pub fn contains(types: TypeSet, ty: TensorType) -> bool {
    types & only(ty) != 0
}

pub fn members(types: TypeSet) -> impl Iterator<Item = TensorType> {
    TensorType::ALL.iter().copied().filter(move |&ty| contains(types, ty))
}

pub const BOOL: TypeSet = only(TensorType::Bool);
pub const I2: TypeSet = only(TensorType::I2);
pub const I4: TypeSet = only(TensorType::I4);
pub const I8: TypeSet = only(TensorType::I8);
pub const I16: TypeSet = only(TensorType::I16);
pub const I32: TypeSet = only(TensorType::I32);
pub const I64: TypeSet = only(TensorType::I64);
pub const U4: TypeSet = only(TensorType::U4);
pub const U8: TypeSet = only(TensorType::U8);
pub const U16: TypeSet = only(TensorType::U16);
pub const U32: TypeSet = only(TensorType::U32);
pub const U64: TypeSet = only(TensorType::U64);
pub const F8: TypeSet = only(TensorType::F8E4M3Fn) | only(TensorType::F8E5M2);
pub const F16: TypeSet = only(TensorType::F16);
pub const BF16: TypeSet = only(TensorType::Bf16);
pub const F32: TypeSet = only(TensorType::F32);
pub const F64: TypeSet = only(TensorType::F64);
pub const C64: TypeSet = only(TensorType::Complex64);
pub const C128: TypeSet = only(TensorType::Complex128);
pub const STRING: TypeSet = only(TensorType::String);
pub const RESOURCE: TypeSet = only(TensorType::Resource);

pub const QUANTIZED: TypeSet = I8 | U8 | I16;
pub const INDEX: TypeSet = I32 | I64;
pub const INTEGER: TypeSet = I8 | I16 | I32 | I64 | U8 | U16 | U32 | U64;
pub const FLOAT: TypeSet = F16 | BF16 | F32 | F64;
/// The types of one to eight bytes. A kernel that only copies elements can take any of them.
pub const SIZED: TypeSet = BOOL | INTEGER | F8 | FLOAT | C64;
pub const ANY: TypeSet = !T;

/// Stands for one type of [`Kernel::t`], the same wherever it occurs in a combination.
pub const T: TypeSet = 1 << 31;

/// The combinations of types that one kernel has code for.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    pub combinations: &'static [Combination],
    /// The types that [`T`] may stand for.
    pub t: TypeSet,
}

/// The types that each input and each output may have. The last entry covers any further ones.
#[derive(Clone, Copy, Debug)]
pub struct Combination {
    pub inputs: &'static [TypeSet],
    pub outputs: &'static [TypeSet],
}

/// A [`Kernel`], as in `types![(T, I32) -> (T); (I16, I32) -> (I8); where T: F32 | I8]`.
macro_rules! types {
    (
        $(($($($input:ident)|+),*) -> ($($($output:ident)|+),*));+
        $(; where T: $($t:ident)|+)?
    ) => {
        Kernel {
            combinations: &[$(Combination {
                inputs: &[$($($input)|+),*],
                outputs: &[$($($output)|+),*],
            }),+],
            t: 0 $($(| $t)+)?,
        }
    };
}

pub(in crate::ops) use types;

pub const UNRESTRICTED: Kernel = types![(ANY) -> (ANY)];

/// All inputs and outputs have the same one of these types.
pub const fn same(t: TypeSet) -> Kernel {
    Kernel { t, ..types![(T) -> (T)] }
}

/// The inputs have the same one of these types, and the output is `BOOL`.
pub const fn compares(t: TypeSet) -> Kernel {
    Kernel { t, ..types![(T) -> (BOOL)] }
}

/// The first input and the outputs have the same one of these types, and the rest is `INT32`.
pub const fn with_int32(t: TypeSet) -> Kernel {
    Kernel { t, ..types![(T, I32) -> (T)] }
}

/// As [`with_int32`], but the other inputs may be `INT64` too.
pub const fn with_indices(t: TypeSet) -> Kernel {
    Kernel { t, ..types![(T, INDEX) -> (T)] }
}
