//! Updates the card, `TFLITE_METADATA`, when the inputs or outputs that it describes change.

use super::{NewPort, Side};
use crate::base::{Payload, Result, Warning, invalid, warning};
use crate::file::metadata::{self, Card, Files, SideSlots};
use crate::ir::Module;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::TensorMetadata;
use crate::model::schema::{Field, Table};

/// Brings the card up to date after one side of subgraph 0 went from `old_count` to `places`.
pub fn follow(
    module: &mut Module,
    side: Side,
    old_count: usize,
    places: &[NewPort],
) -> Vec<Warning> {
    let slots = match side {
        Side::Input => &metadata::INPUTS,
        Side::Output => &metadata::OUTPUTS,
    };
    let mut warnings = Vec::new();
    let has_card = module.metadata.iter().any(|entry| entry.name == MODEL_CARD);
    if !has_card && side == Side::Output && loses_tensors(old_count, places) {
        warnings.extend(undescribed_files(module));
    }
    module.metadata.retain_mut(|entry| {
        if entry.name != MODEL_CARD {
            return true;
        }
        match rewrite(&entry.data, slots, old_count, places) {
            Ok((data, losses)) => {
                entry.data = data;
                warnings.extend(losses);
                true
            }
            Err(error) => {
                let (noun, reason) = (slots.noun, error.message());
                warnings.push(dropped(&format!("it could not follow the new {noun}s: {reason}")));
                false
            }
        }
    });
    warnings
}

pub fn dropped(reason: &str) -> Warning {
    warning!(Metadata, "the metadata \"{MODEL_CARD}\" was dropped: {reason}")
}

/// The new bytes of the card, and what it lost.
fn rewrite(
    data: &Payload,
    side: &SideSlots,
    old_count: usize,
    places: &[NewPort],
) -> Result<(Payload, Vec<Warning>)> {
    let old = Card::decode(data)?;
    let Some(old_subgraph) = old.subgraphs().first() else { return Ok((data.clone(), Vec::new())) };
    let mut subgraph = old_subgraph.clone();
    let described = old_subgraph.tables(side.tensors);
    if !described.is_empty() {
        if described.len() != old_count {
            return Err(invalid!("it described {}, and there were {old_count}", described.len()));
        }
        let descriptions = places.iter().map(|place| description(described, place));
        subgraph.set(side.tensors, descriptions.collect::<Vec<_>>());
    }

    let mut warnings = Vec::new();
    let has_shared_parts =
        !subgraph.tables(side.steps).is_empty() || !subgraph.tables(side.groups).is_empty();
    if loses_tensors(old_count, places) && has_shared_parts {
        subgraph.set(side.steps, Field::Absent);
        subgraph.set(side.groups, Field::Absent);
        warnings.push(lost(&format!("the processing steps and groups of the old {}s", side.noun)));
    }
    if subgraph == *old_subgraph {
        return Ok((data.clone(), warnings));
    }

    let mut new = old.clone();
    new.set_first_subgraph(subgraph);
    warnings.extend(orphaned_files(&old, &new, side));
    warnings.extend(old.unknown.iter().map(|what| lost_unknown(what)));
    Ok((new.encode()?, warnings))
}

fn loses_tensors(old_count: usize, places: &[NewPort]) -> bool {
    places.iter().filter(|place| place.origin.is_some()).count() < old_count
}

/// Without a card nothing says which output an attached file is for, so any may have lost its own.
fn undescribed_files(module: &Module) -> Vec<Warning> {
    let files = Files::of(module.record.trailer.as_ref()).unwrap_or_default();
    let warn = |name| {
        warning!(
            Metadata,
            "the attached file \"{name}\" may hold the labels of an output that is gone"
        )
    };
    files.names().map(warn).collect()
}

/// The old description of the tensor at `place`, or for a new tensor one that holds its name.
fn description(described: &[Table], place: &NewPort) -> Table {
    match place.origin {
        Some(origin) => described[origin as usize].clone(),
        None => {
            let name = String::from_utf8_lossy(&place.name);
            Table::new(&TensorMetadata).with(TensorMetadata::NAME, name.as_bytes())
        }
    }
}

