//! Lossless TFLite flatbuffer importer and exporter.

mod analysis;
mod api;
mod base;
mod bundle;
mod custom;
mod derive;
mod dialect;
mod dump;
mod edit;
mod export;
mod file;
pub mod flexbuffer;
mod import;
pub mod ir;
mod model;
pub mod report;
mod schema;
mod text;
mod weights;

pub use api::{Input, Member, Model, Safetensors, read};
pub use base::error::Place;
pub use base::{ByteString, Error, ErrorKind, Result, Warning};
pub use custom::CustomKind;
pub use dialect::version::RuntimeVersion;
pub use export::{AllowedOps, ExportOptions};
pub use file::BufferLayout;
pub use import::ImportOptions;
pub use ir::Module;
pub use model::TensorType;
pub use text::{ParseOptions, PrintOptions, Weights};
