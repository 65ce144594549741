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

mod analysis;
mod api;
mod base;
mod bundle;
mod calls;
mod custom;
mod derive;
mod dialect;
mod draw;
mod dump;
mod edit;
mod embed;
mod export;
mod file;
pub mod flexbuffer;
mod import;
mod indexed;
mod infer;
pub mod ir;
mod json;
mod metadata;
mod model;
mod ops;
pub mod report;
pub mod rewrite;
mod schema;
mod stablehlo;
mod text;
mod weights;

pub use api::{Array, Embedded, Input, Member, Model, Safetensors, read};
pub use base::place::Place;
pub use base::{ByteString, Error, ErrorKind, Result, Warning, WarningKind};
pub use custom::CustomKind;
pub use draw::{GraphFormat, GraphOptions};
pub use export::{AllowedOps, ExportOptions};
pub use file::BufferLayout;
pub use import::ImportOptions;
pub use ir::Module;
pub use model::TensorType;
pub use ops::version::RuntimeVersion;
pub use stablehlo::StablehloOptions;
pub use text::{ParseOptions, PrintOptions, Weights};
