//! Pictures of a model.
//!
//! `describe` makes a `scene` of boxes and arrows. `dot` prints that for Graphviz to arrange. For
//! `svg`, `columns` cuts it into pieces of bounded size, and `layout` arranges each.

mod calls;
mod captions;
mod columns;
mod describe;
mod dot;
mod flow;
mod geometry;
mod layout;
mod marks;
mod route;
mod scene;
mod svg;
mod words;

use std::ops::Range;

use crate::base::Result;
use crate::model::StoredModel;
use crate::report::{Finding, Target};

/// The language of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// A finished picture, which any browser shows.
    #[default]
    Svg,
    /// Boxes and arrows for Graphviz to arrange.
    Dot,
}

/// What to draw of a model, and how. The default is all of it, as SVG.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GraphOptions {
    /// The language of the picture.
    pub format: GraphFormat,
    /// The only subgraph to draw.
    pub subgraph: Option<usize>,
    /// The only operators to draw, of [`subgraph`](Self::subgraph) or else of the main one.
    pub operators: Option<Range<usize>>,
    /// The target that the model is checked for. The picture marks the findings.
    pub target: Target,
}

pub fn draw(
    model: &StoredModel,
    title: &str,
    findings: &[Finding],
    options: &GraphOptions,
) -> Result<String> {
    let scene = describe::scene(model, title, findings, options)?;
    Ok(match options.format {
        GraphFormat::Svg => svg::Svg(&scene).to_string(),
        GraphFormat::Dot => dot::Dot(&scene).to_string(),
    })
}
