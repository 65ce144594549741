//! Ops that run subgraphs, and ops on variables.

use std::rc::Rc;

use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, Values};
use crate::eval::stablehlo::program::Converted;
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::TensorType::{I32, Resource};
use crate::model::options::VarHandleOptions;

/// What an operator passes to its subgraphs. It keeps the first `own` inputs, such as a condition.
fn arguments<'a>(op: &Lowering<'a>, own: usize) -> Values<'a> {
    op.all_inputs()
        .skip(own)
        .filter(|input| input.ty != Resource)
        .map(SourceTensor::value)
        .collect()
}

/// The variables that these functions use, each once.
fn variables(functions: &[Rc<Converted>]) -> Vec<usize> {
    let mut numbers: Vec<_> =
        functions.iter().flat_map(|function| function.state.clone()).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// A composite runs its decomposition, as LiteRT does where no accelerator takes it over.
pub fn call<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let [function] = op.each_callee()?;
    Ok(op.source.state.call(&function, &arguments(op, 0)))
}

pub fn branch<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    // Branch 0 runs if the condition is true, so the index is the negated condition.
    choose(op, op.input(0)?.value().map("stablehlo.not").convert(I32))
}

pub fn case<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    choose(op, op.input(0)?.value())
}

fn choose<'a>(op: &Lowering<'a>, index: HloValue<'a>) -> Result<Values<'a>> {
    let (branches, arguments, state) = (op.callees()?, arguments(op, 1), op.source.state);
    if branches.is_empty() {
        return Err(unsupported!("it has no branches"));
    }
    let used = variables(&branches);
    let before = state.values(&used);
    let results = op.builder.choose(index, branches.len(), |number| {
        state.within(&used, &before, || state.call(&branches[number], &arguments))
    });
    Ok(state.take_back(&used, results))
}

pub fn while_loop<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let (functions, state) = (op.each_callee()?, op.source.state);
    let [condition, body] = &functions;
    if condition.changes_state || condition.callee.results.len() != 1 + condition.state.len() {
        return Err(unsupported!("its condition does more than to give one bool"));
    }
    let (used, mut first) = (variables(&functions), arguments(op, 0));
    let count = first.len();
    first.extend(state.values(&used));
    let run = |function: &Converted, carried: &[HloValue<'a>]| {
        state.within(&used, &carried[count..], || state.call(function, &carried[..count]))
    };
    let last = op.builder.repeat(
        &first,
        |carried| run(condition, carried)[0],
        |carried| run(body, carried),
    );
    Ok(state.take_back(&used, last))
}

/// The subgraph becomes part of `@init`.
pub fn call_once<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let ([function], program) = (op.each_callee()?, op.source.program);
    if op.source.index != program.entry || !op.source.state.used().is_empty() {
        return Err(unsupported!("it does not come before all other uses of variables"));
    }
    let mut initializers = program.initializers.borrow_mut();
    // The runtime runs a subgraph once, however many operators ask for that.
    if !initializers.iter().any(|earlier| Rc::ptr_eq(earlier, &function)) {
        initializers.push(function);
    }
    Ok(Values::new())
}

/// Inference has followed the handle to its uses, so all that is left is to name the variable.
pub fn var_handle<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let names = &op.source.program.variables.shared_names;
    let name = op.options::<VarHandleOptions>().shared_name.unwrap_or_default();
    names.borrow_mut().insert(op.output()?.resource()?, name[..].into());
    Ok(Values::new())
}

pub fn read_variable<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    Ok(op.source.state.read(op.output()?.variable(op.input(0)?.resource()?)?))
}

pub fn assign_variable<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let [handle, value] = op.inputs()?;
    op.source.state.write(value.variable(handle.resource()?)?, value.value());
    Ok(Values::new())
}
