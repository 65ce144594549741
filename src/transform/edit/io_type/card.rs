//! Keeps `TFLITE_METADATA` true of inputs and outputs whose type has changed.
//!
//! Normalization leads from pixels to real values, so it should hold for any type. But MediaPipe and
//! the Task libraries apply it to floats alone, and feed a `UINT8` input the pixels as they are. So
//! for such an input it is the scale that tells what the model was given.

use super::EdgeTypes;
use crate::base::{Result, Warning, warning};
use crate::file::metadata::{self, Card, fit};
use crate::ir::{Module, Type};
use crate::model::TensorType::U8;
use crate::model::constant::Encoding;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::Table;
use crate::model::schema::card::{Stats, TensorMetadata};
use crate::transform::edit::Side;
use crate::transform::edit::elements::{is_float, parameters};

pub fn follow(module: &mut Module, old: &EdgeTypes, new: &EdgeTypes) -> Result<Vec<Warning>> {
    let Some(entry) = module.metadata.iter_mut().find(|entry| entry.name == MODEL_CARD) else {
        return Ok(Vec::new());
    };
    let mut card = Card::decode_to_change(&entry.data)?;
    let Some(mut subgraph) = card.subgraphs().first().cloned() else { return Ok(Vec::new()) };

    let mut warnings = Vec::new();
    for (side, (old, new)) in Side::BOTH.into_iter().zip(old.iter().zip(new)) {
        let mut descriptions = subgraph.tables(side.slots().tensors).to_vec();
        if descriptions.is_empty() || old == new {
            continue;
        }
        if let Some(miscount) = fit::miscount(&card, side.slots(), old.len()) {
            return Err(metadata::refusal(miscount.message));
        }
        for (position, description) in descriptions.iter_mut().enumerate() {
            let (old, new) = (&old[position], &new[position]);
            if old == new {
                continue;
            }
            convert_stats(description, side, old, new);
            if side == Side::Input && metadata::image(description).is_some() {
                warnings.extend(follow_image(description, position, old, new)?);
            }
        }
        subgraph.set(side.slots().tensors, descriptions);
    }
    if card.subgraphs()[0] != subgraph {
        card.set_first_subgraph(subgraph);
        entry.data = card.encode()?;
    }
    Ok(warnings)
}

/// Cards give the lowest and highest values of an input as the tensor stores them, such as 0 and
/// 255. Those of an output are mostly real values, such as 0 and 1, which hold for any type.
fn convert_stats(description: &mut Table, side: Side, old: &Type, new: &Type) {
    let Some(mut stats) = description.get(TensorMetadata::STATS).as_table().cloned() else {
        return;
    };
    let slots = [Stats::MIN, Stats::MAX];
    let list = |slot| stats.ints(slot).map(|bits| f32::from_bits(bits as u32)).collect::<Vec<_>>();
    let lists = slots.map(list);
    let follows_type =
        if is_float(old) { side == Side::Input } else { are_stored(&lists.concat(), old) };
    if !follows_type {
        return;
    }
    for (slot, values) in slots.into_iter().zip(lists).filter(|(_, values)| !values.is_empty()) {
        let values: Vec<_> = values.iter().map(|&value| stored(real(value, old), new)).collect();
        stats.set(slot, metadata::floats(&values));
    }
    description.set(TensorMetadata::STATS, stats);
}

/// Whether `values` are integers that a quantized tensor stores, and not the reals that those stand
/// for. Values that could be either are read in the way in which they fill more of its range.
fn are_stored(values: &[f32], ty: &Type) -> bool {
    let Some((scale, _)) = parameters(ty) else { return false };
    let (lowest, highest) = ty.storage().unwrap_or_default().range();
    let (lowest, highest) = (lowest as f32, highest as f32);
    let could_be_stored = |value: &f32| value.fract() == 0.0 && (lowest..=highest).contains(value);
    // A probability of 1 lies one step above the highest value of its usual scale.
    let reals = real(lowest - 2.0, ty)..=real(highest + 2.0, ty);
    let could_be_real = values.iter().all(|value| reals.contains(value));
    values.iter().all(could_be_stored) && (!could_be_real || scale >= 1.0)
}

fn follow_image(
    description: &mut Table,
    position: usize,
    old: &Type,
    new: &Type,
) -> Result<Option<Warning>> {
    if new.storage() == Some(U8) && normalization_leaves_pixels(description, new) == Some(false) {
        return Err(metadata::refusal(format!(
            "MediaPipe and the Task libraries normalize only floats, and the scale of input \
             {position} as UINT8 does not stand for its normalization"
        )));
    }
    let Some((scale, zero_point)) = parameters(old).filter(|_| old.storage() == Some(U8)) else {
        return Ok(None);
    };
    let agrees = normalization_leaves_pixels(description, old);
    if agrees != Some(true) {
        metadata::set_normalization(description, &[zero_point as f32], &[1.0 / scale]);
    }
    Ok((agrees == Some(false)).then(|| {
        warning!(
            Metadata,
            "input {position} had a normalization that MediaPipe and the Task libraries did not \
             apply to UINT8; it was replaced by the one that gives the model the same values"
        )
    }))
}

/// Whether a pixel that is normalized and then stored as `ty` is the same pixel again.
/// Gives `None` if there is no normalization.
fn normalization_leaves_pixels(description: &Table, ty: &Type) -> Option<bool> {
    /// Converters round the usual mean of 127.5 and its scale in several ways.
    const SLACK: f32 = 2.0;
    let (means, deviations) = metadata::normalization(description)?;
    let channels = means.len().max(deviations.len());
    let mut pairs = means.iter().cycle().zip(deviations.iter().cycle()).take(channels);
    Some(pairs.all(|(mean, deviation)| {
        let is_kept = |pixel: f32| (stored((pixel - mean) / deviation, ty) - pixel).abs() <= SLACK;
        [0.0, 64.0, 192.0, 255.0].into_iter().all(is_kept)
    }))
}

fn real(stored: f32, ty: &Type) -> f32 {
    parameters(ty).map_or(stored, |(scale, zero_point)| scale * (stored - zero_point as f32))
}

fn stored(real: f32, ty: &Type) -> f32 {
    let Some((scale, zero_point)) = parameters(ty) else { return real };
    let (lowest, highest) = ty.storage().unwrap_or_default().range();
    Encoding { scale, zero_point }.nearest(real).clamp(lowest, highest) as f32
}
