//! What is worked out once for a model, and holds for every sample.

use std::sync::atomic::AtomicUsize;

use smallvec::SmallVec;

use super::cache::KernelCache;
use super::constants::{self, Constants, Origin};
use super::refusal;
use crate::base::{Context, Result, invalid};
use crate::convert::indexed::Clauses;
use crate::eval::value::Value;
use crate::ir::calls::CallGraph;
use crate::ir::clauses::Palette;
use crate::model::{OperatorCode, StoredModel, StoredOperator, Subgraph, TensorType};
use crate::ops::{self, Flow, OpDef, ResourceUse, Runtime, StoredTensors};

pub struct Plan<'m> {
    pub model: &'m StoredModel,
    pub runtime: Runtime,
    pub entry: usize,
    /// Whether an op that has a StableHLO rule is always interpreted.
    pub prefers_rules: bool,
    /// The size of all that has been computed from constants.
    pub folded_bytes: AtomicUsize,
    /// `None` for a subgraph that the entry does not lead to.
    subgraphs: Vec<Option<SubgraphPlan<'m>>>,
    clauses: Clauses,
}

pub struct SubgraphPlan<'m> {
    pub index: usize,
    pub subgraph: &'m Subgraph,
    pub steps: Vec<Step<'m>>,
    pub origins: Vec<Origin>,
    pub constants: Constants,
    /// For each tensor, whether it is an output, or an operator that is not folded reads it.
    pub is_needed_by_samples: Vec<bool>,
    /// The tensors that keep their elements from one run to the next.
    pub variables: Vec<usize>,
}

pub struct Step<'m> {
    pub operator: &'m StoredOperator,
    pub code: &'m OperatorCode,
    pub def: &'static OpDef,
    /// Whether its outputs are constants.
    pub is_folded: bool,
    /// The tensors that no later step needs.
    pub last_uses: SmallVec<[usize; 2]>,
    pub kernels: KernelCache,
}

/// The indices that are not the -1 of a tensor that is left out.
pub fn present(indices: &[i32]) -> impl Iterator<Item = usize> {
    indices.iter().filter_map(|&index| index.try_into().ok())
}

impl<'m> Plan<'m> {
    pub fn new(model: &'m StoredModel, entry: usize, runtime: Runtime) -> Result<Self> {
        if entry >= model.subgraphs.len() {
            return Err(invalid!("there is no subgraph {entry} to run"));
        }
        let reached = CallGraph::of_model(model).reachable([entry]);
        refusal::check(model, &reached, runtime)?;
        let plan = |(index, is_reached): (usize, bool)| {
            is_reached.then(|| SubgraphPlan::new(model, index))
        };
        Ok(Self {
            model,
            runtime,
            entry,
            prefers_rules: false,
            folded_bytes: AtomicUsize::new(0),
            subgraphs: reached.into_iter().enumerate().map(plan).collect(),
            clauses: if runtime == Runtime::Micro {
                Clauses::of(model).0
            } else {
                Clauses::default()
            },
        })
    }

    pub fn subgraph(&self, index: i64) -> Result<&SubgraphPlan<'m>> {
        let found =
            usize::try_from(index).ok().and_then(|index| self.subgraphs.get(index)?.as_ref());
        found.ok_or_else(|| invalid!("there is no subgraph {index}"))
    }

    pub fn has_state(&self) -> bool {
        self.subgraphs
            .iter()
            .flatten()
            .any(|graph| !graph.variables.is_empty() || graph.steps.iter().any(Step::leaves_state))
    }

    /// The table of values that a constant is compressed with.
    pub fn palette(&self, graph: &SubgraphPlan<'_>, tensor: usize) -> Option<&Palette> {
        self.clauses.of_tensor(graph.index, tensor as u32)?.palette.as_deref()
    }

    /// What a tensor holds if this run has not written it.
    pub fn constant(&self, graph: &SubgraphPlan<'_>, index: usize) -> Result<Value> {
        if let Some(known) = graph.constants.get(index) {
            return Ok(known.clone());
        }
        let stored = StoredTensors { subgraph: graph.subgraph, buffers: &self.model.buffers };
        let data = stored.get(index as i32).and_then(|operand| operand.data);
        let value =
            constants::read(&graph.subgraph.tensors[index], data, self.palette(graph, index));
        let value = value.within(|| format!("tensor {index}"))?;
        if graph.origins[index] == Origin::Stored {
            graph.constants.set(index, value.clone());
        }
        Ok(value)
    }
}

impl<'m> SubgraphPlan<'m> {
    fn new(model: &'m StoredModel, index: usize) -> Self {
        let subgraph = &model.subgraphs[index];
        let step = |operator: &'m StoredOperator| {
            let code = model.code(operator);
            let def = ops::for_kernel(code, &operator.options);
            let (last_uses, kernels) = Default::default();
            Step { operator, code, def, is_folded: false, last_uses, kernels }
        };
        let tensors = 0..subgraph.tensors.len();
        let mut plan = Self {
            index,
            subgraph,
            steps: subgraph.operators.iter().map(step).collect(),
            origins: vec![Origin::Stored; tensors.len()],
            constants: Constants::new(tensors.len()),
            is_needed_by_samples: vec![false; tensors.len()],
            variables: tensors.filter(|&tensor| subgraph.tensors[tensor].is_variable).collect(),
        };
        plan.find_constants();
        plan.find_last_uses();
        plan
    }

    fn find_constants(&mut self) {
        let mut writes = vec![0_usize; self.origins.len()];
        let outputs = self.steps.iter().flat_map(|step| present(&step.operator.outputs));
        let given = present(&self.subgraph.inputs).chain(self.variables.iter().copied());
        for tensor in outputs.chain(given) {
            writes[tensor] += 1;
            self.origins[tensor] = Origin::Varying;
        }
        for step in &mut self.steps {
            let StoredOperator { inputs, outputs, .. } = step.operator;
            let is_plain = |tensor: usize| {
                writes[tensor] == 1 && self.subgraph.tensors[tensor].ty != TensorType::Resource
            };
            step.is_folded = step.is_pure()
                && present(inputs).all(|input| self.origins[input] != Origin::Varying)
                && present(outputs).all(is_plain);
            if step.is_folded {
                present(outputs).for_each(|output| self.origins[output] = Origin::Folded);
            } else {
                present(inputs).for_each(|input| self.is_needed_by_samples[input] = true);
            }
        }
        present(&self.subgraph.outputs).for_each(|output| self.is_needed_by_samples[output] = true);
    }

    fn find_last_uses(&mut self) {
        let mut is_needed = vec![false; self.origins.len()];
        let kept = present(&self.subgraph.outputs).chain(self.variables.iter().copied());
        kept.for_each(|tensor| is_needed[tensor] = true);
        for step in self.steps.iter_mut().rev() {
            let tensors = present(&step.operator.inputs).chain(present(&step.operator.outputs));
            let is_last = |&tensor: &usize| !std::mem::replace(&mut is_needed[tensor], true);
            step.last_uses = tensors.filter(is_last).collect();
        }
    }
}

impl Step<'_> {
    fn leaves_state(&self) -> bool {
        self.def.resource == Some(ResourceUse::Writes) || self.def.remembered.is_some()
    }

    /// Whether it has outputs that follow from its inputs alone, and does nothing else.
    fn is_pure(&self) -> bool {
        self.def.flow == Flow::Plain
            && !self.def.opens_resource()
            && !self.leaves_state()
            && !self.def.has_effects
            && present(&self.operator.outputs).next().is_some()
    }
}
