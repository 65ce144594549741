//! What a row of the op table can say as plain data.

mod calls;
mod dialect;
mod kernels;
mod meaning;
pub mod names;
mod operands;
pub mod options;
mod quantizing;
mod release;
mod scaling;
mod storage;
pub mod types;

pub use calls::{Call, Flow, Shown};
pub use dialect::{Dialect, Regions, Syntax};
pub use kernels::{Micro, Provider, Runtime};
pub use meaning::{Count, OpFacts, OpRole, ResourceUse};
pub use operands::Port;
pub use quantizing::Sensitivity;
pub use release::RuntimeVersion;
pub use scaling::{BiasOperand, Scaling};
pub use storage::{CustomDefault, ProgramKeys, Storage};
