//! Keeps `TFLITE_METADATA` true of an input that now takes pixels.

use super::picture::{Picture, TO_PIXELS};
use crate::base::Result;
use crate::file::metadata::{self, Card, INPUTS, fit};
use crate::ir::{Module, Type};
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::{Stats, TensorMetadata};
use crate::model::schema::{Field, Table};
use crate::report::Normalization;
use crate::transform::edit::describe::stored_card;
use crate::transform::edit::elements::parameters;

/// What the card says of the input at `position`.
pub fn normalization(module: &Module, position: usize) -> Option<Normalization> {
    let card = stored_card(module)?;
    let description = card.subgraphs().first()?.tables(INPUTS.tensors).get(position)?;
    metadata::normalization(description).map(|(mean, std)| Normalization { mean, std })
}

/// `pixels` is the new type of the input.
pub fn follow(module: &mut Module, picture: &Picture, pixels: &Type) -> Result<()> {
    let count = module.entry()?.input_tensors().len();
    let Some(entry) = module.metadata.iter_mut().find(|entry| entry.name == MODEL_CARD) else {
        return Ok(());
    };
    let mut card = Card::decode_to_change(&entry.data)?;
    if let Some(miscount) = fit::miscount(&card, &INPUTS, count) {
        return Err(metadata::refusal(miscount.message));
    }
    let Some(subgraph) = card.subgraphs().first().cloned() else { return Ok(()) };
    let mut descriptions = subgraph.tables(INPUTS.tensors).to_vec();
    let Some(description) = descriptions.get_mut(picture.position) else { return Ok(()) };

    let (scale, zero_point) = parameters(pixels).unwrap_or((1.0, 0));
    metadata::describe_image(description);
    metadata::set_normalization(description, &[zero_point as f32], &[1.0 / scale]);
    let stats = Table::new(&Stats)
        .with(Stats::MIN, metadata::floats(&[0.0]))
        .with(Stats::MAX, metadata::floats(&[255.0]));
    description.set(TensorMetadata::STATS, stats);
    if let names @ [_, _, _, _] = description.strings(TensorMetadata::DIMENSION_NAMES)
        && picture.is_planar
    {
        let names = TO_PIXELS.map(|axis| names[axis].clone());
        description.set(TensorMetadata::DIMENSION_NAMES, Field::Strings(names.into()));
    }
    card.set_first_subgraph(subgraph.with(INPUTS.tensors, descriptions));
    entry.data = card.encode()?;
    Ok(())
}
