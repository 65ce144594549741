//! Between a [`Model`] and a [`Module`].

use std::path::Path;

use super::Model;
use crate::base::place::Part;
use crate::base::{Error, Result, Warning, WarningKind, parallel};
use crate::convert::export::{self, ExportOptions, SubgraphOrigins};
use crate::convert::import::{self, ImportOptions};
use crate::file;
use crate::ir::Module;
use crate::ir::baseline::{Baseline, CardOrigin};
use crate::model::StoredModel;
use crate::report::analysis::regressions::{self, Verdict};
use crate::report::{Finding, FindingKind, Target};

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
        let import = || import::import(&self.tables, options);
        let (module, mut baseline) = match &self.source {
            Some(source) if !options.for_text => {
                // The tables are read again if need be, so that they need not be kept.
                let bytes = source.bytes.clone();
                let faults = move || file::read(&bytes).map(|tables| regressions::faults(&tables));
                (import(), Baseline::on_demand(move || faults().unwrap_or_default()))
            }
            _ => {
                let check = || Baseline::of(regressions::faults(&self.tables));
                parallel::join(self.tables.weight() > parallel::BATCH, import, check)
            }
        };
        (baseline.is_untouched, baseline.card) = (true, CardOrigin::Imported);
        Ok(Module { baseline, sources: self.sources.clone(), ..self.blame(module)? })
    }

    /// Fails with [`ErrorKind::Broken`](crate::ErrorKind::Broken) if [`Model::check`] finds an
    /// error. Use it before writing a model that no [`Module::export`] has judged.
    pub fn require_working(&self, target: &Target) -> Result<()> {
        let errors: Vec<_> = self.check(target).into_iter().filter(Finding::is_error).collect();
        let Some(first) = errors.first() else { return Ok(()) };
        self.blame(Err(Error::broken(warning_for(first, None), errors.len())))
    }
}

impl Module {
    /// The model that this module says, and what had to be ignored on the way.
    ///
    /// It fails with [`ErrorKind::Broken`](crate::ErrorKind::Broken) if [`Model::check`] would find
    /// an error that the model did not have when it was imported. For a built module, and for text
    /// that no import printed, that is any error. Metadata that is no longer true counts as an
    /// error. [`ExportOptions::force`] makes warnings of them.
    pub fn export(&self) -> Result<(Model, Vec<Warning>)> {
        self.export_with(&ExportOptions::default())
    }

    /// Like [`Module::export`], with options.
    pub fn export_with(&self, options: &ExportOptions) -> Result<(Model, Vec<Warning>)> {
        let (tables, mut warnings, origins) = self.export_unjudged(options)?;
        if let Some(doubt) = self.baseline.doubt.as_ref().filter(|_| !options.force) {
            return Err(Error::broken(doubt.clone(), 1));
        }
        if options.check || !self.baseline.is_untouched {
            let Verdict { added, cautions, others } = regressions::judge(&tables, self);
            if let Some(first) = added.first().filter(|_| !options.force) {
                let cause = self.locate(vec![self.warning_for(first, &origins)]).remove(0);
                return Err(Error::broken(cause, added.len()));
            }
            let others = others.iter().filter(|finding| options.check && breaks_rule(finding));
            let findings = added.iter().chain(&cautions).chain(others);
            warnings.extend(findings.map(|finding| self.warning_for(finding, &origins)));
        }
        let warnings = [self.parse_warnings.clone(), self.locate(warnings)].concat();
        Ok((Model::new(tables, None).made_from(self.sources.clone()), warnings))
    }

    /// Exports the module, and [writes](Model::write) it to `path`.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let (model, warnings) = self.export()?;
        model.write(path).map(|()| warnings)
    }

    /// Checks the structure, the attributes of each op, and the references between functions.
    /// Whether each op can compute what it says is for [`Module::check`] to say.
    pub fn verify(&self) -> Result<()> {
        self.export_unjudged(&ExportOptions::default()).map(drop)
    }

    /// [Verifies](Module::verify) the module, and gives what [`Model::check`] finds in its model
    /// for the default target.
    ///
    /// Each finding is a warning of the kind [`Rule`](WarningKind::Rule) or
    /// [`Metadata`](WarningKind::Metadata), with its line if the module was parsed.
    /// Export's own warnings come first.
    pub fn check(&self) -> Result<Vec<Warning>> {
        let (tables, mut warnings, origins) = self.export_unjudged(&ExportOptions::default())?;
        let findings = Model::new(tables, None).check(&Target::default());
        warnings.extend(findings.iter().map(|finding| self.warning_for(finding, &origins)));
        Ok([self.parse_warnings.clone(), self.locate(warnings)].concat())
    }

    pub(super) fn export_unjudged(
        &self,
        options: &ExportOptions,
    ) -> Result<(StoredModel, Vec<Warning>, Vec<SubgraphOrigins>)> {
        export::export_with_origins(self, options).map_err(|error| match &self.text {
            Some((text, Some(name))) => error.in_text(text).in_file(name),
            Some((text, None)) => error.in_text(text),
            None => error,
        })
    }

    fn warning_for(&self, finding: &Finding, origins: &[SubgraphOrigins]) -> Warning {
        let site = &finding.site;
        let origins = site.subgraph.and_then(|subgraph| origins.get(subgraph));
        let offset = origins.and_then(|one| one.text_offset(self, site.operator, site.tensor));
        warning_for(finding, offset)
    }

    /// Gives each warning its line, if the module was parsed.
    fn locate(&self, mut warnings: Vec<Warning>) -> Vec<Warning> {
        if let Some((text, name)) = &self.text {
            Warning::locate_all(&mut warnings, text, name.as_deref());
        }
        warnings
    }
}

fn warning_for(Finding { kind, site, message, .. }: &Finding, offset: Option<usize>) -> Warning {
    let kind =
        if *kind == FindingKind::Metadata { WarningKind::Metadata } else { WarningKind::Rule };
    let warning = Warning::new(kind, message);
    if site.subgraph.is_none() {
        return warning;
    }
    warning.within(Part { name: site.to_string(), offset })
}

/// Whether a finding points to a slip in an operator or a tensor. The others are about what a
/// runtime has to bring, or are common in the files of converters.
fn breaks_rule(finding: &Finding) -> bool {
    use FindingKind::*;
    let of_operators = [Operands, Type, Shape, Option, Value, Reference, ResultType, StoredShape];
    finding.is_error()
        || of_operators.contains(&finding.kind)
        || [Quantization, Rescale, Buffer].contains(&finding.kind)
}
