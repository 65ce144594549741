//! What a rule is, and the count of those that were applied.

use std::collections::BTreeMap;

use super::patch::Patch;
use crate::ir::Operator;

/// Reads an operator, and either ends in [`Patch::replace`] or gives `None`.
type Apply = fn(Operator<'_>, &Patch<'_>) -> Option<()>;

/// One rewrite for [`Model::optimize`](crate::Model::optimize).
///
/// ```
/// use tflir::ir::OperationState;
/// use tflir::rewrite::{Operator, Patch, Rule};
///
/// fn tanh_by_logistic(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
///     let doubled = patch.wire(op.input(0)?) * 2.0;
///     let logistic = patch.add(OperationState::new("tfl.logistic"), &[doubled]);
///     patch.replace([logistic * 2.0 - 1.0])
/// }
///
/// let mut options = tflir::OptimizeOptions::default();
/// options.rules.push(Rule::new("tanh-by-logistic", &["tfl.tanh"], tanh_by_logistic));
/// let model = tflir::Model::open("testdata/samples/float_twin.tflite")?;
/// let (_model, report, _warnings) = model.optimize_with(&options)?;
/// assert!(report.rules.iter().any(|rule| rule.name == "tanh-by-logistic"));
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub(super) name: &'static str,
    /// The names of the ops that it is tried on. With none, it is tried on each op without effects.
    pub(super) ops: &'static [&'static str],
    pub(super) apply: Apply,
    pub(super) purpose: Purpose,
    pub(super) fidelity: Fidelity,
}

/// Decides which patches of a rule are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Those that leave fewer operators, no more bytes, and nothing that the runtime lacks.
    Simplify,
    /// Those for an operator that the runtime lacks.
    Lower,
    /// All, since a user asked for the rule.
    Own,
}

/// How far a rule may move the results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fidelity {
    #[default]
    Exact,
    /// Floats may differ in their last digits.
    RoundsFloats,
    /// Quantized numbers may differ by a few steps.
    RoundsIntegers,
}

impl Rule {
    /// A rule for operators with these names, which keeps floats to rounding and integers exactly.
    ///
    /// Each patch is applied if its results have the operator's types. It must not bring the
    /// operator back, or optimizing ends at a limit.
    pub const fn new(name: &'static str, ops: &'static [&'static str], apply: Apply) -> Self {
        Self { name, ops, apply, purpose: Purpose::Own, fidelity: Fidelity::RoundsFloats }
    }

    pub(super) const fn rounding_floats(self) -> Self {
        Self { fidelity: Fidelity::RoundsFloats, ..self }
    }

    pub(super) const fn rounding_integers(self) -> Self {
        Self { fidelity: Fidelity::RoundsIntegers, ..self }
    }
}

pub const fn simplifying(name: &'static str, ops: &'static [&'static str], apply: Apply) -> Rule {
    Rule { name, ops, apply, purpose: Purpose::Simplify, fidelity: Fidelity::Exact }
}

pub const fn lowering(name: &'static str, ops: &'static [&'static str], apply: Apply) -> Rule {
    Rule { purpose: Purpose::Lower, ..simplifying(name, ops, apply) }
}

/// The rules that were applied.
#[derive(Default)]
pub struct Fired {
    pub counts: BTreeMap<&'static str, usize>,
    /// That of the least exact among them.
    pub(super) fidelity: Fidelity,
}

impl Fired {
    pub(super) fn add(&mut self, name: &'static str, fidelity: Fidelity) {
        *self.counts.entry(name).or_default() += 1;
        self.fidelity = self.fidelity.max(fidelity);
    }

    pub(super) fn total(&self) -> usize {
        self.counts.values().sum()
    }
}
