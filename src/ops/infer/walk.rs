//! Applies the rules to each operator in turn.

use rustc_hash::FxHashMap;

use super::calls::{self, CallProgress, CalleeFacts, Caller};
use super::facts::SubgraphFacts;
use super::stored::{StoredShapePolicy, declared_shape, stored_shape};
use super::value::{InferredValue, TensorMarks};
use super::variables::VariableTable;
use super::{Certainty, InferOptions, StoredShapes};
use crate::model::{Indices, StoredModel, StoredOperator};
use crate::ops::{
    self, Effect, Fault, Flow, Ints, OpDef, Outcome, Port, ResultFacts, Runtime, Violation,
};

/// Walks the model. A write to a variable can outdate an earlier read, and then it starts again.
pub fn run<'a>(model: &'a StoredModel, options: InferOptions<'_>) -> Vec<SubgraphFacts<'a>> {
    let mut variables = VariableTable::default();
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
    model: &'a StoredModel,
    options: InferOptions<'w>,
    input_shapes: FxHashMap<(usize, usize), &'w Indices>,
    variables: &'w mut VariableTable<'a>,
    facts: Vec<SubgraphFacts<'a>>,
    callees: Vec<CalleeFacts>,
    stored: StoredShapePolicy,
}

/// A subgraph on the stack, with the next operator once its walk has begun.
struct PendingSubgraph {
    subgraph: usize,
    next: Option<usize>,
}

impl<'w, 'a> Walker<'w, 'a> {
    fn new(
        model: &'a StoredModel,
        options: InferOptions<'w>,
        variables: &'w mut VariableTable<'a>,
    ) -> Self {
        let subgraphs = model.subgraphs.iter();
        let inputs = options.input_shapes.iter();
        Self {
            model,
            options,
            input_shapes: inputs
                .map(|input| ((input.subgraph, input.tensor), &input.shape))
                .collect(),
            variables,
            facts: subgraphs.map(|subgraph| SubgraphFacts::new(subgraph, &model.buffers)).collect(),
            callees: vec![CalleeFacts::default(); model.subgraphs.len()],
            stored: StoredShapePolicy::new(model, options),
        }
    }

    /// Starts from each entry point, and then from each subgraph that none of those has called.
    fn walk_model(mut self) -> Vec<SubgraphFacts<'a>> {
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
        let mut stack = vec![PendingSubgraph { subgraph, next: None }];
        'stack: while let Some(PendingSubgraph { subgraph, next }) = stack.pop() {
            let Some(first) = next.or_else(|| self.begin(subgraph)) else { continue };
            for position in first..self.model.subgraphs[subgraph].operators.len() {
                let Some(callees) = self.step(subgraph, position) else { continue };
                // Walk the callees first, and then come back to this operator.
                stack.push(PendingSubgraph { subgraph, next: Some(position) });
                let unbegun = |subgraph| PendingSubgraph { subgraph, next: None };
                stack.extend(callees.into_iter().map(unbegun));
                continue 'stack;
            }
            self.callees[subgraph].is_being_walked = false;
        }
    }

    /// An input of a subgraph that no operator passes anything to.
    fn own_input(&self, subgraph: usize, index: i32) -> InferredValue {
        let Some(tensor) = self.model.subgraphs[subgraph].tensor(index) else {
            return InferredValue::shapeless(Default::default(), Certainty::Unknown);
        };
        let shape = match self.input_shapes.get(&(subgraph, index as usize)) {
            Some(&shape) => Some(shape.clone()),
            None if self.options.keeps_dynamic_sizes => declared_shape(tensor).map(Into::into),
            None => Some(tensor.shape[..].into()),
        };
        InferredValue { ty: tensor.ty, shape, elements: None, marks: TensorMarks::CLEAN }
    }

    /// Begins the walk of a subgraph, and gives the position of its first operator. Gives `None` if
    /// the subgraph was already walked while it waited on the stack.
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
        let mut outcome = ops::judge(def, operator, facts, self.options.runtime);
        let inputs = operator.inputs.iter();
        let mut marks =
            inputs.fold(TensorMarks::CLEAN, |marks, &index| marks.join(facts.marks(index)));
        if def.rule.is_none() {
            marks.certainty = Certainty::Unknown;
        }

        let mut given = Vec::new();
        if outcome.failure().is_none() && !def.calls.is_empty() {
            let (facts, callees) = (&self.facts[..], &mut self.callees[..]);
            match (Caller { def, operator, caller: subgraph, facts, callees }).advance() {
                Ok(CallProgress::Waits(callees)) => return Some(callees),
                Ok(CallProgress::Done(results)) => given = results,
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
            let marks = TensorMarks { is_suspect: false, ..marks };
            let mut value =
                InferredValue { ty: ty.unwrap_or(tensor.ty), shape, elements: values, marks };
            if let Some(given) = given.get(slot) {
                violations.extend(calls::retyped(def, slot, tensor.ty, given));
                value = InferredValue {
                    ty: tensor.ty,
                    marks: marks.join(given.marks),
                    ..given.clone()
                };
            }
            violations.extend(self.stored.meet(def, Port::Output(slot), tensor, &mut value));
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
    fn fail(
        &mut self,
        subgraph: usize,
        position: usize,
        marks: TensorMarks,
        found: Vec<Violation>,
    ) {
        let facts = &mut self.facts[subgraph];
        let operator = &facts.subgraph().operators[position];
        // Other readers of a tensor of the wrong type would fail for the same reason.
        if let [Violation { fault: Fault::Type, port: Some(Port::Input(slot)), .. }] = found[..] {
            facts.suspect(operator.inputs[slot]);
        }
        for &index in &operator.outputs {
            let Some(tensor) = facts.subgraph().tensor(index) else { continue };
            let mut value = InferredValue::shapeless(tensor.ty, Certainty::Unknown);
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
        operator: &'a StoredOperator,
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
}
