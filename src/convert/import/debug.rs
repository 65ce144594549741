//! The locations in a model's debug metadata.

use crate::base::Payload;
use crate::file::{self, Defaults};
use crate::ir::{Location, LocationKind};
use crate::model::schema::Table;
use crate::model::schema::debug::{self, ConversionDebugMetadata as Conversion};

/// The locations, by the `debug_metadata_index` of a subgraph and then by that of an operator.
pub type DebugLocations = Vec<Vec<Option<Location>>>;

/// Damaged metadata gives no locations. Its bytes are kept all the same.
pub fn locations(data: &Payload) -> DebugLocations {
    let bytes = data.as_plain().cloned().unwrap_or_else(|| data.bytes().into_owned().into());
    let Ok(root) = file::read_root(&bytes, &debug::DebugMetadata, Defaults::Dropped) else {
        return Vec::new();
    };
    let Some(conversion) = root.tables(debug::DebugMetadata::DEBUG_METADATA).first() else {
        return Vec::new();
    };
    let mut known: Vec<Option<Location>> = Vec::new();
    for attribute in conversion.tables(Conversion::ATTRIBUTES) {
        let inner =
            (*attribute.def() == debug::Location).then(|| attribute.get(debug::Location::LOCATION));
        known.push(inner.and_then(|inner| location(inner.as_table()?, &known)));
    }
    let operator = |operator: &Table| {
        let mut indices = operator.ints(debug::OperatorDebugMetadata::ATTRIBUTE_METADATA_INDEXES);
        indices.find_map(|index| known.get(index as usize)?.clone())
    };
    let subgraph = |subgraph: &Table| {
        subgraph
            .tables(debug::SubgraphDebugMetadata::OPERATORS_DEBUG_METADATA)
            .iter()
            .map(operator)
            .collect()
    };
    conversion.tables(Conversion::SUBGRAPHS_DEBUG_METADATA).iter().map(subgraph).collect()
}

/// A location refers only to those before it, so there can be no cycle.
fn location(table: &Table, earlier: &[Option<Location>]) -> Option<Location> {
    use debug::{CallSiteLoc, FileLineColLoc, FusedLoc, NameLoc};
    let at = |index: i64| earlier.get(index as usize).cloned().flatten().unwrap_or_default();
    let kind = match table.def() {
        def if *def == FileLineColLoc => LocationKind::File {
            name: table.bytes(FileLineColLoc::FILENAME).into(),
            line: table.int(FileLineColLoc::LINE) as u32,
            column: table.int(FileLineColLoc::COLUMN) as u32,
        },
        def if *def == NameLoc => LocationKind::Name {
            name: table.bytes(NameLoc::NAME).into(),
            child: at(table.int(NameLoc::CHILD_INDEX)),
        },
        def if *def == CallSiteLoc => LocationKind::CallSite(
            [CallSiteLoc::CALLEE_INDEX, CallSiteLoc::CALLER_INDEX].map(|slot| at(table.int(slot))),
        ),
        def if *def == FusedLoc => LocationKind::Fused {
            metadata: Some("".into()),
            parts: table.ints(FusedLoc::LOCATION_INDEXES).map(at).collect(),
        },
        _ => LocationKind::Unknown,
    };
    // The printer wraps a location in the names of the results, so it must have room for those
    // within the limits.
    Location::new(kind).ok().filter(Location::has_headroom)
}
