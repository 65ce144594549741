//! How many dimensions old releases broadcast in. They load a model with more, and then abort.
//!
//! Nothing before 2.14.0 is listed. Where a release lowered a limit again, the lower one counts.

use super::registered::NEWEST_RUNTIME;
use super::{Feature, RuntimeVersion};
use crate::model::TensorType::I8;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::rules::broadcast_loop;
use crate::ops::view::Op;

/// The release from which on a kernel takes the operator's broadcast, unless all do.
pub fn broadcast_feature(op: &Op<'_>) -> Option<Feature> {
    const ALL: usize = broadcast_loop::MOST_DIMENSIONS;
    // The limits of 2.14.0, and of 2.15.0 to 2.21.0.
    let (at_first, later) = match op.def.code? {
        ADD => (6, ALL),
        SQUARED_DIFFERENCE if op.stored_input(0)?.tensor.ty == I8 => (6, ALL),
        SUB => (5, ALL),
        MUL => (4, 6),
        DIV | MAXIMUM | MINIMUM | SELECT_V2 => (5, 5),
        _ if op.def.broadcasts => (4, 4),
        _ => return None,
    };
    let rank = broadcast_loop::rank_above(op, at_first)?;
    let since = if rank <= later { RuntimeVersion::new(2, 15, 0) } else { NEWEST_RUNTIME };
    Some(Feature { since, name: format!("a broadcast in {rank} dimensions").into() })
}
