//! Sums up a model's `TFLITE_METADATA`, and finds where it does not fit.

use crate::file::metadata::fit::{self, MainInterface};
use crate::file::metadata::{self, Card, Files, SideSlots};
use crate::model::keys::MODEL_CARD;
use crate::model::schema::Table;
use crate::model::schema::card::{AssociatedFile, ModelMetadata, TensorMetadata};
use crate::model::{StoredModel, Subgraph};
use crate::report::{LabelFile, ModelCard, Normalization, TensorCard};

/// `None` if there is no card, or if it cannot be read, which [`faults`] then reports.
pub fn summary(model: &StoredModel) -> Option<ModelCard> {
    let card = Card::decode(model.metadata(MODEL_CARD)?).ok()?;
    let files = Files::of(model.trailer.as_ref()).unwrap_or_default();
    let text = |slot| card.root.bytes(slot).into();
    let tensors = |side: &SideSlots| {
        let described = card.subgraphs().iter().take(1).flat_map(|main| main.tables(side.tensors));
        described.map(|tensor| tensor_card(tensor, &files)).collect()
    };
    Some(ModelCard {
        name: text(ModelMetadata::NAME),
        version: text(ModelMetadata::VERSION),
        author: text(ModelMetadata::AUTHOR),
        license: text(ModelMetadata::LICENSE),
        inputs: tensors(&metadata::INPUTS),
        outputs: tensors(&metadata::OUTPUTS),
    })
}

fn tensor_card(tensor: &Table, files: &Files) -> TensorCard {
    let label_file = |file: &Table| {
        let name = file.bytes(AssociatedFile::NAME);
        let labels = files.labels(name);
        LabelFile {
            name: name.into(),
            locale: file.bytes(AssociatedFile::LOCALE).into(),
            count: labels.map(|labels| labels.count),
            first: labels.map(|labels| labels.first.clone()).unwrap_or_default(),
        }
    };
    TensorCard {
        name: tensor.bytes(TensorMetadata::NAME).into(),
        normalization: metadata::normalization(tensor)
            .map(|(mean, std)| Normalization { mean, std }),
        labels: metadata::label_files(tensor).map(label_file).collect(),
    }
}

/// A message for each way in which the card would mislead or stop an application.
pub fn faults(model: &StoredModel) -> Vec<String> {
    let (Some(data), Some(main)) = (model.metadata(MODEL_CARD), model.subgraphs.first()) else {
        return Vec::new();
    };
    let card = match Card::decode(data) {
        Ok(card) => card,
        Err(error) => return vec![format!("the metadata cannot be read: {error}")],
    };
    let unknown =
        |what| format!("{MODEL_CARD} is newer than this tflir, which skipped a part: {what}");
    let mut messages: Vec<_> = card.unknown.iter().map(unknown).collect();
    let files = Files::of(model.trailer.as_ref()).unwrap_or_else(|error| {
        messages.push(error.to_string());
        Files::default()
    });
    let interface = interface(main);
    messages.extend(fit::miscounts(&card, &interface));
    messages.extend(fit::misfits(&card, &interface, &files));
    messages
}

fn interface(main: &Subgraph) -> MainInterface<'_> {
    let shape = |&index: &i32| {
        let tensor = main.tensor(index)?;
        // Many writers store no shape for a tensor whose shape only the runtime works out.
        (tensor.has_rank || !tensor.shape.is_empty()).then(|| tensor.dimensions())
    };
    MainInterface {
        inputs: main.inputs.iter().map(shape).collect(),
        outputs: main.outputs.iter().map(shape).collect(),
    }
}
