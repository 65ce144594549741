//! What a model computes.
//!
//! The walk asks `kernels` for the kernel of each operator. If it gets none, it interprets the op's
//! StableHLO rule. An `Array` becomes a `Value` with `Value::from_payload`, and comes back with
//! `Value::to_payload`; neither copies.

pub mod constant;
pub mod entry;
mod evaluator;
mod fourier;
mod interpreter;
mod kernel;
pub mod kernels;
pub mod samples;
pub mod stablehlo;
mod value;
mod walk;

pub use evaluator::{Evaluator, Session};
pub use value::{Element, Value};
pub use walk::Watch;
