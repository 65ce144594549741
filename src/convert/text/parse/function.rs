//! Builds a function from its heading, and from the operations that were not built during parsing.

use super::annotation::take_apart;
use super::ast::{ParsedOp, builtin};
use super::body::Body;
use super::heading::HeadingPlaces;
use super::port_names;
use super::signatures;
use super::source::SourceText;
use crate::base::{Result, invalid};
use crate::convert::text::interface::{ENTRY_FUNCTION, EXPORTED_NAMES, FunctionInterface};
use crate::convert::text::print::type_text;
use crate::convert::text::records::EntryReader;
use crate::ir::{Attribute, Function, SignatureEntry, Type};
use crate::ops::OpRole;

const ATTRIBUTES: [&str; 6] = [
    builtin::VISIBILITY,
    builtin::TYPE,
    builtin::SIDES[0],
    builtin::SIDES[1],
    ENTRY_FUNCTION,
    EXPORTED_NAMES,
];

/// Returns the function, and the signature that its attributes describe.
pub fn build<'t>(
    source: &SourceText<'t>,
    op: ParsedOp<'t>,
    mut body: Body<'t>,
) -> Result<(Function, Option<SignatureEntry>)> {
    let ParsedOp { at, name, mut attributes, attributes_at, mut regions, annotation, .. } = op;
    let symbol = attributes.remove(builtin::NAME).and_then(|name| name.as_string().cloned());
    let is_function = name == builtin::FUNCTION && regions.len() == 1;
    let (symbol, rest) = match (symbol, regions.pop()) {
        (Some(symbol), Some(rest)) if is_function => (symbol, rest),
        _ => {
            let error = invalid!("a module holds only functions, each with a name and a body");
            return Err(error.at(at));
        }
    };
    let start = HeadingPlaces { source, function: Some(&symbol), at };
    let heading = HeadingPlaces { at: attributes_at.max(at), ..start };
    heading.warn_of_unknown(&attributes, &ATTRIBUTES);
    body.extend(source, rest)?;
    let (is_imported, function) = (body.is_imported, &mut body.function);
    function.name = symbol.clone();
    function.text_start = Some(at);
    function.is_private = is_private(attributes.remove(builtin::VISIBILITY), start);
    let parts = take_apart(source, annotation, 0).map_err(|error| error.at(at))?;
    EntryReader::new(&parts.records).finish().map_err(|error| error.at(at))?;
    function.location = parts.origin;
    check_type(function, attributes.remove(builtin::TYPE)).map_err(|error| error.at(at))?;

    let sides = builtin::SIDES.map(|name| {
        let list = attributes.remove(name);
        let items = list.as_ref().and_then(Attribute::as_array).unwrap_or_default();
        items.iter().map(|item| item.as_dictionary().cloned().unwrap_or_default()).collect()
    });
    let interface = FunctionInterface { attributes, sides, ..FunctionInterface::default() };
    let offer = signatures::offer(&interface, function, start, heading);
    function.attributes = interface.attributes;
    function.attributes.remove(EXPORTED_NAMES);
    if let Some(lists) = function.attributes.remove(ENTRY_FUNCTION) {
        port_names::apply(function, &lists, is_imported, heading);
    }
    Ok((body.finish(), offer))
}

fn is_private(visibility: Option<Attribute>, heading: HeadingPlaces<'_>) -> bool {
    let Some(visibility) = visibility else { return false };
    let word = visibility.as_string().and_then(|word| word.to_str());
    if !matches!(word, Some("public" | "private" | "nested")) {
        heading.warn_of_type(builtin::VISIBILITY, "public, private or nested");
    }
    word != Some("public")
}

fn check_type(function: &Function, declared: Option<Attribute>) -> Result<()> {
    let body = function.body();
    if function.terminator(body).is_none_or(|last| function.op(last).role() != OpRole::Terminator) {
        return Err(invalid!("@{} must end in a return", function.name));
    }
    let declared = declared.as_ref().and_then(Attribute::as_array).unwrap_or_default();
    for ((values, verb), declared) in
        [(function.arguments(body), "takes"), (function.outputs(body), "returns")]
            .into_iter()
            .zip(declared)
    {
        let declared =
            declared.as_array().unwrap_or_default().iter().filter_map(Attribute::as_type);
        let actual = values.iter().map(|&value| function.type_of(value));
        if !actual.clone().eq(declared.clone()) {
            let list = |types: &mut dyn Iterator<Item = &Type>| {
                types.take(16).map(type_text).collect::<Vec<_>>().join(", ")
            };
            let (actual, declared) = (list(&mut actual.clone()), list(&mut declared.clone()));
            return Err(invalid!(
                "@{} {verb} ({actual}), but is declared with ({declared})",
                function.name
            ));
        }
    }
    Ok(())
}
