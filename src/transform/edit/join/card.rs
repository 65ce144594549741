//! Makes one `TFLITE_METADATA` of two.

use rustc_hash::FxHashSet;

use super::seam::{Edge, Seam};
use super::{Half, Pair, files};
use crate::base::{Result, Warning, warning};
use crate::file::metadata::{Card, INPUTS, OUTPUTS, SideSlots};
use crate::ir::Function;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::{AssociatedFile, ModelMetadata, SubGraphMetadata, TensorMetadata};
use crate::model::schema::{Field, Table};
use crate::transform::edit::Side;
use crate::transform::edit::card::lost_unknown;
use crate::transform::edit::fresh::Renames;
use crate::transform::rewrite::Tensor;

/// Each input and output of the chain keeps its description. Those at the seam go.
pub fn chain(pair: &mut Pair, seam: &Seam) -> Result<()> {
    let renames = files::merge(pair)?;
    let Some(cards) = take_cards(pair, &renames) else { return Ok(()) };
    let Pair { modules, warnings } = pair;
    let mut halves = cards.each_ref().map(first_subgraph);
    let functions = modules.each_ref().map(|module| &module.functions[0]);

    let mut described = Vec::new();
    for (side, slots, inner) in
        [(Side::Input, &INPUTS, Half::Second), (Side::Output, &OUTPUTS, Half::First)]
    {
        let lists = Half::BOTH.map(|half| {
            descriptions(&halves[half as usize], functions[half as usize], side, slots)
        });
        for (half, list) in Half::BOTH.into_iter().zip(&lists) {
            if list.is_none() && !halves[half as usize].tables(slots.tensors).is_empty() {
                warnings.push(lost(
                    half,
                    &format!("its {}s, of which it described a wrong number", slots.noun),
                ));
            }
        }
        if has_steps_at_seam(&halves[inner as usize], slots, seam.edges(side), inner) {
            warnings.push(lost(inner, &format!("the processing of its {}s", slots.noun)));
        }
        halves[inner as usize].set(slots.steps, Field::Absent);
        halves[inner as usize].set(slots.groups, Field::Absent);
        halves.iter_mut().for_each(|half| half.set(slots.tensors, Field::Absent));

        let describe = |&Edge { half, position }: &Edge| match &lists[half as usize] {
            Some(list) => list[position].clone(),
            None => by_name(functions[half as usize], side, position),
        };
        if lists.iter().any(Option::is_some) {
            let list: Vec<_> = seam.edges(side).iter().map(describe).collect();
            described.push((slots.tensors, list));
        }
    }
    let mut subgraph = united(halves.each_ref(), warnings);
    described.into_iter().for_each(|(slot, list)| subgraph.set(slot, list));
    let mut subgraphs = vec![subgraph];
    subgraphs.extend(cards[0].subgraphs().iter().skip(1).cloned());
    if cards[1].subgraphs().len() > 1 {
        warnings.push(lost(Half::Second, "what it says of other subgraphs than the first"));
    }
    store(pair, &cards, subgraphs)
}

/// A card describes the subgraphs in order, so the second model's descriptions start at `offset`,
/// which is the number of subgraphs in the first.
pub fn side_by_side(pair: &mut Pair, offset: usize) -> Result<()> {
    let renames = files::merge(pair)?;
    if pair.modules[1].metadata(MODEL_CARD).is_none() {
        return Ok(());
    }
    let Some(cards) = take_cards(pair, &renames) else { return Ok(()) };
    let mut subgraphs = cards[0].subgraphs().to_vec();
    if !cards[1].subgraphs().is_empty() {
        subgraphs.resize(offset, Table::new(&SubGraphMetadata));
        subgraphs.extend_from_slice(cards[1].subgraphs());
        pair.warnings.push(warning!(
            Metadata,
            "{MODEL_CARD} describes the second model as subgraph {offset}, but MediaPipe and the \
             Task libraries take only a model with one subgraph"
        ));
    }
    store(pair, &cards, subgraphs)
}

/// Takes the cards out of both modules. An empty card stands in for one that is missing or damaged.
/// Gives `None` if neither module has a card that can be read.
fn take_cards(Pair { modules, warnings }: &mut Pair, renames: &Renames) -> Option<[Card; 2]> {
    let [first, mut second] = Half::BOTH.map(|half| {
        let entries = &mut modules[half as usize].metadata;
        let entry = entries.iter().find(|entry| entry.name == MODEL_CARD)?.clone();
        entries.retain(|entry| entry.name != MODEL_CARD);
        match Card::decode(&entry.data) {
            Ok(card) => Some(card),
            Err(error) => {
                warnings.push(lost(half, &format!("all: {}", error.message())));
                None
            }
        }
    });
    if let Some(card) = &mut second {
        card.root = with_files_renamed(&card.root, renames);
    }
    let empty = || Card { root: Table::new(&ModelMetadata), unknown: Vec::new() };
    (first.is_some() || second.is_some()).then(|| [first, second].map(|c| c.unwrap_or_else(empty)))
}

