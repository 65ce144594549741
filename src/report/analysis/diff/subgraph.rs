//! Compares two subgraphs: their operators, how those are wired, and their tensors.

use rustc_hash::FxHashSet;

use super::flow::Dataflow;
use super::log::{self, Log};
use super::matching::Matching;
use super::models::Models;
use super::pairing::Pairing;
use super::{operator, tensor};
use crate::base::ByteString;
use crate::report::analysis::graph::Graph;
use crate::report::{Change, Difference};

pub struct Comparison<'a> {
    old: Dataflow<'a>,
    new: Dataflow<'a>,
    matching: Matching,
    /// The pairs of tensors that stand for each other. A constant may be in several.
    counterparts: FxHashSet<(usize, usize)>,
    /// Those of them that have yet to be compared.
    pending: Vec<(usize, usize)>,
}

impl<'a> Comparison<'a> {
    pub fn run(
        models: &Models<'a>,
        old: Graph<'a>,
        new: Graph<'a>,
        tensors: &mut tensor::Comparer,
        differences: &mut Vec<Difference>,
    ) -> Self {
        let (old, new) = (Dataflow::new(old), Dataflow::new(new));
        let matching = Matching::of(&old, &new);
        let pending: Vec<_> = matching.tensors.pairs().collect();
        let mut this =
            Self { old, new, matching, counterparts: pending.iter().copied().collect(), pending };
        this.compare_borders(models, differences);
        this.compare_operators(models, differences);
        this.follow_parameters(differences);
        this.pair_unused_tensors(differences);
        this.follow_parameters(differences);
        this.compare_tensors(tensors, differences);
        this
    }

    /// Compares one place that held tensor `old` and now holds tensor `new`. It is a change unless
    /// the two are counterparts.
    pub fn compare_wire(
        &self,
        field: impl std::fmt::Display,
        old: i32,
        new: i32,
        log: &mut Log<'_>,
    ) {
        let (before, after) = (self.old.graph, self.new.graph);
        match (before.position(old), after.position(new)) {
            (None, None) => {
                if old != new {
                    log.changed(field, old, new);
                }
            }
            (Some(old), Some(new)) if self.counterparts.contains(&(old, new)) => {}
            // An added or removed operator writes the tensor, and is already reported.
            (Some(_), Some(_)) if self.is_spliced(old, new) => {}
            _ => log.changed(field, before.mention(old), after.mention(new)),
        }
    }

    /// Whether a removed operator wrote `old`, or an added one writes `new`.
    fn is_spliced(&self, old: i32, new: i32) -> bool {
        let operators = &self.matching.operators;
        self.old.writer(old).is_some_and(|writer| operators.new_of(writer).is_none())
            || self.new.writer(new).is_some_and(|writer| operators.old_of(writer).is_none())
    }

    /// Takes two tensors that no operator writes as counterparts, since they are used alike.
    fn pair_sources(&mut self, old: i32, new: i32) {
        let Some(pair) = self.old.graph.position(old).zip(self.new.graph.position(new)) else {
            return;
        };
        if self.old.writer(old).is_some() || self.new.writer(new).is_some() {
            return;
        }
        // A constant may have several counterparts, since sharing it changes no result. Any other
        // tensor, such as a variable, may have only one.
        let are_constant = self.old.is_constant(pair.0) && self.new.is_constant(pair.1);
        if (are_constant || self.matching.tensors.join(pair.0, pair.1))
            && self.counterparts.insert(pair)
        {
            self.pending.push(pair);
        }
    }

    fn compare_wires(&mut self, field: &str, old: &[i32], new: &[i32], log: &mut Log<'_>) {
        for (slot, (&old, &new)) in old.iter().zip(new).enumerate() {
            self.pair_sources(old, new);
            self.compare_wire(format_args!("{field}[{slot}]"), old, new, log);
        }
        let common = old.len().min(new.len());
        let sides = [(Change::Removed, self.old.graph, old), (Change::Added, self.new.graph, new)];
        for (change, graph, indices) in sides {
            for (slot, &index) in indices.iter().enumerate().skip(common) {
                log.add(change, format_args!("{field}[{slot}]"), graph.mention(index));
            }
        }
    }

    fn compare_borders(&mut self, models: &Models<'_>, differences: &mut Vec<Difference>) {
        let (old, new) = (self.old.graph, self.new.graph);
        let sites = || (old.site(), new.site());
        let log = &mut Log::new(differences, &sites);
        let (old, new) = (old.subgraph, new.subgraph);
        log.texts("name", &old.name, &new.name);
        operator::debug_index(models, old.debug_metadata_index, new.debug_metadata_index, log);
        self.compare_wires("inputs", &old.inputs, &new.inputs, log);
        self.compare_wires("outputs", &old.outputs, &new.outputs, log);
        operator::missing_tensors(&old.missing_tensors, &new.missing_tensors, log);
    }

