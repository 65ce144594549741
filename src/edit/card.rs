//! `TFLITE_METADATA`, the flatbuffer that describes each input and output and names their labels.
//!
//! Offsets in a flatbuffer point forward. So the few tables that change are built in front of the
//! old bytes and point into them, and no other table has to be understood.

use flatbuffers::{FlatBufferBuilder, UnionWIPOffset, WIPOffset, field_index_to_field_offset};

use super::{Place, Side};
use crate::base::{Warning, little_endian, warning};
use crate::ir::Module;
use crate::model::keys;

const IDENTIFIER: &str = "M001";
/// Keeps the result far from the size at which the builder gives up.
const LARGEST: usize = 64 << 20;

/// The slots that matter here. All known fields of the two tables are offsets.
const MODEL_FIELDS: usize = 8;
const MODEL_SUBGRAPHS: usize = 3;
const SUBGRAPH_FIELDS: usize = 10;
const TENSOR_NAME: usize = 0;

impl Side {
    /// The slots of a subgraph's descriptions of tensors, processing steps and groups of tensors.
    fn slots(self) -> [usize; 3] {
        match self {
            Self::Input => [2, 5, 7],
            Self::Output => [3, 6, 8],
        }
    }
}

/// Brings the card up to date after one side of subgraph 0 went from `old_count` to `places`.
pub fn follow(module: &mut Module, side: Side, old_count: usize, places: &[Place]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    module.metadata.retain_mut(|entry| {
        if entry.name != keys::MODEL_CARD {
            return true;
        }
        let old = (entry.data.len() <= LARGEST).then(|| entry.data.bytes());
        let new = old.and_then(|old| rewrite(Card(&old), side, old_count, places, &mut warnings));
        if new.is_none() {
            warnings.push(dropped(&format!("it could not follow the new {}s", side.name())));
        }
        new.map(|bytes| entry.data = bytes.into()).is_some()
    });
    warnings
}

pub fn dropped(reason: &str) -> Warning {
    warning!(Metadata, "the metadata \"{}\" was dropped: {reason}", keys::MODEL_CARD)
}

type Offset = WIPOffset<UnionWIPOffset>;

fn rewrite(
    card: Card<'_>,
    side: Side,
    old_count: usize,
    places: &[Place],
    warnings: &mut Vec<Warning>,
) -> Option<Vec<u8>> {
    (card.0.get(4..8)? == IDENTIFIER.as_bytes()).then_some(())?;
    let model = card.fields(card.target(0)?, MODEL_FIELDS)?;
    let subgraphs = card.items(model[MODEL_SUBGRAPHS])?;
    let Some(&first) = subgraphs.first() else { return Some(card.0.to_vec()) };
    let mut subgraph = card.fields(first, SUBGRAPH_FIELDS)?;
    let [tensors, steps, groups] = side.slots();
    let described = card.items(subgraph[tensors])?;
    (described.is_empty() || described.len() == old_count).then_some(())?;
    if places.iter().filter(|place| place.origin.is_some()).count() < old_count {
        let lost = [subgraph[steps].take(), subgraph[groups].take()];
        if lost.into_iter().any(|list| card.items(list).is_some_and(|items| !items.is_empty())) {
            let (key, side) = (keys::MODEL_CARD, side.name());
            warnings.push(warning!(
                Metadata,
                "the metadata \"{key}\" lost the processing steps and groups of the old {side}s"
            ));
        }
    }

    let mut builder = FlatBufferBuilder::new();
    // Whole words keep the alignment of everything in the old bytes.
    let words = card.0.chunks(8).map(little_endian::read);
    let start = words.rev().fold(0, |_, word| builder.push(word).value());
    let old = |position: usize| Offset::new(start - position as u32);
    let all_old = |fields: &[Option<usize>]| -> Vec<_> {
        fields.iter().map(|field| field.map(old)).collect()
    };
    let (mut model, mut subgraph) = (all_old(&model), all_old(&subgraph));
    if !described.is_empty() {
        let mut description = |place: &Place| match place.origin {
            Some(origin) => old(described[origin as usize]),
            None => {
                let mut fields = [None; TENSOR_NAME + 1];
                let name = builder.create_string(&String::from_utf8_lossy(&place.name));
                fields[TENSOR_NAME] = Some(name.as_union_value());
                table(&mut builder, &fields)
            }
        };
        let descriptions: Vec<_> = places.iter().map(&mut description).collect();
        subgraph[tensors] = Some(builder.create_vector(&descriptions).as_union_value());
    }
    let mut subgraphs: Vec<_> = subgraphs.into_iter().map(old).collect();
    subgraphs[0] = table(&mut builder, &subgraph);
    model[MODEL_SUBGRAPHS] = Some(builder.create_vector(&subgraphs).as_union_value());
    let root = table(&mut builder, &model);
    builder.finish(root, Some(IDENTIFIER));
    Some(builder.finished_data().to_vec())
}

