//! The clauses that metadata entries leave on a tensor, or on an accelerator's operator.

use super::code::{read_code, write_code};
use super::dictionary::{self, EntryReader, Writer};
use super::table::OVER;
use crate::base::{Result, invalid};
use crate::ir::Attributes;
use crate::ir::clauses::{Allocation, LiveRange, Palette, TensorClauses};

const ALLOCATION: &str = "tflir.allocation";
const PALETTE: &str = "tflir.palette";
const ADDRESSES: &str = "tflir.addresses";
const OFFSET: &str = "offset";
const SIZE: &str = "size";
const STEPS: &str = "steps";
const WRITER: &str = "writer";
const ALIAS: &str = "alias";
const BITS: &str = "bits";
const VALUES: &str = "values";
const BUFFER: &str = "buffer";
const POSITIONS: &str = "positions";

pub fn write(out: &mut Writer, clauses: &TensorClauses) {
    let palette = |palette: &Palette| {
        Writer::default()
            .number(BITS, Some(palette.bits))
            .data(VALUES, &palette.values)
            .number(BUFFER, Some(palette.buffer))
            .put(POSITIONS, palette.positions)
            .put(OVER, palette.layout)
            .finish()
    };
    out.optional(ALLOCATION, clauses.allocation.as_deref().map(write_allocation))
        .optional(PALETTE, clauses.palette.as_deref().map(palette));
}

pub fn read(fields: &mut EntryReader<'_>) -> Result<TensorClauses> {
    let palette = |fields: &mut EntryReader<'_>| {
        Ok(Palette {
            bits: fields.require(BITS)?,
            values: fields.require(VALUES)?,
            buffer: fields.require(BUFFER)?,
            positions: fields.require(POSITIONS)?,
            layout: fields.require(OVER)?,
        })
    };
    Ok(TensorClauses {
        allocation: fields.nested(ALLOCATION, read_allocation)?.map(Box::new),
        palette: fields.nested(PALETTE, palette)?.map(Box::new),
    })
}

pub fn write_addresses(out: &mut Writer, addresses: &[Option<Allocation>]) {
    let address = |address: &Option<Allocation>| address.as_ref().map(write_allocation);
    out.list(ADDRESSES, addresses.iter().map(|one| address(one).unwrap_or_default()));
}

pub fn read_addresses(fields: &mut EntryReader<'_>) -> Result<Vec<Option<Allocation>>> {
    fields
        .each(ADDRESSES, |fields| (!fields.is_empty()).then(|| read_allocation(fields)).transpose())
}

fn write_allocation(allocation: &Allocation) -> Attributes {
    let mut out = Writer::default();
    if let Some(LiveRange { first, last, writer }) = allocation.lifetime {
        out.put(STEPS, dictionary::numbers([first, last])).optional(WRITER, writer.map(write_code));
    }
    out.number(OFFSET, Some(allocation.offset))
        .number(ALIAS, (allocation.alias > 0).then_some(allocation.alias))
        .put(SIZE, allocation.size)
        .put(OVER, allocation.plan)
        .finish()
}

fn read_allocation(fields: &mut EntryReader<'_>) -> Result<Allocation> {
    let lifetime = match fields.get::<Vec<u32>>(STEPS)?.as_deref() {
        None => None,
        Some(&[first, last]) => {
            Some(LiveRange { first, last, writer: fields.take(WRITER).map(read_code).transpose()? })
        }
        Some(_) => return Err(invalid!("`{STEPS}` must be a first and a last step")),
    };
    let (offset, size) = (fields.require(OFFSET)?, fields.require(SIZE)?);
    if offset < 0 || size < 0 {
        return Err(invalid!("`{OFFSET}` and `{SIZE}` cannot be negative"));
    }
    Ok(Allocation {
        offset,
        size,
        lifetime,
        plan: fields.require(OVER)?,
        alias: fields.or_default(ALIAS)?,
    })
}
