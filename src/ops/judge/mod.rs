//! Judges one operator by its row: operand counts, then types, then scales, then its rule.
//!
//! The rules follow LiteRT's kernels. If the kernel checks for a mistake, the violation
//! [fails](Effect::Fails). If the kernel does not check, and computes something wrong, the
//! operator [miscomputes](Effect::Miscomputes).

mod arg;
mod int;
mod loading;
mod op;
pub mod scales;
mod typing;
mod violation;
pub mod wording;

use std::ops::RangeInclusive;

pub use arg::Arg;
pub use int::{Int, Ints, volume};
pub use op::{Op, OptionList};
use smallvec::{SmallVec, smallvec};
pub use violation::{Effect, Fault, Port, Step, Stop, Violation};
pub(crate) use violation::{fault, refuse_if};

use self::wording::counted;
use super::{Count, Known, Node, OpDef, OpRole, Operand};
use crate::model::{Indices, TensorType};

/// The most elements of a result that are computed. That is enough for a shape, and for the tensors
/// that a shape is computed from.
const MOST_COMPUTED: usize = 64;

/// Whether the elements of a result of this type and size are computed, where its inputs are known.
pub fn computes(ty: TensorType, count: u64) -> bool {
    matches!(ty, TensorType::I32 | TensorType::I64 | TensorType::Bool)
        && count <= MOST_COMPUTED as u64
}

/// Checks ranks, shapes, options and scales, and gives the shapes of the results.
pub type Rule = fn(&mut Op<'_>) -> Step;

/// Computes the elements of a result, given its position and its shape, which is known and small.
pub type Evaluator = fn(&Op<'_>, usize, &[Int]) -> Step<Ints>;

/// Whose kernels an operator is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Runtime {
    #[default]
    LiteRt,
    Micro,
}

/// All that follows from one operator's inputs and options.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub results: SmallVec<[ResultFacts; 1]>,
    /// The multiply-accumulates of one run, unless a size that they depend on is unknown.
    pub macs: Option<u64>,
    /// A fatal violation is always the only one, and then nothing is known of the results.
    pub violations: Vec<Violation>,
}

#[derive(Clone, Debug, Default)]
pub struct ResultFacts {
    /// `None` where only the output itself can say, as for `CAST`.
    pub ty: Option<TensorType>,
    /// With -1 for an unknown size, or `None` for an unknown rank.
    pub shape: Option<Indices>,
    /// The position of the input whose quantization it must have.
    pub quantized_like: Option<usize>,
    /// The elements of a small tensor of integers, if any is known.
    pub values: Option<Ints>,
}

impl Outcome {
    /// The violation that stops the operator.
    pub fn failure(&self) -> Option<&Violation> {
        self.violations.iter().find(|violation| violation.is_fatal())
    }
}

/// Judges an operator that has its outputs.
pub fn judge(def: &OpDef, node: Node<'_>, runtime: Runtime) -> Outcome {
    run(def, node, runtime, false)
}

/// Judges an operator that is yet to be built. It may have no outputs, or have them left out.
pub fn judge_draft(def: &OpDef, node: Node<'_>) -> Outcome {
    run(def, node, Runtime::LiteRt, true)
}

/// An operator as its rule sees it, for other code that reads operands and options. It runs no
/// rule.
pub fn view<'a>(def: &'a OpDef, node: Node<'a>) -> Op<'a> {
    let outcome = Outcome { results: SmallVec::new(), macs: None, violations: Vec::new() };
    Op { def, runtime: Runtime::LiteRt, node, is_draft: false, outcome }
}

fn run<'a>(def: &'a OpDef, node: Node<'a>, runtime: Runtime, is_draft: bool) -> Outcome {
    let count = match (node.output_count(), def.results) {
        (0, Count::Exactly(count)) if is_draft => count,
        (0, Count::Any) if is_draft => 1,
        (count, _) => count,
    };
    let results = smallvec![ResultFacts::default(); count];
    let macs = if def.multiplies { None } else { Some(0) };
    let outcome = Outcome { results, macs, violations: Vec::new() };
    let mut op = Op { def, runtime, node, is_draft, outcome };
    match apply(&mut op) {
        Ok(()) | Err(Stop::Unknown) => {
            typing::check_stored(&mut op);
            evaluate(&mut op);
        }
        Err(Stop::Violation(violation)) => {
            op.outcome.results.fill(ResultFacts::default());
            op.outcome.violations = vec![*violation];
        }
    }
    op.outcome
}

