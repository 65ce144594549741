//! `COMPRESSION_METADATA`: the constants that TFLite Micro unpacks from a table of values.

use rustc_hash::FxHashSet;

use super::{Clauses, Codec, IndexPair, Obstacle, WriteContext, arena, tensors, whole_size};
use crate::base::digest::{Digest, Fingerprint};
use crate::base::{Payload, Result, invalid, limits, unsupported};
use crate::file::{self, Defaults};
use crate::ir::clauses::Palette;
use crate::model::schema::Table;
use crate::model::schema::compression::{LutTensor, Metadata, Subgraph};
use crate::model::{StoredModel, StoredTensor, keys};

pub(super) const CODEC: Codec = Codec {
    key: keys::COMPRESSION,
    read,
    write,
    basis: numbering,
    fits: Some(fits),
    dependent: |_| Some("its compressed constants".into()),
    is_owed: |clauses| clauses.palettes().next().is_some(),
};

/// The newest `schema_version` whose meaning is known.
const VERSION: i64 = 1;

/// What the entry says of one tensor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CompressedTensor {
    tensor: IndexPair,
    buffer: u32,
    bits: u8,
}

/// Whether `data`, the current data of `tensor`, still holds positions in `palette`.
///
/// It fails if the data does, but the tensor has changed so that they would be misread.
pub fn is_compressed(palette: &Palette, tensor: &StoredTensor, data: &Payload) -> Result<bool> {
    let is_replaced =
        whole_size(tensor) == Some(data.len() as u64) && data.fingerprint() != palette.positions;
    if data.is_empty() || is_replaced {
        Ok(false)
    } else if layout(tensor) != palette.layout {
        Err(unsupported!("it is compressed, so its type and shape can change only with its values"))
    } else if !holds_positions(tensor, data, palette.bits) || palette.values.is_empty() {
        Err(invalid!("it is compressed, and its data or its table is too short"))
    } else {
        Ok(true)
    }
}

fn layout(tensor: &StoredTensor) -> Fingerprint {
    let channels = tensor.quantization.as_ref().filter(|q| q.scale.len() > 1);
    let channels = channels.into_iter().flat_map(|q| [q.scale.len() as i64, q.dimension.into()]);
    let shape = tensor.shape.iter().copied();
    Digest::default().number(tensor.ty.code()).numbers(shape).numbers(channels).finish()
}

fn holds_positions(tensor: &StoredTensor, data: &Payload, bits: u8) -> bool {
    let needed = tensor.element_count().and_then(|count| count.checked_mul(bits.into()));
    (1..=8).contains(&bits)
        && !data.is_empty()
        && needed.is_some_and(|needed| needed.div_ceil(8) <= data.len() as u64)
}

/// The rows in the order of their tensors.
fn decode(data: &Payload) -> Option<Vec<CompressedTensor>> {
    let root = file::read_root(&data.to_plain(), &Metadata, Defaults::Dropped).ok()?;
    if root.int(Metadata::SCHEMA_VERSION) > VERSION {
        return None;
    }
    let mut rows = Vec::new();
    for (subgraph, table) in root.tables(Metadata::SUBGRAPHS).iter().enumerate() {
        for row in table.tables(Subgraph::LUT_TENSORS) {
            rows.push(CompressedTensor {
                tensor: (subgraph, row.int(LutTensor::TENSOR).try_into().ok()?),
                buffer: row.int(LutTensor::VALUE_BUFFER) as u32,
                bits: row.int(LutTensor::INDEX_BITWIDTH) as u8,
            });
        }
    }
    rows.sort_unstable();
    rows.is_sorted_by(|a, b| a.tensor < b.tensor).then_some(rows)
}

/// The tensor of a row and its table of values, if both are there.
fn resolve(model: &StoredModel, row: CompressedTensor) -> Option<(&StoredTensor, &Payload)> {
    let tensor = model.subgraphs.get(row.tensor.0)?.tensors.get(row.tensor.1)?;
    let values = &model.buffers.get(row.buffer as usize)?.data;
    let is_plain = !tensor.is_variable && tensor.extras.is_none();
    (is_plain && !values.is_empty() && holds_positions(tensor, model.data(tensor), row.bits))
        .then_some((tensor, values))
}

