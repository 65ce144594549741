//! Rewrites each `tanh(x)` as `2 * logistic(2 * x) - 1`, for an accelerator that lacks TANH.
//!
//! `cargo run --example rewrite_op -- testdata/models/quant_aeq_dynamic_int8.tflite out.tflite`

use std::env;

use anyhow::{Context, Result, bail};
use tflir::TensorType;
use tflir::ir::{Elements, Function, OpId, OperationState, ValueId};

fn main() -> Result<()> {
    let [input, output] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: rewrite_op MODEL OUT");
    };
    let mut module = tflir::read(input)?;
    let mut count = 0;
    for function in module.functions_mut() {
        let matches: Vec<_> = function.walk().filter(|&op| is_float_tanh(function, op)).collect();
        count += matches.len();
        matches.into_iter().try_for_each(|op| rewrite(function, op))?;
    }
    for warning in module.write(output)? {
        eprintln!("warning: {warning}");
    }
    println!("ops rewritten: {count}");
    Ok(())
}

fn is_float_tanh(function: &Function, op: OpId) -> bool {
    let op = function.op(op);
    let is_float = |value| function.type_of(value).storage() == Some(TensorType::F32);
    op.name() == "tfl.tanh" && matches!(*op.operands(), [x] if is_float(x))
}

fn rewrite(function: &mut Function, tanh: OpId) -> Result<()> {
    let x = function.op(tanh).operands()[0];
    let old = function.op(tanh).result(0).context("TANH has no result")?;

    let mut builder = Builder { function, before: tanh };
    let (one, two) = (builder.scalar(1.0)?, builder.scalar(2.0)?);
    let doubled = builder.binary("tfl.mul", x, two)?;
    let logistic = builder.unary("tfl.logistic", doubled)?;
    let stretched = builder.binary("tfl.mul", logistic, two)?;
    let new = builder.binary("tfl.sub", stretched, one)?;

    // Applications may look the tensor up by its name.
    if let Some(name) = function.name_of(old).cloned() {
        function.set_name(new, name);
    }
    function.replace_all_uses(old, new);
    Ok(function.erase(tanh)?)
}

/// Inserts ops of one result each.
struct Builder<'a> {
    function: &'a mut Function,
    before: OpId,
}

impl Builder<'_> {
    fn scalar(&mut self, value: f32) -> Result<ValueId> {
        let value = Elements::from_f32(&[], &[value])?;
        let state = OperationState::new("tfl.pseudo_const").result_types([value.ty().clone()]);
        self.insert(state.attribute("value", value))
    }

    fn unary(&mut self, name: &str, x: ValueId) -> Result<ValueId> {
        let ty = self.function.type_of(x).clone();
        self.insert(OperationState::new(name).operands([x]).result_types([ty]))
    }

    fn binary(&mut self, name: &str, left: ValueId, right: ValueId) -> Result<ValueId> {
        let state = OperationState::new(name)
            .operands([left, right])
            .attribute("fused_activation_function", "NONE")
            .infer_result_type(self.function)?;
        self.insert(state)
    }

    fn insert(&mut self, state: OperationState) -> Result<ValueId> {
        let op = self.function.insert_before(self.before, state)?;
        self.function.op(op).result(0).context("the op has no result")
    }
}
