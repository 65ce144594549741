//! Takes a location apart into records, the names of tensors, and where an operation came from.

use smallvec::SmallVec;

use super::ast::Annotation;
use super::source::SourceText;
use crate::base::string::Printable;
use crate::base::{ByteString, Result, invalid, warning};
use crate::ir::{Attribute, Attributes, Location, LocationKind};
use crate::text::records;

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
    /// Warns of names that do not fit the tensors, and of a dictionary that stands where records do
    /// and has none, as after a slip in `tflir.`.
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

/// `tensors` is how many names the location may give. In text from elsewhere it gives none as they
/// are: export works them out as LiteRT would.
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
    let is_record =
        |entries: &Attributes| entries.iter().any(|(name, _)| name.starts_with(records::PREFIX));
    let (records, parts) = match location.kind() {
        LocationKind::Fused { metadata: Some(Attribute::Dictionary(entries)), parts }
            if is_record(entries) =>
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
    let names =
        parts.iter().filter(|_| are_names).map(|part| name(part).map(|(name, _)| name.clone()));
    let has_stray_names =
        !are_names && tensors > 0 && parts.iter().any(|part| name(part).is_some());
    let parts = Parts { names: names.collect(), records, origin, has_stray_names };
    let shared =
        source.location_sizes.get(&location.identity()).filter(|_| !parts.records.is_empty());
    let names: usize = parts.names.iter().flatten().map(|name| name.len()).sum();
    source.take_from_location(names + shared.unwrap_or(&0)).map(|()| parts)
}
