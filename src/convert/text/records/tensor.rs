//! The record of a value, which stands in the location of its operation or argument.

use super::dictionary::{self, EntryReader, Writer};
use super::{clauses, table};
use crate::base::Result;
use crate::ir::record::{TensorOverrides, TensorRecord, ValueRole};
use crate::model::schema::tflite;

pub const RESULTS: &str = "tflir.results";
const TENSOR: &str = "tflir.tensor";
const BUFFER: &str = "tflir.buffer";
const AGAIN: &str = "tflir.again";
const ADDED: &str = "tflir.added";
pub(super) const HAS_RANK: &str = "tflir.has_rank";
const SHAPE: &str = "tflir.shape";
const QUANTIZATION: &str = "tflir.quantization";
const STORAGE: &str = "tflir.storage";
const EXTERNAL_BUFFER: &str = "tflir.external_buffer";
pub const DATA: &str = "tflir.data";
const WIDENED: &str = "tflir.widened";

/// The parts of a record that differ from what the conventions of its subgraph would give.
#[derive(Clone, Copy, Default)]
pub struct Explicit {
    pub index: bool,
    pub buffer: bool,
    pub rank: bool,
}

pub fn write(
    out: &mut Writer,
    record: TensorRecord,
    overrides: Option<&TensorOverrides>,
    explicit: Explicit,
) {
    if explicit.index {
        out.number(TENSOR, record.index());
    }
    if explicit.buffer {
        out.number(BUFFER, record.buffer());
    }
    out.optional(HAS_RANK, explicit.rank.then_some(!record.unflagged_rank))
        .flag(AGAIN, record.role == ValueRole::Again)
        .flag(ADDED, record.role == ValueRole::Added);
    let Some(overrides) = overrides else { return };
    for (name, patch) in [
        (SHAPE, &overrides.shape),
        (QUANTIZATION, &overrides.quantization),
        (STORAGE, &overrides.storage),
    ] {
        out.optional(name, patch.as_ref().map(|patch| table::write_patch(patch).finish()));
    }
    out.number(EXTERNAL_BUFFER, overrides.external_buffer)
        .optional(DATA, overrides.data.as_ref().map(dictionary::bytes))
        .flag(WIDENED, overrides.widened);
    clauses::write(out, &overrides.clauses);
}

/// All that a location says of one value.
pub struct Read {
    pub record: TensorRecord,
    pub overrides: Option<Box<TensorOverrides>>,
    /// Whether it gives the rank flag, which a convention must then leave alone.
    pub settles_rank: bool,
}

pub fn read(fields: &mut EntryReader<'_>) -> Result<Read> {
    let has_rank: Option<bool> = fields.get(HAS_RANK)?;
    let (mut record, mut boxed) = (TensorRecord::default(), None);
    record.set_index(fields.get(TENSOR)?);
    record.set_buffer(fields.get(BUFFER)?);
    record.unflagged_rank = has_rank == Some(false);
    if !fields.is_empty() {
        record.role = match (fields.flag(AGAIN), fields.flag(ADDED)) {
            (true, _) => ValueRole::Again,
            (false, true) => ValueRole::Added,
            (false, false) => ValueRole::Own,
        };
        let mut patch = |name, def| fields.nested(name, |fields| table::read_patch(fields, def));
        let overrides = TensorOverrides {
            shape: patch(SHAPE, &tflite::Tensor)?,
            quantization: patch(QUANTIZATION, &tflite::QuantizationParameters)?,
            storage: patch(STORAGE, &tflite::Tensor)?,
            external_buffer: fields.get(EXTERNAL_BUFFER)?,
            data: fields.get(DATA)?,
            widened: fields.flag(WIDENED),
            clauses: clauses::read(fields)?,
        };
        boxed = (!overrides.is_empty()).then(|| Box::new(overrides));
    }
    Ok(Read { record, overrides: boxed, settles_rank: has_rank.is_some() })
}
