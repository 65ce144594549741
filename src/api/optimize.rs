//! Simplifying a model, and repairing it for a runtime.

use std::borrow::Cow;

use super::Model;
use crate::base::{Result, Warning, warning};
use crate::report::{AppliedRule, ModelSize, Optimization, Proof, Target, analysis};
use crate::transform::optimize::{self, Fired, Goal, Kernels, Rule};

/// Choices for [`Model::optimize_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OptimizeOptions {
    /// If it names a release or TFLite Micro, what that runtime lacks is rewritten too.
    pub target: Target,
    /// Rules of your own, which are tried before the others.
    pub rules: Vec<Rule>,
}

/// If rounding `UINT8` filters keeps the outputs this close, the cost of exact ones is spared.
const CLOSE_DECIBELS: f64 = 30.0;

struct Attempt<'a> {
    /// The given model itself if there was nothing to change.
    result: Cow<'a, Model>,
    fired: Fired,
    warnings: Vec<Warning>,
}

impl Model {
    /// Folds constants, fuses operators and drops those that do nothing, until no rule fits.
    ///
    /// The result has the same interface, and runs in each runtime in which this model does. Both are
    /// run on noise, and it is an error if they differ by more than rounding.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_float16.tflite")?;
    /// let mut options = tflir::OptimizeOptions::default();
    /// options.target.micro = true;
    /// let (repaired, report, _warnings) = model.optimize_with(&options)?;
    /// repaired.require_working(&options.target)?;
    /// assert!(report.proof.unproven.is_none());
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn optimize(&self) -> Result<(Self, Optimization, Vec<Warning>)> {
        self.optimize_with(&OptimizeOptions::default())
    }

    /// Like [`Model::optimize`], with options. It fails with the name of each op that the target
    /// lacks and that no rule can rewrite.
    pub fn optimize_with(
        &self,
        options: &OptimizeOptions,
    ) -> Result<(Self, Optimization, Vec<Warning>)> {
        let (mut attempt, mut proof) = self.attempt(options, false)?;
        let is_close = proof.as_ref().is_ok_and(|proof| proof.snr >= CLOSE_DECIBELS);
        if !is_close && attempt.fired.counts.contains_key(optimize::ROUNDING_RULE) {
            (attempt, proof) = self.attempt(options, true)?;
        }
        let (Attempt { result, fired, mut warnings }, proof) = (attempt, self.blame(proof)?);
        warnings.extend(
            proof.unproven.iter().map(|why| warning!(Incomplete, "the result is unproven: {why}")),
        );
        let mut result = result.into_owned();
        // Writing a model anew aligns its buffers, which may make it larger.
        result.verbatim = result.source.as_ref().map(|source| source.bytes.clone());
        let rules = fired
            .counts
            .into_iter()
            .map(|(name, count)| AppliedRule { name: name.to_owned(), count });
        let report = Optimization {
            rules: rules.collect(),
            before: self.measure()?,
            after: result.measure()?,
            proof,
        };
        Ok((result, report, warnings))
    }

    /// Whether [`Model::optimize_with`] has rules for all that `target` lacks. Nothing is run.
    pub fn can_be_repaired(&self, target: &Target) -> bool {
        self.rewritten(&OptimizeOptions { target: *target, rules: Vec::new() }, false).is_ok()
    }

    /// A result, and its proof or why that fails.
    fn attempt(
        &self,
        options: &OptimizeOptions,
        keeps_filters: bool,
    ) -> Result<(Attempt<'_>, Result<Proof>)> {
        let attempt = self.blame(self.rewritten(options, keeps_filters))?;
        let unrun = |unproven| Ok(Proof { samples: 0, snr: f64::INFINITY, unproven });
        let proof = match &attempt.result {
            Cow::Borrowed(_) => unrun(None),
            Cow::Owned(new) => match (self.tables_to_run(), new.tables_to_run()) {
                (Ok(before), Ok(after)) => optimize::prove(&before, &after, &attempt.fired),
                (Err(why), _) | (_, Err(why)) => unrun(Some(why.message().to_owned())),
            },
        };
        Ok((attempt, proof))
    }

    fn rewritten(&self, options: &OptimizeOptions, keeps_filters: bool) -> Result<Attempt<'_>> {
        let repairs = options.target.micro || options.target.runtime.is_some();
        let kernels = if repairs {
            Kernels::of_target(&options.target)
        } else {
            Kernels::running(&self.tables)
        };
        // Some faults lie in how the file is written, and not in its tables.
        let is_well_written = !repairs || self.require_working(&options.target).is_ok();
        let worked = is_well_written && kernels.errors(&self.tables).is_empty();
        let is_too_new =
            |(_, first)| kernels.micro || kernels.release.is_some_and(|release| release < first);
        let must_inline = repairs && analysis::storage_needs(&self.tables).any(is_too_new);
        let source = if must_inline { self.self_contained()? } else { Cow::Borrowed(self) };

        let mut module = source.import()?;
        let goal = Goal { kernels, repairs, keeps_filters, own_rules: &options.rules };
        let fired = optimize::optimize(&mut module, &goal)?;
        if fired.counts.is_empty() && (worked || !repairs) {
            return Ok(Attempt { result: Cow::Borrowed(self), fired, warnings: Vec::new() });
        }
        let (result, warnings) = module.export()?;
        if worked || repairs {
            kernels.require(&result.tables)?;
        }
        Ok(Attempt { result: Cow::Owned(result), fired, warnings })
    }

    pub(super) fn measure(&self) -> Result<ModelSize> {
        let stored = self.source.as_ref().map(|source| source.bytes.len() as u64);
        Ok(ModelSize {
            operators: self.tables.operators().count(),
            bytes: stored.map_or_else(|| self.size(), Ok)?,
        })
    }
}
