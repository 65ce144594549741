//! Applies the rules to each operator in turn.

use rustc_hash::FxHashMap;

use super::calls::{self, Call, Callee, Progress};
use super::facts::Facts;
use super::value::{Marks, Value, differ, is_static};
use super::variables::Variables;
use super::{Certainty, Options, StoredShapes};
use crate::model::{Indices, Model, Operator, Tensor};
use crate::ops::{
    self, Effect, Fault, Flow, Int, Ints, Node, OpDef, Outcome, Port, ResultFacts, Runtime,
    Violation,
};

/// Walks the model. A write to a variable can outdate an earlier read, and then it starts again.
pub fn run<'a>(model: &'a Model, options: Options<'_>) -> Vec<Facts<'a>> {
    let mut variables = Variables::default();
    let mut facts = Walker::new(model, options, &mut variables).walk_model();
    if variables.take_outdated() {
        facts = Walker::new(model, options, &mut variables).walk_model();
    }
    if variables.take_outdated() {
        variables.give_up();
        facts = Walker::new(model, options, &mut variables).walk_model();
    }
    facts
}

struct Walker<'w, 'a> {
    model: &'a Model,
    options: Options<'w>,
    input_shapes: FxHashMap<(usize, usize), &'w Indices>,
    variables: &'w mut Variables<'a>,
    facts: Vec<Facts<'a>>,
    callees: Vec<Callee>,
    /// Whether the stored size of a dynamic dimension only holds a place. Where no input can be
    /// resized, it is a claim like any other.
    has_placeholder_sizes: bool,
}

/// A subgraph on the stack, with the next operator once its walk has begun.
struct Frame {
    subgraph: usize,
    next: Option<usize>,
}

impl<'w, 'a> Walker<'w, 'a> {
    fn new(model: &'a Model, options: Options<'w>, variables: &'w mut Variables<'a>) -> Self {
        let subgraphs = model.subgraphs.iter();
        let inputs = options.input_shapes.iter();
        Self {
            model,
            options,
            input_shapes: inputs
                .map(|input| ((input.subgraph, input.tensor), &input.shape))
                .collect(),
            variables,
            facts: subgraphs.map(|subgraph| Facts::new(subgraph, &model.buffers)).collect(),
            callees: vec![Callee::default(); model.subgraphs.len()],
            has_placeholder_sizes: options.keeps_dynamic_sizes || has_dynamic_input(model),
        }
    }

