//! Writes what a card says of one input or output.

use super::card::image;
use crate::base::{Result, invalid};
use crate::model::schema::card::{
    ColorSpaceType, Content, FeatureProperties, ImageProperties, NormalizationOptions, ProcessUnit,
    TensorMetadata,
};
use crate::model::schema::{Field, Scalar, Table};

pub fn floats(values: &[f32]) -> Field {
    Field::vector(Scalar::F32, values.iter().map(|value| value.to_bits()))
}

/// Fails unless `(pixel - mean) / std` has a value for each of so many channels.
pub fn require_normalization(mean: &[f32], std: &[f32], channels: usize) -> Result<()> {
    for (name, numbers) in [("mean", mean), ("std", std)] {
        if ![1, channels].contains(&numbers.len()) {
            return Err(invalid!(
                "the {name} has {} numbers, but needs 1, or one for each of the input's channels, \
                 which are {channels}",
                numbers.len()
            ));
        }
    }
    if std.contains(&0.0) || !mean.iter().chain(std).all(|number| number.is_finite()) {
        return Err(invalid!("the mean and the std must be finite, and the std must not be 0"));
    }
    Ok(())
}

/// Replaces any normalization that a `TensorMetadata` has.
pub fn set_normalization(description: &mut Table, mean: &[f32], std: &[f32]) {
    let options = Table::new(&NormalizationOptions)
        .with(NormalizationOptions::MEAN, floats(mean))
        .with(NormalizationOptions::STD, floats(std));
    let mut steps = description.tables(TensorMetadata::PROCESS_UNITS).to_vec();
    steps.retain(|step| {
        step.get(ProcessUnit::OPTIONS).as_table().is_none_or(|old| old.def() != options.def())
    });
    steps.push(Table::new(&ProcessUnit).with(ProcessUnit::OPTIONS, options));
    description.set(TensorMetadata::PROCESS_UNITS, steps);
}

/// Says that the tensor is an RGB image.
pub fn describe_image(description: &mut Table) {
    let properties = image(description).cloned().unwrap_or(Table::new(&ImageProperties));
    let rgb = Field::Scalar(ColorSpaceType::RGB.into());
    set_content(description, properties.with(ImageProperties::COLOR_SPACE, rgb));
}

/// Says that the tensor is plain numbers, unless it is known to be something else.
pub fn describe_features(description: &mut Table) {
    if description.get(TensorMetadata::CONTENT).is_absent() {
        set_content(description, Table::new(&FeatureProperties));
    }
}

fn set_content(description: &mut Table, properties: Table) {
    let old = description.get(TensorMetadata::CONTENT).as_table().cloned();
    let content = old.unwrap_or(Table::new(&Content)).with(Content::CONTENT_PROPERTIES, properties);
    description.set(TensorMetadata::CONTENT, content);
}
