//! What every layer stands on: errors, limits, shared bytes and output files.

mod abridge;
pub mod ahead;
pub mod bytes;
pub mod digest;
pub mod duplicates;
pub mod error;
mod inline_list;
pub mod limits;
pub mod little_endian;
pub mod output;
pub mod packed;
pub mod parallel;
pub mod partition;
pub mod payload;
pub mod place;
mod shortlist;
pub mod sniff;
pub mod string;
pub mod typo;
mod warnings;

pub use bytes::Bytes;
pub use error::{Context, Error, ErrorKind, Result};
pub(crate) use error::{invalid, unsupported};
pub use inline_list::InlineList;
pub use payload::Payload;
pub use shortlist::Shortlist;
pub use string::ByteString;
pub(crate) use warnings::warning;
pub use warnings::{Warning, WarningKind};
