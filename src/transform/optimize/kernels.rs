//! Whether a runtime takes an operator, by the tables that `check` uses.

use crate::ir::{Module, Operator};
use crate::model::{StoredModel, StoredOperator};
use crate::ops::{self, Effect, Runtime, RuntimeVersion, StoredTensors, version};
use crate::report::analysis::{self, Graph};
use crate::report::{CheckOptions, Finding, Target};
use crate::transform::rewrite::shapes::Outline;

/// The runtimes in which a model has to work, besides the newest LiteRT.
#[derive(Clone, Copy)]
pub struct Kernels {
    pub micro: bool,
    pub release: Option<RuntimeVersion>,
}

impl Kernels {
    pub fn of_target(target: &Target) -> Self {
        Self { micro: target.micro, release: target.runtime.filter(|_| !target.micro) }
    }

    /// All those in which `model` works.
    pub fn running(model: &StoredModel) -> Self {
        let micro = Self { micro: true, release: None }.errors(model).is_empty();
        Self { micro, release: analysis::oldest_runtime(model) }
    }

    /// What `check` holds against `model` for these runtimes.
    pub fn errors(self, model: &StoredModel) -> Vec<Finding> {
        let micro = self.micro.then(|| Target { micro: true, stock: true, ..Target::default() });
        let release = self.release.map(|_| Target { runtime: self.release, ..Target::default() });
        let check = |target| analysis::check(model, None, &CheckOptions::from(target));
        micro.into_iter().chain(release).flat_map(check).filter(Finding::is_error).collect()
    }

    /// Whether they take all `operators`, which belong to the function at `position`.
    pub(super) fn take(self, module: &Module, position: usize, operators: &[Operator<'_>]) -> bool {
        holds_for_all(module, position, operators, |graph, operator| self.takes(graph, operator))
    }

    /// Whether they take one operator of a file's tables, beyond what the newest LiteRT demands.
    pub fn takes(self, graph: Graph<'_>, operator: &StoredOperator) -> bool {
        (!self.micro || objection(graph, operator, Runtime::Micro).is_none())
            && self.release.is_none_or(|release| release_takes(release, graph, operator))
    }
}

/// Whether the newest LiteRT takes all `operators` of the one function in `module`.
pub fn are_sound(module: &Module, operators: &[Operator<'_>]) -> bool {
    holds_for_all(module, 0, operators, |graph, operator| {
        objection(graph, operator, Runtime::LiteRt).is_none()
    })
}

fn holds_for_all(
    module: &Module,
    position: usize,
    operators: &[Operator<'_>],
    holds: impl Fn(Graph<'_>, &StoredOperator) -> bool,
) -> bool {
    let Ok(outline) = Outline::of_operators(module, position, operators) else { return false };
    Graph::get(&outline.model, 0)
        .is_some_and(|graph| graph.subgraph.operators.iter().all(|operator| holds(graph, operator)))
}

/// Why the kernel of `runtime` refuses an operator, or computes it wrongly.
pub fn objection(graph: Graph<'_>, operator: &StoredOperator, runtime: Runtime) -> Option<String> {
    let Graph { model, subgraph, .. } = graph;
    let def = ops::for_kernel(model.code(operator), &operator.options);
    if runtime == Runtime::Micro && def.micro.is_none() {
        return Some("TFLite Micro has no kernel for it".to_owned());
    }
    let tensors = StoredTensors { subgraph, buffers: &model.buffers };
    let mut violations = ops::judge(def, operator, &tensors, runtime).violations.into_iter();
    violations.find(|violation| violation.effect != Effect::Runs).map(|found| found.message)
}

fn release_takes(release: RuntimeVersion, graph: Graph<'_>, operator: &StoredOperator) -> bool {
    let indices = operator.inputs.iter().chain(&operator.outputs);
    let tensors = indices.filter_map(|&index| graph.subgraph.tensor(index));
    let of_types = tensors.filter_map(|tensor| version::first_to_load(tensor.ty));
    let of_op = analysis::runtime_need(graph, operator).map(|need| need.release);
    of_types.chain(of_op).all(|first| first <= release)
}
