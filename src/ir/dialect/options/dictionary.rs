//! An option that holds a flexbuffer map, as a dictionary.
//!
//! What has no attribute form is left out, and a float is shown in 32 bits, as LiteRT shows it. The
//! bytes then differ from the derived ones, so a record keeps them.

use super::composite;
use crate::base::{ByteString, Result, invalid};
use crate::ir::{Attribute, Attributes};
use crate::model::flexbuffer::{self, Value};

pub(super) fn decode(bytes: &[u8]) -> Option<Attribute> {
    let Ok(Value::Map(entries)) = flexbuffer::decode(bytes) else { return None };
    let named = entries.iter().filter(|(key, _)| !key.is_empty());
    let shown = named.filter_map(|(key, value)| Some((key.clone(), composite::attribute(value)?)));
    Some(shown.collect::<Attributes>().into())
}

/// The bytes for the attribute `name`. An empty dictionary has none.
pub(super) fn encode(name: &str, attribute: &Attribute) -> Result<Option<Vec<u8>>> {
    let Some(entries) = attribute.as_dictionary() else {
        return Err(invalid!("the attribute `{name}` must be a dictionary"));
    };
    if entries.is_empty() {
        return Ok(None);
    }
    let entry = |(key, attribute): (&ByteString, &Attribute)| {
        let value = attribute.as_float().map(Value::f64).or_else(|| composite::value(attribute));
        let wrong = || invalid!("`{key}` in `{name}` must be a bool, a number, a string or a list");
        Ok((key.clone(), value.ok_or_else(wrong)?))
    };
    let entries: Vec<_> = entries.iter().map(entry).collect::<Result<_>>()?;
    flexbuffer::encode(&Value::map(entries)).map(Some)
}
