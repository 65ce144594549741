//! What must be known of the whole model before its subgraphs can be imported side by side.

use rustc_hash::FxHashSet;

use super::calls;
use super::location::Locations;
use super::options::ImportOptions;
use super::uses::Uses;
use crate::base::{ByteString, Result, limits, parallel};
use crate::convert::derive::control::{self, ControlEdges};
use crate::convert::derive::external::ExternalBuffers;
use crate::convert::indexed::Clauses;
use crate::ir::Module;
use crate::model::{StoredModel, keys};

pub struct ImportPlan<'a> {
    pub model: &'a StoredModel,
    pub options: &'a ImportOptions,
    pub graphs: Vec<SubgraphPlan>,
    /// For each subgraph, the control edges that the IR can show: sorted by their later end.
    pub edges: Vec<ControlEdges>,
    pub locations: Locations,
    pub external: ExternalBuffers,
    pub clauses: Clauses,
    /// The names of the metadata entries whose whole content is held by `clauses`.
    pub split: Vec<&'static str>,
    pub stablehlo_constants: bool,
    pub is_large: bool,
}

pub struct SubgraphPlan {
    /// The name of its function, or `None` if it becomes a region.
    pub name: Option<ByteString>,
    pub is_entry: bool,
    pub uses: Uses,
    /// How many variables the subgraphs before it have. LiteRT gives each variable its number as
    /// a value, so that no pass merges two of them.
    pub earlier_variables: usize,
}

impl<'a> ImportPlan<'a> {
    pub fn new(model: &'a StoredModel, options: &'a ImportOptions) -> Result<Self> {
        let is_large = model.weight() > parallel::BATCH;
        let uses = parallel::map(model.subgraphs.iter().collect(), is_large, |graph| {
            Uses::of(model, graph)
        });
        let inlined = calls::inlined(model, &uses)?;
        let offered: FxHashSet<_> =
            model.signatures.iter().map(|def| def.subgraph as usize).collect();
        let has_main = offered.len() <= 1;

        let mut taken = FxHashSet::default();
        let mut variables = 0;
        let graphs =
            uses.into_iter().zip(&model.subgraphs).enumerate().map(|(index, (uses, graph))| {
                let wanted = match index {
                    0 if has_main => Module::MAIN.into(),
                    _ if !is_fit_symbol(&graph.name) => format!("fn_{index}").into(),
                    _ => graph.name.clone(),
                };
                let name = (!inlined[index]).then(|| unique(wanted, index, &mut taken));
                let is_entry = if has_main { index == 0 } else { offered.contains(&index) };
                let earlier_variables = variables;
                variables += uses.variables;
                SubgraphPlan { name, is_entry, uses, earlier_variables }
            });
        let (clauses, split) = Clauses::of(model);
        Ok(Self {
            model,
            clauses,
            split,
            options,
            graphs: graphs.collect(),
            edges: edges(model),
            locations: Locations::new(model, options),
            external: ExternalBuffers::new(&model.external_buffer_groups, &model.external_buffers),
            stablehlo_constants: model.metadata(keys::KEEP_STABLEHLO_CONSTANT).is_some(),
            is_large,
        })
    }
}

/// Whether a subgraph's name can name its function. Each call repeats that name in the text, so a
/// very long one is kept only in the subgraph's record.
fn is_fit_symbol(name: &ByteString) -> bool {
    !name.is_empty() && name.len() as u64 <= limits::REPEATED_NAME_BYTES.max
}

fn unique(mut name: ByteString, index: usize, taken: &mut FxHashSet<ByteString>) -> ByteString {
    while !taken.insert(name.clone()) {
        name = [&name, format!("_{index}").as_bytes()].concat().into();
    }
    name
}

fn edges(model: &StoredModel) -> Vec<ControlEdges> {
    let stored =
        model.metadata(keys::CONTROL_DEPENDENCIES).and_then(|data| control::decode(&data.bytes()));
    let mut all = stored.unwrap_or_default();
    all.resize(model.subgraphs.len(), ControlEdges::new());
    for (edges, graph) in all.iter_mut().zip(&model.subgraphs) {
        edges.retain(|&(from, to)| from < to && (to as usize) < graph.operators.len());
        edges.sort_unstable_by_key(|&(from, to)| (to, from));
        edges.dedup();
    }
    all
}
