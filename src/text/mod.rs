//! MLIR text in LiteRT's dialects. `docs/text-format.md` is the reference.

mod float;
mod interface;
mod link;
mod parse;
mod print;
mod records;
mod resource;
mod tensor_proto;

pub use parse::{ParseOptions, parse, parse_attribute, parse_type};
pub use print::{PrintOptions, Weights, attribute_text, location_text, print, type_text};

/// The version of the `tflir.*` records, and of what is derived in their absence.
const FORMAT_VERSION: i64 = 1;