    fn compare_operators(&mut self, models: &Models<'_>, differences: &mut Vec<Difference>) {
        let (old, new) = (self.old.graph, self.new.graph);
        let operators = &self.matching.operators;
        let removed = |at| log::removed(old.operator_site(at), wiring(old, at));
        differences.extend(operators.removed().map(removed));
        differences
            .extend(operators.added().map(|at| log::added(new.operator_site(at), wiring(new, at))));
        let first_moved = operators.first_out_of_order();
        for pair in operators.pairs().collect::<Vec<_>>() {
            let sites = || (old.operator_site(pair.0), new.operator_site(pair.1));
            let log = &mut Log::new(differences, &sites);
            if first_moved == Some(pair) {
                log.add(
                    Change::Changed,
                    "order",
                    "it is the first operator to run out of its old turn",
                );
            }
            let (old, new) = (&self.old.operators()[pair.0], &self.new.operators()[pair.1]);
            operator::compare(models, old, new, log);
            self.compare_wires("inputs", &old.inputs, &new.inputs, log);
            self.compare_wires("outputs", &old.outputs, &new.outputs, log);
            self.compare_wires("intermediates", old.intermediates(), new.intermediates(), log);
        }
    }

    /// Pairs the tensors that hold the scales and zero points of paired tensors.
    fn follow_parameters(&mut self, differences: &mut Vec<Difference>) {
        let (old, new) = (self.old.graph, self.new.graph);
        while let Some((before, after)) = self.pending.pop() {
            let sites = || (old.tensor_site(before), new.tensor_site(after));
            let log = &mut Log::new(differences, &sites);
            let parameters = old.subgraph.tensors[before].parameter_tensors();
            let pairs = parameters.zip(new.subgraph.tensors[after].parameter_tensors());
            for ((old, new), field) in pairs.zip(["scales", "zero_points"]) {
                self.pair_sources(old, new);
                self.compare_wire(format_args!("quantization.details.{field}"), old, new, log);
            }
        }
    }

    fn pair_unused_tensors(&mut self, differences: &mut Vec<Difference>) {
        let (old, new) = (&self.old, &self.new);
        let (mut old_is_left, mut new_is_left) =
            (vec![true; old.tensors().len()], vec![true; new.tensors().len()]);
        for &(before, after) in &self.counterparts {
            (old_is_left[before], new_is_left[after]) = (false, false);
        }
        let (old_is_used, new_is_used) = (old.usage(), new.usage());
        // A removed operator can leave its tensor behind, unused. Pairing by name finds that
        // tensor, so that it is not reported as added.
        let mut left = Pairing::new(old_is_left.len(), new_is_left.len());
        left.join_equal(
            |at| old_is_left[at].then_some(&old.tensors()[at].name),
            |at| new_is_left[at].then_some(&new.tensors()[at].name),
        );
        let old_is_unused = |at: usize| old_is_left[at] && !old_is_used[at];
        let new_is_unused = |at: usize| new_is_left[at] && !new_is_used[at];
        left.join_equal(|at| old_is_unused(at).then_some(()), |at| new_is_unused(at).then_some(()));

        for pair in left.pairs().filter(|&(old, new)| old_is_unused(old) && new_is_unused(new)) {
            self.counterparts.insert(pair);
            self.pending.push(pair);
        }
        let unused = || "no operator uses it".to_owned();
        let removed = left.removed().filter(|&at| old_is_unused(at));
        differences.extend(removed.map(|at| log::removed(old.graph.tensor_site(at), unused())));
        let added = left.added().filter(|&at| new_is_unused(at));
        differences.extend(added.map(|at| log::added(new.graph.tensor_site(at), unused())));
    }

    fn compare_tensors(&self, comparer: &mut tensor::Comparer, differences: &mut Vec<Difference>) {
        let (old, new) = (self.old.graph, self.new.graph);
        // An operator that is added at the end takes over the output's name, and one that is
        // removed there hands it back. Neither is reported as a change of name.
        let removed_names = output_names(old, self.matching.operators.removed());
        let added_names = output_names(new, self.matching.operators.added());
        let mut pairs: Vec<_> = self.counterparts.iter().copied().collect();
        pairs.sort_unstable();
        for (before, after) in pairs {
            let sites = || (old.tensor_site(before), new.tensor_site(after));
            let log = &mut Log::new(differences, &sites);
            let (before, after) = (&old.subgraph.tensors[before], &new.subgraph.tensors[after]);
            let is_handed_on =
                || added_names.contains(&before.name) || removed_names.contains(&after.name);
            if before.name != after.name && !is_handed_on() {
                // Abridged, since a constant repeats its name for each of its counterparts.
                let [old, new] = [before, after].map(|tensor| tensor.name.abridged_tensor_name());
                log.changed("name", format_args!("\"{old}\""), format_args!("\"{new}\""));
            }
            comparer.compare([old, new], [before, after], log);
        }
    }
}

fn output_names<'a>(
    graph: Graph<'a>,
    operators: impl Iterator<Item = usize>,
) -> FxHashSet<&'a ByteString> {
    let outputs = operators.flat_map(|at| graph.positions(&graph.subgraph.operators[at].outputs));
    outputs.map(|tensor| &graph.subgraph.tensors[tensor].name).collect()
}

fn wiring(graph: Graph<'_>, position: usize) -> String {
    let operator = &graph.subgraph.operators[position];
    let [inputs, outputs] = [&operator.inputs, &operator.outputs].map(|indices| {
        let mentions: Vec<_> =
            graph.positions(indices).map(|tensor| graph.mention(tensor)).collect();
        if mentions.is_empty() { "nothing".to_owned() } else { mentions.join(", ") }
    });
    format!("reads {inputs}; writes {outputs}")
}