fn apply(op: &mut Op<'_>) -> Step {
    loading::check(op)?;
    check_operands(op)?;
    let def = op.def;
    let kernel = match def.micro {
        Some(micro) if op.is_micro() => Some(micro.types),
        _ => def.types,
    };
    if let Some(kernel) = kernel
        && let Some(found) = typing::check(op, kernel)?
    {
        scales::check(op, found)?;
    }
    if op.is_micro() {
        check_constants(op)?;
        check_outputs_are_filled(op)?;
    }
    def.rule.map_or(Ok(()), |rule| rule(op))
}

fn check_operands(op: &Op<'_>) -> Step {
    let (def, node) = (op.def, op.node);
    check_count("input", node.input_count(), def.accepted_inputs())?;
    if let Count::Exactly(count) = def.results {
        check_count("output", op.result_count(), count..=count)?;
    }
    for position in 0..node.input_count() {
        // A variadic input of a builtin op must be present, unless the op runs subgraphs.
        let is_optional = match def.operands.is_variadic(position) {
            true => def.role != OpRole::Builtin || !def.calls.is_empty(),
            false => {
                def.operands.is_optional(position) || position >= *def.accepted_inputs().start()
            }
        };
        match node.input(position) {
            None if !is_optional => return Err(op.left_out(Port::Input(position))),
            Some(state) if def.operands.is_state(position) && !op.is_draft => {
                let input = op.input(position)?;
                refuse_if!(
                    !state.tensor.is_variable,
                    Operands(input),
                    "{input} holds the op's state, but is not marked as a variable"
                )?;
            }
            _ => {}
        }
    }
    // Only loops and branches pass over an output that is left out.
    if def.role == OpRole::Builtin
        && def.calls.is_empty()
        && !op.is_draft
        && let Some(position) = (0..node.output_count()).find(|&at| node.output(at).is_none())
    {
        return Err(op.left_out(Port::Output(position)));
    }
    Ok(())
}

fn check_count(noun: &str, count: usize, accepted: RangeInclusive<usize>) -> Step {
    let accepted = match (*accepted.start(), *accepted.end()) {
        _ if accepted.contains(&count) => return Ok(()),
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    Err(fault!(Operands, "it has {}, but takes {accepted}", counted(count, noun)))
}

fn check_constants(op: &Op<'_>) -> Step {
    for input in op.all_inputs() {
        let Port::Input(position) = input.port else { continue };
        let is_computed = !input.is_constant() && !input.count().is(0);
        refuse_if!(
            is_computed && op.def.operands.is_constant_on_micro(position),
            Operands(input),
            "{input} is computed, but TFLite Micro needs a constant"
        )?;
    }
    Ok(())
}

/// TFLite Micro takes an output with a size of 0 for a dynamic one, and refuses it. The shape `[0]`
/// passes, because old converters wrote that for a scalar.
fn check_outputs_are_filled(op: &Op<'_>) -> Step {
    op.all_outputs().try_for_each(|output| {
        let shape = &output.tensor.shape;
        refuse_if!(
            shape.len() > 1 && shape.contains(&0),
            StoredShape(output),
            "{output} is stored with shape {shape:?}, but TFLite Micro has no empty results"
        )
    })
}

fn evaluate(op: &mut Op<'_>) {
    let Some(evaluator) = op.def.evaluator else { return };
    for position in 0..op.result_count() {
        let ty = op.outcome.results[position].ty.or_else(|| Some(op.output(position)?.ty));
        let Ok(shape) = op.result_shape(position) else { return };
        let Some((ty, count)) = ty.zip(volume(&shape).index()) else { return };
        if !computes(ty, count as u64) {
            return;
        }
        let Ok(mut values) = evaluator(op, position, &shape) else { return };
        // A value that the type cannot hold becomes unknown, since the runtime would wrap it. So
        // does a value at either end of INT64, since `Int` may have saturated there.
        let (least, most) = ty.range();
        let holds = |value: i64| (least..=most).contains(&value) && value.abs() < i64::MAX;
        for value in values.iter_mut().filter(|value| !value.get().is_some_and(holds)) {
            *value = Int::UNKNOWN;
        }
        if values.len() == count && values.iter().any(|value| value.is_known()) {
            op.outcome.results[position].values = Some(values);
        }
    }
}

pub(super) fn small_integers(operand: Operand<'_>) -> Option<Ints> {
    let arg = Arg::new(&super::table::UNKNOWN, Port::Input(0), operand, Known::stored(operand));
    let is_plain = matches!(arg.ty, TensorType::I32 | TensorType::I64 | TensorType::Bool);
    if arg.is_constant() && is_plain { arg.values_up_to(MOST_COMPUTED).ok() } else { None }
}
