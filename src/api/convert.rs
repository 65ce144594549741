//! Between a [`Model`] and a [`Module`].

use std::path::Path;

use super::Model;
use crate::base::place::Part;
use crate::base::{Result, Warning, WarningKind};
use crate::convert::export::{self, ExportOptions, SubgraphOrigins};
use crate::convert::import::{self, ImportOptions};
use crate::ir::Module;
use crate::report::Finding;
use crate::report::analysis;

/// Maps the `.tflite` file at `path`, and imports it.
///
/// ```
/// let module = tflir::read("testdata/models/quant_int8_full.tflite")?;
/// let main = module.entry()?;
/// assert!(main.walk().any(|op| main.op(op).name() == "tfl.conv_2d"));
/// # Ok::<(), tflir::Error>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> Result<Module> {
    Model::open(path)?.import()
}

impl Model {
    /// The model in the IR, with records of all that the dialect cannot say.
    pub fn import(&self) -> Result<Module> {
        self.import_with(&ImportOptions::default())
    }

    /// Like [`Model::import`], with options.
    pub fn import_with(&self, options: &ImportOptions) -> Result<Module> {
        self.blame(import::import(&self.tables, options))
    }
}

impl Module {
    /// The model that this module says, and what had to be dropped or ignored on the way.
    pub fn export(&self) -> Result<(Model, Vec<Warning>)> {
        self.export_with(&ExportOptions::default())
    }

    /// Like [`Module::export`], with options.
    pub fn export_with(&self, options: &ExportOptions) -> Result<(Model, Vec<Warning>)> {
        let (tables, mut warnings, origins) =
            export::export_with_origins(self, options).map_err(|error| match &self.text {
                Some((text, Some(name))) => error.in_text(text).in_file(name),
                Some((text, None)) => error.in_text(text),
                None => error,
            })?;
        if options.check {
            let findings = analysis::check_rules(&tables).into_iter();
            warnings.extend(findings.map(|finding| self.warning_for(finding, &origins)));
        }
        if let Some((text, name)) = &self.text {
            Warning::locate_all(&mut warnings, text, name.as_deref());
        }
        Ok((Model::new(tables, None), [self.parse_warnings.clone(), warnings].concat()))
    }

    fn warning_for(
        &self,
        Finding { site, message, .. }: Finding,
        origins: &[SubgraphOrigins],
    ) -> Warning {
        let origins = site.subgraph.and_then(|subgraph| origins.get(subgraph));
        let offset =
            origins.and_then(|origins| origins.text_offset(self, site.operator, site.tensor));
        Warning::new(WarningKind::Rule, message).within(Part { name: site.to_string(), offset })
    }

    /// Exports the module, and [writes](Model::write) it to `path`.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let (model, warnings) = self.export()?;
        model.write(path).map(|()| warnings)
    }
}
