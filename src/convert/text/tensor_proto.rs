//! TensorFlow's `TensorProto` in protobuf text format, in which LiteRT prints complex constants.

use std::io::Write;

use crate::base::{ByteString, Result, invalid, limits};
use crate::ir::custom::DataType;
use crate::ir::{Elements, Type};
use crate::model::{Number, TensorType};

const PREFIX: &str = "tftensor$";

/// The text for `elements`, if they are complex.
pub fn write(elements: &Elements) -> Option<Vec<u8>> {
    let storage = elements.ty().storage().filter(|ty| matches!(ty.number(), Number::Complex(_)))?;
    let mut out = format!("{PREFIX}dtype: DT_{storage} tensor_shape {{ ").into_bytes();
    for size in elements.ty().shape()? {
        let _ = if *size == 0 {
            write!(out, "dim {{ }} ")
        } else {
            write!(out, "dim {{ size: {size} }} ")
        };
    }
    out.push(b'}');
    if !elements.data.is_empty() {
        out.extend(b" tensor_content: \"");
        for &byte in elements.bytes().iter() {
            let _ = match byte {
                b'\n' | b'\r' | b'\t' | b'"' | b'\'' | b'\\' | b' '..=b'~' => {
                    write!(out, "{}", byte.escape_ascii())
                }
                _ => write!(out, "\\{byte:03o}"),
            };
        }
        out.push(b'"');
    }
    Some(out)
}

/// The elements in `text`, whose own type and shape must be those of `ty`.
pub fn read(text: &[u8], ty: Type) -> Result<Elements> {
    let mut rest = text
        .strip_prefix(PREFIX.as_bytes())
        .ok_or_else(|| invalid!("a tensor_proto starts with `{PREFIX}`"))?;
    let storage = ty.storage().unwrap_or_default();
    // A handle may hold any tensor, and a model keeps just its bytes.
    let is_handle = matches!(storage, TensorType::Resource | TensorType::Variant);
    let (mut content, mut values, mut sizes) = (None, Vec::new(), Vec::new());
    let mut key = Vec::new();
    while let Some(token) = next_token(&mut rest)? {
        match (token, &key[..]) {
            (ProtoToken::Key(name), _) if is_handle || is_field(&name) => key = name,
            (ProtoToken::Value(bytes), b"tensor_content") if content.is_none() => {
                content = Some(bytes)
            }
            (ProtoToken::Value(_), _) if is_handle => {}
            (ProtoToken::Value(bytes), key) if key.ends_with(b"_val") => values.push(bytes),
            (ProtoToken::Value(size), b"size") => sizes.push(size),
            (ProtoToken::Value(name), b"dtype") if may_name(&name, storage) => {}
            (ProtoToken::Key(word) | ProtoToken::Value(word), _) => {
                let word = ByteString::from(word).abridged();
                return Err(invalid!("`{word}` is out of place in a tensor_proto of {storage}"));
            }
        }
    }
    if is_handle {
        return Ok(Elements::unchecked(ty, content.unwrap_or_default().into()));
    }
    // Protobuf text may leave out a size of zero.
    let shown = ty.shape().unwrap_or_default().iter().filter(|&&size| size != 0);
    let sizes = sizes.into_iter().filter(|size| size != b"0");
    if !sizes.eq(shown.map(|size| size.to_string().into_bytes())) {
        return Err(invalid!("the tensor_proto has another shape than its type"));
    }
    match (content, storage) {
        (Some(content), _) => Elements::new(ty, content),
        (None, TensorType::String) => from_strings(ty, values),
        (None, _) => from_values(ty, storage, &values),
    }
}

fn is_field(name: &[u8]) -> bool {
    matches!(name, b"dtype" | b"tensor_shape" | b"dim" | b"size" | b"tensor_content")
        || name.ends_with(b"_val")
}

fn may_name(dtype: &[u8], storage: TensorType) -> bool {
    DataType::for_name(dtype).is_some_and(|dtype| dtype.storage == storage)
}

