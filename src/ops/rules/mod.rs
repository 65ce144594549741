//! What each op demands of ranks, shapes, options and scales, and which shapes it gives.
//!
//! A rule runs after [`judge`](super::judge) has checked the operand counts and the types. A
//! check that the kernel makes too ends the rule with `?`. A check that the kernel does not make
//! goes to `miscomputes_unless`, or to `tolerate` if it does no harm. Both let the rule go on.

pub mod activation;
pub mod broadcast_loop;
pub mod buffers;
pub mod control;
pub mod convolution;
pub mod creation;
pub mod custom;
pub mod dense;
pub mod elementwise;
pub mod indexing;
pub mod layout;
pub mod loading;
mod options;
mod quant_spec;
pub mod recurrent;
pub mod reduction;
pub mod resource;
pub mod scales;
pub mod slicing;
pub mod spatial;
pub mod stablehlo;
pub mod values;
mod weights;
