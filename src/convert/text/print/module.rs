//! What stands around the functions.

use std::collections::BTreeMap;

use super::location::Aliases;
use super::options::PrintOptions;
use super::printer::Printer;
use crate::base::Payload;
use crate::base::digest::Fingerprint;
use crate::convert::text::interface::{self, FunctionInterface};
use crate::convert::text::link::LinkTarget;
use crate::convert::text::records::{Writer, described, model};
use crate::convert::text::resource::{LINK_ALIAS, Resource};
use crate::ir::{Arrangement, Attribute, Attributes, Module};

/// The attributes and the record of a module.
pub struct ModuleFrame {
    attributes: Attributes,
    record: Writer,
}

impl ModuleFrame {
    pub fn of(module: &Module, options: &PrintOptions, interfaces: &[FunctionInterface]) -> Self {
        let (metadata, listed) = interface::spell_metadata(module);
        let recorded =
            (module.layout == Arrangement::Recorded && !options.plain).then_some(&module.record);
        let mut attributes = Writer::default();
        attributes
            .optional(interface::FORMAT, recorded.map(|_| interface::FORMAT_VERSION))
            .optional(
                interface::SCHEMA_VERSION,
                module.schema_version.map(|version| version as i32),
            )
            .text(interface::DESCRIPTION, &module.description.clone().unwrap_or_default())
            .optional(interface::METADATA, (!metadata.is_empty()).then_some(metadata))
            .flag(interface::SAVED_MODEL, !module.signatures.is_empty());
        let attributes = attributes.finish();
        let attributes = module
            .attributes
            .iter()
            .chain(attributes.iter())
            .map(|(name, value)| (name.clone(), value.clone()));

        let mut record = Writer::default();
        if let Some(recorded) = recorded {
            let functions = interfaces.iter().zip(&module.functions);
            let (owners, said): (Vec<_>, Vec<_>) = functions
                .filter_map(|(interface, function)| {
                    Some((function, interface.signature(&function.name)?))
                })
                .unzip();
            model::write(&mut record, recorded);
            model::write_faults(&mut record, &module.baseline);
            described::write(&mut record, module);
            model::write_metadata(&mut record, listed.into_iter());
            // A record also tells the parser that a flaw is the model's own, and no slip in an edit.
            let flaws = interface::flaws(owners.into_iter().zip(&said));
            if module.signatures != said || !flaws.is_empty() {
                model::write_signatures(&mut record, &module.signatures, &said);
            }
            record.flag(
                model::EMPTY_DESCRIPTION,
                module.description.as_ref().is_some_and(|text| text.is_empty()),
            );
        }
        Self { attributes: attributes.collect(), record }
    }
}

impl Printer<'_> {
    pub fn module_start(
        &mut self,
        module: &Module,
        frame: &ModuleFrame,
        aliases: &Aliases,
        link: Option<&LinkTarget>,
    ) {
        if let Some(link) = link {
            self.put("#").put(LINK_ALIAS).put(" = ").record(&link.record).put("\n");
        }
        self.alias_definitions(aliases, true);
        match (&module.symbol, self.options.generic) {
            (Some(name), true) => self
                .put("\"builtin.module\"() <{sym_name = ")
                .attribute(&Attribute::from(name.clone()))
                .put("}> ({"),
            (None, true) => self.put("\"builtin.module\"() ({"),
            (name, false) => {
                self.put("module");
                if let Some(name) = name {
                    self.put(" ").symbol(name);
                }
                self.put(if frame.attributes.is_empty() { "" } else { " attributes" })
                    .other_attributes(&frame.attributes, &[])
                    .put(" {")
            }
        };
    }

    pub fn module_end(
        &mut self,
        module: &Module,
        frame: ModuleFrame,
        aliases: &Aliases,
        mut resources: BTreeMap<Fingerprint, Payload>,
    ) {
        self.line(0).put("}");
        if self.options.generic {
            self.put(")").other_attributes(&frame.attributes, &[]).put(" : () -> ()");
        }
        self.trailing_location(frame.record, &module.location, aliases).put("\n");
        self.alias_definitions(aliases, false);
        resources.append(&mut self.piece.resources);
        if resources.is_empty() {
            return;
        }
        // A blob starts with its alignment, as four bytes.
        const ALIGNMENT: &str = "10000000";
        self.put("\n{-#\n  dialect_resources: {\n    builtin: {");
        for (index, (fingerprint, data)) in resources.into_iter().enumerate() {
            self.put(if index > 0 { "," } else { "" })
                .line(3)
                .put(Resource::Stored(fingerprint).to_string())
                .put(": ")
                .hex(ALIGNMENT, &data);
        }
        self.put("\n    }\n  }\n#-}\n");
    }
}
