//! Where a card says something that is not true of its model.

use rustc_hash::FxHashSet;

use super::{Card, Files, INPUTS, OUTPUTS, SideSlots, label_files, normalization};
use crate::base::ByteString;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::Table;
use crate::model::schema::card::{
    AssociatedFile, AssociatedFileType, ColorSpaceType, Content, ImageProperties, ImageSize,
    TensorGroup, TensorMetadata,
};

/// The dimensions of a tensor, with -1 for a dynamic one, or `None` if its rank is unknown.
pub type DeclaredShape<'a> = Option<&'a [i32]>;

/// The inputs and outputs of subgraph 0.
pub struct MainInterface<'a> {
    pub inputs: Vec<DeclaredShape<'a>>,
    pub outputs: Vec<DeclaredShape<'a>>,
}

impl MainInterface<'_> {
    fn sides(&self) -> [(&'static SideSlots, &[DeclaredShape<'_>]); 2] {
        [(&INPUTS, &self.inputs), (&OUTPUTS, &self.outputs)]
    }
}

/// A message for each side that the card describes with the wrong number of tensors.
pub fn miscounts(card: &Card, interface: &MainInterface<'_>) -> Vec<String> {
    let Some(subgraph) = card.subgraphs().first() else { return Vec::new() };
    let mut messages = Vec::new();
    for (side, shapes) in interface.sides() {
        let (described, count) = (subgraph.tables(side.tensors).len(), shapes.len());
        // A side that is left out makes no claim.
        if described != 0 && described != count {
            let plural = if described == 1 { "" } else { "s" };
            let verb = if count == 1 { "is" } else { "are" };
            let noun = side.noun;
            messages.push(format!(
                "{MODEL_CARD} describes {described} {noun}{plural}, and there {verb} {count}"
            ));
        }
    }
    messages
}

/// A message for each other thing that does not fit the tensors or the attached files.
pub fn misfits(card: &Card, interface: &MainInterface<'_>, files: &Files) -> Vec<String> {
    let mut messages = file_misfits(card, files);
    let Some(subgraph) = card.subgraphs().first() else { return messages };
    for (side, shapes) in interface.sides() {
        messages.extend(group_misfits(subgraph, side));
        let described = subgraph.tables(side.tensors);
        // With another count there is no telling which description is meant for which tensor.
        if described.len() != shapes.len() {
            continue;
        }
        for (position, (tensor, &shape)) in described.iter().zip(shapes).enumerate() {
            let subject = format!("{MODEL_CARD} gives {} {position}", side.noun);
            let faults = tensor_misfits(tensor, shape, files);
            messages.extend(faults.into_iter().map(|fault| format!("{subject} {fault}")));
        }
    }
    messages
}

fn file_misfits(card: &Card, files: &Files) -> Vec<String> {
    let misfit = |name: ByteString| {
        let fault = match files.get(&name) {
            None => "is not attached; `tflir edit --attach` adds it",
            Some(file) if file.is_packed() => "is compressed, so that runtimes cannot read it",
            Some(_) => return None,
        };
        Some(format!("{MODEL_CARD} names the file \"{name}\", which {fault}"))
    };
    card.file_names().into_iter().filter_map(misfit).collect()
}

fn group_misfits(subgraph: &Table, side: &SideSlots) -> Vec<String> {
    let described = subgraph.tables(side.tensors).iter();
    let names: FxHashSet<_> = described.map(|tensor| tensor.bytes(TensorMetadata::NAME)).collect();
    let groups = subgraph.tables(side.groups).iter();
    let members = groups.flat_map(|group| group.strings(TensorGroup::TENSOR_NAMES));
    let misfit = |name: &[u8]| {
        let (name, noun) = (ByteString::from(name), side.noun);
        format!("{MODEL_CARD} puts \"{name}\" in a group, and describes no {noun} of that name")
    };
    members.filter(|name| !names.contains(&name[..])).map(|name| misfit(name)).collect()
}

/// What a `TensorMetadata` says that does not fit. Each text continues "TFLITE_METADATA gives input
/// 0".
fn tensor_misfits(tensor: &Table, shape: DeclaredShape<'_>, files: &Files) -> Vec<String> {
    let mut faults = Vec::new();
    let (means, deviations) = normalization(tensor).unwrap_or_default();
    if let Some(bad) = deviations.iter().find(|&&value| value == 0.0 || !value.is_finite()) {
        faults.push(format!("a deviation of {bad}, by which it cannot be divided"));
    }
    if tensor.get(TensorMetadata::NAME).is_absent() && label_files(tensor).next().is_some() {
        faults.push("labels and no name, on which MediaPipe's classifiers crash".to_owned());
    }
    let Some(shape) = shape else { return faults };

    // The card does not say along which axis channels or labels run, so any one may do.
    let has_axis = |size: usize| shape.iter().any(|&axis| axis < 0 || axis as usize == size);
    let mut claims = Vec::new();
    let names = tensor.strings(TensorMetadata::DIMENSION_NAMES).len();
    if names != 0 && names != shape.len() {
        claims.push(format!("{names} names of dimensions"));
    }
    for (count, noun) in [(means.len(), "means"), (deviations.len(), "deviations")] {
        if count > 1 && !has_axis(count) {
            claims.push(format!("{count} {noun}"));
        }
    }
    for file in label_files(tensor).filter(|file| labels_an_axis(file)) {
        let name = ByteString::from(file.bytes(AssociatedFile::NAME));
        let count = files.labels(&name).map(|labels| labels.count);
        if let Some(count) = count.filter(|&count| !has_axis(count)) {
            claims.push(format!("the {count} labels in \"{name}\""));
        }
    }
    if let Some(image) = image(tensor) {
        let is_rgb = image.int(ImageProperties::COLOR_SPACE) == i64::from(ColorSpaceType::RGB);
        if is_rgb && !has_axis(3) && !has_axis(4) {
            claims.push("RGB pixels".to_owned());
        }
        if let Some(size) = image.get(ImageProperties::DEFAULT_SIZE).as_table() {
            let [width, height] = [ImageSize::WIDTH, ImageSize::HEIGHT].map(|slot| size.int(slot));
            if !has_axis(width as usize) || !has_axis(height as usize) {
                claims.push(format!("a size of {width} x {height}"));
            }
        }
    }
    faults.extend(claims.into_iter().map(|claim| format!("{claim}, and its shape is {shape:?}")));
    faults
}

fn labels_an_axis(file: &Table) -> bool {
    file.int(AssociatedFile::TYPE) == i64::from(AssociatedFileType::TENSOR_AXIS_LABELS)
}

/// The `ImageProperties` of a `TensorMetadata`.
pub fn image(tensor: &Table) -> Option<&Table> {
    let content = tensor.get(TensorMetadata::CONTENT).as_table()?;
    let properties = content.get(Content::CONTENT_PROPERTIES).as_table()?;
    (properties.def() == &ImageProperties).then_some(properties)
}
