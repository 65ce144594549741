//! The form that each operator takes, and why not a narrower one.

use half::f16;
use rustc_hash::{FxHashMap, FxHashSet};

use super::eligibility::{
    against_integers, decompositions, has_weights, is_concerned, is_large_constant,
};
use super::filters::Filter;
use super::naming::{layer_name, op_name};
use super::ranges::Ranges;
use super::scheme::{Form, Scheme};
use super::snapshot::{OpAt, operators};
use crate::ir::{Module, Operator};
use crate::report::KeptLayer;

/// Has each operator that has anything to quantize.
#[derive(Clone, Default)]
pub struct Plan(FxHashMap<OpAt, Choice>);

#[derive(Clone)]
struct Choice {
    /// The form, and then those to fall back on. With none, the operator stays float.
    forms: Vec<Form>,
    /// The first thing that kept it from the scheme.
    reason: Option<String>,
}

impl Plan {
    pub fn new(
        module: &Module,
        scheme: Scheme,
        skipped: &FxHashSet<OpAt>,
        ranges: &Ranges,
    ) -> Self {
        let (mut plan, decompositions) = (Self::default(), decompositions(module));
        for (at, op) in operators(module).filter(|&(_, op)| is_concerned(op, scheme)) {
            let mut choice = Choice::of((at, op), scheme, ranges);
            if skipped.contains(&at) {
                choice = Choice::float("it was skipped");
            } else if decompositions[at.0] && scheme.needs_samples() {
                choice = Choice::float("a runtime may use a float kernel for its whole composite");
            }
            plan.0.insert(at, choice);
        }
        if scheme == Scheme::Int8 {
            let is_unlike =
                |&(at, op): &_| plan.form(at).is_some() && ranges.joins_unlike(at.0, op);
            for (at, _) in operators(module).filter(is_unlike).collect::<Vec<_>>() {
                plan.0.entry(at).and_modify(|choice| {
                    choice.forms.insert(0, Form::WideJoin);
                    choice.reason = Some("it joins outputs of unlike ranges".to_owned());
                });
            }
        }
        plan
    }

    pub fn form(&self, at: OpAt) -> Option<Form> {
        self.0.get(&at)?.forms.first().copied()
    }

    pub fn has_any(&self) -> bool {
        self.0.values().any(|choice| !choice.forms.is_empty())
    }

    /// Gives an operator its next form.
    pub fn fall_back(&mut self, at: OpAt, objection: String) {
        let Some(choice) = self.0.get_mut(&at).filter(|it| !it.forms.is_empty()) else { return };
        let old = choice.forms.remove(0);
        if old == Form::WideJoin {
            choice.reason = None;
        } else if choice.forms.first().is_none_or(|new| new.scheme() != old.scheme()) {
            choice.reason.get_or_insert(objection);
        }
    }

    /// With all other operators in float.
    pub fn only(&self, part: &[OpAt]) -> Self {
        Self(part.iter().filter_map(|at| Some((*at, self.0.get(at)?.clone()))).collect())
    }

    pub fn promote(&mut self, (at, op): (OpAt, Operator<'_>), scheme: Scheme, ranges: &Ranges) {
        let mut choice = Choice::of((at, op), scheme, ranges);
        choice.reason = Some("--min-snr needs it".to_owned());
        self.0.insert(at, choice);
    }

    /// The operators that have a higher precision than was asked for.
    pub fn kept(&self, module: &Module) -> Vec<KeptLayer> {
        let kept = |(at, op)| {
            let reason = self.0.get(&at)?.reason.clone()?;
            let scheme = self.form(at).map_or(Scheme::Float32, Form::scheme).name();
            Some(KeptLayer { name: layer_name(op), op: op_name(op), scheme: scheme.into(), reason })
        };
        operators(module).filter_map(kept).collect()
    }
}

impl Choice {
    fn float(reason: &str) -> Self {
        Self { forms: Vec::new(), reason: Some(reason.to_owned()) }
    }

    fn of((at, op): (OpAt, Operator<'_>), scheme: Scheme, ranges: &Ranges) -> Self {
        let (mut forms, mut reason) = (scheme.forms(), None);
        let is_per_channel = op.def.quantizing.channel_axis.is_some();
        forms.retain(|form| match *form {
            Form::Integer(_, grid) => is_per_channel || !grid.is_per_channel,
            Form::Hybrid(grid) => (is_per_channel || !grid.is_per_channel) && has_weights(op),
            Form::WideJoin | Form::Half => true,
        });
        if scheme.needs_samples() {
            reason = against_integers(at.0, op, ranges);
            forms.retain(|form| reason.is_none() || form.activations().is_none());
        }
        let large = op.inputs().flatten().filter(|&input| is_large_constant(input));
        let largest = large.filter_map(Filter::whole).map(|it| it.largest()).fold(0.0, f32::max);
        if !largest.is_finite() {
            return Self::float("a constant of it is not finite");
        } else if scheme == Scheme::Float16 && largest > f16::MAX.to_f32() {
            return Self::float("a constant of it is too large for FLOAT16");
        }
        Self { forms, reason: reason.map(str::to_owned) }
    }
}
