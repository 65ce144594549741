//! MLIR text in LiteRT's dialects. `docs/reference/text-format.md` is the reference.

mod float;
mod interface;
mod link;
mod parse;
mod print;
mod records;
mod resource;
mod tensor_proto;

pub use parse::{ParseOptions, parse, parse_attribute, parse_type};
pub use print::{PrintOptions, Weights, attribute_text, location_text, print, type_text, write};
