//! Lossless TFLite flatbuffer importer and exporter.
#![allow(dead_code, unused_imports)]

mod api;
mod base;
mod bundle;
mod custom;
mod dialect;
mod dump;
mod file;
pub mod flexbuffer;
pub mod ir;
mod model;
mod schema;

pub use api::{Input, Member, Model};
pub use base::error::Place;
pub use base::{ByteString, Error, ErrorKind, Result, Warning};
pub use custom::CustomKind;
pub use dialect::version::RuntimeVersion;
pub use ir::Module;
pub use model::TensorType;
