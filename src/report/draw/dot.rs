//! A scene in the language of Graphviz: a cluster for each subgraph.

use std::fmt::{self, Display, Formatter};

use super::scene::{self, Line, Panel, Scene};

pub struct Dot<'a>(pub &'a Scene);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let font = r#"fontname="monospace", fontsize=10"#;
        let heading = label(&self.0.heading);
        writeln!(f, "digraph model {{")?;
        writeln!(
            f,
            r#"  graph [{font}, labelloc=t, labeljust=l, ranksep=0.3, label="{heading}"];"#
        )?;
        writeln!(f, "  node [{font}, shape=box];")?;
        writeln!(f, "  edge [{font}];")?;
        self.0.panels.iter().try_for_each(|panel| cluster(f, panel))?;
        writeln!(f, "}}")
    }
}

fn cluster(f: &mut Formatter<'_>, panel: &Panel) -> fmt::Result {
    let id = |node: usize| format!("s{}_{node}", panel.subgraph);
    writeln!(f, "  subgraph cluster_{} {{", panel.subgraph)?;
    writeln!(f, r##"    graph [color="#cccccc", label="{}"];"##, label(&panel.heading))?;
    for (position, node) in panel.nodes.iter().enumerate() {
        let (id, label, fill) = (id(position), label(&node.lines), node.fill());
        let style = if node.is_operator { "filled" } else { "filled,rounded" };
        let (colour, width) = scene::stroke(node.mark);
        writeln!(
            f,
            r#"    {id} [label="{label}", style="{style}", fillcolor="{fill}", color="{colour}", penwidth={width}];"#
        )?;
    }
    for edge in &panel.edges {
        let (from, to, label) = (id(edge.from), id(edge.to), escaped(&edge.label));
        let style = if edge.depends_on_data { "dashed" } else { "solid" };
        let (colour, width) = scene::stroke(edge.mark);
        writeln!(
            f,
            r#"    {from} -> {to} [label=" {label}", style={style}, color="{colour}", penwidth={width}];"#
        )?;
    }
    writeln!(f, "  }}")
}

/// `\l` ends a line and aligns it to the left.
fn label(lines: &[Line]) -> String {
    lines.iter().map(|line| escaped(&line.text) + r"\l").collect()
}

/// Graphviz reads escapes such as `\N` in a label, and entities such as `&lt;` too.
fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;")
}
