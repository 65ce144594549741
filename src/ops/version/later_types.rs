//! Element types that runtimes and their kernels gained without a new version of any op.
//!
//! Each release here is the first whose interpreter ran such a model. Nothing before 2.14.0 is
//! listed, and what 2.21.0 refuses counts as needing the newest runtime.

use super::registered::NEWEST_RUNTIME;
use super::{Feature, RuntimeVersion};
use crate::model::TensorType;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::facts::Port;
use crate::ops::types::*;
use crate::ops::view::Op;

const fn release(minor: u16) -> RuntimeVersion {
    RuntimeVersion::new(2, minor, 0)
}

const HALF: TypeSet = F16 | BF16;
/// What kernels gained when they began to move elements by their size alone.
const RARE: TypeSet = F64 | U16 | U32 | U64 | C64;

/// The ops, the position of an input, the types that it may have, and since when.
#[rustfmt::skip]
const LATER_TYPES: &[(&[i32], usize, TypeSet, RuntimeVersion)] = &[
    (&[SPLIT], 1, I64, release(16)),
    (&[DYNAMIC_UPDATE_SLICE], 2, I64, release(18)),
    (&[CAST], 0, BF16, release(19)),
    (&[ATAN2, FLOOR, ROUND, LOGISTIC, TANH, LESS, MAXIMUM, MINIMUM], 0, HALF, release(20)),
    (&[CONCATENATION, PAD, PADV2, REVERSE_V2, SLICE, STRIDED_SLICE], 0, HALF, release(20)),
    (&[GATHER, GATHER_ND], 0, F16, release(20)),
    (&[PAD, PADV2], 1, I8 | I16, release(20)),
    (&[NEG], 0, HALF | I8 | I16, release(20)),
    (&[DIV], 0, I8, release(20)),
    (&[GELU], 0, I16, release(20)),
    (&[DIV, PRELU, GREATER, LESS_EQUAL], 0, I16, release(21)),
    (&[EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS_EQUAL], 0, HALF, release(21)),
    (&[SELECT, SELECT_V2], 1, HALF | U16 | U64, release(21)),
    (&[EMBEDDING_LOOKUP], 1, HALF | RARE | BOOL | I16 | I32 | I64, release(21)),
    (&[BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND, MIRROR_PAD], 0, HALF | RARE | BOOL, NEWEST_RUNTIME),
    (&[RESIZE_NEAREST_NEIGHBOR], 0, HALF | RARE | BOOL | I32, NEWEST_RUNTIME),
    (&[TILE], 0, HALF | RARE | I16, NEWEST_RUNTIME),
    (&[TRANSPOSE], 0, RARE, NEWEST_RUNTIME),
    (&[SLICE, STRIDED_SLICE], 0, RARE & !U32, NEWEST_RUNTIME),
    (&[DYNAMIC_UPDATE_SLICE], 0, RARE | U8, NEWEST_RUNTIME),
    (&[FILL], 1, RARE | BF16 | U8, NEWEST_RUNTIME),
    (&[SELECT, SELECT_V2], 1, F64 | C64, NEWEST_RUNTIME),
    (&[PAD, PADV2], 1, BOOL, NEWEST_RUNTIME),
    (&[QUANTIZE], 0, F16, NEWEST_RUNTIME),
    (&[FULLY_CONNECTED], 1, I16, NEWEST_RUNTIME),
];

/// Of the operator's input types that its kernel gained late, the one that needs the newest
/// runtime.
pub fn later_input_type(op: &Op<'_>) -> Option<Feature> {
    let builtin = op.def.code?;
    let rows = LATER_TYPES.iter().filter(|(ops, ..)| ops.contains(&builtin));
    let features = rows.filter_map(|&(_, position, types, since)| {
        let ty = op.stored_input(position)?.tensor.ty;
        let name = || format!("{ty} {}", op.def.label(Port::Input(position))).into();
        contains(types, ty).then(|| Feature { since, name: name() })
    });
    features.max_by_key(|feature| feature.since)
}

/// The first runtime that loads a model with a tensor of this type, whatever reads it.
pub fn first_to_load(ty: TensorType) -> Option<RuntimeVersion> {
    match only(ty) {
        BF16 => Some(release(17)),
        I2 | U4 => Some(release(21)),
        _ => contains(F8, ty).then_some(NEWEST_RUNTIME),
    }
}
