//! Carries samples into and out of subgraphs, variables and the state of recurrent ops.

use super::follow::{Crossing, Follower, Visit, port_fixes};
use super::placement::Placement;
use super::traced::{Dependence, Fix, Traced};
use super::trial::Ports;
use crate::base::{Context, Result, Warning, invalid, unsupported, warning};
use crate::ops::{self, Flow};
use crate::transform::rewrite::shapes::OperatorIndex;

impl Follower<'_> {
    /// Marks the inputs and the state that hold samples, and tells whether any input does.
    pub fn enter(&self, visit: &mut Visit) -> Result<bool> {
        let subgraph = visit.subgraph;
        let graph = &self.outline.model.subgraphs[subgraph];
        let mut has_samples = false;
        for (position, &input) in graph.inputs.iter().enumerate() {
            let dependence = self.dependence_at(Crossing::Input { subgraph, position });
            has_samples |= dependence != Dependence::None;
            self.write(visit, input, dependence)?;
        }
        for tensor in (0..graph.tensors.len()).filter(|&tensor| graph.tensors[tensor].is_variable) {
            if let Some(&placement) = self.placements.get(&Crossing::State { subgraph, tensor }) {
                self.write(visit, tensor as i32, Dependence::OnSamples(placement))?;
            }
        }
        Ok(has_samples)
    }

    /// Hands the outputs to the callers, or to the application.
    pub fn leave(&mut self, visit: &mut Visit, is_for_application: bool) -> Result<()> {
        let subgraph = visit.subgraph;
        let mut outputs = self.trace(visit, &self.outline.model.subgraphs[subgraph].outputs);
        for (position, output) in outputs.iter_mut().enumerate() {
            let Some(output) = output else { continue };
            let wanted = match is_for_application {
                true => self.expected_placement(output),
                false => Ok(output.placement()),
            };
            let crossing = Crossing::Output { subgraph, position };
            let crossed = wanted.and_then(|wanted| self.cross(&[crossing], output, wanted));
            crossed.within(|| format!("output {position}"))?;
            if is_for_application {
                let warning = self.unresized(output);
                let warning = warning.map(|it| it.within(format!("subgraph {subgraph}")));
                visit.changes.warnings.extend(warning);
            }
        }
        visit.changes.outputs = port_fixes(outputs);
        Ok(())
    }

    /// The warning for an output that looks as if it had a row for each sample, and has none.
    fn unresized(&self, output: &Traced<'_>) -> Option<Warning> {
        let (name, shape) = (output.stored.tensor.name.abridged(), output.old.shape?);
        let looks_batched = self.batch.old > 1 && shape.first() == Some(&self.batch.old);
        (looks_batched && output.placement().is_none()).then(|| {
            warning!(
                Interface,
                "the output \"{name}\" depends on no sample, and keeps its shape {shape:?}"
            )
        })
    }

    /// Where an application looks for the samples in an output.
    fn expected_placement(&self, output: &Traced<'_>) -> Result<Option<Placement>> {
        let shape = output.old.shape.unwrap_or_default();
        let first = self.batch.in_order(shape, 0);
        Ok(match output.dependence {
            Dependence::OnBatchSize(_) => return Err(unsupported!("it depends on the batch size")),
            // With several samples, the old model has shown where they lie.
            _ if self.batch.old > 1 => output.placement(),
            Dependence::None if matches!(shape, [1, _, ..]) => first,
            Dependence::None => None,
            Dependence::OnSamples(own) if first.is_none() && own.axis > 0 => {
                return Err(unsupported!("the samples cannot be laid along its first dimension"));
            }
            Dependence::OnSamples(own) => first.or(Some(own)),
        })
    }

    /// Follows the samples through the subgraphs that an operator runs.
    pub fn call(&mut self, visit: &mut Visit, at: OperatorIndex) -> Result<Vec<Dependence>> {
        let (outline, flow) = (self.outline, self.outline.def(at).flow);
        let here = |error| outline.error_at(at, error);
        let callees = self.callees(at).map_err(here)?;
        // What a loop's body gives is what the next iteration takes.
        let crossings = |position: usize, is_input: bool| -> Vec<Crossing> {
            let inputs = callees.iter().map(|&subgraph| Crossing::Input { subgraph, position });
            let outputs = callees.iter().map(|&subgraph| Crossing::Output { subgraph, position });
            match (flow, is_input) {
                (Flow::Loop, _) => inputs.chain(outputs.skip(1)).collect(),
                (_, true) => inputs.collect(),
                (_, false) => outputs.collect(),
            }
        };

        let mut inputs = self.trace(visit, &outline.operator(at).inputs);
        for (position, input) in inputs.iter_mut().enumerate() {
            let Some(input) = input else { continue };
            // The first input of a branching op chooses the branch, and is not passed on.
            let passed = match position.checked_sub(usize::from(flow == Flow::Branch)) {
                Some(position) => {
                    let wanted = self.placement_for_callee(input, flow);
                    self.cross(&crossings(position, true), input, wanted)
                }
                None if input.placement().is_none() => input.freeze(self.batch),
                None => Err(unsupported!("each sample would choose a branch of its own")),
            };
            passed.map_err(here)?;
        }
        visit.fix_inputs(at, inputs);

        callees.iter().try_for_each(|&callee| self.visit(callee))?;
        if let (Flow::Loop, Some(&subgraph)) = (flow, callees.first())
            && self.placements.contains_key(&Crossing::Output { subgraph, position: 0 })
        {
            return Err(here(unsupported!("each sample would end the loop at a time of its own")));
        }
        let result = |position| {
            let placement = self.unite(&crossings(position, false), None).map_err(here)?;
            Ok(placement.map_or(Dependence::None, Dependence::OnSamples))
        };
        (0..outline.operator(at).outputs.len()).map(result).collect()
    }

    fn callees(&self, at: OperatorIndex) -> Result<Vec<usize>> {
        let count = self.outline.model.subgraphs.len();
        let find = |index: i64| {
            let found = usize::try_from(index).ok().filter(|&found| found < count);
            found.ok_or_else(|| invalid!("it runs subgraph {index}, but there are only {count}"))
        };
        let mut callees: Vec<_> = ops::callees(&self.outline.operator(at).options)
            .into_iter()
            .map(find)
            .collect::<Result<_>>()?;
        let is_branch = self.outline.def(at).flow == Flow::Branch;
        if is_branch {
            callees.sort_unstable();
            callees.dedup();
        }
        let passed = self.outline.operator(at).inputs.len().saturating_sub(is_branch.into());
        for &callee in &callees {
            let taken = self.outline.model.subgraphs[callee].inputs.len();
            if taken != passed {
                return Err(invalid!(
                    "it passes {passed} inputs, but subgraph {callee} has {taken}"
                ));
            }
        }
        Ok(callees)
    }

    /// For a single sample, converters turn the `TRANSPOSE` that puts the steps of a sequence first
    /// into a `RESHAPE`. The samples are then better moved before the loop than in each iteration.
    fn placement_for_callee(&self, input: &Traced<'_>, flow: Flow) -> Option<Placement> {
        let (own, shape) = (input.placement()?, input.old.shape?);
        match flow == Flow::Loop && shape[own.axis] > 1 {
            true => self.batch.vacancies(shape).next().or(Some(own)),
            false => Some(own),
        }
    }

    /// A variable that samples are written to holds a part for each.
    pub fn access_variable(
        &mut self,
        visit: &mut Visit,
        at: OperatorIndex,
    ) -> Result<Vec<Dependence>> {
        let mut inputs = self.trace(visit, &self.outline.operator(at).inputs);
        let Some(variable) = self.outline.variable(self.old, at).map(Crossing::Variable) else {
            let may_matter = self.has_samples_in_variables
                || inputs.iter().flatten().any(|input| input.dependence != Dependence::None);
            return match may_matter {
                true => Err(unsupported!("only its data can tell which variable it uses")),
                false => Ok(Vec::new()),
            };
        };
        if let [_, Some(value)] = &mut inputs[..] {
            self.has_samples_in_variables |= value.placement().is_some();
            self.cross(&[variable], value, value.placement())?;
        }
        visit.fix_inputs(at, inputs);
        Ok(vec![self.dependence_at(variable)])
    }

    /// Resizes the state tensors of an operator to hold each sample. The operator writes to them,
    /// so it cannot be given a repeated copy, as it is for other inputs.
    pub fn grow_state(&mut self, at: OperatorIndex, inputs: &mut Ports<'_>) -> Result<()> {
        let (operands, indices) =
            (&self.outline.def(at).operands, &self.outline.operator(at).inputs);
        for (position, input) in inputs.iter_mut().enumerate() {
            let Some(state) = input else { continue };
            if !operands.is_state(position) {
                continue;
            }
            let tensor = indices[position] as usize;
            match std::mem::take(&mut state.fixes)[..] {
                [] => {}
                [Fix::Repeat { to, .. }] if state.stored.data.is_none() => {
                    self.unite(&[Crossing::State { subgraph: at.subgraph, tensor }], Some(to))?;
                }
                _ => return Err(unsupported!("{} cannot be resized", operands.label(position))),
            }
        }
        Ok(())
    }

    /// Fixes `tensor` so that it has the placement of `crossings`. If they have none yet, they get
    /// `wanted`.
    fn cross(
        &mut self,
        crossings: &[Crossing],
        tensor: &mut Traced<'_>,
        wanted: Option<Placement>,
    ) -> Result<()> {
        match self.unite(crossings, wanted)? {
            Some(placement) => tensor.place(self.batch, placement),
            None => tensor.freeze(self.batch),
        }
    }

    /// Gives all crossings the placement that some of them have, or else `default`.
    fn unite(
        &mut self,
        crossings: &[Crossing],
        default: Option<Placement>,
    ) -> Result<Option<Placement>> {
        let known = crossings.iter().find_map(|crossing| self.placements.get(crossing));
        let Some(placement) = known.copied().or(default) else { return Ok(None) };
        for &crossing in crossings {
            if *self.placements.entry(crossing).or_insert(placement) != placement {
                return Err(unsupported!("its subgraphs hold the samples in different dimensions"));
            }
        }
        Ok(Some(placement))
    }

    fn dependence_at(&self, crossing: Crossing) -> Dependence {
        self.placements.get(&crossing).copied().map_or(Dependence::None, Dependence::OnSamples)
    }
}
