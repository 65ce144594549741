//! A scene as SVG: a framed column for each piece of a subgraph, from left to right.

use std::fmt::{self, Display, Formatter};

use super::columns::{self, Column};
use super::geometry::{Arrow, Point, Rectangle};
use super::layout::{self, ColumnLayout, FONT_SIZE, LINE_HEIGHT, PADDING};
use super::scene::{self, Line, Panel, Scene, SceneEdge, SceneNode, Tone};
use crate::base::parallel;

/// Around the picture, between frames, and inside each.
const MARGIN: f64 = 16.0;
/// A frame that would end further right goes to a new row.
const ROW_WIDTH: f64 = 1800.0;
const CORNER_RADIUS: f64 = 14.0;
const PAPER: &str = "#fafafa";

pub struct Svg<'a>(pub &'a Scene);

struct ColumnFrame {
    /// The subgraph, if this is its first column, to which calls link.
    anchor: Option<usize>,
    heading: Vec<Line>,
    column: Column,
    layout: ColumnLayout,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Scene { heading, panels } = self.0;
        let frames = frames(panels);
        let (corners, Point { x: width, y: height }) = place(&frames, layout::text_size(heading));
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="{FONT_SIZE}">
<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z" fill="#555555"/></marker>
<rect width="100%" height="100%" fill="#ffffff"/>"##
        )?;
        text(f, heading, Point { x: MARGIN, y: MARGIN })?;
        frames.iter().zip(corners).try_for_each(|(frame, corner)| frame.write(f, corner))?;
        writeln!(f, "</svg>")
    }
}

fn frames(panels: &[Panel]) -> Vec<ColumnFrame> {
    let mut pieces = Vec::new();
    for panel in panels {
        let columns = columns::of(panel);
        let count = columns.len();
        for (position, column) in columns.into_iter().enumerate() {
            let is_first = position == 0;
            let shown = if is_first { panel.heading.len() } else { 1 };
            let mut heading: Vec<_> = panel.heading.iter().take(shown).cloned().collect();
            if count > 1 {
                heading.push(Tone::Plain.line(format!("column {} of {count}", position + 1)));
            }
            pieces.push((is_first.then_some(panel.subgraph), heading, column));
        }
    }
    parallel::map(pieces, true, |(anchor, heading, column)| {
        let layout = layout::arrange(&column);
        ColumnFrame { anchor, heading, column, layout }
    })
}

/// The top left corner of each frame below a heading of this size, and the size of the picture.
fn place(frames: &[ColumnFrame], heading: Point) -> (Vec<Point>, Point) {
    let mut size = Point { x: heading.x + 2.0 * MARGIN, y: heading.y + 2.0 * MARGIN };
    let mut next = Point { x: MARGIN, y: size.y };
    let mut corners = Vec::new();
    for frame in frames {
        // The columns of one subgraph stay side by side.
        if next.x + frame.size().x > ROW_WIDTH && frame.anchor.is_some() {
            next = Point { x: MARGIN, y: size.y };
        }
        corners.push(next);
        next.x += frame.size().x + MARGIN;
        size = Point { x: size.x.max(next.x), y: size.y.max(next.y + frame.size().y + MARGIN) };
    }
    (corners, size)
}

impl ColumnFrame {
    fn size(&self) -> Point {
        let (heading, body) = (layout::text_size(&self.heading), self.layout.size);
        Point { x: heading.x.max(body.x) + 2.0 * MARGIN, y: heading.y + body.y + 3.0 * MARGIN }
    }

