//! The form that each operator takes, and why not a narrower one.

use half::f16;
use rustc_hash::{FxHashMap, FxHashSet};

use super::convert::lstm;
use super::filters::{Filter, weight_operands};
use super::ranges::{Ranges, computed_floats};
use super::scheme::{Form, Scheme};
use super::snapshot::{OpAt, operators};
use crate::base::{ByteString, Result};
use crate::ir::calls::CallGraph;
use crate::ir::{Module, Operator, Tensor};
use crate::model::schema::tflite::BuiltinOperator::{DEQUANTIZE, QUANTIZE, STABLEHLO_COMPOSITE};
use crate::ops::{Flow, OpRole, Scaling};
use crate::report::KeptLayer;
use crate::transform::edit::Names;

/// A layer with fewer stays float where only weights are quantized: it would save little, and it is
/// often the first, whose errors count the most.
pub const FEWEST_WEIGHTS: u64 = 512;
/// With fewer, the conversion takes about what `FLOAT16` saves.
const FEWEST_HALVES: u64 = 128;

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

pub fn is_large_constant(tensor: Tensor<'_>) -> bool {
    tensor.is_float()
        && tensor.ty().element_count() >= Some(FEWEST_HALVES)
        && tensor.constant().is_some_and(|elements| elements.fits())
}

/// Whether it has weights for a hybrid kernel, and enough of them.
fn has_weights(op: Operator<'_>) -> bool {
    let weights = weight_operands(op).filter_map(|position| op.input(position));
    let counts = weights.map(|weights| Filter::whole(weights).and(weights.ty().element_count()));
    counts.sum::<Option<u64>>() >= Some(FEWEST_WEIGHTS)
}

fn is_concerned(op: Operator<'_>, scheme: Scheme) -> bool {
    let computes = op.def.flow == Flow::Plain && op.def.calls.is_empty();
    let mut tensors = op.inputs().chain(op.outputs()).flatten();
    match scheme {
        _ if !computes || op.is(QUANTIZE) || op.is(DEQUANTIZE) => false,
        Scheme::Int8 | Scheme::Int16x8 => tensors.any(Tensor::is_float),
        Scheme::DynamicInt8 | Scheme::DynamicInt4 => has_weights(op),
        Scheme::Float16 => op.def.role == OpRole::Builtin && tensors.any(is_large_constant),
        Scheme::Float32 => false,
    }
}

/// Why an operator cannot compute in integers, as far as its row and the samples tell.
fn against_integers(function: usize, op: Operator<'_>, ranges: &Ranges) -> Option<&'static str> {
    let is_computed = |position| op.input(position).is_some_and(|it| Filter::whole(it).is_none());
    let bias = op.def.operands.position("bias");
    let is_odd = |tensor: Tensor<'_>| {
        let is_finite = || tensor.floats().is_some_and(|all| all.iter().all(|it| it.is_finite()));
        tensor.is_float() && tensor.defining_constant().is_some() && !is_finite()
    };
    if let Some(objection) = op.def.quantizing.objection {
        Some(objection)
    } else if op.def.scaling == Scaling::Own || !op.def.is_tfl() {
        Some("it has no kernel that reads scales")
    } else if weight_operands(op).chain(bias).any(is_computed) {
        Some("its weights are computed")
    } else if op.def.operands.has_state() {
        lstm::objection(op).or_else(|| ranges.objection(function, computed_floats(op)))
    } else if op.inputs().flatten().any(is_odd) {
        Some("an operand of it is a variable, or is not finite")
    } else {
        ranges.objection(function, computed_floats(op))
    }
}

/// For each function, whether a composite leads to it.
fn decompositions(module: &Module) -> Vec<bool> {
    let calls = CallGraph::of_module(module);
    let is_decomposition = |&callee: &usize| {
        calls.calls_to(callee).iter().any(|site| {
            let caller = module.functions[site.caller].operator(site.op);
            caller.is_some_and(|op| op.is(STABLEHLO_COMPOSITE))
        })
    };
    calls.reachable((0..module.functions.len()).filter(is_decomposition))
}

/// The operators that `names` stand for: those of an op, the writer of a tensor, or the readers of a
/// constant.
pub fn named(module: &Module, names: &[String]) -> Result<FxHashSet<OpAt>> {
    let (mut found, tensors) = (FxHashSet::default(), Names::of(module));
    for name in names {
        let mut of_op = operators(module).filter(|&(_, op)| op_name(op) == *name).peekable();
        if of_op.peek().is_some() {
            found.extend(of_op.map(|(at, _)| at));
            continue;
        }
        let listed = &tensors.tensors[tensors.find(name)?[0].tensor];
        let function = &module.functions[listed.function];
        for tensor in listed.values.iter().filter_map(|&value| function.tensor(value)) {
            let layers = tensor.producer().map_or_else(|| tensor.users().collect(), |op| vec![op]);
            found.extend(layers.into_iter().map(|op| (listed.function, op.id())));
        }
    }
    Ok(found)
}

pub fn layer_name(op: Operator<'_>) -> ByteString {
    let name = op.output(0).and_then(Tensor::name);
    name.map(ByteString::abridged_tensor_name).unwrap_or_default()
}

pub fn op_name(op: Operator<'_>) -> String {
    op.code().map_or_else(|_| op.name().to_string(), |code| code.to_string())
}
