//! The op table, by family. An ordinary new op takes its entry in the schema and one row here.
//!
//! A row's first line says how the op is stored and spelled. The next gives its rule and what it
//! does with scales. The last give the types that LiteRT and TFLite Micro have kernels for.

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
pub static FAMILIES: &[&[OpDef]] = &[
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

pub(super) const fn op(code: i32, name: &'static str) -> OpDef {
    OpDef::new(name, OpRole::Builtin).code(code)
}
