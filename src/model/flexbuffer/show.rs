//! A value for people to read, without its widths and layouts.

use std::fmt;

use super::value::{Value, Width};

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

/// The double that prints as the stored float does: 0.6 rather than 0.6000000238418579.
fn shortest(number: f64, width: Width) -> f64 {
    match width.max(Width::of(number)) {
        Width::W64 => number,
        _ => (number as f32).to_string().parse().unwrap_or(number),
    }
}
