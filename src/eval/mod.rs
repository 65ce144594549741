//! What a model computes.

pub mod stablehlo;