fn table(builder: &mut FlatBufferBuilder<'_>, fields: &[Option<Offset>]) -> Offset {
    let start = builder.start_table();
    for (slot, field) in (0..).zip(fields) {
        if let Some(offset) = *field {
            builder.push_slot_always(field_index_to_field_offset(slot), offset);
        }
    }
    builder.end_table(start).as_union_value()
}

/// The old bytes. Each method gives `None` where they are damaged.
#[derive(Clone, Copy)]
struct Card<'a>(&'a [u8]);

impl Card<'_> {
    fn bytes<const N: usize>(self, position: usize) -> Option<[u8; N]> {
        self.0.get(position..)?.first_chunk().copied()
    }

    fn short(self, position: usize) -> Option<usize> {
        self.bytes(position).map(|bytes| u16::from_le_bytes(bytes).into())
    }

    /// The position that the offset at `position` leads to.
    fn target(self, position: usize) -> Option<usize> {
        let offset = u32::from_le_bytes(self.bytes(position)?);
        position.checked_add(offset as usize).filter(|&target| target < self.0.len())
    }

    /// Where each of the `known` fields of a table leads. A field beyond them cannot be copied.
    fn fields(self, table: usize, known: usize) -> Option<Vec<Option<usize>>> {
        let back = i32::from_le_bytes(self.bytes(table)?);
        let vtable = table.checked_add_signed((back as isize).checked_neg()?)?;
        let mut fields = vec![None; known];
        for (slot, entry) in (4..self.short(vtable)?).step_by(2).enumerate() {
            match self.short(vtable + entry)? {
                0 => {}
                offset => *fields.get_mut(slot)? = Some(self.target(table + offset)?),
            }
        }
        Some(fields)
    }

    /// The tables in a vector, which has none if it is absent.
    fn items(self, vector: Option<usize>) -> Option<Vec<usize>> {
        let Some(vector) = vector else { return Some(Vec::new()) };
        let count = u32::from_le_bytes(self.bytes(vector)?) as usize;
        (0..count).map(|item| self.target(vector + 4 + 4 * item)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A card with an author, one group of outputs, and a description of each of two outputs.
    fn card() -> Vec<u8> {
        let mut builder = FlatBufferBuilder::new();
        let mut named = |names: &[&str]| {
            let tables = names.iter().map(|name| {
                let name = builder.create_string(name).as_union_value();
                table(&mut builder, &[Some(name)])
            });
            let tables: Vec<_> = tables.collect();
            Some(builder.create_vector(&tables).as_union_value())
        };
        let [tensors, _, groups] = Side::Output.slots();
        let mut subgraph = [None; SUBGRAPH_FIELDS];
        (subgraph[tensors], subgraph[groups]) = (named(&["boxes", "scores"]), named(&["all"]));
        let subgraph = table(&mut builder, &subgraph);
        let mut model = [None; MODEL_FIELDS];
        model[MODEL_SUBGRAPHS] = Some(builder.create_vector(&[subgraph]).as_union_value());
        model[AUTHOR] = Some(builder.create_string("someone").as_union_value());
        let root = table(&mut builder, &model);
        builder.finish(root, Some(IDENTIFIER));
        builder.finished_data().to_vec()
    }

    const AUTHOR: usize = 4;

    /// The author, and the names of the outputs.
    fn texts(card: Card<'_>) -> Option<Vec<&[u8]>> {
        let model = card.fields(card.target(0)?, MODEL_FIELDS)?;
        let subgraph = card.fields(card.items(model[MODEL_SUBGRAPHS])?[0], SUBGRAPH_FIELDS)?;
        let outputs = card.items(subgraph[Side::Output.slots()[0]])?;
        let names = outputs.into_iter().map(|table| card.fields(table, 1)?[TENSOR_NAME]);
        let text = |at: Option<usize>| card.0[at? + 4..].get(..card.short(at?)?);
        [model[AUTHOR]].into_iter().chain(names).map(text).collect()
    }

    fn places() -> [Place; 2] {
        [Place { origin: None, name: "new".into() }, Place { origin: Some(1), name: "old".into() }]
    }

    #[test]
    fn descriptions_follow_their_tensors() {
        let mut warnings = Vec::new();
        let new = rewrite(Card(&card()), Side::Output, 2, &places(), &mut warnings).unwrap();
        assert_eq!(texts(Card(&new)).unwrap(), ["someone", "new", "scores"].map(str::as_bytes));
        assert!(warnings[0].to_string().contains("groups of the old outputs"));
    }

    #[test]
    fn a_damaged_card_is_rewritten_or_given_up() {
        let sound = card();
        let given_up = (0..sound.len()).filter(|&position| {
            let mut damaged = sound.clone();
            damaged[position] ^= 0xA5;
            rewrite(Card(&damaged), Side::Output, 2, &places(), &mut Vec::new()).is_none()
        });
        assert!(given_up.count() > 8);
        assert!(rewrite(Card(&sound), Side::Output, 3, &places(), &mut Vec::new()).is_none());
    }
}
