//! Finds the kernel for an operator and the inputs that it has got.

use super::budget::COMPUTED_BYTE_COST;
use super::cache::{Prepared, is_setting};
use super::constants::{self, Origin};
use super::excerpt::{Excerpt, Passed};
use super::plan::{Plan, Step, SubgraphPlan};
use super::refusal::spoils_results;
use crate::base::{Result, invalid, limits, unsupported};
use crate::eval::kernel::{Inputs, Kernel, Outputs, Task};
use crate::eval::value::{Shape, Value};
use crate::eval::{interpreter, kernels, stablehlo};
use crate::ir::Module;
use crate::model::constant::decode::{self, Decoder};
use crate::model::{StoredTensor, TensorType};
use crate::ops::infer::is_static;
use crate::ops::{self, Op, OpDef, ResultFacts, Runtime};

/// What the rule of an op says of one output.
struct Output {
    ty: TensorType,
    /// With 0 for a size that depends on data.
    shape: Shape,
    is_known: bool,
}

pub fn prepare(
    plan: &Plan<'_>,
    graph: &SubgraphPlan<'_>,
    step: &Step<'_>,
    inputs: &Inputs,
) -> Result<Prepared> {
    let passed = passed(plan, graph, step, inputs);
    let excerpt = Excerpt::new(plan.model, graph.subgraph, step.operator, &passed);
    let (outputs, [products, written]) = judge(&excerpt, step.def, plan.runtime)?;
    let read = passed.iter().map(|passed| match passed {
        Passed::AsInput(value) => value.bytes() as u64,
        _ => 0,
    });
    let byte_cost = if step.def.scaling.moves_values() { 1 } else { COMPUTED_BYTE_COST };
    let work = products + byte_cost * (written + read.sum::<u64>());
    Ok(Prepared { kernel: kernel(plan, graph, step, inputs, &passed, excerpt, outputs)?, work })
}

fn kernel(
    plan: &Plan<'_>,
    graph: &SubgraphPlan<'_>,
    step: &Step<'_>,
    inputs: &Inputs,
    passed: &[Passed<'_>],
    mut excerpt: Excerpt,
    outputs: Vec<Output>,
) -> Result<Box<dyn Kernel>> {
    if step.code.custom == decode::OP {
        return Ok(decoding(excerpt.outputs().cloned().collect()));
    }
    if outputs.iter().all(|output| output.is_known && output.shape.contains(&0)) {
        let empty = |(tensor, output): (_, &Output)| constants::blank(tensor, &output.shape);
        let empty: Outputs = excerpt.outputs().zip(&outputs).map(empty).collect::<Result<_>>()?;
        return Ok(Box::new(move |_: &mut Inputs| Ok(empty.clone())));
    }

    let is_empty = |input: &Value| input.count() == 0;
    let needs_rule = plan.prefers_rules || inputs.0.iter().flatten().any(is_empty);
    if !(needs_rule && stablehlo::has_rule(step.code)) {
        let is_fixed = |passed: &Passed<'_>| !matches!(passed, Passed::AsInput(_));
        let constant =
            |(input, passed): (&Option<Value>, _)| input.clone().filter(|_| is_fixed(passed));
        let constants: Vec<_> = inputs.0.iter().zip(passed).map(constant).collect();
        let shapes: Vec<_> = outputs.iter().map(|output| output.shape.clone()).collect();
        let tensors = excerpt.tensors();
        let op = Op::new(step.def, excerpt.operator(), &tensors).on(plan.runtime);
        let by_rule = |input| by_rule(plan, graph, step, input).ok();
        let task = Task { op, output_shapes: &shapes, constants: &constants, by_rule: &by_rule };
        if let Some(kernel) = kernels::prepare(step.code, &task)? {
            return Ok(kernel);
        }
    }
    let has_strings = inputs.0.iter().flatten().any(|input| input.ty() == TensorType::String);
    if has_strings || !outputs.iter().all(|it| it.is_known) || !stablehlo::has_rule(step.code) {
        return Err(unsupported!("tflir has no kernel for these types and options"));
    }
    excerpt.describe_outputs(outputs.into_iter().map(|output| (output.ty, output.shape)));
    excerpt.add_region(plan.model, step.def)?;
    interpreted(excerpt, plan.runtime)
}

/// What the StableHLO rule of an op with one input and one output gives for `input`.
fn by_rule(
    plan: &Plan<'_>,
    graph: &SubgraphPlan<'_>,
    step: &Step<'_>,
    input: Value,
) -> Result<Value> {
    let passed = [Passed::AsInput(&input)];
    let mut excerpt = Excerpt::new(plan.model, graph.subgraph, step.operator, &passed);
    let (outputs, _) = judge(&excerpt, step.def, plan.runtime)?;
    excerpt.describe_outputs(outputs.into_iter().map(|output| (output.ty, output.shape)));
    let mut inputs = Inputs([Some(input)].into_iter().collect());
    let output = interpreted(excerpt, plan.runtime)?.run(&mut inputs)?.pop();
    output.ok_or_else(|| invalid!("it has no output"))
}

fn passed<'v>(
    plan: &Plan<'_>,
    graph: &SubgraphPlan<'_>,
    step: &Step<'_>,
    inputs: &'v Inputs,
) -> Vec<Passed<'v>> {
    let pass = |(position, &index): (usize, &i32)| {
        let Some(value) = inputs.optional(position) else { return Passed::LeftOut };
        match graph.origins[index as usize] {
            Origin::Stored if plan.palette(graph, index as usize).is_none() => Passed::AsStored,
            Origin::Varying if !is_setting(step.def, position) => Passed::AsInput(value),
            _ => Passed::AsConstant(value),
        }
    };
    step.operator.inputs.iter().enumerate().map(pass).collect()
}

