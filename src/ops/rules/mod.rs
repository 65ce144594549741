//! What each op demands of ranks, shapes, options and scales, and which shapes it gives.
//!
//! A rule runs after [`judge`](super::judge) has checked the operand counts and the types. It
//! states with `?` what the kernel checks, and hands to `tolerate` what the kernel takes on trust.

pub mod activation;
pub mod control;
pub mod convolution;
pub mod creation;
pub mod custom;
pub mod dense;
pub mod elementwise;
pub mod indexing;
pub mod layout;
mod quant_spec;
pub mod recurrent;
pub mod reduction;
pub mod resource;
pub mod slicing;
pub mod spatial;
pub mod stablehlo;
pub mod values;
mod weights;
