//! Runs subgraphs on one sample.

use std::sync::atomic::Ordering::Relaxed;

use smallvec::smallvec;

use super::budget::{Budget, PREPARATION_COST, START_COST};
use super::cache::is_setting;
use super::constants;
use super::frame::Frame;
use super::plan::{Plan, Step, SubgraphPlan, present};
use super::prepare::prepare;
use super::refusal::at_operator;
use super::state::{self, State, TableOp, Variable};
use crate::base::{Context, Result, invalid, limits};
use crate::eval::kernel::{Inputs, Outputs};
use crate::eval::value::Value;
use crate::model::schema::tflite::BuiltinOperator::CALL_ONCE;
use crate::model::{StoredTensor, TensorType};
use crate::ops::{self, Flow, Runtime, counted};

/// Sees the index of a subgraph, that of a tensor in it, and the tensor's value.
pub type Watch<'w> = &'w mut dyn FnMut(usize, usize, &Value);

pub struct Walk<'p> {
    plan: &'p Plan<'p>,
    state: &'p mut State,
    budget: Budget,
    /// The size of the live tensors of the subgraphs that wait for the current one.
    waiting_bytes: usize,
}

impl<'p> Walk<'p> {
    pub fn new(plan: &'p Plan<'p>, state: &'p mut State) -> Self {
        Self { plan, state, budget: Budget::default(), waiting_bytes: 0 }
    }

    pub fn run_entry(&mut self, inputs: Vec<Value>, watch: Watch<'_>) -> Result<Vec<Value>> {
        let graph = self.plan.subgraph(self.plan.entry as i64)?;
        for (index, input) in present(&graph.subgraph.inputs).zip(&inputs) {
            self.check_input(&graph.subgraph.tensors[index], input)
                .within(|| format!("tensor {index}"))?;
        }
        let outputs = self.run(graph, Inputs(inputs.into_iter().map(Some).collect()), watch)?;
        outputs
            .0
            .into_iter()
            .map(|output| output.ok_or_else(|| invalid!("an output is left out")))
            .collect()
    }

    fn check_input(&self, tensor: &StoredTensor, input: &Value) -> Result<()> {
        if input.ty() != tensor.ty.unpacked() {
            return Err(invalid!("it is {}, but gets {}", tensor.ty, input.ty()));
        }
        limits::RANK.check(input.shape().len())?;
        limits::TENSOR_BYTES.check(constants::size_in_bytes(input.ty(), input.shape()))?;
        if self.plan.runtime == Runtime::Micro
            && *input.shape() != *constants::stored_shape(tensor)?
        {
            let (stored, given) = (&tensor.shape, input.shape());
            return Err(invalid!(
                "TFLite Micro cannot change its shape from {stored:?} to {given:?}"
            ));
        }
        Ok(())
    }

    /// Gives the outputs of a subgraph.
    fn run(
        &mut self,
        graph: &'p SubgraphPlan<'p>,
        arguments: Inputs,
        watch: Watch<'_>,
    ) -> Result<Inputs> {
        let (subgraph, mut frame) = (graph.subgraph, Frame::new(self.plan, graph));
        if arguments.0.len() != subgraph.inputs.len() {
            let (wanted, given) = (counted(subgraph.inputs.len(), "input"), arguments.0.len());
            return Err(invalid!("subgraph {} takes {wanted}, but gets {given}", graph.index));
        }
        self.budget
            .spend(((subgraph.tensors.len() + graph.steps.len()) * size_of::<Value>()) as u64)?;
        graph.constants.fold_once(|| self.fold(graph))?;
        let variable = |index| Variable::Tensor { subgraph: graph.index, index };
        for &index in &graph.variables {
            let value = self.state.read(variable(index));
            frame.set(index, value.map_or_else(|| blank(&subgraph.tensors[index]), Ok)?);
            self.check_memory(&frame)?;
        }
        write(&mut frame, &subgraph.inputs, arguments, watch);
        for (position, step) in graph.steps.iter().enumerate().filter(|(_, step)| !step.is_folded) {
            let outcome = self.step(&mut frame, step, watch);
            outcome.map_err(|error| at_operator(error, self.plan.model, graph.index, position))?;
        }
        for &index in &graph.variables {
            self.state.write(variable(index), frame.get(index)?);
        }
        frame.get_all(&subgraph.outputs)
    }