fn orphaned_files(old: &Card, new: &Card, side: &SideSlots) -> Vec<Warning> {
    let still_named = new.file_names();
    let orphans = old.file_names().into_iter();
    let orphans = orphans.filter(|name| still_named.binary_search(name).is_err());
    let noun = side.noun;
    let warn = |name| {
        warning!(
            Metadata,
            "the file \"{name}\" belonged to an {noun} that is gone, so applications no longer \
             use it; `--set-metadata` can give it to another"
        )
    };
    orphans.map(warn).collect()
}

/// A card that is written anew has only the fields of our schema.
pub fn lost_unknown(what: &str) -> Warning {
    lost(&format!("what this tflir does not know: {what}"))
}

fn lost(what: &str) -> Warning {
    warning!(Metadata, "the metadata \"{MODEL_CARD}\" lost {what}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::file::encode_root;
    use crate::file::metadata::OUTPUTS;
    use crate::model::schema::card::{
        AssociatedFile, ModelMetadata, SubGraphMetadata, TensorGroup,
    };
    use crate::model::schema::{FieldDef, Kind, TableDef};

    fn named(def: &'static TableDef, name: &str) -> Table {
        Table::new(def).with(def.field("name").unwrap().slot, name.as_bytes())
    }

    /// A card with an author and one group of two outputs, of which the first has labels.
    fn card_ending_in(last_output: Table) -> Payload {
        let labels = vec![named(&AssociatedFile, "labels.txt")];
        let first =
            named(&TensorMetadata, "classes").with(TensorMetadata::ASSOCIATED_FILES, labels);
        let subgraph = Table::new(&SubGraphMetadata)
            .with(OUTPUTS.tensors, vec![first, last_output])
            .with(OUTPUTS.groups, vec![named(&TensorGroup, "all")]);
        let root = Table::new(&ModelMetadata)
            .with(ModelMetadata::AUTHOR, &b"someone"[..])
            .with(ModelMetadata::SUBGRAPH_METADATA, vec![subgraph]);
        encode_root(&root, "M001").unwrap().into()
    }

    fn card() -> Payload {
        card_ending_in(named(&TensorMetadata, "scores"))
    }

    fn places(origins: [Option<u32>; 2]) -> [NewPort; 2] {
        origins.map(|origin| NewPort { origin, name: "new".into() })
    }

    #[test]
    fn descriptions_follow_their_tensors() {
        let (new, warnings) = rewrite(&card(), &OUTPUTS, 2, &places([None, Some(1)])).unwrap();
        let new = Card::decode(&new).unwrap();
        assert_eq!(new.root.bytes(ModelMetadata::AUTHOR), b"someone");
        assert_eq!(
            new.subgraphs()[0].tables(OUTPUTS.tensors),
            ["new", "scores"].map(|name| named(&TensorMetadata, name))
        );
        assert!(warnings[0].message().contains("groups of the old outputs"));
        assert!(warnings[1].message().contains("\"labels.txt\" belonged to an output"));
    }

    #[test]
    fn another_order_loses_nothing() {
        let swap = |card| rewrite(&card, &OUTPUTS, 2, &places([Some(1), Some(0)])).unwrap();
        let (swapped, warnings) = swap(card());
        assert!(warnings.is_empty() && swapped != card());
        assert_eq!(swap(swapped).0, card());
    }

    #[test]
    fn the_loss_of_an_unknown_field_is_named() {
        static NEWER: TableDef = TableDef {
            name: "TensorMetadata",
            fields: &[FieldDef { name: "name", slot: 9, kind: Kind::String, default: 0, align: 1 }],
        };
        let card = card_ending_in(named(&NEWER, "x"));
        let (_, warnings) = rewrite(&card, &OUTPUTS, 2, &places([Some(1), Some(0)])).unwrap();
        assert!(warnings[0].message().ends_with("table TensorMetadata has a field in slot 9"));
    }

    #[test]
    fn a_damaged_card_is_rewritten_or_given_up() {
        let (sound, places) = (card().bytes().into_owned(), places([None, Some(1)]));
        let given_up = (0..sound.len()).filter(|&position| {
            let mut damaged = sound.clone();
            damaged[position] ^= 0xA5;
            rewrite(&damaged.into(), &OUTPUTS, 2, &places).is_err()
        });
        assert!(given_up.count() > 8);
        assert!(rewrite(&card(), &OUTPUTS, 3, &places).is_err());
    }
}
