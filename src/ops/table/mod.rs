//! The op table, by family. An ordinary new op takes its entry in the schema and one row here.
//!
//! A row starts with `op`, or with a family such as `function` that says the usual. It then gives
//! the op's operands and how it is stored and shown; its rules and what it does with scales; the
//! types that LiteRT has code for; and its kernel in TFLite Micro.

mod activation;
mod binary;
mod control;
mod creation;
mod custom;
mod dialect;
mod indexing;
mod layout;
mod recurrent;
mod reduction;
mod spatial;
mod stablehlo;
mod unary;
mod weighted;

pub use custom::OPS as CUSTOM_OPS;

use super::names::{self, attribute};
use super::{Count, OpDef, OpRole};

/// Of two rows with one code, import takes the first.
static FAMILIES: &[&[OpDef]] = &[
    unary::OPS,
    activation::OPS,
    binary::OPS,
    weighted::OPS,
    reduction::OPS,
    layout::OPS,
    spatial::OPS,
    indexing::OPS,
    creation::OPS,
    recurrent::OPS,
    control::OPS,
    stablehlo::OPS,
    dialect::OPS,
];

/// Stands for every builtin code that has no row.
pub static UNKNOWN: OpDef = OpDef::new(names::UNKNOWN, OpRole::UnknownBuiltin)
    .variadic("inputs")
    .results(Count::Any)
    .attributes(&[attribute::BUILTIN_CODE]);

/// Every op that the IR has a name for.
pub fn all() -> impl Iterator<Item = &'static OpDef> + Clone {
    FAMILIES.iter().copied().flatten()
}
