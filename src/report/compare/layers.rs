//! Guesses which tensors of two models hold the same numbers, in linear time.
//!
//! Names come first. From each pair, the graphs are then followed backward and forward, as long as
//! they have the same ops. `QUANTIZE` and `DEQUANTIZE` are looked through, since often only one of
//! the models has them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::flow::{Flow, Node};
use crate::model::StoredTensor;
use crate::report::analysis::Pairing;

/// How many readers of the same tensors are tried for one that has the right shape.
const MOST_SIBLINGS: usize = 16;

pub struct Layers<'a> {
    first: &'a Flow<'a>,
    second: &'a Flow<'a>,
    /// Pairs sources.
    pairing: Pairing,
}

impl<'a> Layers<'a> {
    pub fn new(first: &'a Flow<'a>, second: &'a Flow<'a>) -> Self {
        Self { first, second, pairing: Pairing::new(first.tensors.len(), second.tensors.len()) }
    }

    /// Pairs two tensors, unless their shapes rule that out or either has a counterpart already.
    pub fn join(&mut self, first: usize, second: usize) -> bool {
        could_be_alike(&self.first.tensors[first], &self.second.tensors[second])
            && self.pairing.join(self.first.source(first), self.second.source(second))
    }

    /// For each tensor of the second model, its counterpart in the first.
    pub fn complete(mut self) -> Vec<Option<usize>> {
        let names = self.first.unique_names();
        for (name, second) in self.second.unique_names() {
            if let Some(&first) = names.get(name) {
                self.join(first, second);
            }
        }
        // An operator's inputs are certain, while its readers may be several alike.
        self.follow_backward();
        self.follow_forward();
        self.follow_backward();
        self.counterparts()
    }

    fn follow_backward(&mut self) {
        for node in self.second.nodes.iter().rev() {
            let paired = node.outputs.iter().find_map(|&output| self.pairing.old_of(output));
            let twin = paired.and_then(|tensor| self.first.writer(tensor));
            let is_alike =
                |twin: &&Node| twin.op == node.op && twin.inputs.len() == node.inputs.len();
            let Some(twin) = twin.filter(is_alike) else { continue };
            let inputs = twin.inputs.iter().zip(&node.inputs);
            for (&first, &second) in inputs.chain(twin.outputs.iter().zip(&node.outputs)) {
                self.join(first, second);
            }
        }
    }

    fn follow_forward(&mut self) {
        let mut waiting = FxHashMap::<_, VecDeque<&Node>>::default();
        for node in self.first.nodes.iter().filter(|node| !node.is_conversion()) {
            if node.outputs.iter().all(|&output| self.pairing.new_of(output).is_none()) {
                waiting.entry((node.op, node.inputs.clone())).or_default().push_back(node);
            }
        }
        for node in &self.second.nodes {
            let inputs = node.inputs.iter().map(|&input| self.pairing.old_of(input));
            let key = inputs.collect::<Option<_>>().map(|inputs| (node.op, inputs));
            let Some(twins) = key.and_then(|key| waiting.get_mut(&key)) else { continue };
            let joins = |twin: &&Node| self.join_results(twin, node);
            if let Some(taken) = twins.iter().take(MOST_SIBLINGS).position(joins) {
                twins.remove(taken);
            }
        }
    }

    /// Pairs the outputs of two operators that do the same to the same inputs.
    fn join_results(&mut self, first: &Node, second: &Node) -> bool {
        let mut is_joined = false;
        for (&first, &second) in first.outputs.iter().zip(&second.outputs) {
            let tails = [self.first.tail(first), self.second.tail(second)];
            let [ops, other_ops] = tails.each_ref().map(|tail| tail.iter().map(|&(op, _)| op));
            is_joined |= if ops.eq(other_ops) {
                self.join(first, second)
            } else {
                // One model has merged some of them, so only their ends are sure to agree.
                let [end, other_end] = tails.map(|tail| tail.last().map(|&(_, result)| result));
                self.join(end.unwrap_or(first), other_end.unwrap_or(second))
            };
        }
        is_joined
    }

    /// The result of a conversion goes with that of the same conversion, or else with its source.
    fn counterparts(&self) -> Vec<Option<usize>> {
        let mut converted = FxHashMap::<_, VecDeque<usize>>::default();
        for (op, result) in conversions(self.first) {
            converted.entry((op, self.first.source(result))).or_default().push_back(result);
        }
        let sources = (0..self.second.tensors.len()).map(|tensor| self.second.source(tensor));
        let mut counterparts: Vec<_> = sources.map(|source| self.pairing.old_of(source)).collect();
        for (op, result) in conversions(self.second) {
            let twin = counterparts[result]
                .and_then(|source| converted.get_mut(&(op, source))?.pop_front());
            counterparts[result] = twin.or(counterparts[result]);
        }
        counterparts
    }
}

fn conversions(flow: &Flow<'_>) -> impl Iterator<Item = (i32, usize)> {
    let nodes = flow.nodes.iter().filter(|node| node.is_conversion());
    nodes.filter_map(|node| Some((node.op, *node.outputs.first()?)))
}

/// Whether the stored shapes leave room for the same elements. An empty one may be unknown.
fn could_be_alike(first: &StoredTensor, second: &StoredTensor) -> bool {
    let (ours, theirs) = (first.dimensions(), second.dimensions());
    let fits = |(&a, &b): (&i32, &i32)| a == b || a < 0 || b < 0;
    let is_long = |size: &&i32| **size != 1;
    (ours.is_empty() || theirs.is_empty())
        || (ours.len() == theirs.len() && ours.iter().zip(theirs).all(fits))
        || first.shape.iter().filter(is_long).eq(second.shape.iter().filter(is_long))
}