/// Builds a tensor from the `*_val` fields. As in TensorFlow, the last value fills the rest of the
/// tensor, and without any value it is all zeros.
fn from_values(ty: Type, storage: TensorType, values: &[Vec<u8>]) -> Result<Elements> {
    let part = if let Number::Complex(part) = storage.number() { part } else { storage };
    let (part_size, size) =
        (part.bits().unwrap_or(8).div_ceil(8), storage.bits().unwrap_or(8).div_ceil(8));
    let mut bytes = Vec::new();
    for text in values {
        let bits = stored_bits(text, part).ok_or_else(|| {
            let text = ByteString::from(&text[..]).abridged();
            invalid!("`{text}` in the tensor_proto is no value of type {}", part.mlir_name())
        })?;
        bytes.extend(&bits.to_le_bytes()[..part_size]);
    }
    bytes.resize(bytes.len().next_multiple_of(size).max(size), 0);
    if bytes.len() == size {
        return Elements::splat(ty, bytes);
    }
    let wanted = ty.element_count().unwrap_or(0).saturating_mul(size as u64);
    limits::filled_tensor(bytes.len()).check(wanted)?;
    if bytes.len() as u64 > wanted {
        return Err(invalid!("the tensor_proto has more values than its type"));
    }
    while (bytes.len() as u64) < wanted {
        bytes.extend_from_within(bytes.len() - size..);
    }
    Ok(Elements::from_unpacked(ty, bytes.into()))
}

/// The bits of one number, if `ty` can hold it.
fn stored_bits(text: &[u8], ty: TensorType) -> Option<u64> {
    let (text, width) = (str::from_utf8(text).ok()?, ty.bits()?);
    if ty.is_float() && width > 16 {
        let value: f64 = text.parse().ok()?;
        return (!ty.overflows(value)).then(|| ty.float_bits(value));
    }
    let number: i128 = match text {
        "true" | "false" if ty == TensorType::Bool => (text == "true").into(),
        _ => text.parse().ok()?,
    };
    let span = if ty == TensorType::Bool { 2 } else { 1i128 << width };
    // Floats of 16 bits and fewer are given by their bits.
    let lowest = if ty.number() == Number::Signed { -span / 2 } else { 0 };
    (lowest..lowest + span).contains(&number).then_some((number & (span - 1)) as u64)
}

/// The last string fills the rest of the tensor, as the last number does.
fn from_strings(ty: Type, mut values: Vec<Vec<u8>>) -> Result<Elements> {
    /// The size of a string's offset in the buffer.
    const OFFSET: usize = 4;
    let last = values.last().cloned().unwrap_or_default();
    let missing = ty.element_count().unwrap_or(0).saturating_sub(values.len() as u64);
    let size = last.len() + OFFSET;
    limits::filled_tensor(size).check(missing.saturating_mul(size as u64))?;
    values.resize(values.len() + missing as usize, last);
    Elements::new(ty, crate::model::strings::encode(&values)?)
}

enum ProtoToken {
    Key(Vec<u8>),
    Value(Vec<u8>),
}

fn next_token(rest: &mut &[u8]) -> Result<Option<ProtoToken>> {
    let is_separator = |byte: &u8| b"{}[],;:".contains(byte) || byte.is_ascii_whitespace();
    *rest = &rest[rest.iter().take_while(|byte| is_separator(byte)).count()..];
    if let Some(quoted) = rest.strip_prefix(b"\"") {
        *rest = quoted;
        return string(rest)
            .map(|text| Some(ProtoToken::Value(text)))
            .ok_or_else(|| invalid!("a string in the tensor_proto is damaged"));
    }
    let word;
    (word, *rest) = rest.split_at(rest.iter().take_while(|byte| !is_separator(byte)).count());
    let is_key = matches!(rest.trim_ascii_start().first(), Some(b':' | b'{'));
    Ok((!word.is_empty()).then(|| {
        if is_key { ProtoToken::Key(word.to_vec()) } else { ProtoToken::Value(word.to_vec()) }
    }))
}

fn string(rest: &mut &[u8]) -> Option<Vec<u8>> {
    let number = |rest: &mut &[u8], radix: u32, most: usize| {
        let count =
            rest.iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix)).count();
        u8::from_str_radix(std::str::from_utf8(rest.split_off(..count)?).ok()?, radix).ok()
    };
    let mut text = Vec::new();
    loop {
        text.push(match *rest.split_off_first()? {
            b'"' => return Some(text),
            b'\\' if rest.first()?.is_ascii_digit() => number(rest, 8, 3)?,
            b'\\' => match *rest.split_off_first()? {
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                b'x' => number(rest, 16, 2)?,
                other => other,
            },
            other => other,
        });
    }
}
