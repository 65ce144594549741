//! Reads a model. Every offset and index is checked, and no weight is touched.

mod generic;
mod sharing;
mod subgraph;
mod usage;
mod view;

use std::ops::Range;

pub use generic::Defaults;
use rustc_hash::FxHashSet;
pub use usage::{FilePart, usage};
use view::{Source, View};

use super::layout::SHARED_FROM;
use super::{dispatch, trailer};
use crate::base::sniff::Looks;
use crate::base::{Bytes, Context, Result, invalid, parallel};
use crate::model::{Buffer, Metadata, Model, OperatorCode, SignatureDef, TensorMap};
use crate::schema::{Table, TableDef, tflite};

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
    let source = Source::new(bytes);
    let root = generic::table(source.reader().root(def)?, defaults)?;
    source.finish().map(|_| root)
}

/// Like [`read_root`], but it passes over what the schema lacks, and names that.
pub fn read_known(
    bytes: &Bytes,
    def: &'static TableDef,
    defaults: Defaults,
) -> Result<(Table, Vec<String>)> {
    let mut source = Source::lenient(bytes);
    let root = generic::table(source.reader().root(def)?, defaults)?;
    let unknown = source.take_unknown();
    source.finish().map(|_| (root, unknown))
}

/// Whether a model's root has no vector of buffers, which [`read`] makes up for.
pub fn lacks_buffers(bytes: &Bytes) -> bool {
    let source = Source::new(bytes);
    source.reader().root(&tflite::Model).is_ok_and(|root| !root.has(tflite::Model::BUFFERS))
}

pub fn read(bytes: &Bytes) -> Result<Model> {
    verify_identifier(bytes)?;
    let source = Source::new(bytes);
    let mut model = model(source.reader().root(&tflite::Model)?)?;
    let extent = source.finish()?;
    model.programs = dispatch::find_programs(&model, bytes)?;
    let ends = model.programs.iter().map(|program| program.offset as usize + program.data.len());
    model.trailer = trailer::find(bytes, ends.fold(extent, usize::max));
    Ok(model)
}

fn model(root: View<'_>) -> Result<Model> {
    use tflite::Model as M;
    let external = |slot, def| generic::tables(root, slot, Defaults::Dropped, move |_| Ok(def));
    let mut seen = FxHashSet::default();
    let mut model = Model {
        version: root.u32(M::VERSION)?,
        operator_codes: each(root, M::OPERATOR_CODES, &tflite::OperatorCode, "op code", code)?,
        description: root.has(M::DESCRIPTION).then(|| root.string(M::DESCRIPTION)).transpose()?,
        buffers: each(root, M::BUFFERS, &tflite::Buffer, "buffer", |view| buffer(view, &mut seen))?,
        metadata_buffer: root.i32s(M::METADATA_BUFFER)?.into_vec(),
        signatures: each(root, M::SIGNATURE_DEFS, &tflite::SignatureDef, "signature", signature)?,
        external_buffer_groups: external(M::EXTERNAL_BUFFER_GROUPS, &tflite::ExternalBufferGroup)?,
        external_buffers: external(M::EXTERNAL_BUFFERS, &tflite::ExternalBuffer)?,
        ..Model::default()
    };
    let buffer_count = model.buffers.len();
    // Handwritten models leave out the empty buffer 0 that their tensors refer to.
    model.buffers.resize_with(buffer_count.max(1), Buffer::default);
    model.metadata = each(root, M::METADATA, &tflite::Metadata, "metadata entry", |view| {
        let buffer = buffer_index(view, tflite::Metadata::BUFFER, buffer_count)?;
        Ok(Metadata { name: view.string(tflite::Metadata::NAME)?, buffer })
    })?;

    const MANY_SUBGRAPHS: usize = 64;
    let (source, subgraphs) = (root.reader.source, root.tables(M::SUBGRAPHS)?);
    model.subgraphs =
        parallel::try_map((0..subgraphs.len).collect(), subgraphs.len > MANY_SUBGRAPHS, |index| {
            let reader = source.reader();
            let view = subgraphs.get(&reader, index, &tflite::SubGraph);
            view.and_then(|view| subgraph::read(view, &model))
                .within(|| format!("subgraph {index}"))
        })?;
    if model.subgraphs.iter().all(|subgraph| subgraph.tensors.is_empty()) {
        model.buffers.truncate(buffer_count);
    }
    Ok(model)
}

fn each<T>(
    view: View<'_>,
    slot: u16,
    def: &'static TableDef,
    noun: &str,
    mut read: impl FnMut(View<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let vector = view.tables(slot)?;
    let element = |index| {
        let element = vector.get(view.reader, index, def).and_then(&mut read);
        element.within(|| format!("{noun} {index}"))
    };
    (0..vector.len).map(element).collect()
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

/// The place of data that stands either in a vector or after the flatbuffer, and which it is.
fn stored_data(view: View<'_>, [vector, offset, size]: [u16; 3]) -> Result<(Range<usize>, bool)> {
    match view.u64(offset)? {
        0 | 1 => Ok((view.locate(vector, 1)?.unwrap_or_default(), false)),
        start => {
            let range = view.reader.range("the data", start, view.u64(size)?)?;
            Ok((range.clone(), !range.is_empty()))
        }
    }
}

/// Large buffers on the same range are written once, so only the first is paid for.
fn buffer(view: View<'_>, seen: &mut FxHashSet<Range<usize>>) -> Result<Buffer> {
    use tflite::Buffer as B;
    let (range, appended) = stored_data(view, [B::DATA, B::OFFSET, B::SIZE])?;
    if range.len() < SHARED_FROM || seen.insert(range.clone()) {
        view.reader.spend(range.len())?;
    }
    Ok(Buffer { data: view.reader.share(range).into(), appended })
}

fn buffer_index(view: View<'_>, slot: u16, count: usize) -> Result<u32> {
    match view.u32(slot)? {
        index if (index as usize) < count => Ok(index),
        index => Err(invalid!("its data is buffer {index}, but there are only {count}")),
    }
}

fn signature(view: View<'_>) -> Result<SignatureDef> {
    use tflite::{SignatureDef as S, TensorMap as M};
    let entry = |view: View<'_>| {
        Ok(TensorMap { name: view.string(M::NAME)?, tensor: view.u32(M::TENSOR_INDEX)? })
    };
    Ok(SignatureDef {
        key: view.string(S::SIGNATURE_KEY)?,
        subgraph: view.u32(S::SUBGRAPH_INDEX)?,
        inputs: each(view, S::INPUTS, &tflite::TensorMap, "input", entry)?,
        outputs: each(view, S::OUTPUTS, &tflite::TensorMap, "output", entry)?,
        deprecated_tag: view.string(S::DEPRECATED_TAG)?,
    })
}
