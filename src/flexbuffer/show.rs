//! A value for people and for reports. Neither form tells widths or layouts.

use std::fmt;

use serde_json::Value as Json;

use super::value::{Value, Width};
use crate::base::ByteString;

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Int(number, _) | Self::IndirectInt(number, _) => write!(f, "{number}"),
            Self::UInt(number, _) | Self::IndirectUInt(number, _) => write!(f, "{number}"),
            Self::Float(number, width) | Self::IndirectFloat(number, width) => {
                write!(f, "{:?}", shortest(*number, *width))
            }
            Self::Key(text) | Self::String(text) => {
                write!(f, "\"{}\"", text.to_string().replace('"', "\\\""))
            }
            Self::Blob(bytes) => f.write_str(&const_hex::encode_prefixed(bytes)),
            Self::Vector(_, _, items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_str("]")
            }
            Self::Map(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{key}: {value}", comma(index))?;
                }
                f.write_str("}")
            }
        }
    }
}

impl Value {
    /// Blobs, floats that are not finite and text that is not UTF-8 become strings, as displayed.
    pub(crate) fn to_json(&self) -> Json {
        let text =
            |text: &ByteString| text.to_str().map_or_else(|| text.to_string(), str::to_owned);
        match self {
            Self::Null => Json::Null,
            Self::Bool(truth) => (*truth).into(),
            Self::Int(number, _) | Self::IndirectInt(number, _) => (*number).into(),
            Self::UInt(number, _) | Self::IndirectUInt(number, _) => (*number).into(),
            Self::Float(number, width) | Self::IndirectFloat(number, width) => {
                match number.is_finite() {
                    true => shortest(*number, *width).into(),
                    false => self.to_string().into(),
                }
            }
            Self::Key(bytes) | Self::String(bytes) => text(bytes).into(),
            Self::Blob(_) => self.to_string().into(),
            Self::Vector(_, _, items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => {
                entries.iter().map(|(key, value)| (text(key), value.to_json())).collect()
            }
        }
    }
}

/// The double that prints as the stored float does: 0.6 rather than 0.6000000238418579.
fn shortest(number: f64, width: Width) -> f64 {
    match width.max(Width::of(number)) {
        Width::W64 => number,
        _ => (number as f32).to_string().parse().unwrap_or(number),
    }
}
