//! The jobs that prepare a model for an application or a device.

mod cost;
mod decoding;
mod embed;
mod graph;
mod interface;
mod join;
mod metadata;
mod requantize;
#[path = "../support/mod.rs"]
mod support;
