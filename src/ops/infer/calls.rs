//! Passes what is known into the subgraphs that an operator runs, and their results back.

use super::Certainty;
use super::facts::SubgraphFacts;
use super::value::{InferredValue, differ};
use crate::model::{StoredOperator, Subgraph, TensorType};
use crate::ops::{self, Effect, Fault, Flow, OpDef, Port, Violation, counted};

/// How often a subgraph is walked before nothing more is assumed of its inputs. A loop whose
/// shapes change needs two or three walks.
const MOST_WALKS: u8 = 5;

/// What the callers of a subgraph have passed to it.
#[derive(Clone, Default)]
pub struct CalleeFacts {
    /// What holds for each input in all calls so far.
    pub arguments: Option<Vec<InferredValue>>,
    pub needs_walk: bool,
    pub is_being_walked: bool,
    walks: u8,
}

impl CalleeFacts {
    /// Merges the arguments of one more call. If that changes anything, a new walk is needed.
    pub fn pass(&mut self, arguments: &[InferredValue]) {
        let mut has_changed = self.arguments.is_none();
        let known = self.arguments.get_or_insert_with(|| arguments.to_vec());
        for (known, argument) in known.iter_mut().zip(arguments) {
            has_changed |= known.join(argument);
        }
        if !has_changed {
            return;
        }
        self.needs_walk = true;
        self.walks += 1;
        if self.walks >= MOST_WALKS {
            for known in known {
                *known = InferredValue::shapeless(known.ty, Certainty::Unknown);
            }
        }
    }
}

/// An operator that runs subgraphs, and has passed its own rule.
pub struct Caller<'w, 'a> {
    pub def: &'static OpDef,
    pub operator: &'a StoredOperator,
    pub caller: usize,
    pub facts: &'w [SubgraphFacts<'a>],
    pub callees: &'w mut [CalleeFacts],
}

pub enum CallProgress {
    /// These subgraphs must be walked before the operator is tried again.
    Waits(Vec<usize>),
    /// What is known of each result, or nothing if the subgraphs do not tell.
    Done(Vec<InferredValue>),
}

impl Caller<'_, '_> {
    pub fn advance(mut self) -> Result<CallProgress, Violation> {
        let targets = self.targets()?;
        let inputs = &self.operator.inputs[..];
        match (self.def.flow, &targets[..]) {
            (Flow::Call, _) => self.choose(&targets, self.arguments(inputs)),
            (Flow::Branch, _) => {
                let arguments = self.arguments(inputs.get(1..).unwrap_or_default());
                self.choose(
                    &targets,
                    arguments.into_iter().map(InferredValue::without_elements).collect(),
                )
            }
            (Flow::Loop, &[condition, body]) => self.repeat(condition, body),
            _ => Ok(CallProgress::Done(Vec::new())),
        }
    }

    fn targets(&self) -> Result<Vec<usize>, Violation> {
        let count = self.facts.len();
        let check = |index: i64| match usize::try_from(index).ok().filter(|&found| found < count) {
            None => Err(misfit(format!("it runs subgraph {index}, but there are only {count}"))),
            Some(found) if self.callees[found].is_being_walked && self.def.flow != Flow::Plain => {
                Err(misfit(format!("it runs subgraph {index}, which leads back to this operator")))
            }
            Some(found) => Ok(found),
        };
        ops::callees(&self.operator.options).into_iter().map(check).collect()
    }

    fn arguments(&self, inputs: &[i32]) -> Vec<InferredValue> {
        values(&self.facts[self.caller], inputs)
    }

    fn results(&self, target: usize) -> Vec<InferredValue> {
        values(&self.facts[target], &self.facts[target].subgraph().outputs)
    }

    fn waiting(&self, targets: &[usize]) -> Option<CallProgress> {
        let needs_walk = |&target: &usize| self.callees[target].needs_walk;
        let waiting: Vec<_> = targets.iter().copied().filter(needs_walk).collect();
        if waiting.is_empty() { None } else { Some(CallProgress::Waits(waiting)) }
    }