/// Applies the op's rule and the limits. Also counts the products and the bytes of the outputs.
fn judge(excerpt: &Excerpt, def: &OpDef, runtime: Runtime) -> Result<(Vec<Output>, [u64; 2])> {
    let outcome = ops::judge(def, excerpt.operator(), &excerpt.tensors(), runtime);
    if let Some(violation) = outcome.violations.iter().find(|found| spoils_results(found)) {
        return Err(invalid!("{}", violation.message));
    }
    let products = outcome.macs.unwrap_or(0);
    limits::OPERATOR_STEPS.check(products)?;
    let output = |(tensor, facts)| output(def, tensor, facts);
    let outputs: Vec<_> =
        excerpt.outputs().zip(outcome.results).map(output).collect::<Result<_>>()?;
    let sizes = outputs.iter().map(|output| constants::size_in_bytes(output.ty, &output.shape));
    let bytes = sizes.fold(0, usize::saturating_add);
    limits::TENSOR_BYTES.check(bytes)?;
    Ok((outputs, [products, bytes as u64]))
}

fn output(def: &OpDef, tensor: &StoredTensor, facts: ResultFacts) -> Result<Output> {
    let shape = if def.rule.is_some() { facts.shape } else { Some(tensor.shape[..].into()) };
    let is_binding = def.litert.trusts_stored_shape
        && !tensor.shape.is_empty()
        && is_static(tensor.dimensions());
    if let Some(shape) = shape.as_ref().filter(|&shape| is_binding && shape[..] != tensor.shape[..])
    {
        let stored = &tensor.shape;
        return Err(invalid!(
            "output is stored with shape {stored:?}, but the op gives {shape:?}, and this kernel goes by the stored one"
        ));
    }
    Ok(Output {
        ty: facts.ty.unwrap_or(tensor.ty),
        shape: shape.iter().flatten().map(|&size| size.max(0) as usize).collect(),
        is_known: shape.as_deref().is_some_and(is_static),
    })
}

/// A kernel that runs the StableHLO rule of the op.
fn interpreted(excerpt: Excerpt, runtime: Runtime) -> Result<Box<dyn Kernel>> {
    let Excerpt { model, inputs: taken, variables } = excerpt;
    let program =
        interpreter::compile(&stablehlo::for_interpreter(&model, runtime)?, Module::MAIN)?;
    Ok(Box::new(move |inputs: &mut Inputs| {
        let arguments = taken.iter().map(|&position| inputs.take(position));
        let mut results = program.run(arguments.collect::<Result<_>>()?)?;
        let states = results.drain(results.len() - variables.len()..);
        variables
            .iter()
            .zip(states)
            .for_each(|(&position, state)| inputs.0[position] = Some(state));
        Ok(results)
    }))
}

/// The kernel of `TFLM_DECODE`, which has a code and a key for each of `outputs`.
fn decoding(outputs: Vec<StoredTensor>) -> Box<dyn Kernel> {
    Box::new(move |inputs: &mut Inputs| {
        let decoded = |(position, output): (usize, &StoredTensor)| {
            let (code, key) = (inputs.get(2 * position)?, inputs.get(2 * position + 1)?);
            let array =
                Decoder::new(&key.to_payload(), output.ty)?.decode(&code.to_payload(), output)?;
            Value::from_payload(array.ty(), array.shape(), array.data())
        };
        outputs.iter().enumerate().map(decoded).collect()
    })
}
