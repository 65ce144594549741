//! The constants of a module as named arrays, both ways. No step holds a whole weight in memory,
//! except one that `TFLM_DECODE` unpacks.

mod constant;
mod encoded;
mod extract;
mod readers;
mod replace;
mod requantize;
pub mod safetensors;
mod scales;
mod store;

pub use constant::{Constant, constants, gives_floats};
pub use extract::{Precision, extract, extract_constants};
pub use replace::replace;
pub use safetensors::Arrays;
pub use scales::Rescaling;
