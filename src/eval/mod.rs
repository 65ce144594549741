//! What a model computes.

pub mod constant;
pub mod stablehlo;
