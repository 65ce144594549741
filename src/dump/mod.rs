//! A model's flatbuffer, field by field: as text to read, and as JSON that can be read back.

pub mod json;
mod quote;
pub mod text;
mod walk;
