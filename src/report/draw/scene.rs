//! What a picture shows, before anything has a position. Its texts hold no control characters.

use crate::report::Severity;

pub struct Scene {
    pub heading: Vec<Line>,
    pub panels: Vec<Panel>,
}

/// One subgraph, or a part of one.
pub struct Panel {
    pub subgraph: usize,
    pub heading: Vec<Line>,
    /// In an order in which they could run.
    pub nodes: Vec<SceneNode>,
    /// At most one from any node to any other.
    pub edges: Vec<SceneEdge>,
}

#[derive(Clone)]
pub struct SceneNode {
    /// What other nodes call it, such as `#12` or `input 0`.
    pub handle: String,
    pub is_operator: bool,
    pub lines: Vec<Line>,
    pub tooltip: String,
    /// From 0 for an operator that multiplies nothing, to 1 for the one that multiplies most.
    pub heat: f64,
    /// The worst finding.
    pub mark: Option<Severity>,
}

/// A tensor on its way between two of a panel's nodes.
#[derive(Clone)]
pub struct SceneEdge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub tooltip: String,
    pub depends_on_data: bool,
    pub mark: Option<Severity>,
}

#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Title,
    Plain,
    Finding(Severity),
    /// Names an operator that no arrow leads to or from.
    Elsewhere,
    /// Names the subgraph with this index.
    Call(usize),
}

impl Tone {
    pub fn line(self, text: impl Into<String>) -> Line {
        Line { text: text.into(), tone: self }
    }

    pub fn colour(self) -> &'static str {
        match self {
            Self::Title => "#111111",
            Self::Plain => "#333333",
            Self::Finding(Severity::Error) => "#b00020",
            Self::Finding(Severity::Warning) => "#7b2cbf",
            Self::Elsewhere | Self::Call(_) => "#0b57d0",
        }
    }
}

impl SceneNode {
    /// Blue for an input or an output, and from white to orange for an operator.
    pub fn fill(&self) -> String {
        if !self.is_operator {
            return "#dcebfb".to_owned();
        }
        let towards = |hottest: f64| (255.0 + (hottest - 255.0) * self.heat).round() as u8;
        format!("#ff{:02x}{:02x}", towards(170.0), towards(70.0))
    }
}

/// The colour and the width of the outline of a node, or of an edge.
pub fn stroke(mark: Option<Severity>) -> (&'static str, f64) {
    match mark {
        Some(severity) => (Tone::Finding(severity).colour(), 3.0),
        None => ("#666666", 1.0),
    }
}
