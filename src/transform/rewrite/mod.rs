//! What a pass sees of a module, and the calls by which it changes one.

mod bulk;
mod conversion;
mod functions;
mod insertion;
mod interface;
mod open_pass;
mod options;
mod order;
mod ranges;
mod replacement;
mod retyping;
mod rewriter;
pub(crate) mod shapes;
mod signature;
pub(crate) mod spares;
mod succession;
mod validation;
mod visibility;

pub use open_pass::OpenPass;
pub use options::Options;
pub use rewriter::Rewriter;
pub use signature::Signature;

pub use crate::ir::operator::Operator;
pub use crate::ir::tensor::Tensor;
