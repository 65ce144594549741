//! The names in `dense_resource<…>` that have a meaning of their own.

use std::fmt;

use crate::base::digest::Fingerprint;

/// The alias, at the top of a text, that names the file of its linked weights.
pub const LINK_ALIAS: &str = "tflir_weights";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Elided,
    /// A tensor without data, although its type has elements.
    Empty,
    /// A buffer as the file stores it, since `dense<…>` could not give the same bytes back.
    Stored(Fingerprint),
    /// A range of the linked file, and whether it fitted the type when it was printed.
    Linked {
        offset: u64,
        len: u64,
        fits: bool,
        /// The file that it was printed for, which text without `tflir.tied` does not say.
        origin: Option<Fingerprint>,
    },
}

impl Resource {
    pub fn parse(name: &[u8]) -> Option<Self> {
        let parts: Vec<_> = std::str::from_utf8(name).ok()?.split('_').collect();
        match parts[..] {
            ["", "", "elided", "", ""] => Some(Self::Elided),
            ["tflir", "empty"] => Some(Self::Empty),
            ["tflir", "stored", digest] => digest.parse().ok().map(Self::Stored),
            ["tflir", kind @ ("linked" | "range"), offset, len, ref origin @ ..] => {
                let origin = match origin {
                    [] => None,
                    [fingerprint] => Some(fingerprint.parse().ok()?),
                    _ => return None,
                };
                let (offset, len) = (offset.parse().ok()?, len.parse().ok()?);
                Some(Self::Linked { offset, len, fits: kind == "linked", origin })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Elided => f.write_str("__elided__"),
            Self::Empty => f.write_str("tflir_empty"),
            Self::Stored(digest) => write!(f, "tflir_stored_{digest}"),
            Self::Linked { offset, len, fits, origin } => {
                write!(f, "tflir_{}_{offset}_{len}", if *fits { "linked" } else { "range" })?;
                origin.map_or(Ok(()), |origin| write!(f, "_{origin}"))
            }
        }
    }
}
