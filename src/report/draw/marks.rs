//! Puts the findings of `check` where they belong in a picture.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Station;
use super::scene::{Line, SceneNode, Tone};
use super::words;
use crate::report::analysis::Graph;
use crate::report::{Finding, Severity};

/// The findings of one subgraph, by where they are.
#[derive(Default)]
pub struct Marks<'a> {
    whole: Vec<&'a Finding>,
    operators: FxHashMap<usize, Vec<&'a Finding>>,
    tensors: BTreeMap<usize, Vec<&'a Finding>>,
}

impl<'a> Marks<'a> {
    pub fn of(findings: &[&'a Finding]) -> Self {
        let mut marks = Self::default();
        for &finding in findings {
            match (finding.site.operator, finding.site.tensor) {
                (Some(operator), _) => marks.operators.entry(operator).or_default().push(finding),
                (None, Some(tensor)) => marks.tensors.entry(tensor).or_default().push(finding),
                (None, None) => marks.whole.push(finding),
            }
        }
        marks
    }

    pub fn of_tensor(&self, tensor: usize) -> impl Iterator<Item = &'a Finding> {
        self.tensors.get(&tensor).into_iter().flatten().copied()
    }

    pub fn touches_operator(&self, graph: Graph<'_>, position: usize) -> bool {
        self.operators.contains_key(&position)
            || tensors_at(graph, Station::Operator(position)).any(|t| self.tensors.contains_key(&t))
    }

    /// The findings for a box. Those of a tensor go to the first box that has it.
    pub fn at(
        &self,
        graph: Graph<'_>,
        stop: Station,
        shown: &mut FxHashSet<usize>,
    ) -> Vec<&'a Finding> {
        let mut findings = match stop {
            Station::Operator(position) => {
                self.operators.get(&position).cloned().unwrap_or_default()
            }
            Station::Input(_) | Station::Output(_) => Vec::new(),
        };
        let tensors = tensors_at(graph, stop).filter(|&tensor| shown.insert(tensor));
        findings.extend(tensors.flat_map(|tensor| self.of_tensor(tensor)));
        findings
    }

    /// Those that concern no box, such as the findings of a tensor that nothing uses.
    pub fn left_over(&self, shown: &FxHashSet<usize>) -> Vec<&'a Finding> {
        let unshown = self.tensors.iter().filter(|(tensor, _)| !shown.contains(*tensor));
        self.whole.iter().chain(unshown.flat_map(|(_, findings)| findings)).copied().collect()
    }
}

fn tensors_at(graph: Graph<'_>, stop: Station) -> impl Iterator<Item = usize> {
    let subgraph = graph.subgraph;
    let lists: [&[i32]; 2] = match stop {
        Station::Input(at) => [&subgraph.inputs[at..=at], &[]],
        Station::Operator(at) => [&subgraph.operators[at].inputs, &subgraph.operators[at].outputs],
        Station::Output(at) => [&subgraph.outputs[at..=at], &[]],
    };
    lists.into_iter().flat_map(move |indices| graph.positions(indices))
}

pub fn mark(node: &mut SceneNode, findings: &[&Finding]) {
    node.mark = worst(findings.iter().copied());
    node.lines.extend(lines(findings, words::BOX_WIDTH));
}

pub fn worst<'a>(findings: impl Iterator<Item = &'a Finding>) -> Option<Severity> {
    findings.map(|finding| finding.severity).max()
}

/// The first few findings, errors before warnings.
pub fn lines(findings: &[&Finding], width: usize) -> Vec<Line> {
    const MOST: usize = 3;
    let mut findings = findings.to_vec();
    findings.sort_by_key(|finding| !finding.is_error());
    let mut lines = Vec::new();
    for Finding { severity, site, message, .. } in findings.iter().take(MOST) {
        let tensor = site.tensor.map(|index| format!("tensor {index}: ")).unwrap_or_default();
        let wrapped = words::wrapped(&format!("{severity}: {tensor}{message}"), width);
        lines.extend(wrapped.into_iter().map(|text| Tone::Finding(*severity).line(text)));
    }
    if let Some(next) = findings.get(MOST) {
        let text = format!("and {} more; see `tflir check`", findings.len() - MOST);
        lines.push(Tone::Finding(next.severity).line(text));
    }
    lines
}
