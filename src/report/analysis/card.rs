//! Sums up a model's `TFLITE_METADATA`, and finds where it does not fit.

use crate::file::metadata::fit::{self, MainInterface, Misfit, Port, Topic};
use crate::file::metadata::{self, Card, Files, SideSlots, mediapipe};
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

/// Each way in which the card would mislead or stop an application.
pub fn misfits(model: &StoredModel) -> Vec<Misfit> {
    let (Some(data), Some(main)) = (model.metadata(MODEL_CARD), model.subgraphs.first()) else {
        return Vec::new();
    };
    let damage = |message| Misfit { topic: Topic::Damage, message };
    let card = match Card::decode(data) {
        Ok(card) => card,
        Err(error) => return vec![damage(format!("the metadata cannot be read: {error}"))],
    };
    let newer = |what| {
        Topic::Newer.misfit(format!("is newer than this tflir, which skipped a part: {what}"))
    };
    let mut misfits: Vec<_> = card.unknown.iter().map(newer).collect();
    let files = Files::of(model.trailer.as_ref()).unwrap_or_else(|error| {
        misfits.push(damage(error.to_string()));
        Files::default()
    });
    let interface = interface(main);
    misfits.extend(fit::misfits(&card, &interface, &files));
    misfits.extend(mediapipe::refusal(&card, &interface));
    misfits
}

/// The messages of [`misfits`].
pub fn faults(model: &StoredModel) -> impl Iterator<Item = String> {
    misfits(model).into_iter().map(|misfit| misfit.message)
}

fn interface(main: &Subgraph) -> MainInterface<'_> {
    let port = |&index: &i32| {
        let Some(tensor) = main.tensor(index) else { return Port::default() };
        // Many writers store no shape for a tensor whose shape only the runtime works out.
        let shape = (tensor.has_rank || !tensor.shape.is_empty()).then(|| tensor.dimensions());
        Port { name: &tensor.name, ty: tensor.ty, shape, stored_shape: &tensor.shape }
    };
    MainInterface {
        inputs: main.inputs.iter().map(port).collect(),
        outputs: main.outputs.iter().map(port).collect(),
    }
}
