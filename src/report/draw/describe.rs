//! Turns a model into a scene: chooses what is drawn, and in which order.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::captions::Captions;
use super::flow::{Station, Wire, Wiring};
use super::marks::{self, Marks};
use super::scene::{Line, Panel, Scene, SceneEdge, Tone};
use super::{GraphOptions, calls, columns, words};
use crate::base::{Error, ErrorKind, Result, invalid, limits};
use crate::model::StoredModel;
use crate::report::analysis::{self, Graph, TensorSizes};
use crate::report::{Cost, Finding};

/// The operators to draw of one subgraph.
struct DrawnPart<'a> {
    graph: Graph<'a>,
    operators: Range<usize>,
}

pub fn scene(
    model: &StoredModel,
    title: &str,
    findings: &[Finding],
    options: &GraphOptions,
) -> Result<Scene> {
    let parts = choose(model, options)?;
    let sizes = TensorSizes::of(model);
    let cost = analysis::cost_of_a_run(model, &sizes);
    let operators = cost.subgraphs.iter().flat_map(|subgraph| &subgraph.operators);
    let most_macs = operators.filter_map(|operator| operator.macs).max().unwrap_or(0);
    let mut by_subgraph: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for finding in findings {
        by_subgraph.entry(finding.site.subgraph).or_default().push(finding);
    }
    let findings_of = |subgraph| by_subgraph.get(&subgraph).map_or(&[][..], Vec::as_slice);
    let roles = calls::roles(model);

    let (mut panels, mut boxes) = (Vec::new(), 0);
    for part in parts {
        let graph = part.graph;
        let marks = Marks::of(findings_of(Some(graph.index)));
        let flow = Wiring::of(graph, |position| marks.touches_operator(graph, position));
        let stops = stops(&part, &flow);
        boxes += 1 + stops.len();
        limits::DRAWN_BOXES.check(boxes).map_err(|error| with_advice(&error))?;

        let captions = Captions { graph, sizes: &sizes, cost: &cost, flow: &flow, most_macs };
        let mut panel = panel(&captions, &stops, &marks);
        panel.heading.splice(..0, panel_heading(&part, &stops, &roles[graph.index]));
        panels.push(panel);
    }
    let mut heading = heading(title, &cost, findings);
    heading.extend(marks::lines(findings_of(None), words::HEADING_WIDTH));
    Ok(Scene { heading, panels })
}

fn choose<'a>(model: &'a StoredModel, options: &GraphOptions) -> Result<Vec<DrawnPart<'a>>> {
    let whole =
        |graph: Graph<'a>| DrawnPart { graph, operators: 0..graph.subgraph.operators.len() };
    if options.subgraph.is_none() && options.operators.is_none() {
        return Ok(calls::reading_order(model).into_iter().map(whole).collect());
    }
    let (index, count) = (options.subgraph.unwrap_or(0), model.subgraphs.len());
    let graph = Graph::get(model, index)
        .ok_or_else(|| invalid!("there is no subgraph {index}: the model has {count}"))?;
    let Some(Range { start, end }) = options.operators else { return Ok(vec![whole(graph)]) };
    let count = graph.subgraph.operators.len();
    let operators = start..end.min(count);
    if operators.is_empty() {
        return Err(invalid!("the range holds none of the {count} operators of subgraph {index}"));
    }
    Ok(vec![DrawnPart { graph, operators }])
}

fn with_advice(error: &Error) -> Error {
    let advice = "draw a part with `--subgraph N` or `--operators 0..1000`";
    Error::new(ErrorKind::Limit, format!("{}; {advice}", error.message()))
}

/// What gets a box.
fn stops(part: &DrawnPart<'_>, flow: &Wiring) -> Vec<Station> {
    let subgraph = part.graph.subgraph;
    let is_whole = part.operators.len() == subgraph.operators.len();
    let is_chosen = |stop| matches!(stop, Station::Operator(at) if part.operators.contains(&at));
    let operators = part.operators.clone().filter(|&position| !flow.is_folded[position]);
    let mut stops: BTreeSet<_> = operators.map(Station::Operator).collect();
    for &Wire { from, to, .. } in &flow.links {
        if matches!(from, Station::Input(_)) && (is_whole || is_chosen(to)) {
            stops.insert(from);
        }
        if matches!(to, Station::Output(_)) && is_chosen(from) {
            stops.insert(to);
        }
    }
    if is_whole {
        stops.extend((0..subgraph.outputs.len()).map(Station::Output));
    }
    // Only the main subgraph draws inputs that nothing reads. The others list them in their
    // heading, since a loop's condition has many.
    if is_whole && part.graph.index == 0 {
        stops.extend((0..subgraph.inputs.len()).map(Station::Input));
    }
    flow.close_together(stops)
}

