//! Tries the rules on each operator, and again wherever something has changed.

use std::cell::LazyCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::kernels::{Kernels, are_sound};
use super::patch::{Draft, Patch, SharedBuffers};
use super::rule::{Fidelity, Fired, Purpose, Rule};
use super::twins::Twins;
use crate::base::limits::{self, Limit};
use crate::base::{ByteString, Context, Result};
use crate::ir::{Module, OpId, Operator, Tensor, ValueId};
use crate::transform::rewrite::Rewriter;

pub struct Driver<'r> {
    rules: Vec<&'r Rule>,
    /// Those among them that are tried on an op, by its name.
    by_op: FxHashMap<ByteString, Vec<&'r Rule>>,
    kernels: Kernels,
    shared: SharedBuffers,
    limit: Limit,
    applied: usize,
}

/// What is to become of an operator.
enum Change<'r> {
    Drop,
    Merge(Vec<ValueId>),
    Patch(&'r Rule, Box<Draft>),
}

impl<'r> Driver<'r> {
    pub fn new(rules: Vec<&'r Rule>, kernels: Kernels, module: &Module) -> Self {
        let (shared, limit) = (SharedBuffers::of(module), limits::rewrites(module.weight()));
        Self { rules, by_op: FxHashMap::default(), kernels, shared, limit, applied: 0 }
    }

    /// Rules are not tried on an operator that touches a tensor of `uncertain` shape. One with a
    /// `delicate` result is simplified only by exact rules.
    pub fn run(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        uncertain: &FxHashSet<ValueId>,
        mut delicate: FxHashSet<ValueId>,
        fired: &mut Fired,
    ) -> Result<()> {
        let (mut twins, mut pending) = (Twins::default(), Worklist::default());
        pending.add_last(rewriter.function().operators().map(Operator::id));
        while let Some(id) = pending.take() {
            let Some(op) = rewriter.function().operator(id) else { continue };
            let is_pure = op.is_pure();
            let is_delicate = op.outputs().flatten().any(|it| delicate.contains(&it.id()));
            let mut change = is_pure.then(|| redundancy(op, &mut twins, &mut pending)).flatten();
            let is_uncertain = |tensor: Tensor<'_>| uncertain.contains(&tensor.id());
            if change.is_none() && !op.inputs().chain(op.outputs()).flatten().any(is_uncertain) {
                change = self.first_patch(rewriter, op, is_pure, is_delicate);
            }
            let Some(change) = change else { continue };
            let writers = op.inputs().flatten().filter_map(Tensor::producer).map(Operator::id);
            let writers: Vec<_> = writers.collect();
            let readers = op.outputs().flatten().flat_map(Tensor::users).map(Operator::id);
            let readers: Vec<_> = readers.collect();
            // The rewriter declines where a signature or a record needs the old tensor.
            let (name, fidelity, added) = match change {
                Change::Drop => {
                    ("drop-unused", Fidelity::Exact, rewriter.erase(id).map(|()| vec![]))
                }
                Change::Merge(values) => {
                    ("merge-equal", Fidelity::Exact, rewriter.replace(id, &values).map(|()| vec![]))
                }
                Change::Patch(rule, draft) => (rule.name, rule.fidelity, draft.apply(rewriter, id)),
            };
            let Ok(added) = added else { continue };
            fired.add(name, fidelity);
            self.applied += 1;
            self.limit.check(self.applied).within(|| format!("rule {name}"))?;
            if is_delicate {
                let near = added.iter().chain(&readers);
                let near = near.filter_map(|&it| rewriter.function().operator(it));
                delicate.extend(near.flat_map(Operator::reads).map(Tensor::id));
            }
            pending.add_first(writers.into_iter().chain(added));
            pending.add_last(readers);
        }
        Ok(())
    }

    fn first_patch(
        &mut self,
        rewriter: &Rewriter<'_>,
        op: Operator<'_>,
        is_pure: bool,
        is_delicate: bool,
    ) -> Option<Change<'r>> {
        let (module, position, kernels) = (rewriter.module(), rewriter.position(), self.kernels);
        let is_for_op =
            |rule: &&Rule| rule.ops.is_empty() || rule.ops.iter().any(|it| op.name() == it);
        let rules = self.by_op.entry(op.name().clone());
        let rules = rules.or_insert_with(|| self.rules.iter().copied().filter(is_for_op).collect());
        let is_lacking = LazyCell::new(|| !kernels.take(module, position, &[op]));
        rules.iter().find_map(|&rule| {
            let is_tried = match rule.purpose {
                Purpose::Simplify => is_pure && (rule.fidelity == Fidelity::Exact || !is_delicate),
                Purpose::Lower => (is_pure || !rule.ops.is_empty()) && *is_lacking,
                Purpose::Own => is_pure || !rule.ops.is_empty(),
            };
            let patch = is_tried.then(|| Patch::new(module, position))?;
            (rule.apply)(op, &patch)?;
            let draft = patch.finish(op)?;
            let added = draft.operators();
            let is_welcome = match rule.purpose {
                Purpose::Simplify => {
                    draft.shrinks(op, &self.shared) && kernels.take(&draft.module, 0, &added)
                }
                Purpose::Lower => are_sound(&draft.module, &added),
                Purpose::Own => true,
            };
            is_welcome.then(|| Change::Patch(rule, Box::new(draft)))
        })
    }
}

/// Whether a pure operator is unused, or repeats an earlier one.
fn redundancy(
    op: Operator<'_>,
    twins: &mut Twins,
    pending: &mut Worklist,
) -> Option<Change<'static>> {
    if op.outputs().flatten().all(|output| output.readers().next().is_none()) {
        return Some(Change::Drop);
    }
    let twin = twins.meet(op)?;
    if op.precedes(twin) {
        pending.add_first([twin.id()]);
        return None;
    }
    let keeps_name = op.outputs().flatten().any(Tensor::is_output);
    (!keeps_name).then(|| Change::Merge(twin.outputs().flatten().map(Tensor::id).collect()))
}

/// The operators to look at. None is queued at the end twice.
#[derive(Default)]
struct Worklist {
    queue: VecDeque<OpId>,
    queued: FxHashSet<OpId>,
}

impl Worklist {
    fn add_first(
        &mut self,
        operators: impl IntoIterator<Item = OpId, IntoIter: DoubleEndedIterator>,
    ) {
        operators.into_iter().rev().for_each(|op| self.queue.push_front(op));
    }

    fn add_last(&mut self, operators: impl IntoIterator<Item = OpId>) {
        self.queue.extend(operators.into_iter().filter(|&op| self.queued.insert(op)));
    }

    fn take(&mut self) -> Option<OpId> {
        self.queue.pop_front().inspect(|op| _ = self.queued.remove(op))
    }
}
