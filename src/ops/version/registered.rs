//! The versions that runtimes really register, where that is not what the converter's table says.
//!
//! Export writes `min_runtime_version` from that table, as the converter does. So export must not
//! use the corrections here.

use std::ops::RangeInclusive;

use super::RuntimeVersion;
use super::runtime::{first_runtime, released_versions};
use crate::model::schema::tflite::BuiltinOperator::*;

/// The TensorFlow release that LiteRT 2.4.1 belongs with.
pub const NEWEST_RUNTIME: RuntimeVersion = RuntimeVersion::new(2, 23, 0);

/// The ops for which the newest runtime has more versions than the table lists, each with its
/// highest version.
const HIGHEST: &[(i32, i32)] = &[
    (BATCH_MATMUL, 5),
    (BROADCAST_TO, 5),
    (CAST, 10),
    (DEQUANTIZE, 10),
    (EMBEDDING_LOOKUP, 6),
    (FULLY_CONNECTED, 16),
    (GREATER, 3),
];

/// The versions of a builtin op that some runtime has, unless none has a kernel for it.
pub fn registered_versions(builtin: i32) -> Option<RangeInclusive<i32>> {
    // The table lists this op, but no runtime registers its kernel.
    if builtin == STABLEHLO_CBRT {
        return None;
    }
    let (lowest, listed) = released_versions(builtin)?.into_inner();
    let highest = HIGHEST.iter().find(|&&(op, _)| op == builtin).map_or(listed, |&(_, most)| most);
    Some(lowest..=highest)
}

/// The first runtime that is known to register this version of a builtin op.
pub fn first_to_register(builtin: i32, version: i32) -> Option<RuntimeVersion> {
    let is_registered = registered_versions(builtin)?.contains(&version);
    is_registered.then(|| first_runtime(builtin, version).unwrap_or(NEWEST_RUNTIME))
}
