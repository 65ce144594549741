//! A model as its file lays it out: tables that refer to each other by index.
//!
//! This is plain data. `file` reads and writes it, `import` and `export` convert it to and from
//! the IR, and `analysis` reports on it. Every index in a [`StoredModel`] is in range, except those that
//! stand in options, in signatures, in quantization details and in `metadata_buffer`. Any
//! other index that leads nowhere is set aside, as `flaws` describes.

pub mod array;
pub mod constant;
mod element;
mod flaws;
pub mod flexbuffer;
mod indices;
pub mod keys;
mod operator;
pub mod options;
pub mod schema;
pub mod strings;
mod tables;
mod tensor;

pub use array::{Array, Element};
pub use element::{Number, TensorType};
pub use flaws::{MissingMetadata, MissingTensor, TensorList, Unread, newer_schema};
pub use indices::{ABSENT, Dimensions, Indices, TensorIndices};
pub use operator::{OperatorCode, OperatorExtras, StoredOperator};
pub use tables::{
    AcceleratorProgram, Buffer, Metadata, SCHEMA_VERSION, SignatureDef, StoredModel, Subgraph,
    TensorMap, Trailer,
};
pub use tensor::{F32, Quantization, StoredTensor, TensorExtras, renumber_parameters};
