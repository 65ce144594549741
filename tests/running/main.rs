//! `run` and `compare`: samples, results and reports. The arithmetic of ops is tested elsewhere.

#[path = "../support/mod.rs"]
mod support;

mod arrays;
#[cfg(feature = "cli")]
mod command;
mod comparing;
mod images;
mod models;
mod results;
