//! Reads a model. Every offset and index is checked, and no weight is touched.

mod blank;
mod data;
mod generic;
mod indices;
mod notes;
mod sharing;
mod subgraph;
mod usage;
pub(super) mod view;

pub use blank::blank_names;
pub use generic::Defaults;
pub use usage::{FilePart, usage};
use view::{Flatbuffer, View};

use super::{dispatch, trailer};
use crate::base::sniff::Looks;
use crate::base::{Bytes, Context, Result, invalid, parallel};
use crate::model::schema::{Table, TableDef, tflite};
use crate::model::{
    Buffer, Metadata, MissingMetadata, OperatorCode, SCHEMA_VERSION, SignatureDef, StoredModel,
    TensorMap,
};

fn verify_identifier(bytes: &[u8]) -> Result<()> {
    let advice = match Looks::of(bytes) {
        Looks::Model => return Ok(()),
        _ if (1..8).contains(&bytes.len()) => "it is too short; is the download complete?",
        other => other.advice().unwrap_or("bytes 4 to 8 are not \"TFL3\""),
    };
    Err(invalid!("not a .tflite model: {advice}"))
}

/// Reads all of a flatbuffer whose root is a `def`. Vectors are shared with `bytes`, not copied.
pub fn read_root(bytes: &Bytes, def: &'static TableDef, defaults: Defaults) -> Result<Table> {
    let source = Flatbuffer::new(bytes);
    let root = generic::table(source.reader().root(def)?, defaults)?;
    source.finish().map(|_| root)
}

/// Like [`read_root`], but it passes over what the schema lacks, and names that.
pub fn read_known(
    bytes: &Bytes,
    def: &'static TableDef,
    defaults: Defaults,
) -> Result<(Table, Vec<String>)> {
    let source = Flatbuffer::lenient(bytes);
    let root = generic::table(source.reader().root(def)?, defaults)?;
    source.finish().map(|(_, unread)| (root, unread.unknown))
}

/// Whether a model's root has no vector of buffers, which [`read`] makes up for.
pub fn lacks_buffers(bytes: &Bytes) -> bool {
    let source = Flatbuffer::new(bytes);
    source.reader().root(&tflite::Model).is_ok_and(|root| !root.has(tflite::Model::BUFFERS))
}

/// Whether the first subgraph has no vector of inputs or of outputs, which [`read`] makes up for.
pub fn lacks_main_interface(bytes: &Bytes) -> bool {
    use tflite::{Model, SubGraph};
    let source = Flatbuffer::new(bytes);
    let reader = source.reader();
    let subgraphs = reader.root(&Model).and_then(|root| root.tables(Model::SUBGRAPHS));
    let Some(subgraphs) = subgraphs.ok().filter(|subgraphs| subgraphs.len > 0) else {
        return false;
    };
    let main = subgraphs.get(&reader, 0, &SubGraph);
    main.is_ok_and(|main| !main.has(SubGraph::INPUTS) || !main.has(SubGraph::OUTPUTS))
}

pub fn read(bytes: &Bytes) -> Result<StoredModel> {
    identify_and_read(Flatbuffer::new(bytes))
}

/// Like [`read`], but it passes over what the schema lacks, and names that in [`StoredModel::unread`].
pub fn read_leniently(bytes: &Bytes) -> Result<StoredModel> {
    identify_and_read(Flatbuffer::lenient(bytes))
}

/// TFLite Micro runs a model whose writer left the identifier out. So a file without a printable
/// identifier is taken for a model if it reads without error, has the current schema version, and
/// has an operator.
fn identify_and_read(source: Flatbuffer<'_>) -> Result<StoredModel> {
    let Err(refusal) = verify_identifier(source.bytes) else { return read_file(source) };
    let identifier = source.bytes.get(4..8).unwrap_or_default();
    if identifier.iter().all(u8::is_ascii_graphic) {
        return Err(refusal);
    }
    match read_file(source) {
        Ok(model) if model.version == SCHEMA_VERSION && model.operators().next().is_some() => {
            Ok(model)
        }
        _ => Err(refusal),
    }
}

fn read_file(source: Flatbuffer<'_>) -> Result<StoredModel> {
    let bytes = source.bytes;
    let mut model = model(source.reader().root(&tflite::Model)?)?;
    let (extent, unread) = source.finish()?;
    model.programs = dispatch::find_programs(&model, bytes)?;
    let ends = model.programs.iter().map(|program| program.offset as usize + program.data.len());
    // The data of an unknown field was not read, so it can look like a trailer. If the file has
    // such fields, only a zip counts as one.
    model.trailer = trailer::find(bytes, ends.fold(extent, usize::max))
        .filter(|trailer| unread.unknown.is_empty() || trailer::is_zip(trailer));
    Ok(StoredModel { unread, ..model })
}

