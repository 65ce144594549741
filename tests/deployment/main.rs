//! The jobs that prepare a model for an application or a device.

mod arena;
mod cost;
mod decoding;
mod embed;
mod graph;
mod interface;
mod join;
mod labels;
mod metadata;
mod pixels;
mod requantize;
#[path = "../support/mod.rs"]
mod support;
