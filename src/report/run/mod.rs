//! Runs a model on samples, and keeps what it computes.
//!
//! | Part | Its job |
//! |---|---|
//! | `runner` | Runs each sample, and hands on the tensors that are wanted |
//! | `summary`, `classes` | The results in brief, and the best classes of a classifier |
//! | `stack` | Gathers the samples of each tensor into one array |
//! | `npz`, `header` | Write those arrays for NumPy, and for a test in C |

pub mod classes;
pub mod header;
pub mod npz;
mod runner;
mod stack;
mod summary;

pub use runner::{Role, Run, Tensors};
pub use stack::Stacks;
pub use summary::Summarizer;
