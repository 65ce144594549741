//! The wire format as data: descriptors generated from `schema/*.fbs`, and values of any table.

mod descriptor;
#[rustfmt::skip]
mod generated;
mod table;

pub use descriptor::{EnumDef, FieldDef, Kind, Scalar, TableDef, UnionDef};
pub use generated::{debug_metadata as debug, model as tflite};
pub use table::{Field, Table};
