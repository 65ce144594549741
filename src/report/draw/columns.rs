//! Cuts a panel into columns that are each quick to arrange.
//!
//! A layered layout recurses along paths, and its time grows faster than the number of nodes, of
//! edges, and of the layers that edges cross. Bounding those for a column keeps the whole picture
//! linear. An edge that is left out is named in words at both of its ends.

use std::ops::Range;

use super::scene::{Panel, SceneEdge, SceneNode, Tone};
use super::words;

const MOST_NODES: usize = 256;
const MOST_EDGES: usize = 2 * MOST_NODES;
/// For all edges of a column together.
const MOST_CROSSED_LAYERS: usize = 1000;

pub struct Column {
    pub nodes: Vec<SceneNode>,
    /// Each leads from an earlier node to a later one.
    pub edges: Vec<SceneEdge>,
}

pub fn of(panel: &Panel) -> Vec<Column> {
    let ranges = ranges(panel);
    let column_of = |node: usize| ranges.partition_point(|range| range.end <= node);
    let mut inner = vec![Vec::new(); ranges.len()];
    let mut left_out = Vec::new();
    for edge in &panel.edges {
        let column = column_of(edge.from);
        if edge.from < edge.to && column == column_of(edge.to) {
            inner[column].push(edge);
        } else {
            left_out.push(edge);
        }
    }
    for (edges, range) in inner.iter_mut().zip(&ranges) {
        left_out.extend(remove_longest(edges, range));
    }

    let mut nodes = panel.nodes.clone();
    left_out.sort_by_key(|edge| (edge.from, edge.to));
    let handle = |node: usize| panel.nodes[node].handle.clone();
    let sources = left_out.iter().map(|edge| (edge.to, handle(edge.from), edge.label.clone()));
    let targets = left_out.iter().map(|edge| (edge.from, handle(edge.to)));
    name_far_ends(&mut nodes, sources.collect(), targets.collect());

    let column = |(range, mut edges): (Range<usize>, Vec<&SceneEdge>)| {
        edges.sort_by_key(|edge| (edge.from, edge.to));
        let start = range.start;
        let moved = |edge: &SceneEdge| SceneEdge {
            from: edge.from - start,
            to: edge.to - start,
            ..edge.clone()
        };
        Column { nodes: nodes[range].to_vec(), edges: edges.into_iter().map(moved).collect() }
    };
    ranges.into_iter().zip(inner).map(column).collect()
}

/// Writes on nodes where tensors come from, with their shapes, and where tensors go.
pub fn name_far_ends(
    nodes: &mut [SceneNode],
    sources: Vec<(usize, String, String)>,
    targets: Vec<(usize, String)>,
) {
    const MOST: usize = 4;
    let mut ends = vec![(Vec::new(), Vec::new()); nodes.len()];
    for (node, handle, label) in sources {
        ends[node].0.push(format!("from {handle}: {label}"));
    }
    for (node, handle) in targets {
        ends[node].1.push(handle);
    }
    for (node, (sources, targets)) in nodes.iter_mut().zip(ends) {
        let mut texts = words::few(sources, MOST);
        if !targets.is_empty() {
            texts.push(format!("to {}", words::few(targets, MOST).join(", ")));
        }
        node.lines.extend(texts.into_iter().map(|text| Tone::Elsewhere.line(text)));
    }
}

/// Runs of nodes, which end where the fewest edges pass.
fn ranges(panel: &Panel) -> Vec<Range<usize>> {
    let count = panel.nodes.len();
    // How many edges pass a cut just before each node.
    let mut passing = vec![0isize; count + 1];
    for edge in &panel.edges {
        passing[edge.from.min(edge.to) + 1] += 1;
        passing[edge.from.max(edge.to) + 1] -= 1;
    }
    for node in 1..=count {
        passing[node] += passing[node - 1];
    }

    let (mut ranges, mut start) = (Vec::new(), 0);
    while count - start > MOST_NODES {
        // Leave the last column at least a quarter of `MOST_NODES`.
        let latest = (start + MOST_NODES).min(count - MOST_NODES / 4);
        let cuts = (start + MOST_NODES / 2..=latest).rev();
        let end = cuts.min_by_key(|&node| passing[node]).unwrap_or(latest);
        ranges.push(start..end);
        start = end;
    }
    ranges.push(start..count);
    ranges
}

/// Removes and returns the longest edges, until the rest are few enough and cross few enough layers.
fn remove_longest<'a>(edges: &mut Vec<&'a SceneEdge>, nodes: &Range<usize>) -> Vec<&'a SceneEdge> {
    // Estimate each node's layer: first, one below its lowest source. The real layout chooses
    // layers in which the edges are no longer in total, so the estimate is an upper bound.
    let mut layers = vec![0; nodes.len()];
    let at = |node: usize| node - nodes.start;
    edges.sort_by_key(|edge| edge.to);
    for edge in edges.iter() {
        layers[at(edge.to)] = layers[at(edge.to)].max(layers[at(edge.from)] + 1);
    }
    // Then each node sinks to just above its first reader.
    edges.sort_by_key(|edge| edge.from);
    for run in edges.chunk_by(|a, b| a.from == b.from).rev() {
        let first_reader = run.iter().map(|edge| layers[at(edge.to)]).min();
        layers[at(run[0].from)] = first_reader.unwrap_or(1) - 1;
    }

    let length = |edge: &SceneEdge| layers[at(edge.to)] - layers[at(edge.from)];
    edges.sort_by_key(|edge| length(edge));
    let mut crossed = 0;
    let kept = edges.iter().take(MOST_EDGES).take_while(|edge| {
        crossed += length(edge);
        crossed <= MOST_CROSSED_LAYERS
    });
    let kept = kept.count();
    edges.split_off(kept)
}
