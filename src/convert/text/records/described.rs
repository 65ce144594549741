//! The record of which tensors the card describes, by which it follows an edit of the text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::{self, EntryReader, Writer};
use super::table::OVER;
use crate::base::digest::Fingerprint;
use crate::base::{Result, Warning};
use crate::file::metadata::{self, INPUTS, NewPort, OUTPUTS};
use crate::ir::baseline::CardOrigin;
use crate::ir::{Function, Module, ValueId};
use crate::model::keys::MODEL_CARD;
use crate::ops::OpRole;

const DESCRIBED: &str = "tflir.described";
const SIDES: [&str; 2] = ["inputs", "outputs"];
/// Stands for a tensor that has no recorded index.
const UNNUMBERED: i64 = -1;

/// The inputs and outputs whose indices the record lists, so that the text must state them.
pub fn values(module: &Module) -> Option<[Vec<ValueId>; 2]> {
    let has_card = module.metadata.iter().any(|entry| entry.name == MODEL_CARD);
    let is_recorded = has_card && module.baseline.card != CardOrigin::Unknown;
    module.entry().ok().filter(|_| is_recorded).map(ports)
}

pub fn write(out: &mut Writer, module: &Module) {
    let card = module.metadata.iter().find(|entry| entry.name == MODEL_CARD);
    let (Some(card), Some(ports), Ok(main)) = (card, values(module), module.entry()) else {
        return;
    };
    let mut record = Writer::default();
    for (side, values) in SIDES.into_iter().zip(ports) {
        record.put(side, dictionary::numbers(values.into_iter().map(|value| index(main, value))));
    }
    out.put(DESCRIBED, record.put(OVER, card.data.fingerprint()).finish());
}

/// Reads the record, and rearranges the card if the inputs or outputs are no longer those listed.
pub fn follow(fields: &mut EntryReader<'_>, module: &mut Module) -> Result<Vec<Warning>> {
    let read = |fields: &mut EntryReader<'_>| {
        let listed: [Vec<i64>; 2] = [fields.require(SIDES[0])?, fields.require(SIDES[1])?];
        Ok((listed, fields.require::<Fingerprint>(OVER)?))
    };
    let Some((listed, basis)) = fields.nested(DESCRIBED, read)? else { return Ok(Vec::new()) };
    module.baseline.card = CardOrigin::Imported;
    let Some(main) = module.entry_index().map(|at| &module.functions[at]) else {
        return Ok(Vec::new());
    };
    // A card that was replaced by hand describes the edited text.
    let card = module.metadata.iter_mut().find(|entry| entry.name == MODEL_CARD);
    let Some(card) = card.filter(|card| card.data.fingerprint() == basis) else {
        return Ok(Vec::new());
    };
    let mut warnings = Vec::new();
    for ((side, listed), values) in [&INPUTS, &OUTPUTS].into_iter().zip(listed).zip(ports(main)) {
        let ports = new_ports(main, &listed, &values);
        if !ports.iter().map(|port| port.origin).eq((0..listed.len() as u32).map(Some)) {
            let (data, losses) = metadata::rearrange(&card.data, side, listed.len(), &ports)?;
            card.data = data;
            warnings.extend(losses);
        }
    }
    Ok(warnings)
}

/// A listed tensor keeps its description wherever it stands. Any other takes over that of the
/// tensor that it has replaced, as when an op was added before an output.
fn new_ports(main: &Function, listed: &[i64], values: &[ValueId]) -> Vec<NewPort> {
    let indices: Vec<_> = values.iter().map(|&value| index(main, value)).collect();
    let stays = |position: usize| listed.get(position) == indices.get(position);
    let mut vacated = FxHashMap::<i64, Vec<u32>>::default();
    for position in (0..listed.len()).rev().filter(|&at| !stays(at) && listed[at] != UNNUMBERED) {
        vacated.entry(listed[position]).or_default().push(position as u32);
    }
    let origin = |(position, index)| {
        if stays(position) { Some(position as u32) } else { vacated.get_mut(index)?.pop() }
    };
    let origins: Vec<_> = indices.iter().enumerate().map(origin).collect();
    let taken: FxHashSet<_> = origins.iter().flatten().copied().collect();
    let is_free = |position: &u32| listed.len() == values.len() && !taken.contains(position);
    let port = |((position, origin), &value): ((u32, Option<u32>), &ValueId)| NewPort {
        origin: origin.or(Some(position).filter(is_free)),
        name: main.name_of(value).cloned().unwrap_or_default(),
    };
    (0..).zip(origins).zip(values).map(port).collect()
}

fn ports(main: &Function) -> [Vec<ValueId>; 2] {
    // An output with a calibrated range is returned through the op that states the range.
    let own = |&value: &ValueId| match main.definition(value).map(|op| main.op(op)) {
        Some(op) if op.role() == OpRole::Stats => op.operands().first().copied().unwrap_or(value),
        _ => value,
    };
    [main.arguments(main.body()), main.outputs(main.body())]
        .map(|side| side.iter().map(own).collect())
}

fn index(main: &Function, value: ValueId) -> i64 {
    main.value(value).record.index().map_or(UNNUMBERED, i64::from)
}
