//! The record of a subgraph, which stands in the location of its last operation.

use super::dictionary::{self, EntryReader, Writer};
use super::indices::Conventions;
use super::missing;
use super::operator::DEBUG_INDEX;
use super::tensor::HAS_RANK;
use super::{clauses, table};
use crate::base::Result;
use crate::ir::record::{SpareTensor, SubgraphRecord};
use crate::model::StoredTensor;
use crate::model::schema::tflite;

const SUBGRAPH: &str = "tflir.subgraph";
const NAME: &str = "tflir.name";
const SPARES: &str = "tflir.spares";
const CAPTURES: &str = "tflir.captures";
const FIRST_BUFFER: &str = "tflir.first_buffer";
const EMPTY_BUFFER: &str = "tflir.empty_buffer";

pub fn write(
    out: &mut Writer,
    record: &SubgraphRecord,
    conventions: Conventions,
    shows_index: bool,
) {
    let spare = |spare: &SpareTensor| {
        let mut out = Writer::default();
        table::write(
            out.number("index", Some(spare.index)).data("data", &spare.data),
            &spare.tensor.to_table(),
        );
        clauses::write(&mut out, &spare.clauses);
        out.finish()
    };
    out.number(SUBGRAPH, if shows_index { record.index } else { None })
        .optional(NAME, record.name.clone())
        .number(DEBUG_INDEX, record.debug_metadata_index)
        .list(SPARES, record.spares.iter().map(spare))
        .optional(
            CAPTURES,
            record.captures.as_ref().map(|indices| dictionary::numbers(indices.iter().copied())),
        )
        .number(FIRST_BUFFER, conventions.first_buffer)
        .number(EMPTY_BUFFER, conventions.empty_buffer)
        .optional(HAS_RANK, conventions.unflagged_rank.then_some(false));
    missing::write_tensors(out, &record.missing_tensors);
}

pub fn read(fields: &mut EntryReader<'_>) -> Result<(SubgraphRecord, Conventions)> {
    let spare = |fields: &mut EntryReader<'_>| {
        let tensor = StoredTensor::from_table(&table::read(fields, &tflite::Tensor)?)?;
        Ok(SpareTensor {
            index: fields.require("index")?,
            tensor,
            data: fields.or_default("data")?,
            clauses: clauses::read(fields)?,
        })
    };
    let record = SubgraphRecord {
        index: fields.get(SUBGRAPH)?,
        name: fields.get(NAME)?,
        debug_metadata_index: fields.get(DEBUG_INDEX)?,
        spares: fields.each(SPARES, spare)?,
        captures: fields.get(CAPTURES)?,
        missing_tensors: missing::read_tensors(fields)?,
    };
    let conventions = Conventions {
        first_buffer: fields.get(FIRST_BUFFER)?,
        empty_buffer: fields.get(EMPTY_BUFFER)?,
        unflagged_rank: fields.get(HAS_RANK)? == Some(false),
    };
    Ok((record, conventions))
}
