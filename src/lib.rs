//! Turns a TFLite model into TFL IR or MLIR text and back, and loses nothing on the way.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let copy = folder.path().join("copy.tflite");
//! let original = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
//! let module = original.import()?;
//! let warnings = module.write(&copy)?;
//!
//! assert!(warnings.is_empty());
//! assert!(original.diff(&tflir::Model::open(&copy)?).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - An [`Input`] is bytes: mapped, read, or your own.
//! - A [`Model`] is the tables of a `.tflite` file. It answers questions, with the data in [`report`].
//! - A [`Module`] is the IR, to walk, build and edit with the types in [`ir`], and to print or export.
//!
//! None of them copies weights. Nothing is printed: a call returns its [`Warning`]s, or an [`Error`]
//! that says where and why.

// The command names the library as any other program does.
#[cfg(feature = "cli")]
extern crate self as tflir;

mod api;
mod base;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod convert;
mod eval;
mod file;
pub mod ir;
mod model;
mod ops;
pub mod report;
mod transform;

pub use api::rewrite;
pub use api::{
    Bundle, CompareOptions, Embedded, Input, Member, Model, OptimizeOptions, QuantizeOptions,
    RunOptions, Safetensors, Samples, read,
};
pub use base::place::Place;
pub use base::{ByteString, Error, ErrorKind, Result, Warning, WarningKind};
pub use convert::export::{AllowedOps, ExportOptions};
pub use convert::import::ImportOptions;
pub use convert::text::{ParseOptions, PrintOptions, Weights};
pub use eval::stablehlo::StablehloOptions;
pub use file::BufferLayout;
pub use ir::Module;
pub use ir::custom::CustomKind;
pub use model::{Array, Element, TensorType, flexbuffer};
pub use ops::version::RuntimeVersion;
pub use report::draw::{GraphFormat, GraphOptions};
pub use report::run::Tensors;
pub use transform::edit::ChannelOrder;
pub use transform::quantize::Scheme;