/// Recurses no deeper than the schema nests.
fn with_files_renamed(table: &Table, renames: &Renames) -> Table {
    let mut new = table.clone();
    if table.def() == &AssociatedFile
        && let Some(name) = renames.get(table.bytes(AssociatedFile::NAME))
    {
        new.set(AssociatedFile::NAME, name.as_bytes());
    }
    let renamed = |inner: &Table| with_files_renamed(inner, renames);
    for (field, value) in table.present() {
        match value {
            Field::Table(inner) => new.set(field.slot, renamed(inner)),
            Field::Tables(list) => {
                new.set(field.slot, Field::Tables(list.iter().map(renamed).collect()))
            }
            _ => {}
        }
    }
    new
}

fn first_subgraph(card: &Card) -> Table {
    card.subgraphs().first().cloned().unwrap_or(Table::new(&SubGraphMetadata))
}

/// The description of each tensor on one side, if there are as many as tensors.
fn descriptions(
    subgraph: &Table,
    function: &Function,
    side: Side,
    slots: &SideSlots,
) -> Option<Vec<Table>> {
    let list = subgraph.tables(slots.tensors);
    (!list.is_empty() && list.len() == side.values(function).len()).then(|| list.to_vec())
}

fn by_name(function: &Function, side: Side, position: usize) -> Table {
    let name = function.tensor(side.values(function)[position]).and_then(Tensor::name);
    let name = String::from_utf8_lossy(name.map_or(&[], |name| name.as_bytes()));
    Table::new(&TensorMetadata).with(TensorMetadata::NAME, name.as_bytes())
}

/// Whether the card has processing steps or groups for tensors that are now inside the chain.
fn has_steps_at_seam(subgraph: &Table, slots: &SideSlots, open: &[Edge], half: Half) -> bool {
    let open: FxHashSet<_> = open.iter().collect();
    let mut tensors = subgraph.tables(slots.tensors).iter().enumerate();
    let is_processed = |(position, tensor): (usize, &Table)| {
        !open.contains(&Edge { half, position })
            && !tensor.tables(TensorMetadata::PROCESS_UNITS).is_empty()
    };
    let has_shared_parts =
        !subgraph.tables(slots.steps).is_empty() || !subgraph.tables(slots.groups).is_empty();
    has_shared_parts || tensors.any(is_processed)
}

/// All fields of both tables. Lists are joined, and of two other values that of the first stays.
fn united([first, second]: [&Table; 2], warnings: &mut Vec<Warning>) -> Table {
    let (mut united, mut losses) = (first.clone(), Vec::new());
    for (field, value) in second.present() {
        match (first.get(field.slot), value) {
            (Field::Absent, _) => united.set(field.slot, value.clone()),
            (Field::Tables(own), Field::Tables(others)) => {
                let known: FxHashSet<_> = own.iter().collect();
                let all = own.iter().chain(others.iter().filter(|other| !known.contains(other)));
                united.set(field.slot, Field::Tables(all.cloned().collect()));
            }
            (own, _) if own != value => losses.push(field.name),
            _ => {}
        }
    }
    if !losses.is_empty() {
        warnings.push(lost(Half::Second, &format!("its {}", losses.join(", "))));
    }
    united
}

fn store(pair: &mut Pair, cards: &[Card; 2], subgraphs: Vec<Table>) -> Result<()> {
    const VERSION: u16 = ModelMetadata::MIN_PARSER_VERSION;
    let numbers = |version: &Field| -> Vec<u32> {
        let Field::Bytes(text) = version else { return Vec::new() };
        String::from_utf8_lossy(text).split('.').filter_map(|part| part.parse().ok()).collect()
    };
    let newest = cards.iter().map(|card| card.root.get(VERSION)).max_by_key(|one| numbers(one));
    let roots = cards.each_ref().map(|card| {
        let root = card.root.clone().with(VERSION, newest.cloned());
        root.with(ModelMetadata::SUBGRAPH_METADATA, Field::Absent)
    });
    let root = united(roots.each_ref(), &mut pair.warnings);
    let root = root.with(ModelMetadata::SUBGRAPH_METADATA, subgraphs);
    let joined = Card { root, unknown: Vec::new() };

    let named = joined.file_names();
    for card in cards {
        pair.warnings.extend(card.unknown.iter().map(|what| lost_unknown(what)));
        let orphans = card.file_names().into_iter();
        for name in orphans.filter(|name| named.binary_search(name).is_err()) {
            pair.warnings.push(warning!(
                Metadata,
                "the file \"{name}\" belonged to a tensor that is now inside the chain, so \
                 applications no longer use it"
            ));
        }
    }
    pair.modules[0].set_metadata(MODEL_CARD, joined.encode()?.bytes().into_owned());
    Ok(())
}

fn lost(half: Half, what: &str) -> Warning {
    warning!(Metadata, "the metadata \"{MODEL_CARD}\" of {half} lost {what}")
}
