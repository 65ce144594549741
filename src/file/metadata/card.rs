//! The card as tables, to and from the bytes of its metadata entry.

use crate::base::{ByteString, Context, Error, Payload, Result, invalid, unsupported};
use crate::file::{self, Defaults};
use crate::model::keys;
use crate::model::schema::card::{
    AssociatedFile, AssociatedFileType, Content, ImageProperties, ModelMetadata,
    NormalizationOptions, ProcessUnit, SubGraphMetadata, TensorMetadata,
};
use crate::model::schema::{Field, Table};

const IDENTIFIER: &str = "M001";

#[derive(Clone, Debug)]
pub struct Card {
    /// A `ModelMetadata`.
    pub root: Table,
    /// What the bytes had that our schema lacks, and that `root` therefore leaves out.
    pub unknown: Vec<String>,
}

/// Where a `SubGraphMetadata` keeps what it says of the inputs, or of the outputs.
pub struct SideSlots {
    pub noun: &'static str,
    pub tensors: u16,
    pub steps: u16,
    pub groups: u16,
}

pub const INPUTS: SideSlots = SideSlots {
    noun: "input",
    tensors: SubGraphMetadata::INPUT_TENSOR_METADATA,
    steps: SubGraphMetadata::INPUT_PROCESS_UNITS,
    groups: SubGraphMetadata::INPUT_TENSOR_GROUPS,
};

pub const OUTPUTS: SideSlots = SideSlots {
    noun: "output",
    tensors: SubGraphMetadata::OUTPUT_TENSOR_METADATA,
    steps: SubGraphMetadata::OUTPUT_PROCESS_UNITS,
    groups: SubGraphMetadata::OUTPUT_TENSOR_GROUPS,
};

impl Card {
    pub fn decode(data: &Payload) -> Result<Self> {
        let bytes = data.to_plain();
        let read = || {
            if bytes.get(4..8) != Some(IDENTIFIER.as_bytes()) {
                return Err(invalid!("bytes 4 to 8 are not \"{IDENTIFIER}\""));
            }
            file::read_known(&bytes, &ModelMetadata, Defaults::Kept)
        };
        let (root, unknown) = read().within(|| keys::MODEL_CARD)?;
        Ok(Self { root, unknown })
    }

    /// Decodes a card that an edit has to rewrite, which must not lose any part of it.
    pub fn decode_to_change(data: &Payload) -> Result<Self> {
        let unreadable = |error: Error| refusal(format!("it cannot be read: {}", error.message()));
        let card = Self::decode(data).map_err(unreadable)?;
        match card.unknown.first() {
            Some(what) => Err(refusal(format!("it is newer than this tflir: {what}"))),
            None => Ok(card),
        }
    }

    pub fn encode(&self) -> Result<Payload> {
        Ok(file::encode_root(&self.root, IDENTIFIER)?.into())
    }

    /// The description of each subgraph. Applications read only the first.
    pub fn subgraphs(&self) -> &[Table] {
        self.root.tables(ModelMetadata::SUBGRAPH_METADATA)
    }

    /// Replaces the description of subgraph 0, if there is one.
    pub fn set_first_subgraph(&mut self, description: Table) {
        let mut subgraphs = self.subgraphs().to_vec();
        if let Some(first) = subgraphs.first_mut() {
            *first = description;
            self.root.set(ModelMetadata::SUBGRAPH_METADATA, subgraphs);
        }
    }

    /// Every table of the card, each before those inside it.
    pub fn tables(&self) -> Vec<&Table> {
        let mut tables = Vec::new();
        collect(&self.root, &mut tables);
        tables
    }

    /// The names of the files that it refers to, sorted and each once.
    pub fn file_names(&self) -> Vec<ByteString> {
        self.names_of(|_| true)
    }

    /// Those of [`Self::file_names`] that hold one item a line.
    pub fn list_names(&self) -> Vec<ByteString> {
        const LISTS: [i32; 4] = [
            AssociatedFileType::TENSOR_AXIS_LABELS,
            AssociatedFileType::TENSOR_VALUE_LABELS,
            AssociatedFileType::TENSOR_AXIS_SCORE_CALIBRATION,
            AssociatedFileType::VOCABULARY,
        ];
        self.names_of(|file| LISTS.contains(&(file.int(AssociatedFile::TYPE) as i32)))
    }

    /// The files that this card names, and `new` does not.
    pub fn files_missing_from(&self, new: &Self) -> impl Iterator<Item = ByteString> {
        let named = new.file_names();
        self.file_names().into_iter().filter(move |name| named.binary_search(name).is_err())
    }

    fn names_of(&self, is_wanted: impl Fn(&Table) -> bool) -> Vec<ByteString> {
        let tables = self.tables().into_iter();
        let files = tables.filter(|table| table.def() == &AssociatedFile && is_wanted(table));
        let mut names: Vec<_> = files.map(|file| file.bytes(AssociatedFile::NAME).into()).collect();
        names.sort();
        names.dedup();
        names
    }
}

/// The error of an edit after which the card would be false, or would lack a part.
pub fn refusal(reason: impl std::fmt::Display) -> Error {
    let key = keys::MODEL_CARD;
    unsupported!(
        "the metadata \"{key}\" cannot follow this edit: {reason}; `tflir edit` replaces it with \
         `--set-metadata`, and drops it with `--drop-metadata {key}`"
    )
}

/// Recurses no deeper than the schema nests.
fn collect<'a>(table: &'a Table, tables: &mut Vec<&'a Table>) {
    tables.push(table);
    for (_, value) in table.present() {
        match value {
            Field::Table(inner) => collect(inner, tables),
            Field::Tables(list) => list.iter().for_each(|inner| collect(inner, tables)),
            _ => {}
        }
    }
}

/// The `ImageProperties` of a `TensorMetadata`.
pub fn image(tensor: &Table) -> Option<&Table> {
    let content = tensor.get(TensorMetadata::CONTENT).as_table()?;
    let properties = content.get(Content::CONTENT_PROPERTIES).as_table()?;
    (properties.def() == &ImageProperties).then_some(properties)
}

/// Each `NormalizationOptions` of a `TensorMetadata`.
pub fn normalizations(tensor: &Table) -> impl Iterator<Item = &Table> {
    let steps = tensor.tables(TensorMetadata::PROCESS_UNITS).iter();
    let options = steps.filter_map(|step| step.get(ProcessUnit::OPTIONS).as_table());
    options.filter(|options| options.def() == &NormalizationOptions)
}

/// The means and the deviations of the first of [`normalizations`].
pub fn normalization(tensor: &Table) -> Option<(Vec<f32>, Vec<f32>)> {
    let options = normalizations(tensor).next()?;
    let floats = |slot| options.ints(slot).map(|bits| f32::from_bits(bits as u32)).collect();
    Some((floats(NormalizationOptions::MEAN), floats(NormalizationOptions::STD)))
}

/// Each `AssociatedFile` of a `TensorMetadata` that holds labels.
pub fn label_files(tensor: &Table) -> impl Iterator<Item = &Table> {
    tensor.tables(TensorMetadata::ASSOCIATED_FILES).iter().filter(|file| {
        matches!(
            file.int(AssociatedFile::TYPE) as i32,
            AssociatedFileType::TENSOR_AXIS_LABELS | AssociatedFileType::TENSOR_VALUE_LABELS
        )
    })
}
