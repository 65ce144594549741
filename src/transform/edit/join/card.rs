//! Makes one `TFLITE_METADATA` of two.

use rustc_hash::FxHashSet;

use super::seam::{Edge, Seam};
use super::{Half, Pair, files};
use crate::base::{Context, Result, Warning, warning};
use crate::file::metadata::{self, Card, SideSlots, fit};
use crate::ir::Function;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::{AssociatedFile, ModelMetadata, SubGraphMetadata, TensorMetadata};
use crate::model::schema::{Field, Table};
use crate::transform::edit::Side;
use crate::transform::edit::fresh::Renames;
use crate::transform::rewrite::Tensor;

/// Each input and output of the chain keeps its description. Those at the seam go.
pub fn chain(pair: &mut Pair, seam: &Seam) -> Result<()> {
    let renames = files::merge(pair)?;
    let Some(cards) = take_cards(pair, &renames)? else { return Ok(()) };
    let Pair { modules, warnings } = pair;
    let mut halves = cards.each_ref().map(first_subgraph);
    let functions = modules.each_ref().map(|module| &module.functions[0]);

    let mut described = Vec::new();
    for (side, inner) in [(Side::Input, Half::Second), (Side::Output, Half::First)] {
        let slots = side.slots();
        for ((half, card), function) in Half::BOTH.into_iter().zip(&cards).zip(functions) {
            if let Some(miscount) = fit::miscount(card, slots, side.values(function).len()) {
                return Err(metadata::refusal(miscount.message).within(half));
            }
        }
        let lists = halves.each_ref().map(|half| half.tables(slots.tensors).to_vec());
        if has_steps_at_seam(&halves[inner as usize], slots, seam.edges(side), inner) {
            warnings.push(lost(inner, &format!("the processing of its {}s", slots.noun)));
        }
        halves[inner as usize].set(slots.steps, Field::Absent);
        halves[inner as usize].set(slots.groups, Field::Absent);
        halves.iter_mut().for_each(|half| half.set(slots.tensors, Field::Absent));

        let describe = |&Edge { half, position }: &Edge| {
            let described = lists[half as usize].get(position).cloned();
            described.unwrap_or_else(|| by_name(functions[half as usize], side, position))
        };
        if lists.iter().any(|list| !list.is_empty()) {
            let list: Vec<_> = seam.edges(side).iter().map(describe).collect();
            described.push((slots.tensors, list));
        }
    }
    let mut subgraph = united(halves.each_ref());
    described.into_iter().for_each(|(slot, list)| subgraph.set(slot, list));
    let mut subgraphs = vec![subgraph];
    subgraphs.extend(cards[0].subgraphs().iter().skip(1).cloned());
    if cards[1].subgraphs().len() > 1 {
        return Err(metadata::refusal("it describes several subgraphs").within(Half::Second));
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
    let Some(cards) = take_cards(pair, &renames)? else { return Ok(()) };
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

/// Takes the cards out of both modules, if either has one. An empty card stands in for the other.
fn take_cards(pair: &mut Pair, renames: &Renames) -> Result<Option<[Card; 2]>> {
    let [first, second] = Half::BOTH.map(|half| {
        let entries = &mut pair.modules[half as usize].metadata;
        let cards: Vec<_> = entries.extract_if(.., |entry| entry.name == MODEL_CARD).collect();
        cards.first().map(|entry| Card::decode_to_change(&entry.data)).transpose().within(|| half)
    });
    let (first, mut second) = (first?, second?);
    if let Some(card) = &mut second {
        card.root = with_files_renamed(&card.root, renames);
    }
    let empty = || Card { root: Table::new(&ModelMetadata), unknown: Vec::new() };
    let has_any = first.is_some() || second.is_some();
    Ok(has_any.then(|| [first, second].map(|card| card.unwrap_or_else(empty))))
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

fn by_name(function: &Function, side: Side, position: usize) -> Table {
    let name = function.tensor(side.values(function)[position]).and_then(Tensor::name);
    metadata::named(name.map_or(&[], |name| name.as_bytes()))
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

/// All fields of both tables. Lists are joined, and so are texts that differ, such as two licenses.
fn united([first, second]: [&Table; 2]) -> Table {
    let mut united = first.clone();
    for (field, value) in second.present() {
        match (first.get(field.slot), value) {
            (Field::Absent, _) => united.set(field.slot, value.clone()),
            (Field::Tables(own), Field::Tables(others)) => {
                let known: FxHashSet<_> = own.iter().collect();
                let all = own.iter().chain(others.iter().filter(|other| !known.contains(other)));
                united.set(field.slot, Field::Tables(all.cloned().collect()));
            }
            (Field::Bytes(own), Field::Bytes(other)) if own != other => {
                united.set(field.slot, &[&own[..], b"; ", other].concat()[..]);
            }
            _ => {}
        }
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
    let root = united(roots.each_ref());
    let root = root.with(ModelMetadata::SUBGRAPH_METADATA, subgraphs);
    let joined = Card { root, unknown: Vec::new() };

    for card in cards {
        for name in card.files_missing_from(&joined) {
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
