//! Gives the boxes and arrows of a column their positions, through the `dugong` crate, a port of dagre.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel};

use super::columns::Column;
use super::geometry::{Arrow, Point, Rectangle};
use super::route;
use super::scene::{Line, SceneNode};

pub const FONT_SIZE: f64 = 12.0;
pub const LINE_HEIGHT: f64 = 15.0;
/// Between the text of a box and its outline.
pub const PADDING: Point = Point { x: 10.0, y: 5.0 };
/// The font is monospaced, so that text can be measured without it.
const CHARACTER_WIDTH: f64 = 0.61 * FONT_SIZE;

/// Positions from the top left corner of the column, in the order of its nodes and edges.
pub struct ColumnLayout {
    pub size: Point,
    pub boxes: Vec<Rectangle>,
    pub arrows: Vec<Arrow>,
}

pub fn text_size(lines: &[Line]) -> Point {
    let widths = lines.iter().map(|line| text_width(&line.text));
    Point { x: widths.fold(0.0, f64::max), y: lines.len() as f64 * LINE_HEIGHT }
}

fn text_width(text: &str) -> f64 {
    /// East Asian scripts and emoji, which take two cells, start here.
    const FIRST_WIDE: char = '\u{2e80}';
    let cells = text.chars().map(|character| if character < FIRST_WIDE { 1.0 } else { 2.0 });
    cells.sum::<f64>() * CHARACTER_WIDTH
}

fn box_size(node: &SceneNode) -> Point {
    let text = text_size(&node.lines);
    Point { x: text.x + 2.0 * PADDING.x, y: text.y + 2.0 * PADDING.y }
}

pub fn arrange(column: &Column) -> ColumnLayout {
    let mut graph = input(column);
    dugong::layout_dagreish(&mut graph);

    let centre =
        |x: Option<f64>, y: Option<f64>| Point { x: x.unwrap_or(0.0), y: y.unwrap_or(0.0) };
    let place = |(position, node)| Rectangle {
        centre: graph.node(&id(position)).map(|node| centre(node.x, node.y)).unwrap_or_default(),
        size: box_size(node),
    };
    let mut boxes: Vec<_> = column.nodes.iter().enumerate().map(place).collect();
    let mut arrows = Vec::new();
    for edge in &column.edges {
        let EdgeLabel { points, x, y, width, height, .. } =
            graph.edge(&id(edge.from), &id(edge.to), None).cloned().unwrap_or_default();
        arrows.push(Arrow {
            points: points.iter().map(|point| Point { x: point.x, y: point.y }).collect(),
            label: Rectangle { centre: centre(x, y), size: Point { x: width, y: height } },
        });
    }
    route::spread_rows(&column.edges, &mut boxes, &mut arrows);
    route::reroute(&column.edges, &boxes, &mut arrows);
    ColumnLayout { size: extent(&boxes, &arrows), boxes, arrows }
}

fn id(node: usize) -> String {
    format!("n{node}")
}

fn input(column: &Column) -> Graph<NodeLabel, EdgeLabel, GraphLabel> {
    let mut graph = Graph::new(GraphOptions { directed: true, multigraph: true, compound: true });
    graph.set_graph(GraphLabel {
        nodesep: 24.0,
        edgesep: 16.0,
        ranksep: 34.0,
        ..GraphLabel::default()
    });
    for (position, node) in column.nodes.iter().enumerate() {
        let Point { x: width, y: height } = box_size(node);
        graph.set_node(id(position), NodeLabel { width, height, ..NodeLabel::default() });
    }
    for edge in &column.edges {
        let (width, height) = (text_width(&edge.label), FONT_SIZE);
        let label = EdgeLabel { width, height, weight: 1.0, ..EdgeLabel::default() };
        graph.set_edge_with_label(id(edge.from), id(edge.to), label);
    }
    graph
}

fn extent(boxes: &[Rectangle], arrows: &[Arrow]) -> Point {
    let rectangles = boxes.iter().chain(arrows.iter().map(|arrow| &arrow.label));
    let bends = arrows.iter().flat_map(|arrow| arrow.points.iter().copied());
    let points = rectangles.map(|rectangle| rectangle.far_corner()).chain(bends);
    points.fold(Point::default(), |a, b| Point { x: a.x.max(b.x), y: a.y.max(b.y) })
}
