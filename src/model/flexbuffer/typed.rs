//! Between a [`Value`] and any type that serde knows, by the `flexbuffers` crate.
//!
//! The crate trusts what it is given, and panics if that is unsound. So its reader sees only bytes
//! from our own encoder, and its builder only values whose keys were checked.

use std::io;

use flexbuffers::{DeserializationError, FlexbufferSerializer, Reader};
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::{CharEscape, Formatter};

use super::{Layout, Value, decode, encode};
use crate::base::{ByteString, Result, invalid, limits};

pub fn deserialize<T: DeserializeOwned>(value: &Value) -> Result<T> {
    let bytes = encode(&with_sound_text(value, 0)?)?;
    let reader = Reader::get_root(&bytes[..]).map_err(|error| invalid!("{error}"))?;
    serde_path_to_error::deserialize(reader).map_err(|error| {
        let reason = match error.inner() {
            DeserializationError::Serde(reason) => reason.clone(),
            DeserializationError::Reader(reason) => reason.to_string(),
        };
        match error.path().iter().next() {
            Some(_) => invalid!("option `{}`: {reason}", error.path()),
            None => invalid!("the options do not fit the type: {reason}"),
        }
    })
}

pub fn serialize<T: Serialize + ?Sized>(typed: &T) -> Result<Value> {
    let refused = |reason: &dyn std::error::Error| invalid!("no flexbuffer holds this: {reason}");
    let mut dry_run = serde_json::Serializer::with_formatter(io::sink(), KeyCheck::default());
    typed.serialize(&mut dry_run).map_err(|error| refused(&error))?;

    let mut builder = FlexbufferSerializer::new();
    typed.serialize(&mut builder).map_err(|error| refused(&error))?;
    let mut value = decode(builder.view())?;
    avoid_fixed_vectors(&mut value);
    Ok(value)
}

/// The crate reads text that is not UTF-8 as an empty string, so it is given a blob instead.
fn with_sound_text(value: &Value, depth: usize) -> Result<Value> {
    limits::FLEXBUFFER_DEPTH.check(depth)?;
    let inner = |value| with_sound_text(value, depth + 1);
    Ok(match value {
        Value::Key(text) | Value::String(text) if text.to_str().is_none() => {
            Value::Blob(text.to_vec())
        }
        Value::Vector(_, _, items) => {
            Value::vector(items.iter().map(inner).collect::<Result<Vec<_>>>()?)
        }
        Value::Map(entries) => {
            let mut sound: Vec<(ByteString, Value)> = Vec::with_capacity(entries.len());
            for (key, value) in entries {
                if key.to_str().is_none() {
                    return Err(invalid!("the key \"{key}\" is not UTF-8"));
                }
                sound.push((key.clone(), inner(value)?));
            }
            Value::Map(sound)
        }
        other => other.clone(),
    })
}

/// The crate stores two to four numbers without their count. A kernel that asks for a typed
/// vector, as LiteRT's converter writes it, would see those as empty.
fn avoid_fixed_vectors(value: &mut Value) {
    match value {
        Value::Vector(layout, _, items) => {
            if let Layout::Fixed(element) = *layout {
                *layout = Layout::Typed(element);
            }
            items.iter_mut().for_each(avoid_fixed_vectors);
        }
        Value::Map(entries) => entries.iter_mut().for_each(|(_, value)| avoid_fixed_vectors(value)),
        _ => {}
    }
}

/// Watches a value pass through a serializer, and stops at a key that the crate would panic on.
#[derive(Default)]
struct KeyCheck {
    /// The keys so far of each map that has begun and not ended.
    open_maps: Vec<FxHashSet<String>>,
    /// The key that is passing, if one is.
    key: Option<String>,
}

impl Formatter for KeyCheck {
    fn begin_object<W: io::Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.open_maps.push(FxHashSet::default());
        Ok(())
    }

    fn end_object<W: io::Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.open_maps.pop();
        Ok(())
    }

    fn begin_object_key<W: io::Write + ?Sized>(&mut self, _: &mut W, _: bool) -> io::Result<()> {
        self.key = Some(String::new());
        Ok(())
    }

    fn write_string_fragment<W>(&mut self, _: &mut W, fragment: &str) -> io::Result<()>
    where
        W: io::Write + ?Sized,
    {
        if let Some(key) = &mut self.key {
            key.push_str(fragment);
        }
        Ok(())
    }

    fn write_char_escape<W>(&mut self, out: &mut W, escape: CharEscape) -> io::Result<()>
    where
        W: io::Write + ?Sized,
    {
        if self.key.is_some() && matches!(escape, CharEscape::AsciiControl(0)) {
            return Err(io::Error::other("a key holds a zero byte"));
        }
        let mut escaped = Vec::new();
        serde_json::ser::CompactFormatter.write_char_escape(&mut escaped, escape)?;
        self.write_string_fragment(out, &String::from_utf8_lossy(&escaped))
    }

    fn end_object_key<W: io::Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        // A key that is no string passes unseen, and the crate refuses it with an error.
        let key = self.key.take().unwrap_or_default();
        match self.open_maps.last_mut().and_then(|keys| keys.replace(key)) {
            Some(key) => Err(io::Error::other(format!("the key \"{key}\" is given twice"))),
            None => Ok(()),
        }
    }
}