    fn step(&mut self, frame: &mut Frame<'p>, step: &Step<'_>, watch: Watch<'_>) -> Result<()> {
        self.budget.spend(START_COST)?;
        let inputs = frame.get_all(&step.operator.inputs)?;
        // A kernel may reuse the memory of an input that only it refers to.
        frame.release(&step.last_uses);
        let outputs = match step.def.flow {
            Flow::Call | Flow::Branch | Flow::Loop => {
                self.waiting_bytes += frame.bytes;
                let outputs = self.steer(step, inputs, watch)?;
                self.waiting_bytes -= frame.bytes;
                outputs
            }
            _ => Inputs(self.compute(frame, step, inputs)?.into_iter().map(Some).collect()),
        };
        if outputs.0.len() != step.operator.outputs.len() {
            let (stored, given) = (counted(step.operator.outputs.len(), "output"), outputs.0.len());
            return Err(invalid!("it has {stored}, but gives {given}"));
        }
        write(frame, &step.operator.outputs, outputs, watch);
        frame.release(&step.last_uses);
        self.check_memory(frame)
    }

    /// Runs the operators that only read constants, and keeps the results that others need.
    fn fold(&self, graph: &'p SubgraphPlan<'p>) -> Result<()> {
        let mut frame = Frame::new(self.plan, graph);
        for (position, step) in graph.steps.iter().enumerate().filter(|(_, step)| step.is_folded) {
            let outcome = self.fold_step(&mut frame, step);
            outcome.map_err(|error| at_operator(error, self.plan.model, graph.index, position))?;
        }
        Ok(())
    }

    fn fold_step(&self, frame: &mut Frame<'p>, step: &Step<'_>) -> Result<()> {
        let (graph, mut inputs) = (frame.graph, frame.get_all(&step.operator.inputs)?);
        let values = prepare(self.plan, graph, step, &inputs)?.kernel.run(&mut inputs)?;
        for (tensor, value) in present(&step.operator.outputs).zip(values) {
            if graph.is_needed_by_samples[tensor] {
                let kept = graph.constants.set(tensor, frame.as_kept(tensor, value));
                self.plan.folded_bytes.fetch_add(kept.bytes(), Relaxed);
            } else {
                frame.set(tensor, value);
            }
        }
        frame.release(&step.last_uses);
        self.check_memory(frame)
    }

    fn check_memory(&self, frame: &Frame<'_>) -> Result<()> {
        let lasting = self.plan.folded_bytes.load(Relaxed) + self.state.bytes;
        limits::LIVE_BYTES.check(lasting + self.waiting_bytes + frame.bytes)
    }

    /// Gives the outputs of an operator that runs no subgraph.
    fn compute(
        &mut self,
        frame: &mut Frame<'p>,
        step: &Step<'_>,
        mut inputs: Inputs,
    ) -> Result<Outputs> {
        let (graph, operator) = (frame.graph, step.operator);
        if let Some(op) = TableOp::of(step.code) {
            return self.state.use_table(op, operator, &inputs);
        }
        match step.def.flow {
            Flow::NamesVariable => return Ok(smallvec![self.state.open_variable(operator)]),
            Flow::ReadsVariable => return Ok(smallvec![self.read_variable(frame, step, &inputs)?]),
            Flow::WritesVariable => {
                self.state.write(Variable::Resource(state::handle(&inputs)?), inputs.take(1)?);
                return Ok(smallvec![]);
            }
            _ => {}
        }
        if self.plan.runtime == Runtime::Micro {
            impose_stored_shape(graph, step, &mut inputs);
        }
        let prepared = step.kernels.kernel(step.def, &inputs, || {
            self.budget.spend(PREPARATION_COST)?;
            prepare(self.plan, graph, step, &inputs)
        })?;
        self.budget.spend(prepared.work)?;
        let memory = step.def.remembered.and_then(|position| {
            let index = present(&operator.outputs).nth(position)?;
            Some((position, Variable::Tensor { subgraph: graph.index, index }))
        });
        inputs.0.extend(memory.map(|(_, variable)| self.state.read(variable)));
        let outputs = prepared.kernel.run(&mut inputs)?;
        if self.plan.runtime == Runtime::Micro {
            require_stored_sizes(graph, step, &outputs)?;
        }
        if let Some((position, variable)) = memory {
            self.state.write(variable, outputs[position].clone());
        }
        for (&index, input) in operator.inputs.iter().zip(inputs.0) {
            if let Some(state) =
                input.filter(|_| graph.subgraph.tensors[index as usize].is_variable)
            {
                frame.set(index as usize, state);
            }
        }
        Ok(outputs)
    }

