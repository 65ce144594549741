//! Updates the card, `TFLITE_METADATA`, when the tensors or subgraphs that it describes change.

use super::Side;
use crate::base::{Result, Warning, warning};
use crate::file::metadata::{self, Card, Files, NewPort, SideSlots};
use crate::ir::Module;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::{ModelMetadata, SubGraphMetadata};
use crate::model::schema::{Field, Table};

impl Side {
    pub fn slots(self) -> &'static SideSlots {
        match self {
            Self::Input => &metadata::INPUTS,
            Self::Output => &metadata::OUTPUTS,
        }
    }
}

/// Brings the card up to date after one side of subgraph 0 went from `old_count` to `ports`.
pub fn follow_ports(
    module: &mut Module,
    side: Side,
    old_count: usize,
    ports: &[NewPort],
) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    let has_card = module.metadata.iter().any(|entry| entry.name == MODEL_CARD);
    if !has_card && side == Side::Output && NewPort::lose_any(ports, old_count) {
        warnings.extend(undescribed_files(module));
    }
    for entry in module.metadata.iter_mut().filter(|entry| entry.name == MODEL_CARD) {
        let (data, losses) = metadata::rearrange(&entry.data, side.slots(), old_count, ports)?;
        entry.data = data;
        warnings.extend(losses);
    }
    Ok(warnings)
}

/// Brings the card up to date after subgraphs were removed. `origins` has the old index of each
/// that is left.
pub fn follow_subgraphs(module: &mut Module, origins: &[Option<u32>]) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    let keeps_main = origins.first() == Some(&Some(0));
    for entry in module.metadata.iter_mut().filter(|entry| entry.name == MODEL_CARD) {
        if keeps_main && !Card::decode(&entry.data).is_ok_and(|card| card.subgraphs().len() > 1) {
            continue;
        }
        let old = Card::decode_to_change(&entry.data)?;
        let blank = Table::new(&SubGraphMetadata);
        let of = |origin: &Option<u32>| old.subgraphs().get((*origin)? as usize);
        let mut kept: Vec<_> = origins.iter().map(|at| of(at).unwrap_or(&blank).clone()).collect();
        while kept.pop_if(|last| *last == blank).is_some() {}

        let mut new = old.clone();
        let subgraphs = if kept.is_empty() { Field::Absent } else { kept.into() };
        new.root.set(ModelMetadata::SUBGRAPH_METADATA, subgraphs);
        warnings.extend(old.files_missing_from(&new).map(|name| {
            warning!(
                Metadata,
                "the file \"{name}\" belonged to a subgraph that is gone, so applications no \
                 longer use it"
            )
        }));
        entry.data = new.encode()?;
    }
    Ok(warnings)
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
