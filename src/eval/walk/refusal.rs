//! Finds all that keeps a model from running, as far as that shows without any input.

use std::collections::BTreeMap;

use super::state::TableOp;
use crate::base::{Error, ErrorKind, Result, invalid, unsupported};
use crate::eval::{kernels, stablehlo};
use crate::model::constant::decode;
use crate::model::schema::tflite::BuiltinOperator::CALL;
use crate::model::{OperatorCode, StoredModel, keys};
use crate::ops::infer::{self, InferOptions};
use crate::ops::{self, Effect, Fault, Flow, OpDef, Provider, Runtime, Violation, counted};

/// Fails unless the subgraphs that are `reached` can run.
pub fn check(model: &StoredModel, reached: &[bool], runtime: Runtime) -> Result<()> {
    let is_micro = runtime == Runtime::Micro;
    if !is_micro && model.metadata(keys::COMPRESSION).is_some() {
        return Err(unsupported!("only TFLite Micro can read the model's compressed constants"));
    }
    // TFLite Micro prepares every subgraph, whether or not anything calls it.
    let subgraphs = model.subgraphs.iter().zip(reached).filter(|&(_, &is_run)| is_run || is_micro);
    let mut lacking = BTreeMap::<_, usize>::new();
    for operator in subgraphs.flat_map(|(subgraph, _)| &subgraph.operators) {
        let code = model.code(operator);
        if let Some(lack) = lack(code, ops::for_kernel(code, &operator.options), runtime) {
            *lacking.entry((lack, code.to_string())).or_default() += 1;
        }
    }
    if !lacking.is_empty() {
        return Err(list_lacking(&lacking));
    }
    if is_micro { check_for_micro(model) } else { Ok(()) }
}

/// Who has no kernel for an op, if anyone.
fn lack(code: &OperatorCode, def: &OpDef, runtime: Runtime) -> Option<&'static str> {
    let is_known = def.flow != Flow::Plain
        || TableOp::of(code).is_some()
        || code.custom == decode::OP
        || stablehlo::has_rule(code)
        || kernels::stands_alone(code);
    match runtime {
        Runtime::Micro if def.micro.is_none() => Some("TFLite Micro"),
        Runtime::LiteRt
            if code.is_custom() && def.micro.is_some() && def.provider == Provider::Elsewhere =>
        {
            Some("LiteRT")
        }
        Runtime::LiteRt if code.builtin == CALL => Some("LiteRT"),
        _ if is_known => None,
        _ => Some("tflir"),
    }
}

fn list_lacking(lacking: &BTreeMap<(&str, String), usize>) -> Error {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for ((who, op), &count) in lacking {
        lists.entry(who).or_default().push(format!("{op} ({})", counted(count, "operator")));
    }
    let sentence = |(who, ops): (_, Vec<_>)| format!("{who} has no kernel for {}", ops.join(", "));
    let sentences: Vec<_> = lists.into_iter().map(sentence).collect();
    Error::new(ErrorKind::Unsupported, sentences.join("; "))
}

/// TFLite Micro goes by the stored shapes, so all its objections are known in advance.
fn check_for_micro(model: &StoredModel) -> Result<()> {
    let options = InferOptions { runtime: Runtime::Micro, ..InferOptions::default() };
    let inference = infer::infer(model, options);
    let Some((subgraph, position, violation)) =
        inference.violations().find(|(.., violation)| spoils_results(violation))
    else {
        return Ok(());
    };
    let outcome = if violation.is_fatal() { "refuses" } else { "misreads" };
    let error = invalid!("TFLite Micro {outcome} it: {}", violation.message);
    Err(at_operator(error, model, subgraph, position))
}

/// Whether a runtime gives no results, or others than the op stands for. Unequal scales on an op
/// that only moves integers do not count, since those are moved all the same.
pub fn spoils_results(violation: &Violation) -> bool {
    violation.is_fatal()
        || violation.effect == Effect::Miscomputes && violation.fault != Fault::Rescale
}

pub fn at_operator(error: Error, model: &StoredModel, subgraph: usize, position: usize) -> Error {
    let code = model.code(&model.subgraphs[subgraph].operators[position]);
    error
        .within(format_args!("operator {position} ({code})"))
        .within(format_args!("subgraph {subgraph}"))
}