    fn write(&self, f: &mut Formatter<'_>, corner: Point) -> fmt::Result {
        let size = self.size();
        let id = self.anchor.map(|index| format!(r#" id="subgraph-{index}""#)).unwrap_or_default();
        writeln!(f, r#"<g{id} transform="translate({corner})">"#)?;
        writeln!(
            f,
            r##"<rect width="{:.1}" height="{:.1}" rx="8" fill="{PAPER}" stroke="#cccccc"/>"##,
            size.x, size.y
        )?;
        text(f, &self.heading, Point { x: MARGIN, y: MARGIN })?;
        let body = self.layout.size;
        let origin = Point { x: (size.x - body.x) / 2.0, y: size.y - body.y - MARGIN };
        writeln!(f, r#"<g transform="translate({origin})">"#)?;
        let arrows = || self.column.edges.iter().zip(&self.layout.arrows);
        // Labels come after all lines, so that none is struck through.
        arrows().try_for_each(|(edge, arrow)| line(f, edge, arrow))?;
        arrows().try_for_each(|(edge, arrow)| label(f, edge, arrow.label))?;
        let mut boxes = self.column.nodes.iter().zip(&self.layout.boxes);
        boxes.try_for_each(|(node, &place)| node_box(f, node, place))?;
        writeln!(f, "</g>\n</g>")
    }
}

fn node_box(f: &mut Formatter<'_>, node: &SceneNode, place: Rectangle) -> fmt::Result {
    let (fill, (stroke, width)) = (node.fill(), scene::stroke(node.mark));
    let radius = if node.is_operator { 3 } else { 14 };
    writeln!(f, r#"<g class="node"><title>{}</title>"#, Escaped(&node.tooltip))?;
    writeln!(
        f,
        r#"<rect {place} rx="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>"#
    )?;
    let corner = place.corner();
    text(f, &node.lines, Point { x: corner.x + PADDING.x, y: corner.y + PADDING.y })?;
    writeln!(f, "</g>")
}

/// A path through the arrow's points, with its corners rounded.
fn line(f: &mut Formatter<'_>, edge: &SceneEdge, arrow: &Arrow) -> fmt::Result {
    let [first, .., last] = arrow.points[..] else { return Ok(()) };
    write!(f, r#"<path d="M{first}"#)?;
    for three in arrow.points.windows(3) {
        let (before, corner, after) = (three[0], three[1], three[2]);
        if before.x != corner.x || corner.x != after.x {
            let [start, end] = [before, after].map(|point| corner.towards(point, CORNER_RADIUS));
            write!(f, "L{start}Q{corner} {end}")?;
        }
    }
    let (stroke, width) = scene::stroke(edge.mark);
    let dashes = if edge.depends_on_data { r#" stroke-dasharray="5 3""# } else { "" };
    writeln!(
        f,
        r#"L{last}" fill="none" stroke="{stroke}" stroke-width="{width}"{dashes} marker-end="url(#head)"/>"#
    )
}

fn label(f: &mut Formatter<'_>, edge: &SceneEdge, place: Rectangle) -> fmt::Result {
    let (x, baseline) = (place.centre.x, place.centre.y + FONT_SIZE / 3.0);
    writeln!(
        f,
        r##"<g class="edge"><title>{}</title><rect {place} fill="{PAPER}"/><text x="{x:.1}" y="{baseline:.1}" text-anchor="middle" fill="#555555">{}</text></g>"##,
        Escaped(&edge.tooltip),
        Escaped(&edge.label),
    )
}

fn text(f: &mut Formatter<'_>, lines: &[Line], corner: Point) -> fmt::Result {
    for (row, Line { text, tone }) in lines.iter().enumerate() {
        let (x, y) = (corner.x, corner.y + row as f64 * LINE_HEIGHT + FONT_SIZE - 1.0);
        let (colour, text) = (tone.colour(), Escaped(text));
        let weight = if *tone == Tone::Title { r#" font-weight="bold""# } else { "" };
        let element =
            format!(r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}"{weight}>{text}</text>"#);
        match tone {
            Tone::Call(callee) => writeln!(f, r##"<a href="#subgraph-{callee}">{element}</a>"##)?,
            _ => writeln!(f, "{element}")?,
        }
    }
    Ok(())
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.x, self.y)
    }
}

/// The attributes of a `rect`.
impl Display for Rectangle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Point { x, y }, Point { x: width, y: height }) = (self.corner(), self.size);
        write!(f, r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#)
    }
}

/// Text between tags. None goes into an attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
    }
}
