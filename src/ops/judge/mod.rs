//! Judges one operator by its row: operand counts, then types, then scales, then its rule.
//!
//! The rules follow LiteRT's kernels. If the kernel checks for a mistake, the violation
//! [fails](super::Effect::Fails). If the kernel does not check, and computes something wrong, the
//! operator [miscomputes](super::Effect::Miscomputes).

mod passing;
mod typing;

use std::ops::RangeInclusive;

use super::definition::OpDef;
use super::facts::{Count, OpRole, Port, Runtime};
use super::view::wording::counted;
use super::view::{
    Int, Judged, MOST_COMPUTED, Op, Outcome, ResultFacts, Step, Stop, Tensors, fault, refuse_if,
    volume,
};
use crate::model::{StoredOperator, TensorType};

/// Whether the elements of a result of this type and size are computed, where its inputs are known.
pub fn computes(ty: TensorType, count: u64) -> bool {
    matches!(ty, TensorType::I32 | TensorType::I64 | TensorType::Bool)
        && count <= MOST_COMPUTED as u64
}

/// Judges an operator that has its outputs.
pub fn judge(
    def: &OpDef,
    operator: &StoredOperator,
    tensors: &dyn Tensors,
    runtime: Runtime,
) -> Outcome {
    run(def, Judged::new(Op::new(def, operator, tensors).on(runtime), false))
}

/// Judges an operator that is yet to be built. It may have no outputs, or have them left out.
pub fn judge_draft(def: &OpDef, operator: &StoredOperator, tensors: &dyn Tensors) -> Outcome {
    run(def, Judged::new(Op::new(def, operator, tensors), true))
}

fn run(def: &OpDef, mut op: Judged<'_>) -> Outcome {
    match apply(def, &mut op) {
        Ok(()) | Err(Stop::Unknown) => {
            typing::check_stored(&mut op);
            evaluate(def, &mut op);
        }
        Err(Stop::Violation(violation)) => {
            op.outcome.results.fill(ResultFacts::default());
            op.outcome.violations = vec![*violation];
        }
    }
    op.outcome
}

fn apply(def: &OpDef, op: &mut Judged<'_>) -> Step {
    if let Some(load) = def.loading {
        load(op).map_err(Stop::at_load)?;
    }
    check_operands(op)?;
    let kernel = match def.micro {
        Some(micro) if op.is_micro() => Some(micro.types),
        _ => def.litert.types,
    };
    if let Some(kernel) = kernel
        && let Some(found) = typing::check(op, kernel)?
    {
        passing::check(op, found)?;
    }
    if op.is_micro() {
        check_constants(op)?;
        op.miscomputes_unless(check_dense(op));
        check_outputs_are_filled(op)?;
    }
    def.rule.map_or(Ok(()), |rule| rule(op))
}

fn check_operands(op: &Judged<'_>) -> Step {
    let (def, accepted) = (op.def, op.def.operands.accepted());
    check_count("input", op.input_count(), accepted.clone())?;
    if let Count::Exactly(count) = def.results {
        check_count("output", op.result_count(), count..=count)?;
    }
    for position in 0..op.input_count() {
        // A variadic input of a builtin op must be present, unless the op runs subgraphs.
        let is_optional = if def.operands.is_variadic(position) {
            def.role != OpRole::Builtin || !def.calls.is_empty()
        } else {
            def.operands.is_optional(position) || position >= *accepted.start()
        };
        match op.stored_input(position) {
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
        && let Some(position) = (0..op.output_count()).find(|&at| op.stored_output(at).is_none())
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

fn check_dense(op: &Op<'_>) -> Step {
    op.all_inputs().try_for_each(|input| {
        refuse_if!(
            input.tensor.sparsity().is_some(),
            Type(input),
            "{input} is sparse, but TFLite Micro reads it as if it were dense"
        )
    })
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

fn evaluate(def: &OpDef, op: &mut Judged<'_>) {
    let Some(rule) = def.values else { return };
    for position in 0..op.result_count() {
        let ty = op.outcome.results[position].ty.or_else(|| Some(op.output(position)?.ty));
        let Ok(shape) = op.result_shape(position) else { return };
        let Some((ty, count)) = ty.zip(volume(&shape).index()) else { return };
        if !computes(ty, count as u64) {
            return;
        }
        let Ok(mut values) = rule(op, position, &shape) else { return };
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
