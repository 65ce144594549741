//! Keeps `TFLITE_METADATA` true of inputs and outputs whose type has changed.
//!
//! Normalization leads from pixels to real values, so it should hold for any type. But MediaPipe and
//! the Task libraries apply it to floats alone, and feed a `UINT8` input the pixels as they are. So
//! for such an input it is the scale that tells what the model was given.

use super::EdgeTypes;
use super::elements::parameters;
use crate::base::{Result, Warning, warning};
use crate::file::metadata::{self, Card, INPUTS, OUTPUTS};
use crate::ir::{Module, Type};
use crate::model::TensorType::{F32, I8, U8};
use crate::model::constant::Encoding;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::{NormalizationOptions, ProcessUnit, Stats, TensorMetadata};
use crate::model::schema::{Field, Scalar, Table};

pub fn follow(module: &mut Module, old: &EdgeTypes, new: &EdgeTypes) -> Result<Vec<Warning>> {
    let Some(entry) = module.metadata.iter_mut().find(|entry| entry.name == MODEL_CARD) else {
        return Ok(Vec::new());
    };
    let unchanged = |reason: &str| {
        warning!(Metadata, "the metadata \"{MODEL_CARD}\" still describes the old types: {reason}")
    };
    let mut card = match Card::decode(&entry.data) {
        Ok(card) => card,
        Err(error) => return Ok(vec![unchanged(error.message())]),
    };
    let Some(mut subgraph) = card.subgraphs().first().cloned() else { return Ok(Vec::new()) };

    let mut warnings = Vec::new();
    for (side, (old, new)) in [&INPUTS, &OUTPUTS].into_iter().zip(old.iter().zip(new)) {
        let mut descriptions = subgraph.tables(side.tensors).to_vec();
        if descriptions.is_empty() {
            continue;
        } else if descriptions.len() != old.len() {
            warnings.push(unchanged(&format!("it has the wrong number of {}s", side.noun)));
            continue;
        }
        for (position, description) in descriptions.iter_mut().enumerate() {
            let (old, new) = (&old[position], &new[position]);
            if old == new {
                continue;
            }
            convert_stats(description, old, new);
            if side.tensors == INPUTS.tensors && metadata::fit::image(description).is_some() {
                let remark = follow_image(description, old, new);
                warnings
                    .extend(remark.map(|remark| warning!(Metadata, "input {position} {remark}")));
            }
        }
        subgraph.set(side.tensors, descriptions);
    }
    if card.subgraphs()[0] != subgraph {
        card.set_first_subgraph(subgraph);
        entry.data = card.encode()?;
        warnings.extend(
            card.unknown.iter().map(|what| crate::transform::edit::card::lost_unknown(what)),
        );
    }
    Ok(warnings)
}

/// The lowest and highest values are given as the tensor stores them.
fn convert_stats(description: &mut Table, old: &Type, new: &Type) {
    let Some(mut stats) = description.get(TensorMetadata::STATS).as_table().cloned() else {
        return;
    };
    for slot in [Stats::MIN, Stats::MAX] {
        let values = stats.ints(slot).map(|bits| f32::from_bits(bits as u32));
        let values: Vec<_> = values.map(|value| stored(real(value, old), new)).collect();
        if !values.is_empty() {
            stats.set(slot, floats(&values));
        }
    }
    description.set(TensorMetadata::STATS, stats);
}

/// Returns what the user must know, worded to follow "input 0".
fn follow_image(description: &mut Table, old: &Type, new: &Type) -> Option<&'static str> {
    match (old.storage()?, new.storage()?) {
        (_, I8) => Some("is an image of INT8, which MediaPipe and the Task libraries cannot feed"),
        (U8, F32) => {
            let agrees = normalization_leaves_pixels(description, old);
            if agrees != Some(true) {
                let (scale, zero_point) = parameters(old)?;
                set_normalization(description, zero_point as f32, 1.0 / scale);
            }
            (agrees == Some(false)).then_some(
                "had a normalization that MediaPipe and the Task libraries did not apply to UINT8; \
                 it was replaced by the one that gives the model the same values",
            )
        }
        (_, U8) if normalization_leaves_pixels(description, new) == Some(false) => Some(
            "has a normalization that its UINT8 scale does not undo; MediaPipe and the Task \
             libraries normalize only floats, so they now feed it other values",
        ),
        _ => None,
    }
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

fn set_normalization(description: &mut Table, mean: f32, deviation: f32) {
    let options = Table::new(&NormalizationOptions)
        .with(NormalizationOptions::MEAN, floats(&[mean]))
        .with(NormalizationOptions::STD, floats(&[deviation]));
    let mut steps = description.tables(TensorMetadata::PROCESS_UNITS).to_vec();
    steps.retain(|step| {
        step.get(ProcessUnit::OPTIONS).as_table().is_none_or(|old| old.def() != options.def())
    });
    steps.push(Table::new(&ProcessUnit).with(ProcessUnit::OPTIONS, options));
    description.set(TensorMetadata::PROCESS_UNITS, steps);
}

fn real(stored: f32, ty: &Type) -> f32 {
    parameters(ty).map_or(stored, |(scale, zero_point)| scale * (stored - zero_point as f32))
}

fn stored(real: f32, ty: &Type) -> f32 {
    let Some((scale, zero_point)) = parameters(ty) else { return real };
    let (lowest, highest) = ty.storage().unwrap_or_default().range();
    Encoding { scale, zero_point }.nearest(real).clamp(lowest, highest) as f32
}

fn floats(values: &[f32]) -> Field {
    Field::vector(Scalar::F32, values.iter().map(|value| value.to_bits()))
}
