//! The metadata entries that describe the graph, and so can be made wrong by an edit.

use std::cell::OnceCell;

use super::control::ControlEdges;
use crate::base::digest::{Digest, Fingerprint};
use crate::model::{StoredModel, keys};
use crate::ops::version::{RuntimeVersion, declared_runtime};

/// The facts about a model that such entries rest on, each worked out when first needed.
pub struct GraphFacts<'a> {
    model: &'a StoredModel,
    edges: &'a [ControlEdges],
    runtime: OnceCell<Option<RuntimeVersion>>,
    order: OnceCell<Fingerprint>,
}

impl<'a> GraphFacts<'a> {
    pub fn new(model: &'a StoredModel, edges: &'a [ControlEdges]) -> Self {
        Self { model, edges, runtime: OnceCell::new(), order: OnceCell::new() }
    }

    /// A fingerprint of the facts that the entry with this name rests on. `None` if the entry does
    /// not describe the graph.
    pub fn basis(&self, name: &[u8]) -> Option<Fingerprint> {
        match std::str::from_utf8(name).ok()? {
            keys::MIN_RUNTIME_VERSION => {
                Some(Digest::default().bytes(&self.runtime_version()).finish())
            }
            keys::CONTROL_DEPENDENCIES => Some(*self.order.get_or_init(|| self.order())),
            _ => None,
        }
    }

    /// The content of `min_runtime_version`.
    pub fn runtime_version(&self) -> Vec<u8> {
        const SIZE: usize = 16;
        let runtime = self.runtime.get_or_init(|| declared_runtime(self.model));
        let mut text = runtime.map(|runtime| runtime.to_string()).unwrap_or_default().into_bytes();
        text.resize(SIZE, 0);
        text
    }

    fn order(&self) -> Fingerprint {
        let mut digest = Digest::default();
        for (index, edges) in (0..).zip(self.edges).filter(|(_, edges)| !edges.is_empty()) {
            let mut edges = edges.clone();
            edges.sort_unstable();
            edges.dedup();
            digest.number(index).numbers(edges.into_iter().flat_map(<[u32; 2]>::from));
        }
        digest.finish()
    }
}
