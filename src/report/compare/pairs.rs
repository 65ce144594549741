//! The pairs of tensors that a comparison measures.

use super::flow::Flow;
use super::layers::Layers;
use super::ports;
use crate::eval::entry::{Entry, Port};
use crate::report::run::classes;

/// A moment of a run at which a value can be seen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Probe {
    /// When the tensor with this index is first written.
    Tensor(usize),
    /// At the end, for the output at this position, which may be a constant or a variable.
    Output(usize),
}

pub struct Side {
    pub probe: Probe,
    pub port: Port,
}

pub struct Pair {
    pub first: Side,
    pub second: Side,
    pub is_classifier: bool,
}

pub struct Pairs {
    pub outputs: Vec<Pair>,
    /// The outputs of the first model that have no counterpart.
    pub missing_outputs: Vec<Port>,
    /// The inputs, and then what the second model computes, in its order.
    pub layers: Vec<Pair>,
    /// How many tensors the second model takes or computes, with or without a counterpart.
    pub layer_count: usize,
}

impl Side {
    fn output(entry: &Entry<'_>, position: usize) -> Self {
        Self { probe: Probe::Output(position), port: entry.outputs[position].clone() }
    }

    fn tensor(port: Port) -> Self {
        Self { probe: Probe::Tensor(port.tensor), port }
    }
}

impl Pairs {
    /// `inputs` has the position in `second` of each input of `first`.
    pub fn of(first: &Entry<'_>, second: &Entry<'_>, inputs: &[usize]) -> Self {
        let flows = [first, second].map(Flow::of);
        let mut layers = Layers::new(&flows[0], &flows[1]);
        let mut pairs = Vec::new();
        for (input, &position) in first.inputs.iter().zip(inputs) {
            let twin = &second.inputs[position];
            layers.join(input.tensor, twin.tensor);
            let [first, second] = [input.clone(), twin.clone()].map(Side::tensor);
            pairs.push(Pair { first, second, is_classifier: false });
        }
        let (outputs, missing_outputs) = outputs(first, second, &flows);
        for Pair { first, second, .. } in &outputs {
            layers.join(first.port.tensor, second.port.tensor);
        }
        let counterparts = layers.complete();
        let results = || flows[1].nodes.iter().flat_map(|node| &node.outputs);
        let computed = || results().filter(|&&tensor| second.has_elements(tensor));
        pairs.extend(computed().filter_map(|&tensor| {
            Some(Pair {
                first: Side::tensor(Port::of(first.subgraph(), counterparts[tensor]?)),
                second: Side::tensor(Port::of(second.subgraph(), tensor)),
                is_classifier: false,
            })
        }));
        Self {
            outputs,
            missing_outputs,
            layers: pairs,
            layer_count: inputs.len() + computed().count(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pair> {
        self.outputs.iter().chain(&self.layers)
    }
}

/// An output goes with one of its name, with an inner tensor of its name as after a cut, or with
/// the next output of its shape.
fn outputs(first: &Entry<'_>, second: &Entry<'_>, flows: &[Flow<'_>; 2]) -> (Vec<Pair>, Vec<Port>) {
    let mut pairing = ports::named_outputs(first, second);
    let inner_twins = |entry: &Entry<'_>, other: &Flow<'_>| -> Vec<_> {
        let names = other.unique_names();
        let name = |output: &Port| &entry.subgraph().tensors[output.tensor].name;
        entry.outputs.iter().map(|output| names.get(name(output)).copied()).collect()
    };
    let (in_second, in_first) = (inner_twins(first, &flows[1]), inner_twins(second, &flows[0]));
    pairing.join_equal(
        |at| in_second[at].is_none().then(|| &first.outputs[at].shape),
        |at| in_first[at].is_none().then(|| &second.outputs[at].shape),
    );
    // Stored shapes may be stale, so the rest is tried too if both models have as many outputs.
    let are_as_many = first.outputs.len() == second.outputs.len();
    pairing.join_equal(
        |at| (are_as_many && in_second[at].is_none()).then_some(()),
        |at| in_first[at].is_none().then_some(()),
    );

    let (mut pairs, mut missing) = (Vec::new(), Vec::new());
    for (position, classifier) in classes::classifiers(first).iter().enumerate() {
        let inner = || in_second[position].map(|at| Side::tensor(Port::of(second.subgraph(), at)));
        match pairing.new_of(position).map(|at| Side::output(second, at)).or_else(inner) {
            Some(second) => pairs.push(Pair {
                first: Side::output(first, position),
                second,
                is_classifier: classifier.is_some(),
            }),
            None => missing.push(first.outputs[position].clone()),
        }
    }
    (pairs, missing)
}
