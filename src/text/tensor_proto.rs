//! TensorFlow's `TensorProto` in protobuf text format, in which LiteRT prints complex constants.

use std::io::Write;

use crate::base::{ByteString, Result, invalid, limits};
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
        (None, TensorType::String) => Elements::new(ty, crate::model::strings::encode(&values)?),
        (None, _) => from_values(ty, storage, &values),
    }
}

fn is_field(name: &[u8]) -> bool {
    matches!(name, b"dtype" | b"tensor_shape" | b"dim" | b"size" | b"tensor_content")
        || name.ends_with(b"_val")
}

/// Whether `dtype` can be the name of `storage`. Only complex types are checked exactly, since
/// TensorFlow has several names for others, as in `DT_INT8` and `DT_QINT8`.
fn may_name(dtype: &[u8], storage: TensorType) -> bool {
    match storage.number() {
        Number::Complex(_) => dtype == format!("DT_{storage}").as_bytes(),
        _ => dtype.starts_with(b"DT_"),
    }
}

/// Builds a tensor from the `*_val` fields. As in TensorFlow, the last value fills the rest of the
/// tensor, and without any value it is all zeros.
fn from_values(ty: Type, storage: TensorType, values: &[Vec<u8>]) -> Result<Elements> {
    let part = if let Number::Complex(part) = storage.number() { part } else { storage };
    let (part_size, size) =
        (part.bits().unwrap_or(8).div_ceil(8), storage.bits().unwrap_or(8).div_ceil(8));
    let raw = |text: &Vec<u8>| match std::str::from_utf8(text).ok()? {
        "true" | "false" => Some(u64::from(text == b"true")),
        // Floats of 16 bits and fewer are given by their bits.
        text if part.is_float() && part_size > 2 => Some(part.float_bits(text.parse().ok()?)),
        text => text.parse::<i128>().ok().map(|number| number as u64),
    };
    let raw: Option<Vec<_>> = values.iter().map(raw).collect();
    let raw = raw.ok_or_else(|| invalid!("a value in the tensor_proto is no number"))?;
    let mut bytes: Vec<u8> =
        raw.iter().flat_map(|raw| raw.to_le_bytes().into_iter().take(part_size)).collect();
    bytes.resize(bytes.len().next_multiple_of(size).max(size), 0);
    if bytes.len() == size {
        return Elements::splat(ty, bytes);
    }
    let wanted = ty.buffer_size().unwrap_or(0);
    limits::filled_tensor(bytes.len()).check(wanted)?;
    while (bytes.len() as u64) < wanted {
        bytes.extend_from_within(bytes.len() - size..);
    }
    Elements::new(ty, bytes)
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
