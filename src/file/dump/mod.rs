//! A model's flatbuffer, field by field, as text to read. JSON shows the same fields and strings.

pub mod quote;
pub mod text;
pub mod walk;
