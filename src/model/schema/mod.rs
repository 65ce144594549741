//! The wire format as data: descriptors generated from `schema/*.fbs`, and values of any table.

mod descriptor;
#[rustfmt::skip]
mod generated;
mod table;

pub use descriptor::{EnumDef, FieldDef, Kind, Scalar, TableDef, UnionDef};
pub use generated::{
    compression_metadata as compression, debug_metadata as debug, litertlm_header as litertlm,
    model as tflite, model_metadata as card,
};
pub use table::{Field, Table};