fn read(model: &StoredModel, data: &Payload, clauses: &mut Clauses) -> Option<()> {
    let rows = decode(data)?;
    let parts: Vec<_> = rows.iter().map(|&row| resolve(model, row)).collect::<Option<_>>()?;
    // Each clause repeats its table, however many tensors share it.
    let sizes = parts.iter().map(|(tensor, values)| model.data(tensor).len() + values.len());
    let stored = model.buffers.iter().map(|buffer| buffer.data.len()).sum();
    limits::expansion(stored).check(sizes.map(|size| size as u128).sum::<u128>()).ok()?;

    for (row, (tensor, values)) in rows.iter().zip(parts) {
        clauses.tensors.entry(row.tensor).or_default().palette = Some(Box::new(Palette {
            bits: row.bits,
            values: values.clone(),
            buffer: row.buffer,
            positions: model.data(tensor).fingerprint(),
            layout: layout(tensor),
        }));
    }
    Some(())
}

fn write(
    WriteContext { model, clauses, old, .. }: WriteContext<'_>,
) -> Result<Option<Payload>, Obstacle> {
    let mut rows = Vec::new();
    for (&tensor, clauses) in &clauses.tensors {
        let Some(palette) = &clauses.palette else { continue };
        rows.push(CompressedTensor { tensor, buffer: palette.buffer, bits: palette.bits });
    }
    if decode(old).as_ref() == Some(&rows) {
        return Ok(Some(old.clone()));
    }
    if let Some(tensor) = find_stranded(model, clauses) {
        return Err(Obstacle::of_tensor(tensor, "has too little data, and no record of a palette"));
    }
    let mut subgraphs = Vec::new();
    for rows in rows.chunk_by(|a, b| a.tensor.0 == b.tensor.0) {
        if rows[0].tensor.0 != subgraphs.len() {
            let reason = format!(
                "is compressed, though subgraph {} before it has no compressed constant, \
                 which TFLite Micro refuses",
                subgraphs.len()
            );
            return Err(Obstacle::of_tensor(rows[0].tensor, reason));
        }
        let tables: Vec<_> = rows.iter().map(|row| row.to_table()).collect();
        subgraphs.push(Table::new(&Subgraph).with(Subgraph::LUT_TENSORS, tables));
    }
    // TFLite Micro refuses an entry without tensors, too.
    if subgraphs.is_empty() {
        return Ok(None);
    }
    let root = Table::new(&Metadata).with(Metadata::SUBGRAPHS, subgraphs);
    Ok(Some(file::encode_root(&root, "")?.into()))
}

/// A constant that is still compressed, though its palette was deleted from the text.
fn find_stranded(model: &StoredModel, clauses: &Clauses) -> Option<IndexPair> {
    tensors(model).find(|&(subgraph, index)| {
        let tensor = &model.subgraphs[subgraph].tensors[index];
        let stored = model.data(tensor).len() as u64;
        let is_short = whole_size(tensor).is_some_and(|whole| (1..whole).contains(&stored));
        let own = clauses.tensors.get(&(subgraph, index));
        is_short && tensor.sparsity().is_none() && own.is_none_or(|own| own.palette.is_none())
    })
}

impl CompressedTensor {
    fn to_table(self) -> Table {
        Table::new(&LutTensor)
            .with(LutTensor::TENSOR, self.tensor.1 as i64)
            .with(LutTensor::VALUE_BUFFER, self.buffer)
            .with(LutTensor::INDEX_BITWIDTH, i64::from(self.bits))
    }
}

/// A fingerprint of how tensors and buffers are numbered: the graph, the buffer of each tensor, and
/// the indices of the buffers that could hold a table of values.
fn numbering(model: &StoredModel) -> Fingerprint {
    let tensors = model.subgraphs.iter().flat_map(|graph| &graph.tensors);
    let entries: FxHashSet<_> = model.metadata.iter().map(|entry| entry.buffer).collect();
    let filled = (0..).zip(&model.buffers).filter(|(_, buffer)| !buffer.data.is_empty());
    Digest::default()
        .number(arena::wiring(model).0 as i64)
        .numbers(tensors.map(|tensor| tensor.buffer))
        .numbers(filled.map(|(index, _)| index).filter(|index| !entries.contains(index)))
        .finish()
}

/// Whether each row leads to a compressed tensor, and to a table that nothing else uses. If an edit
/// has shifted indices, a row is likely to fail one of the two.
fn fits(model: &StoredModel, data: &Payload) -> bool {
    let tensors = model.subgraphs.iter().flat_map(|graph| &graph.tensors);
    let entries = model.metadata.iter().map(|entry| entry.buffer);
    let taken: FxHashSet<_> = tensors.map(|tensor| tensor.buffer).chain(entries).collect();
    let is_sound =
        |row: CompressedTensor| !taken.contains(&row.buffer) && resolve(model, row).is_some();
    decode(data).is_some_and(|rows| rows.into_iter().all(is_sound))
}
