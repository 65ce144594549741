//! Rewrites each `tanh(x)` as `2 * logistic(2 * x) - 1`, for an accelerator that lacks TANH.
//!
//! `cargo run --example rewrite_op -- testdata/models/quant_aeq_dynamic_int8.tflite out.tflite`

use std::env;

use anyhow::{Context, Result, bail};
use tflir::TensorType;
use tflir::ir::{Elements, OpId, OperationState, ValueId};
use tflir::rewrite::{Operator, Rewriter};

fn main() -> Result<()> {
    let [input, output] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: rewrite_op MODEL OUT");
    };
    let mut module = tflir::read(input)?;
    module.rewrite(expand_all)?;
    for warning in module.write(output)? {
        eprintln!("warning: {warning}");
    }
    Ok(())
}

pub(crate) fn expand_all(rewriter: &mut Rewriter) -> Result<()> {
    let operators = rewriter.function().operators();
    let matches: Vec<_> = operators.filter(is_float_tanh).map(Operator::id).collect();
    matches.into_iter().try_for_each(|tanh| expand(rewriter, tanh))
}

fn is_float_tanh(operator: &Operator) -> bool {
    let storage = operator.input(0).and_then(|input| input.ty().storage());
    operator.name() == "tfl.tanh" && storage == Some(TensorType::F32)
}

fn expand(rewriter: &mut Rewriter, tanh: OpId) -> Result<()> {
    let x = rewriter.operator(tanh)?.input(0).context("TANH has no input")?;
    let (x, ty) = (x.id(), x.ty().clone());
    let one = rewriter.constant(Elements::from_f32(&[], &[1.0])?)?;
    let two = rewriter.constant(Elements::from_f32(&[], &[2.0])?)?;

    let mut insert = |name: &str, operands: &[ValueId]| -> Result<ValueId> {
        let state = OperationState::new(name).operands(operands.iter().copied());
        let op = rewriter.insert_before(tanh, state.result_types([ty.clone()]))?;
        Ok(rewriter.operator(op)?.output(0).context("the operator has no output")?.id())
    };
    let doubled = insert("tfl.mul", &[x, two])?;
    let logistic = insert("tfl.logistic", &[doubled])?;
    let stretched = insert("tfl.mul", &[logistic, two])?;
    let result = insert("tfl.sub", &[stretched, one])?;

    // The result takes over the old one's name, calibrated range and control dependencies.
    Ok(rewriter.replace(tanh, &[result])?)
}
