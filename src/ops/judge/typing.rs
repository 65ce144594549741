//! Checks an operator against the type combinations in its row, and infers the types of its results.

use crate::model::TensorType;
use crate::ops::facts::types::{self, Combination, Kernel, T, TypeSet};
use crate::ops::facts::{Port, Runtime};
use crate::ops::view::wording::any_of;
use crate::ops::view::{Arg, Effect, Fault, Judged, Op, Step, Stop, Violation, fault};

/// A combination that fits an operator.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    combination: &'static Combination,
    /// The first operand that is marked `T`.
    pub lead: Option<Arg<'a>>,
}

/// The first operand that does not fit a combination.
struct Mismatch {
    port: Port,
    wanted: TypeSet,
    /// The operand whose type it must have.
    like: Option<Port>,
}

impl Match<'_> {
    /// Whether this operand is marked `T`, which makes it data that the op passes through.
    pub fn is_data(self, port: Port) -> bool {
        entry(self.combination, port) == T
    }

    fn result_type(self, position: usize) -> Option<TensorType> {
        match entry(self.combination, Port::Output(position)) {
            T => self.lead.map(|lead| lead.ty),
            types if types.is_power_of_two() => types::members(types).next(),
            _ => None,
        }
    }
}

/// Gives the combination that fits, or `None` if the kernel only tolerates the types.
pub fn check<'a>(op: &mut Judged<'a>, kernel: Kernel) -> Step<Option<Match<'a>>> {
    let is_litert = op.runtime == Runtime::LiteRt;
    if let Some(found) = find(op, kernel, true) {
        give_types(op, found);
        return Ok(Some(found));
    }
    let sets_type = op.def.litert.sets_result_type;
    // A kernel that overwrites the types of its outputs needs only its inputs to fit.
    if sets_type
        && is_litert
        && let Some(found) = find(op, kernel, false)
    {
        give_types(op, found);
        return Ok(Some(found));
    }
    let stop = explain(op, kernel);
    let tolerated = if is_litert { op.def.litert.tolerated } else { None };
    let Some(found) = tolerated.and_then(|tolerated| find(op, tolerated, !sets_type)) else {
        return Err(stop);
    };
    if sets_type {
        give_types(op, found);
    }
    if op.def.micro.is_some_and(|micro| find(op, micro.types, true).is_some()) {
        op.tolerate(Err(stop.with_remark("these types are for TFLite Micro's kernel")));
    } else if is_misread_harmlessly(op, kernel) {
        op.tolerate(Err(stop));
    } else {
        op.miscomputes_unless(Err(stop));
    }
    Ok(None)
}

/// Whether the kernel gets the right value though it goes by another type than the stored one.
fn is_misread_harmlessly(op: &Op<'_>, kernel: Kernel) -> bool {
    // The first four bytes of a wider integer hold its value, if that is as small as an axis is.
    let is_one_wide_integer = |port| {
        op.at(port).is_some_and(|arg| {
            let is_wide = types::contains(types::I64 | types::U32 | types::U64, arg.ty);
            matches!(port, Port::Input(_)) && is_wide && arg.count().is(1)
        })
    };
    let mut mismatches =
        kernel.combinations.iter().filter_map(|it| fit(op, it, kernel.t, true).err());
    mismatches.any(|found| found.wanted == types::I32 && is_one_wide_integer(found.port))
}

/// Warns of each output whose stored type the kernel replaces.
pub fn check_stored(op: &mut Judged<'_>) {
    for position in 0..op.result_count() {
        let given = op.outcome.results[position].ty;
        let Some((output, ty)) = op.output(position).zip(given) else { continue };
        if output.ty != ty {
            let message = format!("{output} is stored as {}, but the op gives {ty}", output.ty);
            let violation = Violation::new(Fault::ResultType, Some(output.port), message);
            op.outcome.violations.push(violation.with_effect(Effect::Runs));
        }
    }
}

fn give_types(op: &mut Judged<'_>, found: Match<'_>) {
    for (position, result) in op.outcome.results.iter_mut().enumerate() {
        result.ty = found.result_type(position);
    }
}

fn find<'a>(op: &Op<'a>, kernel: Kernel, with_outputs: bool) -> Option<Match<'a>> {
    let mut combinations = kernel.combinations.iter();
    combinations.find_map(|combination| fit(op, combination, kernel.t, with_outputs).ok())
}

fn fit<'a>(
    op: &Op<'a>,
    combination: &'static Combination,
    t: TypeSet,
    with_outputs: bool,
) -> Result<Match<'a>, Mismatch> {
    let mut lead: Option<Arg<'a>> = None;
    let outputs = op.all_outputs().take(if with_outputs { usize::MAX } else { 0 });
    for arg in op.all_inputs().chain(outputs) {
        let (wanted, like) = match (entry(combination, arg.port), lead) {
            (T, Some(lead)) => (types::only(lead.ty), Some(lead.port)),
            (T, None) => {
                lead = Some(arg);
                (t, None)
            }
            (types, _) => (types, None),
        };
        if !types::contains(wanted, arg.ty) {
            return Err(Mismatch { port: arg.port, wanted, like });
        }
    }
    Ok(Match { combination, lead })
}

fn entry(combination: &Combination, port: Port) -> TypeSet {
    let (entries, position) = match port {
        Port::Input(position) => (combination.inputs, position),
        Port::Output(position) => (combination.outputs, position),
    };
    entries.get(position).or(entries.last()).copied().unwrap_or(types::ANY)
}

/// Says why no combination fits. It blames the operand at which the combinations that fit longest
/// fail.
#[cold]
fn explain(op: &Op<'_>, kernel: Kernel) -> Stop {
    let combinations = kernel.combinations.iter();
    let mut mismatches: Vec<_> =
        combinations.filter_map(|combination| fit(op, combination, kernel.t, true).err()).collect();
    let last = mismatches.iter().map(|mismatch| mismatch.port).max();
    let Some(arg) = last.and_then(|port| op.at(port)) else { return Stop::Unknown };
    let port = arg.port;
    mismatches.retain(|mismatch| mismatch.port == port);
    if let [only] = &mismatches[..]
        && let Some(like) = only.like.and_then(|port| op.at(port))
    {
        return fault!(Type(arg), "{arg} is {}, but {like} is {}", arg.ty, like.ty);
    }
    let wanted = mismatches.iter().fold(0, |all, mismatch| all | mismatch.wanted);
    let wanted = any_of(wanted);
    let who = if op.is_micro() { "TFLite Micro" } else { "the kernel" };
    let verb = if matches!(port, Port::Input(_)) { "takes" } else { "gives" };
    let depends_on_others = mismatches.len() < kernel.combinations.len();
    let first = op.optional(op.def.operands.position("input").unwrap_or(0));
    if let Some(input) = first
        && op.is_micro()
        && op.def.multiplies
        && input.ty == TensorType::F32
        && matches!(port, Port::Input(_))
        && arg.ty.is_integer()
        && arg.ty.bits() <= Some(8)
    {
        return fault!(
            Type(arg),
            "it is a hybrid layer, with {} {arg} on FLOAT32 {input}, and TFLite Micro has no \
             hybrid kernels",
            arg.ty
        );
    }
    let context = match first {
        Some(first) if depends_on_others && first.port != port => {
            format!("for {} {first} ", first.ty)
        }
        _ => String::new(),
    };
    fault!(Type(arg), "{arg} is {}, but {context}{who} {verb} {wanted}", arg.ty)
}
