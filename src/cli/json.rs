//! The JSON for what several reports share. `docs/analysis.md` and `docs/check.md` list the keys.

use std::borrow::Cow;
use std::fmt::{self, Write as _};
use std::io;

use serde_json::{Value as Json, json};
use tflir::report::{QuantizationInfo, Site, TensorInfo, Value};

use crate::cli::terminal;

pub fn print(document: &Json) -> io::Result<()> {
    terminal::print_plain(|out| writeln!(out, "{}", Inert(document)))
}

/// Prints a document with escapes for each character that a terminal would act on, or that changes
/// the direction of text.
///
/// JSON itself demands an escape only for the control characters below the space.
struct Inert<'a>(&'a Json);

impl fmt::Display for Inert<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaper(f), "{:#}", self.0)
    }
}

/// Escapes those characters. They can occur only inside JSON strings, so it need not parse.
struct Escaper<'a, 'f>(&'a mut fmt::Formatter<'f>);

impl fmt::Write for Escaper<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_hidden = |character: char| character > '~' && character.escape_debug().len() > 1;
        let mut written = 0;
        for (at, hidden) in text.match_indices(is_hidden) {
            self.0.write_str(&text[written..at])?;
            hidden.encode_utf16().try_for_each(|unit| write!(self.0, "\\u{unit:04x}"))?;
            written = at + hidden.len();
        }
        self.0.write_str(&text[written..])
    }
}

/// JSON cannot hold bytes that are not UTF-8, so each run of them becomes U+FFFD.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// A number, or a string for what JSON has no number for.
pub fn float(number: f64) -> Json {
    if number.is_finite() { number.into() } else { number.to_string().to_lowercase().into() }
}

pub fn list<T>(items: impl IntoIterator<Item = T>, item: impl FnMut(T) -> Json) -> Json {
    items.into_iter().map(item).collect()
}

pub fn site(site: &Site) -> Json {
    json!({
        "subgraph": site.subgraph,
        "operator": site.operator,
        "tensor": site.tensor,
        "name": text(&site.name),
    })
}

pub fn tensor(tensor: &TensorInfo) -> Json {
    json!({
        "subgraph": tensor.site.subgraph,
        "index": tensor.site.tensor,
        "name": text(&tensor.site.name),
        "type": tensor.ty.name(),
        "shape": tensor.shape,
        "quantization": tensor.quantization.as_ref().map(quantization),
        "bytes": tensor.bytes,
    })
}

fn quantization(quantization: &QuantizationInfo) -> Json {
    match *quantization {
        QuantizationInfo::PerTensor { scale, zero_point, .. } => {
            json!({ "kind": "per_tensor", "scale": float(scale.into()), "zero_point": zero_point })
        }
        QuantizationInfo::PerAxis { axis, scales, .. } => {
            json!({ "kind": "per_axis", "axis": axis, "scales": scales })
        }
        QuantizationInfo::Blockwise { block_size, .. } => {
            json!({ "kind": "blockwise", "block_size": block_size })
        }
        _ => json!({ "kind": "custom" }),
    }
}

pub fn value(option: &Value) -> Json {
    match option {
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => serde_json::Number::from_i128(*number).into(),
        Value::Float(number) => float(*number),
        Value::Symbol(name) => json!(name),
        Value::Text(text) => json!(text),
        Value::Bytes(bytes) => json!({ "bytes": bytes.len() }),
        Value::List(items) => list(items, value),
        Value::Map(entries) => {
            entries.iter().map(|(key, entry)| (text(key), value(entry))).collect()
        }
        _ => Json::Null,
    }
}
