//! The TFL IR: modules of functions of generic operations.
//!
//! Build an operation by describing it in an [`OperationState`] and handing that to a
//! [`Function`]. Names, attributes and types are those of LiteRT's MLIR dialects.

mod absorb;
mod arena;
mod attribute;
pub(crate) mod baseline;
pub(crate) mod calls;
pub(crate) mod clauses;
pub(crate) mod custom;
pub(crate) mod dialect;
pub(crate) mod dialect_attribute;
mod elements;
mod function;
mod ids;
mod location;
mod lookup;
mod module;
mod mutate;
mod op_name;
mod operation;
pub(crate) mod operator;
pub(crate) mod record;
pub(crate) mod tensor;
mod transaction;
mod types;
mod value;

pub use attribute::{Attribute, Attributes, Float};
pub use dialect_attribute::DialectAttribute;
pub use elements::Elements;
pub(crate) use elements::ElementsForm;
pub use function::Function;
pub use ids::{BlockId, OpId, ValueId};
pub use location::Location;
pub(crate) use location::LocationKind;
pub use module::Module;
pub(crate) use module::{
    Arrangement, EntryPoint, MetadataEntry, PortTarget, SignatureEntry, SignaturePort,
};
pub(crate) use op_name::OpName;
pub use operation::{Operation, OperationState};
pub(crate) use operator::Operator;
pub(crate) use tensor::Tensor;
pub use types::Type;
pub(crate) use types::{ElementRepr, TypeKind, Uniform};

/// A large graph is mostly these, so a field that is added to one costs every conversion.
#[test]
#[cfg(target_pointer_width = "64")]
fn operations_and_values_stay_small() {
    assert_eq!(size_of::<Operation>(), 64);
    assert_eq!(size_of::<value::ValueData>(), 48);
    assert_eq!(size_of::<Type>(), 8);
}
