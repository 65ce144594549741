//! Whether a runtime takes an operator, by the tables that `check` uses.

use std::collections::BTreeMap;

use crate::base::{Result, unsupported};
use crate::ir::{Module, Operator};
use crate::model::{StoredModel, StoredOperator};
use crate::ops::{self, Effect, Runtime, RuntimeVersion, StoredTensors, counted, version};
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

    /// Fails with the name of each op that they hold anything against.
    pub fn require(self, model: &StoredModel) -> Result<()> {
        match &self.errors(model)[..] {
            [] => Ok(()),
            errors => {
                Err(unsupported!("it cannot be rewritten for its runtime: {}", causes(errors)))
            }
        }
    }

    /// Whether they take all `operators`, which belong to the function at `position`.
    pub(super) fn take(self, module: &Module, position: usize, operators: &[Operator<'_>]) -> bool {
        holds_for_all(module, position, operators, |graph, operator| {
            self.objection(graph, operator).is_none()
        })
    }

    /// What they hold against an operator of a file's tables, beyond what the newest LiteRT does.
    pub fn objection(self, graph: Graph<'_>, operator: &StoredOperator) -> Option<String> {
        let of_micro = self.micro.then(|| objection(graph, operator, Runtime::Micro)).flatten();
        of_micro.or_else(|| too_new(self.release?, graph, operator))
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

fn too_new(release: RuntimeVersion, graph: Graph<'_>, operator: &StoredOperator) -> Option<String> {
    let indices = operator.inputs.iter().chain(&operator.outputs);
    let mut types = indices.filter_map(|&index| Some(graph.subgraph.tensor(index)?.ty));
    if let Some(ty) = types.find(|&ty| version::first_to_load(ty) > Some(release)) {
        return Some(format!("{release} does not load {ty}"));
    }
    let need = analysis::runtime_need(graph, operator).filter(|need| need.release > release)?;
    Some(need.explain(graph.model.code(operator)))
}

/// Names each op that has an error, with the first of its reasons.
fn causes(errors: &[Finding]) -> String {
    let mut by_op = BTreeMap::<_, (usize, &str)>::new();
    for Finding { site, message, .. } in errors {
        by_op.entry(site.operator.map(|_| &site.name)).or_insert((0, message)).0 += 1;
    }
    let cause = |(op, (count, reason)): (Option<_>, _)| match op {
        Some(op) => format!("{op} ({}): {reason}", counted(count, "operator")),
        None => String::from(reason),
    };
    by_op.into_iter().map(cause).collect::<Vec<_>>().join("; ")
}
