//! Writes the locations of the operators as debug metadata.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use crate::base::{Payload, Result};
use crate::file;
use crate::ir::{Attribute, Location, LocationKind};
use crate::model::schema::debug::{self, *};
use crate::model::schema::{Field, Scalar, Table};

/// Also gives each subgraph and operator its index in the metadata.
pub fn serialize(drafts: &mut [Draft<'_>]) -> Result<Payload> {
    let mut pool = Pool::default();
    let mut subgraphs = Vec::new();
    for (index, draft) in (0..).zip(drafts) {
        draft.subgraph.debug_metadata_index = Some(index);
        (0..)
            .zip(&mut draft.subgraph.operators)
            .for_each(|(index, op)| op.debug_metadata_index = Some(index));
        let operators = draft.locations.iter().map(|location| {
            let indices = Field::vector(Scalar::U32, [pool.index(unwrapped(location))]);
            Table::new(&OperatorDebugMetadata)
                .with(OperatorDebugMetadata::ATTRIBUTE_METADATA_INDEXES, indices)
        });
        let operators: Vec<_> = operators.collect();
        subgraphs.push(
            Table::new(&SubgraphDebugMetadata)
                .with(SubgraphDebugMetadata::OPERATORS_DEBUG_METADATA, operators),
        );
    }
    let conversion = Table::new(&ConversionDebugMetadata)
        .with(ConversionDebugMetadata::SUBGRAPHS_DEBUG_METADATA, subgraphs)
        .with(ConversionDebugMetadata::ATTRIBUTES, pool.tables);
    let root = Table::new(&DebugMetadata).with(DebugMetadata::DEBUG_METADATA, vec![conversion]);
    Ok(file::encode_root(&root, "")?.into())
}

/// Takes off what LiteRT's importer put around a location, so that round trips do not pile it up.
fn unwrapped(location: &Location) -> &Location {
    match location.kind() {
        LocationKind::Fused { metadata: Some(Attribute::String(tag)), parts }
            if tag == Location::WRAPPER =>
        {
            match parts.first().map(Location::kind) {
                Some(LocationKind::Name { child, .. }) => child,
                _ => location,
            }
        }
        _ => location,
    }
}

#[derive(Default)]
struct Pool {
    tables: Vec<Table>,
    by_identity: FxHashMap<usize, u32>,
    by_content: FxHashMap<Table, u32>,
}

impl Pool {
    fn index(&mut self, location: &Location) -> u32 {
        if let Some(&index) = self.by_identity.get(&location.identity()) {
            return index;
        }
        let children: Vec<_> =
            location.kind().children().iter().map(|child| self.index(child)).collect();
        let inner = match location.kind() {
            LocationKind::Unknown => Table::new(&UnknownLoc),
            LocationKind::File { name, line, column } => Table::new(&FileLineColLoc)
                .with(FileLineColLoc::FILENAME, name.as_bytes())
                .with(FileLineColLoc::LINE, *line)
                .with(FileLineColLoc::COLUMN, *column),
            LocationKind::Name { name, .. } => Table::new(&NameLoc)
                .with(NameLoc::NAME, name.as_bytes())
                .with(NameLoc::CHILD_INDEX, children[0]),
            LocationKind::CallSite(_) => Table::new(&CallSiteLoc)
                .with(CallSiteLoc::CALLEE_INDEX, children[0])
                .with(CallSiteLoc::CALLER_INDEX, children[1]),
            LocationKind::Fused { .. } => Table::new(&FusedLoc)
                .with(FusedLoc::LOCATION_INDEXES, Field::vector(Scalar::U32, children)),
        };
        let table = Table::new(&debug::Location).with(debug::Location::LOCATION, inner);
        let index = *self.by_content.entry(table).or_insert_with_key(|table| {
            self.tables.push(table.clone());
            self.tables.len() as u32 - 1
        });
        self.by_identity.insert(location.identity(), index);
        index
    }
}