fn panel(captions: &Captions<'_>, stops: &[Station], marks: &Marks<'_>) -> Panel {
    let graph = captions.graph;
    let mut nodes: Vec<_> = stops.iter().map(|&stop| captions.node(stop)).collect();
    let mut shown_tensors = FxHashSet::default();
    for (node, &stop) in nodes.iter_mut().zip(stops) {
        marks::mark(node, &marks.at(graph, stop, &mut shown_tensors));
    }

    let positions: FxHashMap<_, _> = stops.iter().copied().zip(0..).collect();
    let mut edges: Vec<SceneEdge> = Vec::new();
    let (mut sources, mut targets) = (Vec::new(), Vec::new());
    for ((from, to), links) in bundles(&captions.flow.links) {
        let label = || captions.edge_label(&links);
        match (positions.get(&from), positions.get(&to)) {
            (Some(&from), Some(&to)) => edges.push(SceneEdge {
                from,
                to,
                label: label(),
                tooltip: captions.edge_tooltip(&links),
                depends_on_data: links
                    .iter()
                    .any(|link| captions.sizes.depends_on_data(graph, link.tensor)),
                mark: marks::worst(links.iter().flat_map(|link| marks.of_tensor(link.tensor))),
            }),
            (None, Some(&node)) => sources.push((node, from.handle(), label())),
            (Some(&node), None) => targets.push((node, to.handle())),
            (None, None) => {}
        }
    }
    columns::name_far_ends(&mut nodes, sources, targets);

    let heading = marks::lines(&marks.left_over(&shown_tensors), words::HEADING_WIDTH);
    Panel { subgraph: graph.index, heading, nodes, edges }
}

/// The tensors that go from each stop to each other one.
fn bundles(links: &[Wire]) -> BTreeMap<(Station, Station), Vec<&Wire>> {
    let mut bundles: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for link in links {
        bundles.entry((link.from, link.to)).or_default().push(link);
    }
    bundles
}

fn heading(title: &str, cost: &Cost, findings: &[Finding]) -> Vec<Line> {
    let mut lines = vec![
        Tone::Title.line(title),
        Tone::Plain.line(format!(
            "{}, {} of weights, {} of activations at the peak",
            words::macs(cost.macs),
            words::bytes(cost.weight_bytes),
            words::bytes(cost.peak_activation_bytes),
        )),
    ];
    if cost.macs > 0 {
        lines.push(Tone::Plain.line("Deeper orange: more multiply-accumulates (MACs)"));
    }
    if let Some(severity) = marks::worst(findings.iter()) {
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let text = format!("Errors: {errors}, warnings: {}", findings.len() - errors);
        lines.push(Tone::Finding(severity).line(text));
    }
    lines
}

fn panel_heading(part: &DrawnPart<'_>, stops: &[Station], roles: &[String]) -> Vec<Line> {
    const MOST_ROLES: usize = 4;
    const MOST_INPUTS: usize = 10;
    let DrawnPart { graph, operators } = part;
    let title = match &graph.site().name {
        name if name.is_empty() => format!("Subgraph {}", graph.index),
        name => format!("Subgraph {}: {}", graph.index, words::name(name)),
    };
    let mut details = words::few(roles.to_vec(), MOST_ROLES);
    let count = graph.subgraph.operators.len();
    let drawn: FxHashSet<_> = stops.iter().copied().collect();
    let inputs = 0..graph.subgraph.inputs.len();
    let unread = inputs.filter(|&at| !drawn.contains(&Station::Input(at))).map(|at| at.to_string());
    let unread = words::few(unread.collect(), MOST_INPUTS);
    if operators.len() < count {
        details.push(format!("operators {} to {} of {count}", operators.start, operators.end - 1));
    } else if !unread.is_empty() {
        details.push(format!("inputs that it does not read: {}", unread.join(", ")));
    }
    let details = details.into_iter().map(|text| Tone::Plain.line(text));
    [Tone::Title.line(title)].into_iter().chain(details).collect()
}