    /// Starts from each entry point, and then from each subgraph that none of those has called.
    fn walk_model(mut self) -> Vec<Facts<'a>> {
        let count = self.model.subgraphs.len();
        let signatures = self.model.signatures.iter().map(|signature| signature.subgraph as usize);
        let mut has_started = vec![false; count];
        for entry in [0].into_iter().chain(signatures).filter(|&entry| entry < count) {
            if !std::mem::replace(&mut has_started[entry], true) {
                self.start_from(entry);
            }
        }
        for subgraph in 0..count {
            if self.callees[subgraph].arguments.is_none() {
                self.start_from(subgraph);
            }
        }
        self.facts
    }

    fn start_from(&mut self, subgraph: usize) {
        let inputs = self.model.subgraphs[subgraph].inputs.iter();
        let arguments: Vec<_> = inputs.map(|&index| self.own_input(subgraph, index)).collect();
        self.callees[subgraph].pass(&arguments);
        let mut stack = vec![Frame { subgraph, next: None }];
        while let Some(Frame { subgraph, next }) = stack.pop() {
            let Some(first) = next.or_else(|| self.begin(subgraph)) else { continue };
            let mut operators = first..self.model.subgraphs[subgraph].operators.len();
            match operators.find_map(|position| Some((position, self.step(subgraph, position)?))) {
                Some((position, callees)) => {
                    stack.push(Frame { subgraph, next: Some(position) });
                    stack
                        .extend(callees.into_iter().map(|subgraph| Frame { subgraph, next: None }));
                }
                None => self.callees[subgraph].is_being_walked = false,
            }
        }
    }

    /// An input of a subgraph that no operator passes anything to.
    fn own_input(&self, subgraph: usize, index: i32) -> Value {
        let Some(tensor) = self.model.subgraphs[subgraph].tensor(index) else {
            return Value::shapeless(Default::default(), Certainty::Unknown);
        };
        let shape = match self.input_shapes.get(&(subgraph, index as usize)) {
            Some(&shape) => Some(shape.clone()),
            None if self.options.keeps_dynamic_sizes => declared_shape(tensor).map(Into::into),
            None => Some(tensor.shape.clone()),
        };
        Value { ty: tensor.ty, shape, elements: None, marks: Marks::CLEAN }
    }

    /// Gives the first operator, unless the subgraph was walked while it waited on the stack.
    fn begin(&mut self, subgraph: usize) -> Option<usize> {
        let (callee, facts) = (&mut self.callees[subgraph], &mut self.facts[subgraph]);
        if !std::mem::take(&mut callee.needs_walk) {
            return None;
        }
        callee.is_being_walked = true;
        facts.reset();
        if self.options.runtime == Runtime::LiteRt {
            let inputs = facts.subgraph().inputs.iter();
            for (&index, argument) in inputs.zip(callee.arguments.iter().flatten()) {
                facts.set(index, argument);
            }
        }
        Some(0)
    }

    /// Judges one operator, or gives the subgraphs that must be walked first.
    fn step(&mut self, subgraph: usize, position: usize) -> Option<Vec<usize>> {
        let operator = &self.model.subgraphs[subgraph].operators[position];
        let def = ops::for_kernel(self.model.code(operator), &operator.options);
        let facts = &self.facts[subgraph];
        let mut outcome = ops::judge(def, Node::new(operator, facts), self.options.runtime);
        let inputs = operator.inputs.iter();
        let mut marks = inputs.fold(Marks::CLEAN, |marks, &index| marks.join(facts.marks(index)));
        if def.rule.is_none() {
            marks.certainty = Certainty::Unknown;
        }

        let mut given = Vec::new();
        if outcome.failure().is_none() && !def.calls.is_empty() {
            let (facts, callees) = (&self.facts[..], &mut self.callees[..]);
            match (Call { def, operator, caller: subgraph, facts, callees }).advance() {
                Ok(Progress::Waits(callees)) => return Some(callees),
                Ok(Progress::Done(results)) => given = results,
                Err(violation) => outcome.violations = vec![violation],
            }
        } else if outcome.failure().is_none() && def.flow != Flow::Plain {
            self.access_variable(def, subgraph, operator, &mut outcome);
        }
        self.facts[subgraph].set_macs(position, outcome.macs);
        if outcome.failure().is_some() {
            self.fail(subgraph, position, marks, outcome.violations);
            return None;
        }

        let Outcome { results, mut violations, .. } = outcome;
        for (slot, (&index, result)) in operator.outputs.iter().zip(results).enumerate() {
            let Some(tensor) = self.model.subgraphs[subgraph].tensor(index) else { continue };
            let ResultFacts { ty, shape, values, .. } = result;
            let marks = Marks { is_suspect: false, ..marks };
            let mut value = Value { ty: ty.unwrap_or(tensor.ty), shape, elements: values, marks };
            if let Some(given) = given.get(slot) {
                violations.extend(calls::retyped(def, slot, tensor.ty, given));
                value = Value { ty: tensor.ty, marks: marks.join(given.marks), ..given.clone() };
            }
            violations.extend(self.meet_stored(def, Port::Output(slot), tensor, &mut value));
            if self.options.runtime == Runtime::LiteRt {
                self.facts[subgraph].set(index, &value);
            }
        }
        if !violations.is_empty() && !marks.is_suspect {
            self.facts[subgraph].report(position, violations);
        }
        None
    }

    /// Reports a failure, unless an earlier one may have caused it.
    fn fail(&mut self, subgraph: usize, position: usize, marks: Marks, found: Vec<Violation>) {
        let facts = &mut self.facts[subgraph];
        let operator = &facts.subgraph().operators[position];
        // Other readers of a tensor of the wrong type would fail for the same reason.
        if let [Violation { fault: Fault::Type, port: Some(Port::Input(slot)), .. }] = found[..] {
            facts.suspect(operator.inputs[slot]);
        }
        for &index in &operator.outputs {
            let Some(tensor) = facts.subgraph().tensor(index) else { continue };
            let mut value = Value::shapeless(tensor.ty, Certainty::Unknown);
            value.marks.is_suspect = true;
            if self.options.stored_shapes == StoredShapes::Fallback {
                value.shape = stored_shape(tensor).map(Into::into);
            }
            facts.set(index, &value);
        }
        let stops_loading = found.iter().any(|violation| violation.effect == Effect::FailsToLoad);
        if !marks.is_suspect || stops_loading {
            facts.report(position, found);
        }
    }

    fn access_variable(
        &mut self,
        def: &OpDef,
        subgraph: usize,
        operator: &'a Operator,
        outcome: &mut Outcome,
    ) {
        let facts = &self.facts[subgraph];
        let input = |slot: usize| facts.value(*operator.inputs.get(slot)?);
        match (def.flow, &mut outcome.results[..]) {
            (Flow::NamesVariable, [handle]) => {
                handle.values = Some(Ints::from_elem(self.variables.number(operator), 1));
            }
            (Flow::WritesVariable, _) => {
                if let Some((handle, value)) = input(0).zip(input(1)) {
                    self.variables.write(&handle, value);
                }
            }
            (Flow::ReadsVariable, [result]) => {
                let content = input(0).and_then(|handle| self.variables.read(&handle));
                let output = facts.subgraph().tensor(operator.outputs[0]);
                let Some((content, output)) = content.zip(output) else { return };
                result.shape = content.shape;
                if content.ty != output.ty && !content.marks.is_suspect {
                    let message =
                        format!("output is {}, but the variable holds {}", output.ty, content.ty);
                    outcome.violations =
                        vec![Violation::new(Fault::Type, Some(Port::Output(0)), message)];
                }
            }
            _ => {}
        }
    }

    /// Holds a result against the shape that is stored for it, and takes that one where it counts.
    fn meet_stored(
        &self,
        def: &OpDef,
        port: Port,
        tensor: &Tensor,
        value: &mut Value,
    ) -> Option<Violation> {
        let Options { runtime, stored_shapes, .. } = self.options;
        let is_in_full = !tensor.shape.is_empty() && is_static(tensor.dimensions());
        let is_binding = runtime == Runtime::Micro || def.trusts_stored_shape && is_in_full;
        let is_open = !value.shape.as_deref().is_some_and(is_static);
        let stored = if is_binding {
            Some(&tensor.shape[..])
        } else if is_open || self.has_placeholder_sizes {
            declared_shape(tensor)
        } else {
            stored_shape(tensor)
        };
        let mismatch = stored.zip(value.shape.as_deref()).filter(|(a, b)| differ(a, b));
        let follows_from_earlier = value.marks.is_stale && !is_binding;
        let violation = match mismatch {
            Some(shapes) if stored_shapes == StoredShapes::Checked && !follows_from_earlier => {
                Some(stale_shape(def, port, shapes, runtime, is_binding))
            }
            _ => None,
        };
        value.marks.is_stale = mismatch.is_some() || value.marks.is_stale && stored.is_none();
        value.marks.is_suspect |= violation.as_ref().is_some_and(Violation::is_fatal);

        let takes_stored = match stored_shapes {
            StoredShapes::Checked => is_binding,
            StoredShapes::OfOpaqueOps if def.rule.is_none() => is_in_full,
            StoredShapes::Ignored | StoredShapes::OfOpaqueOps => {
                is_binding && is_open && def.flow == Flow::ReadsVariable
            }
            StoredShapes::Fallback => is_open,
        };
        if let Some(stored) = stored_shape(tensor).filter(|_| takes_stored)
            && value.shape.as_deref() != Some(stored)
        {
            (value.shape, value.elements, value.marks.is_stale) =
                (Some(stored.into()), None, false);
        }
        violation
    }
}

