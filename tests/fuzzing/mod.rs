//! What must hold of any input, and a generator of valid models.
//!
//! The targets in `fuzz/` and the seeded tests on stable Rust both run this code. A property
//! returns the error if its input is refused, and panics if a promise is broken.

// Each user needs only some of it.
#![allow(dead_code)]

pub mod edits;
pub mod generator;
pub mod graphs;
pub mod notation;
pub mod optimizing;
pub mod properties;
pub mod quantizing;
pub mod rewrites;
pub mod rules;
pub mod running;
pub mod seeds;
pub mod stablehlo;
mod support;

/// The library's own description of the wire format, so that a new table is generated at once.
#[path = "../../src/model/schema"]
pub mod schema {
    pub mod descriptor;
    #[rustfmt::skip]
    pub mod generated;
}
