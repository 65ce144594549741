//! Builds a module from its parsed functions.

use rustc_hash::FxHashMap;

use super::annotation::take_apart;
use super::ast::{ParsedOp, builtin};
use super::body::Body;
use super::declaration::Declarations;
use super::heading::HeadingPlaces;
use super::operation::check_format;
use super::source::SourceText;
use super::{function, signatures};
use crate::base::{Result, invalid, parallel, warning};
use crate::convert::text::interface;
use crate::convert::text::records::{EntryReader, described, model};
use crate::ir::{Arrangement, Attribute, Attributes, Module};
use crate::model::SCHEMA_VERSION;

const ATTRIBUTES: [&str; 6] = [
    builtin::NAME,
    interface::FORMAT,
    interface::SAVED_MODEL,
    interface::DESCRIPTION,
    interface::SCHEMA_VERSION,
    interface::METADATA,
];

/// `ops` are one module, or functions that stand in none. `begun` has the bodies that the parser
/// has started on, by the offset of their functions.
pub fn build<'t>(
    source: &SourceText<'t>,
    mut ops: Vec<ParsedOp<'t>>,
    mut begun: FxHashMap<usize, Body<'t>>,
) -> Result<Module> {
    let frame = match ops.pop() {
        Some(mut module) if ops.is_empty() && module.name == builtin::MODULE => {
            ops = module.regions.drain(..).flat_map(|region| region.ops).collect();
            module
        }
        last => {
            ops.extend(last);
            ParsedOp::default()
        }
    };
    let declarations = Declarations::take(&mut ops, &source.remarks)?;
    let located = |error: crate::base::Error| error.at(frame.at);
    let is_imported = check_format(&frame.attributes).map_err(located)?;
    let is_large = source.bytes.len() > 1 << 20;
    let jobs = ops.into_iter().map(|op| (begun.remove(&op.at), op)).collect();
    let built = parallel::try_map(jobs, is_large, |(body, op)| {
        function::build(source, op, body.unwrap_or_else(|| Body::new(is_imported)))
    })?;
    let (functions, offers): (Vec<_>, Vec<_>) = built.into_iter().unzip();
    declarations.refuse_uses(&functions)?;
    let mut module = Module {
        functions,
        layout: if is_imported { Arrangement::Recorded } else { Arrangement::Converter },
        ..Module::new()
    };
    let parts = take_apart(source, frame.annotation.clone(), 0).map_err(located)?;
    if is_imported {
        parts.warn_of_strays(source, frame.at);
    }
    module.location = parts.origin;
    let mut records = EntryReader::new(&parts.records);
    let heading = HeadingPlaces { source, function: None, at: frame.attributes_at.max(frame.at) };
    read_frame(&mut module, frame.attributes.clone(), &mut records, heading)
        .map_err(|error| error.at(heading.at))?;
    module.signatures =
        signatures::settle(source, &module.functions, &offers, &mut records, frame.at)
            .map_err(located)?;
    number_functions(&mut module);
    for warning in described::follow(&mut records, &mut module).map_err(located)? {
        source.remarks.add(frame.at, warning);
    }
    records.finish().map_err(located)?;
    Ok(module)
}

fn read_frame(
    module: &mut Module,
    mut attributes: Attributes,
    records: &mut EntryReader<'_>,
    heading: HeadingPlaces<'_>,
) -> Result<()> {
    heading.warn_of_unknown(&attributes, &ATTRIBUTES);
    let mut take = |name| attributes.remove(name);
    take(interface::FORMAT);
    take(interface::SAVED_MODEL);
    let mut take_text = |name| {
        let text = take(name)?.as_string().cloned();
        if text.is_none() {
            heading.warn_of_type(name, "a string");
        }
        text
    };
    module.symbol = take_text(builtin::NAME);
    module.description = take_text(interface::DESCRIPTION);
    if let Some(version) = take(interface::SCHEMA_VERSION) {
        module.schema_version = Some(schema_version(&version, module.layout, heading)?);
    }
    let metadata = match take(interface::METADATA) {
        Some(entries) => entries
            .as_dictionary()
            .cloned()
            .ok_or_else(|| invalid!("`{}` must be a dictionary", interface::METADATA))?,
        None => Attributes::default(),
    };
    module.attributes = attributes;

    if module.layout == Arrangement::Recorded {
        module.record = model::read(records, heading.source.bytes.len())?;
        module.baseline = model::read_faults(records)?;
    }
    module.metadata = interface::read_metadata(&metadata, model::read_metadata(records)?)?;
    if records.flag(model::EMPTY_DESCRIPTION) {
        module.description.get_or_insert_default();
    }
    Ok(())
}

fn schema_version(
    attribute: &Attribute,
    layout: Arrangement,
    heading: HeadingPlaces<'_>,
) -> Result<u32> {
    const NAME: &str = interface::SCHEMA_VERSION;
    // The dialect shows the version as an i32, so a damaged one can be negative.
    let fits = |number: &i64| (i32::MIN.into()..=u32::MAX.into()).contains(number);
    let version = attribute.as_integer().filter(fits);
    let version = version.ok_or_else(|| invalid!("`{NAME}` must be an integer of 32 bits"))? as u32;
    if layout == Arrangement::Converter && version != SCHEMA_VERSION {
        let (format, current) = (interface::FORMAT, SCHEMA_VERSION);
        let warning = warning!(
            Attribute,
            "`{NAME}` was ignored, since it is {current} in text without `{format}`"
        );
        heading.warn(NAME, warning);
    }
    Ok(version)
}

/// A function that gives no index follows the one before it.
fn number_functions(module: &mut Module) {
    let mut next = None;
    for function in &mut module.functions {
        let index = &mut function.block_mut(function.body()).record.index;
        *index = index.or(next);
        next = index.and_then(|index| index.checked_add(1));
    }
}