fn has_dynamic_input(model: &Model) -> bool {
    model.subgraphs.iter().any(|subgraph| {
        let mut inputs = subgraph.inputs.iter().filter_map(|&index| subgraph.tensor(index));
        inputs.any(|input| !is_static(input.dimensions()))
    })
}

fn stored_shape(tensor: &Tensor) -> Option<&[i32]> {
    (tensor.has_rank || !tensor.shape.is_empty()).then_some(&tensor.shape)
}

/// As [`stored_shape`], but with -1 for each dynamic dimension.
fn declared_shape(tensor: &Tensor) -> Option<&[i32]> {
    stored_shape(tensor).map(|_| tensor.dimensions())
}

/// LiteRT mostly replaces a stale shape. TFLite Micro reserves memory by it.
#[cold]
fn stale_shape(
    def: &OpDef,
    port: Port,
    (stored, inferred): (&[i32], &[i32]),
    runtime: Runtime,
    is_binding: bool,
) -> Violation {
    let [stored, inferred] =
        [stored, inferred].map(|shape| shape.iter().copied().map(Int::from_size).collect::<Ints>());
    let count = |shape: &Ints| shape.iter().copied().product::<Int>();
    let (effect, consequence) = match runtime {
        Runtime::Micro if count(&stored).differs(count(&inferred)) => {
            (Effect::Fails, ", and TFLite Micro goes by the stored one")
        }
        Runtime::LiteRt if is_binding && def.flow == Flow::Plain => {
            (Effect::Fails, ", and this kernel goes by the stored one")
        }
        _ => (Effect::Runs, ""),
    };
    let name = def.label(port);
    let message = format!(
        "{name} is stored with shape {stored:?}, but the op gives {inferred:?}{consequence}"
    );
    Violation::new(Fault::StoredShape, Some(port), message).with_effect(effect)
}
