//! Infers the types of the IR, with the rules of its ops.
//!
//! A rule reads an operator in a file's terms. An [`Outline`] says just the operators in question in
//! those terms, so a question about one operator costs the same in a module of any size.

mod draft;
mod outline;
mod outliner;
mod propagation;
mod regions;
mod resize;
mod store;

pub use outline::{OperatorIndex, Outline, positions};
pub use regions::follow_callees;
pub use store::{Shapes, StoredShape, store};
