//! Takes a location apart into records, the names of tensors, and where an operation came from.

use smallvec::SmallVec;

use super::ast::Annotation;
use super::source::SourceText;
use crate::base::string::Printable;
use crate::base::{ByteString, Result, invalid, warning};
use crate::convert::text::records;
use crate::ir::{Attribute, Attributes, Location, LocationKind};

#[derive(Default)]
pub struct Parts {
    pub records: Attributes,
    /// One for each tensor, or none at all.
    pub names: SmallVec<[Option<ByteString>; 1]>,
    pub origin: Location,
    /// The location lists names, but not one for each tensor.
    has_stray_names: bool,
}

impl Parts {
    /// Warns if the location does not have one name for each tensor. Also warns of a `fused<{…}>`
    /// in which no key starts with `tflir.`, since that is likely a misspelled record.
    #[inline]
    pub fn warn_of_strays(&self, source: &SourceText<'_>, at: usize) {
        if self.has_stray_names {
            let warning = warning!(
                Attribute,
                "the names in the location were ignored, since there must be one for each result"
            );
            source.remarks.add(at, warning);
        }
        if let LocationKind::Fused { metadata: Some(Attribute::Dictionary(entries)), .. } =
            self.origin.kind()
            && let Some((name, _)) = entries.iter().next()
        {
            let warning = warning!(
                Attribute,
                "`{}` is no record, so its location was ignored",
                name.abridged()
            );
            source.remarks.add(at, warning);
        }
    }
}

/// Splits a location into its parts. `tensors` is how many tensor names it may hold.
///
/// Callers pass 0 for text from other tools. There the whole location stays the origin, and export
/// derives the names from it as LiteRT would.
pub fn take_apart(
    source: &SourceText<'_>,
    annotation: Annotation<'_>,
    tensors: usize,
) -> Result<Parts> {
    let location = match annotation {
        Annotation::Name(name) if tensors == 1 => {
            return Ok(Parts { names: SmallVec::from_buf([Some(name)]), ..Parts::default() });
        }
        Annotation::Name(name) => Location::named(name),
        Annotation::Known(location) => location,
        Annotation::Alias(name) => {
            let known = source.location_aliases.get(name).cloned();
            known.ok_or_else(|| invalid!("the location #{} is not defined", Printable(name)))?
        }
    };
    let (records, parts) = match location.kind() {
        LocationKind::Fused { metadata: Some(Attribute::Dictionary(entries)), parts }
            if entries.has_prefix(records::PREFIX) =>
        {
            (entries.clone(), &parts[..])
        }
        LocationKind::Fused { metadata: None, parts } if tensors > 1 => {
            (Attributes::default(), &parts[..])
        }
        _ => (Attributes::default(), std::slice::from_ref(&location)),
    };
    fn name(part: &Location) -> Option<(&ByteString, &Location)> {
        if let LocationKind::Name { name, child } = part.kind() {
            Some((name, child))
        } else {
            None
        }
    }
    let are_names = parts.len() == tensors
        && parts.iter().all(|part| part.is_unknown() || name(part).is_some());
    let origin = match parts {
        _ if are_names => {
            parts.iter().find_map(name).map(|(_, origin)| origin.clone()).unwrap_or_default()
        }
        _ if records.is_empty() => location.clone(),
        [only] => only.clone(),
        _ => Location::new(LocationKind::Fused { metadata: None, parts: parts.to_vec() })?,
    };
    let names = if are_names {
        parts.iter().map(|part| name(part).map(|(name, _)| name.clone())).collect()
    } else {
        SmallVec::new()
    };
    let has_stray_names =
        !are_names && tensors > 0 && parts.iter().any(|part| name(part).is_some());
    let parts = Parts { names, records, origin, has_stray_names };
    let record_bytes = match source.location_sizes.get(&location.identity()) {
        Some(&size) if !parts.records.is_empty() => size,
        _ => 0,
    };
    let name_bytes: usize = parts.names.iter().flatten().map(|name| name.len()).sum();
    source.take_from_location(name_bytes + record_bytes)?;
    Ok(parts)
}