    /// A call or a branch: one of `targets` runs once. The results are what holds for all of them.
    fn choose(
        &mut self,
        targets: &[usize],
        arguments: Vec<InferredValue>,
    ) -> Result<CallProgress, Violation> {
        let mut targets = targets.to_vec();
        targets.sort_unstable();
        targets.dedup();
        for &target in &targets {
            self.has_interface(target, arguments.len(), self.operator.outputs.len())?;
        }
        // A subgraph that was passed something counts as called, so nothing may fail from here on.
        for &target in &targets {
            self.callees[target].pass(&arguments);
        }
        if let Some(waiting) = self.waiting(&targets) {
            return Ok(waiting);
        }
        let results = targets.iter().map(|&target| self.results(target)).reduce(|mut all, more| {
            for (known, result) in all.iter_mut().zip(&more) {
                known.join(result);
            }
            all
        });
        Ok(CallProgress::Done(results.unwrap_or_default()))
    }

    /// A loop. Its subgraphs get the inputs, and then the body's results until nothing changes.
    fn repeat(&mut self, condition: usize, body: usize) -> Result<CallProgress, Violation> {
        let count = self.operator.inputs.len();
        self.has_interface(condition, count, 1)?;
        self.has_interface(body, count, count)?;
        let Subgraph { inputs, outputs, .. } = self.facts[body].subgraph();
        // Only a tensor that the body hands on unchanged keeps its elements from turn to turn.
        let carried = |values: Vec<InferredValue>| -> Vec<InferredValue> {
            let is_constant = inputs.iter().zip(outputs).map(|(input, output)| input == output);
            let carry = |(value, is_constant): (InferredValue, bool)| {
                if is_constant { value } else { value.without_elements() }
            };
            values.into_iter().zip(is_constant).map(carry).collect()
        };
        let first = carried(self.arguments(&self.operator.inputs));
        self.callees[body].pass(&first);
        self.callees[condition].pass(&first);
        if let Some(waiting) = self.waiting(&[condition, body]) {
            return Ok(waiting);
        }
        let next = carried(self.results(body));
        self.callees[body].pass(&next);
        self.callees[condition].pass(&next);
        if let Some(waiting) = self.waiting(&[condition, body]) {
            return Ok(waiting);
        }
        self.results(condition).iter().try_for_each(|truth| is_truth(truth, condition))?;

        let mut results = first;
        for (position, (result, next)) in results.iter_mut().zip(&next).enumerate() {
            if result.ty != next.ty && !next.marks.is_suspect {
                let (port, from, to) = (Port::Input(position), result.ty, next.ty);
                let name = self.def.label(port);
                let message = format!("{name} is {from}, but the body gives {to} for it");
                return Err(Violation::new(Fault::Type, Some(port), message));
            }
            result.join(next);
        }
        Ok(CallProgress::Done(results))
    }

    fn has_interface(&self, target: usize, inputs: usize, outputs: usize) -> Result<(), Violation> {
        let subgraph = self.facts[target].subgraph();
        let sides = [
            ("takes", "input", subgraph.inputs.len(), "passes", inputs),
            ("gives", "output", subgraph.outputs.len(), "expects", outputs),
        ];
        for (has, noun, found, wants, wanted) in sides {
            if found != wanted {
                let found = counted(found, noun);
                return Err(misfit(format!(
                    "subgraph {target} {has} {found}, but the operator {wants} {wanted}"
                )));
            }
        }
        Ok(())
    }
}

/// Warns where an output is stored with another type than the subgraph gives.
pub fn retyped(
    def: &OpDef,
    position: usize,
    stored: TensorType,
    given: &InferredValue,
) -> Option<Violation> {
    if stored == given.ty || given.marks.is_suspect {
        return None;
    }
    let (port, ty) = (Port::Output(position), given.ty);
    let message = format!("{} is stored as {stored}, but the subgraph gives {ty}", def.label(port));
    Some(Violation::new(Fault::ResultType, Some(port), message).with_effect(Effect::Runs))
}

fn is_truth(value: &InferredValue, condition: usize) -> Result<(), Violation> {
    let is_many =
        value.shape.as_ref().is_some_and(|shape| !shape.is_empty() && differ(shape, &[1]));
    if (value.ty != TensorType::Bool || is_many) && !value.marks.is_suspect {
        return Err(misfit(format!("subgraph {condition}, its condition, must give one BOOL")));
    }
    Ok(())
}

fn values(facts: &SubgraphFacts<'_>, indices: &[i32]) -> Vec<InferredValue> {
    let absent = || InferredValue::shapeless(TensorType::default(), Certainty::Unknown);
    indices.iter().map(|&index| facts.value(index).unwrap_or_else(absent)).collect()
}

fn misfit(message: String) -> Violation {
    Violation::new(Fault::Reference, None, message)
}