    fn read_variable(&self, frame: &Frame<'_>, step: &Step<'_>, inputs: &Inputs) -> Result<Value> {
        let output =
            step.operator.outputs.first().and_then(|&index| frame.graph.subgraph.tensor(index));
        let output = output.ok_or_else(|| invalid!("it has no output"))?;
        match self.state.read(Variable::Resource(state::handle(inputs)?)) {
            Some(value) if value.ty() != output.ty.unpacked() => {
                Err(invalid!("output is {}, but the variable holds {}", output.ty, value.ty()))
            }
            Some(value) if output.shape.is_empty() => Ok(value),
            // The kernel only resizes an output that is stored without dimensions.
            Some(value) if output.element_count() == Some(value.count() as u64) => {
                Ok(value.reshaped(&constants::stored_shape(output)?))
            }
            Some(value) => Err(invalid!(
                "output is stored with shape {:?}, but the variable has {:?}",
                output.shape,
                value.shape()
            )),
            None if self.plan.runtime == Runtime::Micro => blank(output),
            None => Err(invalid!("nothing has been assigned to its variable")),
        }
    }

    /// Gives the outputs of a call, a branch or a loop.
    fn steer(&mut self, step: &Step<'_>, mut inputs: Inputs, watch: Watch<'_>) -> Result<Inputs> {
        match (step.def.flow, &ops::callees(&step.operator.options)[..]) {
            (Flow::Call, &[callee]) => {
                let is_done =
                    step.code.builtin == CALL_ONCE && !self.state.initialized.insert(callee);
                if is_done { Ok(Inputs::default()) } else { self.call(callee, inputs, watch) }
            }
            (Flow::Branch, branches @ [.., last]) => {
                let choice = match inputs.get(0)? {
                    index if index.ty() == TensorType::I32 && index.count() == 1 => {
                        index.words::<i32>()[0]
                    }
                    condition => i32::from(!is_true(condition)?),
                };
                inputs.0.remove(0);
                self.call(*branches.get(choice as usize).unwrap_or(last), inputs, watch)
            }
            (Flow::Loop, &[condition, body]) => {
                while is_true(self.call(condition, Inputs(inputs.0.clone()), watch)?.get(0)?)? {
                    inputs = self.call(body, inputs, watch)?;
                }
                Ok(inputs)
            }
            _ => Err(invalid!("its options do not name its subgraphs")),
        }
    }

    fn call(&mut self, subgraph: i64, arguments: Inputs, watch: Watch<'_>) -> Result<Inputs> {
        self.budget.enter(subgraph)?;
        let results = self.run(self.plan.subgraph(subgraph)?, arguments, watch)?;
        self.budget.leave();
        Ok(results)
    }
}

/// Sets the tensors `indices`, but for those that are left out on either side.
fn write(frame: &mut Frame<'_>, indices: &[i32], values: Inputs, watch: Watch<'_>) {
    for (&index, value) in indices.iter().zip(values.0) {
        let (Ok(tensor), Some(value)) = (usize::try_from(index), value) else { continue };
        let is_handle = frame.graph.subgraph.tensors[tensor].ty == TensorType::Resource;
        let subgraph = frame.graph.index;
        let kept = frame.set(tensor, value);
        if !is_handle {
            watch(subgraph, tensor, kept);
        }
    }
}

/// TFLite Micro never reads the operand that gives a transposed convolution its shape.
fn impose_stored_shape(graph: &SubgraphPlan<'_>, step: &Step<'_>, inputs: &mut Inputs) {
    let input = step.def.operands.position("output_shape").and_then(|at| inputs.0.get_mut(at));
    if let Some((input, output)) = input.zip(present(&step.operator.outputs).next()) {
        let shape = &graph.subgraph.tensors[output].shape;
        *input = Some(Value::new(&[shape.len()], shape.to_vec()));
    }
}

/// TFLite Micro cannot resize a result, whatever a computed operand says.
fn require_stored_sizes(
    graph: &SubgraphPlan<'_>,
    step: &Step<'_>,
    outputs: &Outputs,
) -> Result<()> {
    if !(0..step.operator.inputs.len()).any(|position| is_setting(step.def, position)) {
        return Ok(());
    }
    for (index, value) in present(&step.operator.outputs).zip(outputs) {
        let tensor = &graph.subgraph.tensors[index];
        let (stored, given) = (&tensor.shape, value.shape());
        // Old converters wrote `[0]` for a scalar.
        if stored[..] != [0] && tensor.element_count() != Some(value.count() as u64) {
            return Err(invalid!(
                "it gives the shape {given:?}, but TFLite Micro goes by the stored one, {stored:?}"
            ));
        }
    }
    Ok(())
}

fn blank(tensor: &StoredTensor) -> Result<Value> {
    constants::blank(tensor, &constants::stored_shape(tensor)?)
}

fn is_true(condition: &Value) -> Result<bool> {
    match (condition.ty(), condition.words::<u8>()) {
        (TensorType::Bool, &[truth]) => Ok(truth != 0),
        _ => Err(invalid!("its condition must be one BOOL")),
    }
}
