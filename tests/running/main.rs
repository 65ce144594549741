//! `run` and `compare`: ops, samples, results and reports.

#[path = "../fuzzing/mod.rs"]
mod fuzzing;
#[path = "../support/mod.rs"]
mod support;

mod arrays;
#[cfg(feature = "cli")]
mod command;
mod comparing;
mod images;
mod models;
mod ops;
mod results;

// The generated descriptors look for their types at the root of the crate.
use fuzzing::schema;
