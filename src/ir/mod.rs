//! The TFL IR: modules of functions of generic operations.
//!
//! Build an operation by describing it in an [`OperationState`] and handing that to a
//! [`Function`]. Names, attributes and types are those of LiteRT's MLIR dialects.

mod attribute;
pub(crate) mod dialect_attribute;
mod elements;
mod function;
mod location;
mod module;
mod mutate;
mod operation;
pub(crate) mod record;
mod types;

pub use attribute::{Attribute, Attributes, Float};
pub use dialect_attribute::DialectAttribute;
pub use elements::Elements;
pub(crate) use elements::Form;
pub use function::{BlockId, Function, OpId, ValueId};
pub use location::Location;
pub(crate) use location::LocationKind;
pub use module::Module;
pub(crate) use module::{Entry, Layout, Metadata, Port, Signature, Slot};
pub use operation::{Operation, OperationState};
pub use types::Type;
pub(crate) use types::{Element, TypeKind, Uniform};
