//! Where a card says something that is not true of its model.

use rustc_hash::{FxHashMap, FxHashSet};

use super::card::{Card, INPUTS, OUTPUTS, SideSlots, image, label_files, normalization};
use super::files::Files;
use crate::base::ByteString;
use crate::model::TensorType;
use crate::model::keys::MODEL_CARD;
use crate::model::schema::Table;
use crate::model::schema::card::{
    AssociatedFile, AssociatedFileType, ColorSpaceType, ImageProperties, ImageSize, TensorGroup,
    TensorMetadata,
};

/// An input or an output of subgraph 0.
#[derive(Default)]
pub struct Port<'a> {
    pub name: &'a [u8],
    pub ty: TensorType,
    /// With -1 for a dynamic dimension, or `None` if the rank is unknown.
    pub shape: Option<&'a [i32]>,
    /// With a size for each dynamic dimension.
    pub stored_shape: &'a [i32],
}

pub struct MainInterface<'a> {
    pub inputs: Vec<Port<'a>>,
    pub outputs: Vec<Port<'a>>,
}

/// One thing that is wrong with a card.
pub struct Misfit {
    pub topic: Topic,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The card or its zip is damaged.
    Damage,
    /// It has fields of a newer schema.
    Newer,
    /// It describes another number of tensors than there are.
    Count,
    /// It describes the tensors in another order.
    Order,
    Files,
    Groups,
    Labels,
    Normalization,
    Shape,
    /// It may be true, but MediaPipe cannot feed the input that it describes.
    MediaPipe,
}

impl Topic {
    /// Text stores this name, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Damage => "damage",
            Self::Newer => "newer",
            Self::Count => "count",
            Self::Order => "order",
            Self::Files => "files",
            Self::Groups => "groups",
            Self::Labels => "labels",
            Self::Normalization => "normalization",
            Self::Shape => "shape",
            Self::MediaPipe => "mediapipe",
        }
    }

    /// A misfit whose message has the card as its subject.
    pub fn misfit(self, predicate: impl std::fmt::Display) -> Misfit {
        Misfit { topic: self, message: format!("{MODEL_CARD} {predicate}") }
    }
}

/// Set if the card describes one side with another number of tensors than `count`.
pub fn miscount(card: &Card, side: &SideSlots, count: usize) -> Option<Misfit> {
    let described = card.subgraphs().first()?.tables(side.tensors).len();
    let plural = if described == 1 { "" } else { "s" };
    let (noun, verb) = (side.noun, if count == 1 { "is" } else { "are" });
    // A side that is left out makes no claim.
    (described != 0 && described != count).then(|| {
        Topic::Count
            .misfit(format!("describes {described} {noun}{plural}, and there {verb} {count}"))
    })
}

/// All that does not fit the tensors or the attached files.
pub fn misfits(card: &Card, interface: &MainInterface<'_>, files: &Files) -> Vec<Misfit> {
    let mut misfits = file_misfits(card, files);
    let Some(subgraph) = card.subgraphs().first() else { return misfits };
    for (side, ports) in [(&INPUTS, &interface.inputs), (&OUTPUTS, &interface.outputs)] {
        misfits.extend(miscount(card, side, ports.len()));
        misfits.extend(group_misfits(subgraph, side));
        let described = subgraph.tables(side.tensors);
        // With another count there is no telling which description is meant for which tensor.
        if described.len() != ports.len() {
            continue;
        }
        misfits.extend(misorder(described, ports, side.noun));
        for (position, (tensor, port)) in described.iter().zip(ports).enumerate() {
            let shape_claims =
                port.shape.into_iter().flat_map(|shape| claims(tensor, shape, files));
            for (topic, fault) in defects(tensor, files).into_iter().chain(shape_claims) {
                misfits.push(topic.misfit(format!("gives {} {position} {fault}", side.noun)));
            }
        }
    }
    misfits
}

fn file_misfits(card: &Card, files: &Files) -> Vec<Misfit> {
    let misfit = |name: ByteString| {
        let fault = match files.get(&name) {
            None => "is not attached; `tflir edit --attach` adds it",
            Some(file) if file.is_packed() => "is compressed, so that runtimes cannot read it",
            Some(_) => return None,
        };
        Some(Topic::Files.misfit(format!("names the file \"{name}\", which {fault}")))
    };
    card.file_names().into_iter().filter_map(misfit).collect()
}

fn group_misfits(subgraph: &Table, side: &SideSlots) -> Vec<Misfit> {
    let described = subgraph.tables(side.tensors).iter();
    let names: FxHashSet<_> = described.map(|tensor| tensor.bytes(TensorMetadata::NAME)).collect();
    let groups = subgraph.tables(side.groups).iter();
    let members = groups.flat_map(|group| group.strings(TensorGroup::TENSOR_NAMES));
    let misfit = |name: &[u8]| {
        let (name, noun) = (ByteString::from(name), side.noun);
        Topic::Groups
            .misfit(format!("puts \"{name}\" in a group, and describes no {noun} of that name"))
    };
    members.filter(|name| !names.contains(&name[..])).map(|name| misfit(name)).collect()
}

