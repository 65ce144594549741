//! The facts about each op.

pub mod version;
