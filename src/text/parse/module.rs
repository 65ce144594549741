//! Builds a module from its parsed functions.

use super::annotation::take_apart;
use super::ast::{Op, builtin};
use super::operation::check_format;
use super::source::Source;
use super::{declaration, function};
use crate::base::{Result, invalid, parallel};
use crate::ir::{Attribute, Attributes, Layout, Module};
use crate::ops::Format;
use crate::text::interface;
use crate::text::records::{Reader, model};

/// `ops` are one module, or functions that stand in none.
pub fn build<'t>(source: &Source<'t>, mut ops: Vec<Op<'t>>) -> Result<Module> {
    let frame = match ops.pop() {
        Some(mut module) if ops.is_empty() && module.name == builtin::MODULE => {
            ops = module.regions.drain(..).flat_map(|region| region.ops).collect();
            module
        }
        last => {
            ops.extend(last);
            Op::default()
        }
    };
    declaration::remove(&mut ops)?;
    let located = |error: crate::base::Error| error.at(frame.at);
    let format = check_format(&frame.attributes).map_err(located)?;
    let is_imported = format.is_some();
    let is_large = source.bytes.len() > 1 << 20;
    let built = parallel::try_map(ops, is_large, |op| function::build(source, op, is_imported))?;
    let (functions, signatures): (Vec<_>, Vec<_>) = built.into_iter().unzip();
    let mut module = Module {
        functions,
        signatures: signatures.into_iter().flatten().collect(),
        layout: if is_imported { Layout::Recorded } else { Layout::Converter },
        format: format.unwrap_or(Format::CURRENT),
        ..Module::new()
    };
    let parts = take_apart(source, frame.annotation.clone(), 0).map_err(located)?;
    module.location = parts.origin;
    read_frame(
        &mut module,
        frame.attributes.clone(),
        &parts.records,
        is_imported.then_some(source.bytes.len()),
    )
    .map_err(located)?;
    number_functions(&mut module);
    Ok(module)
}

/// `imported_size` is the size of the text, if it has records.
fn read_frame(
    module: &mut Module,
    mut attributes: Attributes,
    records: &Attributes,
    imported_size: Option<usize>,
) -> Result<()> {
    let mut take = |name| attributes.remove(name);
    let text = |attribute: Attribute| attribute.as_string().cloned();
    let (_, _) = (take(interface::FORMAT), take(interface::SAVED_MODEL));
    module.symbol = take(builtin::NAME).and_then(text);
    module.description = take(interface::DESCRIPTION).and_then(text);
    module.schema_version =
        take(interface::SCHEMA_VERSION).and_then(|version| Some(version.as_integer()? as u32));
    let metadata = take(interface::METADATA)
        .map_or(Some(Attributes::default()), |entries| entries.as_dictionary().cloned());
    let metadata =
        metadata.ok_or_else(|| invalid!("`{}` must be a dictionary", interface::METADATA))?;
    module.attributes = attributes;

    let mut fields = Reader::new(records);
    if let Some(size) = imported_size {
        module.record = model::read(&mut fields, size)?;
    }
    module.metadata = interface::read_metadata(&metadata, model::read_metadata(&mut fields)?)?;
    module.signatures =
        model::read_signatures(&mut fields, std::mem::take(&mut module.signatures))?;
    if fields.flag(model::EMPTY_DESCRIPTION) {
        module.description.get_or_insert_default();
    }
    fields.finish()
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
