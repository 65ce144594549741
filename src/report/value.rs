//! Options as a tree, whichever way the file encodes them.

use std::fmt;

use serde::{Serialize, Serializer};

use super::json;
use crate::base::ByteString;
use crate::base::string::Printable;

/// The value of an option. `Display` gives one line, and cuts long lists and texts short.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// An integer of any stored type.
    Int(i128),
    /// A float. One of 32 bits is widened by its shortest decimal form, so that 0.1 stays 0.1.
    Float(f64),
    /// A member of one of the schema's enums, such as `RELU6`.
    Symbol(&'static str),
    /// Text.
    Text(String),
    /// Bytes in no known format.
    Bytes(Vec<u8>),
    /// Values in order.
    List(Vec<Value>),
    /// Named values, in the order of the schema or of the file.
    Map(Vec<(ByteString, Value)>),
}

impl Value {
    pub(crate) fn from_f32(number: f32) -> Self {
        Self::Float(number.to_string().parse().unwrap_or(number.into()))
    }

    /// Text, or bytes if they are not UTF-8.
    pub(crate) fn from_text(bytes: &[u8]) -> Self {
        str::from_utf8(bytes).map_or_else(|_| Self::Bytes(bytes.to_vec()), |s| Self::Text(s.into()))
    }
}

/// Of bytes, only their number is given.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Int(number) => serializer.serialize_i128(*number),
            Self::Float(number) => json::float(number, serializer),
            Self::Symbol(name) => serializer.serialize_str(name),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.collect_map([("bytes", bytes.len())]),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

const SHOWN_ITEMS: usize = 16;
const SHOWN_CHARACTERS: usize = 120;

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |position| if position == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("none"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Symbol(name) => f.write_str(name),
            Self::Text(text) => match text.char_indices().nth(SHOWN_CHARACTERS) {
                Some((end, _)) => write!(f, "\"{}\"...", Printable(&text.as_bytes()[..end])),
                None => write!(f, "\"{}\"", Printable(text.as_bytes())),
            },
            Self::Bytes(bytes) => write!(f, "<{} bytes>", bytes.len()),
            Self::List(items) => {
                f.write_str("[")?;
                for (position, item) in items.iter().take(SHOWN_ITEMS).enumerate() {
                    write!(f, "{}{item}", separator(position))?;
                }
                if items.len() > SHOWN_ITEMS {
                    write!(f, ", and {} more", items.len() - SHOWN_ITEMS)?;
                }
                f.write_str("]")
            }
            Self::Map(entries) => {
                f.write_str("{")?;
                for (position, (name, value)) in entries.iter().enumerate() {
                    write!(f, "{}{}: {value}", separator(position), name.abridged())?;
                }
                f.write_str("}")
            }
        }
    }
}
