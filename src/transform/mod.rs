//! Changes to a module: the rewriter, and the edits that are built on it.

pub mod edit;
pub mod optimize;
pub mod quantize;
mod reading;
pub mod rewrite;
pub mod weights;
