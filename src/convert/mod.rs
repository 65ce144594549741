//! Between the three forms of a model: a file's tables, the IR, and MLIR text.

pub mod derive;
pub mod export;
pub mod import;
pub mod indexed;
pub mod text;
