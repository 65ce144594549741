//! The locations of imported operations.

use rustc_hash::FxHashMap;

use super::debug::{self, DebugLocations};
use super::options::ImportOptions;
use crate::base::{ByteString, Result};
use crate::ir::{Attribute, Attributes, Location, LocationKind};
use crate::model::{StoredModel, StoredTensor, keys};
use crate::ops::names::attribute;

pub struct Locations {
    debug: DebugLocations,
    /// The file, if locations are to say where in it each operation stands.
    origin: Option<Location>,
}

impl Locations {
    pub fn new(model: &StoredModel, options: &ImportOptions) -> Self {
        Self {
            debug: model.metadata(keys::DEBUG_METADATA).map(debug::locations).unwrap_or_default(),
            origin: options.origin.clone().map(|file| Location::file(file, 0, 0)),
        }
    }

    pub fn base(&self) -> Location {
        self.origin.clone().unwrap_or_default()
    }

    pub fn function(&self, name: &ByteString) -> Result<Location> {
        let Some(child) = self.origin.clone() else { return Ok(Location::default()) };
        Location::new(LocationKind::Name { name: name.clone(), child })
    }

    pub fn constant(
        &self,
        subgraph: usize,
        index: usize,
        tensor: &StoredTensor,
    ) -> Result<Location> {
        let Some(origin) = &self.origin else { return Ok(Location::default()) };
        tagged(
            format!("tflite.subgraph={subgraph}.tensor={index}:CONST"),
            vec![named(tensor, origin)?],
        )
    }

    #[inline]
    pub fn operator(
        &self,
        model: &StoredModel,
        subgraph: usize,
        position: u32,
        attributes: &Attributes,
    ) -> Result<Location> {
        let graph = &model.subgraphs[subgraph];
        let operator = &graph.operators[position as usize];
        let indices = graph.debug_metadata_index.zip(operator.debug_metadata_index);
        let source = indices
            .and_then(|(graph, op)| self.debug.get(graph as usize)?.get(op as usize)?.as_ref());
        let Some(origin) = &self.origin else { return Ok(source.cloned().unwrap_or_default()) };

        let child = source.unwrap_or(origin);
        let outputs = operator.outputs.iter().filter_map(|&index| graph.tensor(index));
        let mut parts: Vec<_> =
            outputs.map(|tensor| named(tensor, child)).collect::<Result<_>>()?;
        parts.dedup();
        if parts.is_empty() {
            parts.push(child.clone());
        }
        let outputs = match source {
            Some(_) => tagged(Location::WRAPPER.to_owned(), parts)?,
            None if parts.len() == 1 => parts.remove(0),
            None => Location::new(LocationKind::Fused { metadata: None, parts })?,
        };
        let activation = attributes.get(attribute::ACTIVATION).and_then(Attribute::as_string);
        let fused = activation
            .filter(|name| *name != "NONE")
            .map(|name| format!("_fused_{name}"))
            .unwrap_or_default();
        tagged(
            format!("tflite.subgraph={subgraph}.op={position}:{}{fused}", model.code(operator)),
            vec![outputs],
        )
    }
}

fn tagged(tag: String, parts: Vec<Location>) -> Result<Location> {
    Location::new(LocationKind::Fused { metadata: Some(Attribute::String(tag.into())), parts })
}

fn named(tensor: &StoredTensor, child: &Location) -> Result<Location> {
    if tensor.name.is_empty() {
        return Ok(child.clone());
    }
    Location::new(LocationKind::Name { name: without_repeats(&tensor.name), child: child.clone() })
}

/// Of the parts of a fused name that differ only in a trailing number, LiteRT keeps the shortest.
fn without_repeats(name: &[u8]) -> ByteString {
    let mut kept: Vec<&[u8]> = Vec::new();
    let mut places = FxHashMap::default();
    for part in name.split(|&byte| byte == b';') {
        let stem = &part
            [..part.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)];
        let stem = stem.strip_suffix(b".").or(stem.strip_suffix(b"_")).unwrap_or(stem);
        let place =
            if part.is_empty() { kept.len() } else { *places.entry(stem).or_insert(kept.len()) };
        match kept.get_mut(place) {
            Some(shortest) if part.len() < shortest.len() => *shortest = part,
            Some(_) => {}
            None => kept.push(part),
        }
    }
    kept.join(&b';').into()
}
