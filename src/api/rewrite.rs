//! Passes over the operators of a model.
//!
//! The IR spells some things as operations that are no operators: constants, markers for inputs
//! that are left out, calibrated ranges, and wrappers that order operators. A pass sees none of
//! them. It reads [`Operator`]s and [`Tensor`]s, and changes them through a [`Rewriter`].
//!
//! ```
//! use tflir::ir::OperationState;
//!
//! let mut module = tflir::read("testdata/models/quant_aeq_dynamic_int8.tflite")?;
//! module.rewrite(|rewriter| {
//!     let operators = rewriter.function().operators();
//!     let found = operators.filter(|op| op.name() == "tfl.tanh");
//!     let found: Vec<_> = found.filter_map(|op| Some((op.id(), op.input(0)?.id()))).collect();
//!     for (tanh, input) in found {
//!         rewriter.replace_op(tanh, OperationState::new("tfl.logistic").operands([input]))?;
//!     }
//!     Ok::<(), tflir::Error>(())
//! })?;
//! assert!(module.entry()?.operators().any(|op| op.name() == "tfl.logistic"));
//! # Ok::<(), tflir::Error>(())
//! ```

pub use crate::transform::optimize::{Patch, Rule, Wire};
pub use crate::transform::rewrite::{OpenPass, Operator, Options, Rewriter, Signature, Tensor};