fn model(root: View<'_>) -> Result<StoredModel> {
    use tflite::Model as M;
    let (reader, source) = (root.reader, root.reader.source);
    let version = root.u32(M::VERSION)?;
    let codes = root.tables(M::OPERATOR_CODES)?;
    let operator_codes =
        codes.each(reader, &tflite::OperatorCode, "op code", |_, view| code(view))?;
    let (buffers, subgraphs) = (root.tables(M::BUFFERS)?, root.tables(M::SUBGRAPHS)?);
    // Handwritten models leave out the empty buffer 0 that their tensors refer to.
    let buffer_count = buffers.len.max(1);
    let subgraph = |index| {
        let reader = source.reader();
        let view = subgraphs.get(&reader, index, &tflite::SubGraph);
        view.and_then(|view| subgraph::read(view, index, &operator_codes, buffer_count))
            .within(|| format!("subgraph {index}"))
    };
    const MANY_SUBGRAPHS: usize = 64;
    let (subgraphs, buffers) = parallel::join(
        buffers.len > parallel::BATCH,
        || {
            parallel::try_map(
                (0..subgraphs.len).collect(),
                subgraphs.len > MANY_SUBGRAPHS,
                subgraph,
            )
        },
        || data::buffers(&source.reader(), buffers),
    );
    let (buffers, cut_off) = buffers?;
    let signatures = root.tables(M::SIGNATURE_DEFS)?;
    let external = |slot, def| generic::tables(root, slot, Defaults::Dropped, move |_| Ok(def));
    let mut model = StoredModel {
        version,
        operator_codes,
        description: root.has(M::DESCRIPTION).then(|| root.string(M::DESCRIPTION)).transpose()?,
        buffers,
        metadata_buffer: root.i32s(M::METADATA_BUFFER)?.collect(),
        signatures: signatures
            .each(reader, &tflite::SignatureDef, "signature", |_, view| signature(view))?,
        external_buffer_groups: external(M::EXTERNAL_BUFFER_GROUPS, &tflite::ExternalBufferGroup)?,
        external_buffers: external(M::EXTERNAL_BUFFERS, &tflite::ExternalBuffer)?,
        subgraphs: subgraphs?,
        ..StoredModel::default()
    };
    if model.subgraphs.iter().any(|subgraph| !subgraph.tensors.is_empty()) {
        model.buffers.resize_with(buffer_count, Buffer::default);
    }
    cut_off.refuse_if_used(&model)?;
    add_metadata(root, &mut model)?;
    Ok(model)
}

fn add_metadata(root: View<'_>, model: &mut StoredModel) -> Result<()> {
    use tflite::Metadata as M;
    let entry = |position, view: View<'_>| {
        let (name, buffer) = (view.string(M::NAME)?, view.u32(M::BUFFER)?);
        if (buffer as usize) < model.buffers.len() {
            model.metadata.push(Metadata { name, buffer });
        } else {
            model.missing_metadata.push(MissingMetadata {
                position: position as u32,
                name,
                buffer,
            });
        }
        Ok(())
    };
    let entries = root.tables(tflite::Model::METADATA)?;
    entries.each(root.reader, &tflite::Metadata, "metadata entry", entry).map(drop)
}

fn code(view: View<'_>) -> Result<OperatorCode> {
    use tflite::OperatorCode as C;
    // Old writers fill only the narrow field, and some fill both with different numbers.
    let narrow = view.u8(C::DEPRECATED_BUILTIN_CODE)? as i8;
    Ok(OperatorCode {
        builtin: view.i32(C::BUILTIN_CODE)?.unwrap_or(0).max(narrow.into()),
        custom: view.string(C::CUSTOM_CODE)?,
        version: view.i32(C::VERSION)?.unwrap_or(1),
    })
}

fn signature(view: View<'_>) -> Result<SignatureDef> {
    use tflite::{SignatureDef as S, TensorMap as M};
    let entry = |_, view: View<'_>| {
        Ok(TensorMap { name: view.string(M::NAME)?, tensor: view.u32(M::TENSOR_INDEX)? })
    };
    Ok(SignatureDef {
        key: view.string(S::SIGNATURE_KEY)?,
        subgraph: view.u32(S::SUBGRAPH_INDEX)?,
        inputs: view.tables(S::INPUTS)?.each(view.reader, &tflite::TensorMap, "input", entry)?,
        outputs: view.tables(S::OUTPUTS)?.each(view.reader, &tflite::TensorMap, "output", entry)?,
        deprecated_tag: view.string(S::DEPRECATED_TAG)?,
    })
}
