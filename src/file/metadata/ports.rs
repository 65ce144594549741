//! Makes the descriptions in a card follow their inputs and outputs.

use rustc_hash::FxHashSet;

use super::card::{Card, SideSlots, refusal};
use crate::base::{ByteString, Payload, Result, Warning, warning};
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::{TensorGroup, TensorMetadata};
use crate::model::schema::{Field, Table};

/// What takes one place in a new list of inputs or outputs.
pub struct NewPort {
    /// Its position in the old list.
    pub origin: Option<u32>,
    pub name: ByteString,
}

impl NewPort {
    /// Whether `ports` lack one of the `old_count` that there were.
    pub fn lose_any(ports: &[Self], old_count: usize) -> bool {
        ports.iter().filter(|port| port.origin.is_some()).count() < old_count
    }
}

/// The bytes of a card after one side of subgraph 0 went from `old_count` tensors to `ports`.
///
/// What it said of a tensor that is gone means nothing any more, and goes too. The warnings name
/// what an application may miss.
pub fn rearrange(
    data: &Payload,
    side: &SideSlots,
    old_count: usize,
    ports: &[NewPort],
) -> Result<(Payload, Vec<Warning>)> {
    let old = Card::decode_to_change(data)?;
    let Some(old_subgraph) = old.subgraphs().first() else { return Ok((data.clone(), Vec::new())) };
    let mut subgraph = old_subgraph.clone();
    let (described, noun) = (old_subgraph.tables(side.tensors), side.noun);
    if !described.is_empty() {
        if described.len() != old_count {
            let count = described.len();
            return Err(refusal(format!(
                "it describes {count} {noun}s, and there were {old_count}"
            )));
        }
        let description = |port: &NewPort| match port.origin {
            Some(origin) => described[origin as usize].clone(),
            None => named(&port.name),
        };
        subgraph.set(side.tensors, ports.iter().map(description).collect::<Vec<_>>());
    }

    let mut warnings = Vec::new();
    if NewPort::lose_any(ports, old_count) && drop_shared_parts(&mut subgraph, side) {
        warnings.push(warning!(
            Metadata,
            "the metadata \"{MODEL_CARD}\" lost the processing steps or groups of the {noun}s that \
             are gone"
        ));
    }
    if subgraph == *old_subgraph {
        return Ok((data.clone(), warnings));
    }

    let mut new = old.clone();
    new.set_first_subgraph(subgraph);
    warnings.extend(old.files_missing_from(&new).map(|name| {
        warning!(
            Metadata,
            "the file \"{name}\" belonged to an {noun} that is gone, so applications no longer \
             use it; `--set-metadata` can give it to another"
        )
    }));
    Ok((new.encode()?, warnings))
}

/// The description of a tensor of which only the name is known.
pub fn named(name: &[u8]) -> Table {
    Table::new(&TensorMetadata).with(TensorMetadata::NAME, String::from_utf8_lossy(name).as_bytes())
}

/// Drops the steps that worked on all tensors of a side, and the groups that have lost a member.
/// Returns whether there were any.
fn drop_shared_parts(subgraph: &mut Table, side: &SideSlots) -> bool {
    let described = subgraph.tables(side.tensors).iter();
    let names: FxHashSet<_> = described.map(|tensor| tensor.bytes(TensorMetadata::NAME)).collect();
    let is_whole = |group: &&Table| {
        group.strings(TensorGroup::TENSOR_NAMES).iter().all(|name| names.contains(&name[..]))
    };
    let groups = subgraph.tables(side.groups);
    let whole: Vec<_> = groups.iter().filter(is_whole).cloned().collect();
    let has_lost = whole.len() < groups.len() || !subgraph.tables(side.steps).is_empty();
    if has_lost {
        subgraph.set(side.steps, Field::Absent);
        subgraph.set(side.groups, if whole.is_empty() { Field::Absent } else { whole.into() });
    }
    has_lost
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::file::encode_root;
    use crate::file::metadata::OUTPUTS;
    use crate::model::schema::card::{AssociatedFile, ModelMetadata, SubGraphMetadata};
    use crate::model::schema::{FieldDef, Kind, TableDef};

    fn table(def: &'static TableDef, name: &str) -> Table {
        Table::new(def).with(def.field("name").unwrap().slot, name.as_bytes())
    }

    /// A card with an author and two outputs, of which the first has labels.
    fn card_ending_in(last_output: Table) -> Payload {
        let labels = vec![table(&AssociatedFile, "labels.txt")];
        let first = named(b"classes").with(TensorMetadata::ASSOCIATED_FILES, labels);
        let subgraph =
            Table::new(&SubGraphMetadata).with(OUTPUTS.tensors, vec![first, last_output]);
        let root = Table::new(&ModelMetadata)
            .with(ModelMetadata::AUTHOR, &b"someone"[..])
            .with(ModelMetadata::SUBGRAPH_METADATA, vec![subgraph]);
        encode_root(&root, "M001").unwrap().into()
    }

    fn card() -> Payload {
        card_ending_in(named(b"scores"))
    }

    fn ports(origins: [Option<u32>; 2]) -> [NewPort; 2] {
        origins.map(|origin| NewPort { origin, name: "new".into() })
    }

    #[test]
    fn descriptions_follow_their_tensors() {
        let (new, warnings) = rearrange(&card(), &OUTPUTS, 2, &ports([None, Some(1)])).unwrap();
        let new = Card::decode(&new).unwrap();
        assert_eq!(new.root.bytes(ModelMetadata::AUTHOR), b"someone");
        assert_eq!(new.subgraphs()[0].tables(OUTPUTS.tensors), [named(b"new"), named(b"scores")]);
        assert!(warnings[0].message().contains("\"labels.txt\" belonged to an output"));
    }

    #[test]
    fn another_order_loses_nothing() {
        let swap = |card| rearrange(&card, &OUTPUTS, 2, &ports([Some(1), Some(0)])).unwrap();
        let (swapped, warnings) = swap(card());
        assert!(warnings.is_empty() && swapped != card());
        assert_eq!(swap(swapped).0, card());
    }

    #[test]
    fn a_card_with_an_unknown_field_is_not_rewritten() {
        static NEWER: TableDef = TableDef {
            name: "TensorMetadata",
            fields: &[FieldDef { name: "name", slot: 9, kind: Kind::String, default: 0, align: 1 }],
        };
        let card = card_ending_in(table(&NEWER, "x"));
        let error = rearrange(&card, &OUTPUTS, 2, &ports([Some(1), Some(0)])).unwrap_err();
        assert!(error.message().contains("table TensorMetadata has a field in slot 9"), "{error}");
    }

    #[test]
    fn a_damaged_card_is_rewritten_or_refused() {
        let (sound, ports) = (card().bytes().into_owned(), ports([None, Some(1)]));
        let refused = (0..sound.len()).filter(|&position| {
            let mut damaged = sound.clone();
            damaged[position] ^= 0xA5;
            rearrange(&damaged.into(), &OUTPUTS, 2, &ports).is_err()
        });
        assert!(refused.count() > 8);
        assert!(rearrange(&card(), &OUTPUTS, 3, &ports).is_err());
    }
}