/// Finds a description that has the name of another tensor, where neither has its own.
fn misorder(described: &[Table], ports: &[Port<'_>], noun: &str) -> Option<Misfit> {
    let name = |position: usize| described[position].bytes(TensorMetadata::NAME);
    let is_misplaced =
        |&position: &usize| !name(position).eq_ignore_ascii_case(ports[position].name);
    let misplaced = (0..ports.len()).filter(is_misplaced);
    let owners: FxHashMap<_, _> = misplaced
        .clone()
        .map(|position| (ports[position].name.to_ascii_lowercase(), position))
        .collect();
    misplaced.filter(|&position| !name(position).is_empty()).find_map(|position| {
        let owner = owners.get(&name(position).to_ascii_lowercase())?;
        let name = ByteString::from(name(position)).abridged();
        Some(Topic::Order.misfit(format!(
            "describes {noun} {position} as \"{name}\", which is {noun} {owner}; \
             `tflir edit --{noun}s` reorders the descriptions with their tensors"
        )))
    })
}

/// What is wrong with a `TensorMetadata` whatever its tensor. Each text follows "gives input 0".
fn defects(tensor: &Table, files: &Files) -> Vec<(Topic, String)> {
    let mut defects = Vec::new();
    let (_, deviations) = normalization(tensor).unwrap_or_default();
    if let Some(bad) = deviations.iter().find(|&&value| value == 0.0 || !value.is_finite()) {
        let defect = format!("a deviation of {bad}, by which it cannot be divided");
        defects.push((Topic::Normalization, defect));
    }
    if tensor.get(TensorMetadata::NAME).is_absent() && label_files(tensor).next().is_some() {
        let defect = "labels and no name, on which MediaPipe's classifiers crash";
        defects.push((Topic::Labels, defect.to_owned()));
    }
    for file in label_files(tensor) {
        let name = ByteString::from(file.bytes(AssociatedFile::NAME));
        if files.labels(&name).is_some_and(|labels| !labels.is_utf8) {
            defects.push((Topic::Labels, format!("the labels in \"{name}\", which are not UTF-8")));
        }
    }
    defects
}

/// What a `TensorMetadata` says that `shape` belies. Each text follows "gives input 0".
fn claims(tensor: &Table, shape: &[i32], files: &Files) -> Vec<(Topic, String)> {
    // The card does not say along which axis channels or labels run, so any one may do. A dynamic
    // axis may have any size, unless it is the batch.
    let is_batch = |axis: usize| axis == 0 && shape.len() > 1;
    let has_axis = |wanted: usize| {
        let fits = |(axis, &size)| size as usize == wanted || size < 0 && !is_batch(axis);
        shape.iter().enumerate().any(fits)
    };
    let mut claims = Vec::new();
    let mut claim =
        |topic, text: String| claims.push((topic, format!("{text}, and its shape is {shape:?}")));
    let names = tensor.strings(TensorMetadata::DIMENSION_NAMES).len();
    if names != 0 && names != shape.len() {
        claim(Topic::Shape, format!("{names} names of dimensions"));
    }
    let (means, deviations) = normalization(tensor).unwrap_or_default();
    for (count, noun) in [(means.len(), "means"), (deviations.len(), "deviations")] {
        if count > 1 && !has_axis(count) {
            claim(Topic::Normalization, format!("{count} {noun}"));
        }
    }
    // A batch of 1 is no axis of classes.
    let has_classes = |count| match shape {
        [1, rest @ ..] if count == 1 && !rest.is_empty() => rest.iter().any(|&size| size <= 1),
        _ => has_axis(count),
    };
    for file in label_files(tensor).filter(|file| labels_an_axis(file)) {
        let name = ByteString::from(file.bytes(AssociatedFile::NAME));
        let labels = files.labels(&name).filter(|labels| labels.is_utf8);
        if let Some(labels) = labels.filter(|labels| !has_classes(labels.count)) {
            claim(Topic::Labels, format!("the {} labels in \"{name}\"", labels.count));
        }
    }
    if let Some(image) = image(tensor) {
        let is_rgb = image.int(ImageProperties::COLOR_SPACE) == i64::from(ColorSpaceType::RGB);
        if is_rgb && !has_axis(3) && !has_axis(4) {
            claim(Topic::Shape, "RGB pixels".to_owned());
        }
        if let Some(size) = image.get(ImageProperties::DEFAULT_SIZE).as_table() {
            let [width, height] = [ImageSize::WIDTH, ImageSize::HEIGHT].map(|slot| size.int(slot));
            if !has_axis(width as usize) || !has_axis(height as usize) {
                claim(Topic::Shape, format!("a size of {width} x {height}"));
            }
        }
    }
    claims
}

fn labels_an_axis(file: &Table) -> bool {
    file.int(AssociatedFile::TYPE) == i64::from(AssociatedFileType::TENSOR_AXIS_LABELS)
}
