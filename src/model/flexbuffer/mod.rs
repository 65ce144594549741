//! The options of a custom op as a tree of values.

// The `flexbuffers` crate supplies the type codes, the widths and serde. Its reader panics or
// recurses without end on damaged input, and its builder chooses other vector types than the C++
// builder does. So the walks that touch a model's bytes are our own.

mod decode;
mod encode;
mod show;
#[cfg(test)]
pub(crate) mod tests;
mod typed;
mod value;

pub(crate) use decode::decode;
pub(crate) use encode::encode;
pub(crate) use typed::{deserialize, serialize};
pub use value::{Element, Layout, Value, Width};

use crate::base::{Result, invalid};

/// A copy of the map in `bytes`, with `number` under `key`. Its length does not depend on `number`.
pub(crate) fn with_u64_entry(bytes: &[u8], key: &str, number: u64) -> Result<Vec<u8>> {
    let missing = || invalid!("the options have no integer named {key}");
    let Value::Map(mut entries) = decode(bytes)? else { return Err(missing()) };
    let (_, entry) = entries.iter_mut().find(|(name, _)| name == key).ok_or_else(missing)?;
    let replacement = match (&*entry, i64::try_from(number)) {
        (Value::Int(..) | Value::IndirectInt(..), Ok(signed)) => Value::Int(signed, Width::W64),
        (Value::UInt(..) | Value::IndirectUInt(..), _) => Value::UInt(number, Width::W64),
        (Value::Int(..) | Value::IndirectInt(..), Err(_)) => {
            return Err(invalid!("{number} does not fit the signed integer named {key}"));
        }
        _ => return Err(missing()),
    };
    if let Some(range) = decode::inline_entry(bytes, key)?.filter(|range| range.len() == 8) {
        let mut patched = bytes.to_vec();
        patched[range].copy_from_slice(&number.to_le_bytes());
        return Ok(patched);
    }
    *entry = replacement;
    encode(&Value::Map(entries))
}
