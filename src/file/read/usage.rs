//! What each byte of a model's file is for.

use std::collections::BTreeMap;
use std::ops::Range;

use super::view::{Flatbuffer, View};
use crate::base::{Bytes, Result};
use crate::model::StoredModel;
use crate::model::schema::{FieldDef, Kind, TableDef, tflite};

macro_rules! parts {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// What some bytes of a model's file are for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum FilePart {
            $($(#[$doc])* $variant,)*
        }

        impl FilePart {
            /// A name that never changes, such as `tensor-names`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

parts! {
    /// The data of constants.
    Weights = "weights",
    /// The indices of sparse constants.
    Sparsity = "sparsity",
    /// Scales, zero points and ranges.
    Quantization = "quantization",
    /// The names of tensors.
    TensorNames = "tensor-names",
    /// The types and shapes of tensors.
    Tensors = "tensors",
    /// Operators, their builtin options, and the table of op codes.
    Operators = "operators",
    /// The options of custom and Flex ops.
    CustomOptions = "custom-options",
    /// Code for an accelerator that stands after the flatbuffer.
    Programs = "programs",
    /// The named entry points.
    Signatures = "signatures",
    /// Metadata entries and their content.
    Metadata = "metadata",
    /// All that follows the model, which is usually a zip of label files.
    AttachedFiles = "attached-files",
    /// The table that says where each buffer is.
    BufferTable = "buffer-table",
    /// The data of buffers that neither a tensor nor a metadata entry refers to.
    OtherBuffers = "other-buffers",
    /// The header, the description, and the names, inputs and outputs of subgraphs.
    Structure = "structure",
    /// Zeros between the other parts.
    Padding = "padding",
    /// Other bytes to which no known field leads.
    Unreferenced = "unreferenced",
}

/// The fields that start a part. Any other field belongs to the part of its table.
static FIELDS: &[(&TableDef, u16, FilePart)] = &[
    (&tflite::Model, tflite::Model::OPERATOR_CODES, FilePart::Operators),
    (&tflite::Model, tflite::Model::BUFFERS, FilePart::BufferTable),
    (&tflite::Model, tflite::Model::EXTERNAL_BUFFERS, FilePart::BufferTable),
    (&tflite::Model, tflite::Model::EXTERNAL_BUFFER_GROUPS, FilePart::BufferTable),
    (&tflite::Model, tflite::Model::METADATA, FilePart::Metadata),
    (&tflite::Model, tflite::Model::METADATA_BUFFER, FilePart::Metadata),
    (&tflite::Model, tflite::Model::SIGNATURE_DEFS, FilePart::Signatures),
    (&tflite::SubGraph, tflite::SubGraph::TENSORS, FilePart::Tensors),
    (&tflite::SubGraph, tflite::SubGraph::OPERATORS, FilePart::Operators),
    (&tflite::Tensor, tflite::Tensor::NAME, FilePart::TensorNames),
    (&tflite::Tensor, tflite::Tensor::QUANTIZATION, FilePart::Quantization),
    (&tflite::Tensor, tflite::Tensor::SPARSITY, FilePart::Sparsity),
    (&tflite::Operator, tflite::Operator::CUSTOM_OPTIONS, FilePart::CustomOptions),
];

/// The root offset and the identifier.
const HEADER: Range<usize> = 0..8;
/// A vector's length stands before its elements.
const LENGTH: usize = 4;

/// The size of each part of `file`, from which `model` was read. They add up to the file's size.
pub fn usage(file: &Bytes, model: &StoredModel) -> Result<BTreeMap<FilePart, u64>> {
    let mut claims = Claims(vec![(HEADER, FilePart::Structure)]);
    claims.add_data(file, model);
    claims
        .add_table(Flatbuffer::lenient(file).reader().root(&tflite::Model)?, FilePart::Structure)?;
    Ok(claims.sizes(file))
}

/// Ranges of the file. They can overlap, since one vtable or buffer can serve many.
struct Claims(Vec<(Range<usize>, FilePart)>);

impl Claims {
    /// Adds what `model` refers to as payloads, wherever in the file that stands.
    fn add_data(&mut self, file: &Bytes, model: &StoredModel) {
        let mut parts = vec![FilePart::OtherBuffers; model.buffers.len()];
        let described = model.metadata.iter().map(|entry| entry.buffer);
        let described = described.chain(model.metadata_buffer.iter().map(|&index| index as u32));
        let tensors = model.subgraphs.iter().flat_map(|subgraph| &subgraph.tensors);
        let uses = described.map(|buffer| (buffer, FilePart::Metadata));
        for (buffer, part) in uses.chain(tensors.map(|tensor| (tensor.buffer, FilePart::Weights))) {
            if let Some(known) = parts.get_mut(buffer as usize) {
                *known = part;
            }
        }

        let buffers = model.buffers.iter().map(|buffer| &buffer.data).zip(parts);
        let options = model.operators().filter_map(|operator| operator.custom_options());
        let options = options.map(|data| (data, FilePart::CustomOptions));
        let programs = model.programs.iter().map(|program| (&program.data, FilePart::Programs));
        for (data, part) in buffers.chain(options).chain(programs) {
            if let Some(start) = data.as_plain().and_then(|bytes| bytes.offset_in(file)) {
                self.0.push((start as usize..start as usize + data.len(), part));
            }
        }
        if let Some(trailer) = &model.trailer {
            let start = file.len().saturating_sub(trailer.data.len());
            self.0.push((start..file.len(), FilePart::AttachedFiles));
        }
    }

    /// Recurses no deeper than the schema nests.
    fn add_table(&mut self, view: View<'_>, part: FilePart) -> Result<()> {
        self.0.extend(view.footprint().map(|range| (range, part)));
        for field in view.def.fields.iter().filter(|field| view.has(field.slot)) {
            let own = FIELDS.iter().find(|&&(def, slot, _)| def == view.def && slot == field.slot);
            self.add_field(view, field, own.map_or(part, |&(.., part)| part))?;
        }
        Ok(())
    }

    fn add_field(&mut self, view: View<'_>, field: &FieldDef, part: FilePart) -> Result<()> {
        let slot = field.slot;
        let inner = match field.kind {
            Kind::Scalar(_) | Kind::Enum(_) => None,
            Kind::Table(def) => Some(def),
            Kind::Union(union) => union.member(view.u8(slot - 1)?),
            _ => return self.add_vector(view, field, part),
        };
        let Some(def) = inner else { return Ok(()) };
        match view.table(slot, def)? {
            Some(inner) => self.add_table(inner, part),
            None => Ok(()),
        }
    }

    fn add_vector(&mut self, view: View<'_>, field: &FieldDef, part: FilePart) -> Result<()> {
        let element_size = match field.kind {
            Kind::String => 1,
            kind => kind.scalar().map_or(size_of::<u32>(), |scalar| scalar.size()),
        };
        let Some(elements) = view.locate(field.slot, element_size)? else { return Ok(()) };
        let end = match field.kind {
            // `add_data` claims a buffer's data, as weights or as metadata.
            _ if view.def == &tflite::Buffer => elements.start,
            // A zero ends each string.
            Kind::String => elements.end + 1,
            _ => elements.end,
        };
        self.0.push((elements.start - LENGTH..end, part));
        if let Kind::Tables(def) = field.kind {
            let tables = view.tables(field.slot)?;
            for index in 0..tables.len {
                self.add_table(tables.get(view.reader, index, def)?, part)?;
            }
        }
        Ok(())
    }

    /// The size of each part. A byte counts for the first range that covers it. Only the gaps
    /// between ranges are read, to tell padding from unreferenced data.
    fn sizes(mut self, file: &[u8]) -> BTreeMap<FilePart, u64> {
        self.0.push((file.len()..file.len(), FilePart::Padding));
        self.0.sort_unstable_by_key(|(range, part)| (range.start, *part));
        let mut sizes = BTreeMap::new();
        let mut add = |part, bytes: usize| {
            if bytes > 0 {
                *sizes.entry(part).or_default() += bytes as u64;
            }
        };
        let mut counted = 0;
        for (range, part) in self.0 {
            let start = range.start.clamp(counted, file.len());
            let end = range.end.clamp(start, file.len());
            let gap = &file[counted..start];
            let is_padding = gap.iter().all(|&byte| byte == 0);
            add(if is_padding { FilePart::Padding } else { FilePart::Unreferenced }, gap.len());
            add(part, end - start);
            counted = end;
        }
        sizes
    }
}
