//! Which operators and tensors of a subgraph a reader needs to see, and how they connect.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::StoredOperator;
use crate::ops;
use crate::report::analysis::Graph;

/// A place that a tensor comes from or goes to, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Station {
    Input(usize),
    Operator(usize),
    Output(usize),
}

impl Station {
    pub fn handle(self) -> String {
        match self {
            Self::Input(position) => format!("input {position}"),
            Self::Operator(position) => format!("#{position}"),
            Self::Output(position) => format!("output {position}"),
        }
    }
}

pub struct Wire {
    pub tensor: usize,
    pub from: Station,
    /// The tensor's position among the outputs of `from`.
    pub result: usize,
    pub to: Station,
    /// The tensor's position among the inputs of `to`.
    pub operand: usize,
}

/// What gives a tensor, and as which of its results.
type Giver = (Station, usize);

pub struct Wiring {
    pub links: Vec<Wire>,
    /// For each operator, whether it only unpacks a constant for others, such as float16 weights.
    ///
    /// Such operators can be half of a model, so they get no box. Their readers show the result as
    /// weights.
    pub is_folded: Vec<bool>,
    /// For each tensor, the folded operator that gives it.
    pub unpacked_by: Vec<Option<usize>>,
}

impl Wiring {
    /// `must_show` tells of each operator whether it needs a box of its own in any case.
    pub fn of(graph: Graph<'_>, must_show: impl Fn(usize) -> bool) -> Self {
        let subgraph = graph.subgraph;
        let mut flow = Self {
            links: Vec::new(),
            is_folded: vec![false; subgraph.operators.len()],
            unpacked_by: vec![None; subgraph.tensors.len()],
        };
        let is_inner = inner_tensors(graph);
        let mut sources = first_sources(graph);
        for (position, operator) in subgraph.operators.iter().enumerate() {
            let result = flow.unpacked_constant(graph, operator);
            if let Some(result) = result.filter(|&result| is_inner[result] && !must_show(position))
            {
                flow.is_folded[position] = true;
                flow.unpacked_by[result] = Some(position);
                sources[result] = None;
                continue;
            }
            let stop = Station::Operator(position);
            for (operand, &index) in operator.inputs.iter().enumerate() {
                flow.link(&sources, index, stop, operand);
            }
            for (result, tensor) in results(graph, operator) {
                sources[tensor] = Some((stop, result));
            }
        }
        for (position, &index) in subgraph.outputs.iter().enumerate() {
            flow.link(&sources, index, Station::Output(position), 0);
        }
        flow
    }

    /// `stops` in an order in which they could run, and in which most links are short.
    ///
    /// An input, or an operator with one reader, moves down to its reader. An output moves up.
    pub fn close_together(&self, stops: BTreeSet<Station>) -> Vec<Station> {
        let mut readers: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for &Wire { from, to, .. } in &self.links {
            if from < to && matches!(to, Station::Operator(_)) {
                readers.entry(from).or_default().insert(to);
            }
        }
        let mut anchors = BTreeMap::new();
        for (&stop, readers) in readers.iter().rev() {
            if readers.len() == 1 || matches!(stop, Station::Input(_)) {
                let first =
                    readers.iter().map(|reader| *anchors.get(reader).unwrap_or(reader)).min();
                anchors.insert(stop, first.unwrap_or(stop));
            }
        }
        for link in self.links.iter().filter(|link| matches!(link.to, Station::Output(_))) {
            anchors.insert(link.to, *anchors.get(&link.from).unwrap_or(&link.from));
        }
        let mut stops = Vec::from_iter(stops);
        stops.sort_by_key(|stop| *anchors.get(stop).unwrap_or(stop));
        stops
    }

    fn link(&mut self, sources: &[Option<Giver>], index: i32, to: Station, operand: usize) {
        let Ok(tensor) = usize::try_from(index) else { return };
        if let Some(&Some((from, result))) = sources.get(tensor)
            && from != to
        {
            self.links.push(Wire { from, result, to, operand, tensor });
        }
    }

    /// The result of `operator`, if it is a builtin that makes one tensor out of one constant.
    fn unpacked_constant(&self, graph: Graph<'_>, operator: &StoredOperator) -> Option<usize> {
        let (&[input], &[output]) = (&operator.inputs[..], &operator.outputs[..]) else {
            return None;
        };
        let (input, output) = (graph.position(input)?, graph.position(output)?);
        let tensors = &graph.subgraph.tensors;
        let is_constant = graph.is_weights(&tensors[input]) || self.unpacked_by[input].is_some();
        let is_plain =
            !graph.model.code(operator).is_custom() && ops::callees(&operator.options).is_empty();
        (is_constant && is_plain && tensors[input].shape == tensors[output].shape).then_some(output)
    }
}

/// For each tensor, whether an operator reads it and it is no output of the subgraph.
fn inner_tensors(graph: Graph<'_>) -> Vec<bool> {
    let mut is_inner = vec![false; graph.subgraph.tensors.len()];
    for operator in &graph.subgraph.operators {
        graph.positions(&operator.inputs).for_each(|tensor| is_inner[tensor] = true);
    }
    graph.positions(&graph.subgraph.outputs).for_each(|tensor| is_inner[tensor] = false);
    is_inner
}

/// For each tensor, what gives it first. In a faulty model that can come after a reader.
fn first_sources(graph: Graph<'_>) -> Vec<Option<Giver>> {
    let mut sources = vec![None; graph.subgraph.tensors.len()];
    for (position, &index) in graph.subgraph.inputs.iter().enumerate() {
        if let Some(tensor) = graph.position(index) {
            sources[tensor].get_or_insert((Station::Input(position), 0));
        }
    }
    for (position, operator) in graph.subgraph.operators.iter().enumerate() {
        for (result, tensor) in results(graph, operator) {
            sources[tensor].get_or_insert((Station::Operator(position), result));
        }
    }
    sources
}

/// The position of each output that is not left out, and its tensor.
fn results(graph: Graph<'_>, operator: &StoredOperator) -> impl Iterator<Item = (usize, usize)> {
    let outputs = operator.outputs.iter().enumerate();
    outputs.filter_map(move |(result, &index)| Some((result, graph.position(index)?)))
}
