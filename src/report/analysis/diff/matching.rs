//! Guesses which operator of a new subgraph stands for which of an old one, in linear time.
//!
//! Each operator gets two hashes: its ancestry covers all that its inputs come from, and its
//! posterity all that its outputs go to. Operators before a change keep their ancestry, and those
//! after it keep their posterity. The two hashes therefore pair everything but the change itself,
//! however the tensors are numbered. What lies between several changes is paired on weaker
//! evidence: by names, then by paired neighbours, then by outline (op, options and output types).

use rustc_hash::FxHashMap;

use super::flow::{Dataflow, NameHashing};
use super::pairing::Pairing;

pub struct Matching {
    pub operators: Pairing,
    /// The subgraphs' inputs, and the outputs of paired operators.
    pub tensors: Pairing,
}

impl Matching {
    pub fn of(old: &Dataflow<'_>, new: &Dataflow<'_>) -> Self {
        let mut matching = Self {
            operators: Pairing::new(old.operators().len(), new.operators().len()),
            tensors: Pairing::new(old.tensors().len(), new.tensors().len()),
        };
        matching.join_inputs(old, new);
        let steps: [fn(&mut Self, &Dataflow<'_>, &Dataflow<'_>); 8] = [
            |matching, old, new| matching.join_by_structure(old, new, NameHashing::Counted),
            |matching, old, new| matching.join_by_structure(old, new, NameHashing::Ignored),
            Self::join_by_output_name,
            Self::join_readers,
            Self::join_writers,
            Self::join_by_outline,
            Self::join_readers,
            Self::join_replacements,
        ];
        for step in steps {
            let can_pair_more = matching.operators.removed().next().is_some()
                && matching.operators.added().next().is_some();
            if can_pair_more {
                step(&mut matching, old, new);
                for (before, after) in matching.operators.pairs() {
                    join_outputs(&mut matching.tensors, (old, before), (new, after));
                }
            }
        }
        matching
    }

    fn join_inputs(&mut self, old: &Dataflow<'_>, new: &Dataflow<'_>) {
        let [before, after] = [old, new].map(|flow| {
            let inputs = flow.graph.positions(&flow.graph.subgraph.inputs);
            inputs.map(|tensor| (tensor, &flow.tensors()[tensor].name)).collect::<Vec<_>>()
        });
        let mut inputs = Pairing::by_key(&before, &after, |(_, name)| name);
        inputs.join_rest();
        for (old, new) in inputs.pairs() {
            self.tensors.join(before[old].0, after[new].0);
        }
    }

    fn join_by_structure(&mut self, old: &Dataflow<'_>, new: &Dataflow<'_>, names: NameHashing) {
        let [before, after] = [old, new].map(|flow| {
            let tensors = flow.tensor_hashes(names);
            let own = flow.own_hashes(&tensors);
            [flow.ancestry(&own, tensors), flow.posterity(&own), own]
        });
        let ([old_ancestry, old_posterity, old_own], [ancestry, posterity, own]) = (before, after);
        self.operators.join_equal(|at| Some(old_ancestry[at]), |at| Some(ancestry[at]));
        self.operators.join_equal(|at| Some(old_posterity[at]), |at| Some(posterity[at]));
        if names == NameHashing::Counted {
            let named = |flow, at, hash| output_name(flow, at).map(|_| hash);
            self.operators
                .join_equal(|at| named(old, at, old_own[at]), |at| named(new, at, own[at]));
        }
    }

    fn join_by_output_name(&mut self, old: &Dataflow<'_>, new: &Dataflow<'_>) {
        let key = |flow, at| Some((builtin(flow, at), output_name(flow, at)?));
        self.operators.join_equal(|at| key(old, at), |at| key(new, at));
    }

    /// Pairs operators of different ops that write a tensor of the same name.
    fn join_replacements(&mut self, old: &Dataflow<'_>, new: &Dataflow<'_>) {
        self.operators.join_equal(|at| output_name(old, at), |at| output_name(new, at));
    }

    fn join_by_outline(&mut self, old: &Dataflow<'_>, new: &Dataflow<'_>) {
        self.operators.join_equal(|at| Some(old.outlines[at]), |at| Some(new.outlines[at]));
    }

    /// Goes forward, pairing operators of one op that read paired tensors at the same place.
    fn join_readers(&mut self, old: &Dataflow<'_>, new: &Dataflow<'_>) {
        let mut readers = FxHashMap::<_, Vec<usize>>::default();
        for after in self.operators.added().rev() {
            for (slot, tensor) in new.graph.positions(&new.operators()[after].inputs).enumerate() {
                readers.entry((builtin(new, after), slot, tensor)).or_default().push(after);
            }
        }
        for before in self.operators.removed().collect::<Vec<_>>() {
            let mut inputs = old.graph.positions(&old.operators()[before].inputs).enumerate();
            let partner = inputs.find_map(|(slot, tensor)| {
                let key = (builtin(old, before), slot, self.tensors.new_of(tensor)?);
                let candidates = readers.get_mut(&key)?;
                std::iter::from_fn(|| candidates.pop()).find(|&at| self.operators.join(before, at))
            });
            if let Some(after) = partner {
                join_outputs(&mut self.tensors, (old, before), (new, after));
            }
        }
    }

    /// Goes backward, pairing operators of one op that write what paired operators read.
    fn join_writers(&mut self, old: &Dataflow<'_>, new: &Dataflow<'_>) {
        let join = |operators: &mut Pairing, before: &[i32], after: &[i32]| {
            for (&before, &after) in before.iter().zip(after) {
                let writers = old.writer(before).zip(new.writer(after));
                if let Some((before, after)) =
                    writers.filter(|&(a, b)| builtin(old, a) == builtin(new, b))
                {
                    operators.join(before, after);
                }
            }
        };
        join(&mut self.operators, &old.graph.subgraph.outputs, &new.graph.subgraph.outputs);
        for (before, operator) in old.operators().iter().enumerate().rev() {
            if let Some(after) = self.operators.new_of(before) {
                join(&mut self.operators, &operator.inputs, &new.operators()[after].inputs);
            }
        }
    }
}

fn join_outputs(
    tensors: &mut Pairing,
    (old, old_operator): (&Dataflow<'_>, usize),
    (new, new_operator): (&Dataflow<'_>, usize),
) {
    let old_outputs = &old.operators()[old_operator].outputs;
    let new_outputs = &new.operators()[new_operator].outputs;
    for (&before, &after) in old_outputs.iter().zip(new_outputs) {
        if let Some((before, after)) = old.graph.position(before).zip(new.graph.position(after)) {
            tensors.join(before, after);
        }
    }
}

fn builtin(flow: &Dataflow<'_>, operator: usize) -> i32 {
    flow.graph.model.code(&flow.operators()[operator]).builtin
}

fn output_name<'a>(flow: &Dataflow<'a>, operator: usize) -> Option<&'a [u8]> {
    let output = flow.graph.positions(&flow.operators()[operator].outputs).next()?;
    Some(flow.tensors()[output].name.as_bytes()).filter(|name| !name.is_empty())
}
