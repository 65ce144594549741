//! The jobs that prepare a model for an application or a device, and that only read its graph.

mod cost;
mod embed;
mod graph;
mod metadata;
#[path = "../support/mod.rs"]
mod support;
