//! What every layer stands on: errors, limits, shared bytes and output files.

pub mod bytes;
pub mod digest;
pub mod error;
pub mod limits;
pub mod little_endian;
pub mod output;
pub mod parallel;
pub mod payload;
pub mod sniff;
pub mod string;

pub use bytes::Bytes;
pub use error::{Context, Error, ErrorKind, Result, Warning};
pub(crate) use error::{invalid, unsupported};
pub use payload::Payload;
pub use string::ByteString;
