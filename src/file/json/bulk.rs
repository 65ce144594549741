//! Buffers and custom options, which a file may store after its flatbuffer.
//!
//! JSON holds such data in the usual vector, and marks it with an offset of 1. To a runtime that
//! offset means "no data after the flatbuffer", so `flatc` too makes a working model of this JSON.

use crate::base::{Bytes, Context, Payload, Result, invalid, limits};
use crate::model::schema::tflite::{self, Buffer as B, Operator as O};
use crate::model::schema::{Field, Table};
use crate::model::{Buffer, StoredModel};

const MARK: u64 = 1;

/// The fields that hold or locate the data of a table.
#[derive(Clone, Copy)]
struct Slots {
    vector: u16,
    offset: u16,
    size: u16,
}

const BUFFER: Slots = Slots { vector: B::DATA, offset: B::OFFSET, size: B::SIZE };
const OPTIONS: Slots = Slots {
    vector: O::CUSTOM_OPTIONS,
    offset: O::LARGE_CUSTOM_OPTIONS_OFFSET,
    size: O::LARGE_CUSTOM_OPTIONS_SIZE,
};

/// Moves the data that `root` refers to by offset and size out of `file` and into its vectors.
pub fn embed(root: Table, file: &Bytes) -> Result<Table> {
    let (budget, mut total) = (limits::expansion(file.len()), 0u64);
    let mut embed = |table: Table, slots: Slots| match slots.place(&table) {
        (0, _) => Ok(table),
        (MARK, _) if table.bytes(slots.vector).is_empty() => Ok(table),
        // Runtimes take the vector if there is one.
        _ if !table.bytes(slots.vector).is_empty() => Ok(slots.without_place(table)),
        (offset, size) => {
            // The range lies outside the file. The reader has accepted the model, so no kernel
            // needs this data.
            let Some(data) = file.slice_at(offset, size) else {
                return Ok(slots.without_place(table));
            };
            total = total.saturating_add(size);
            budget.check(total)?;
            Ok(slots
                .without_place(table)
                .with(slots.vector, Field::Bytes(data))
                .with(slots.offset, MARK))
        }
    };
    let root = each(root, tflite::Model::BUFFERS, "buffer", |buffer| embed(buffer, BUFFER))?;
    each_operator(root, |operator| embed(operator, OPTIONS))
}

/// The data of a model, kept apart so that it is not copied and may be past 2 GiB.
pub struct Bulk {
    buffers: Vec<Buffer>,
    /// The custom options of every operator, in order.
    options: Vec<Buffer>,
}

pub fn detach(root: Table) -> Result<(Table, Bulk)> {
    let (mut buffers, mut options) = (Vec::new(), Vec::new());
    let root =
        each(root, tflite::Model::BUFFERS, "buffer", |table| BUFFER.take(table, &mut buffers))?;
    let root = each_operator(root, |table| OPTIONS.take(table, &mut options))?;
    Ok((root, Bulk { buffers, options }))
}

impl Bulk {
    pub fn attach(self, model: &mut StoredModel) {
        // The reader may have added an empty buffer 0, which stays.
        model.buffers.iter_mut().zip(self.buffers).for_each(|(buffer, own)| *buffer = own);
        let operators = model.subgraphs.iter_mut().flat_map(|subgraph| &mut subgraph.operators);
        for (operator, Buffer { data, appended }) in operators.zip(self.options) {
            if !data.is_empty() {
                let extras = operator.extras.get_or_insert_default();
                (extras.custom_options, extras.custom_options_appended) = (data, appended);
            }
        }
    }
}

impl Slots {
    fn place(self, table: &Table) -> (u64, u64) {
        (table.int(self.offset).cast_unsigned(), table.int(self.size).cast_unsigned())
    }

    fn without_place(self, table: Table) -> Table {
        table.with(self.offset, Field::Absent).with(self.size, Field::Absent)
    }

    fn take(self, table: Table, taken: &mut Vec<Buffer>) -> Result<Table> {
        let data = match table.get(self.vector) {
            Field::Bytes(bytes) => Payload::from(bytes.clone()),
            _ => Payload::default(),
        };
        let (offset, size) = self.place(&table);
        if offset > MARK && size > 0 && data.is_empty() {
            return Err(invalid!(
                "its {size} bytes stood after the flatbuffer and are not in this JSON; \
                 `tflir dump --json` includes them"
            ));
        }
        taken.push(Buffer { appended: offset == MARK && !data.is_empty(), data });
        Ok(self.without_place(table).with(self.vector, Field::Absent))
    }
}

fn each_operator(root: Table, mut change: impl FnMut(Table) -> Result<Table>) -> Result<Table> {
    each(root, tflite::Model::SUBGRAPHS, "subgraph", |subgraph| {
        each(subgraph, tflite::SubGraph::OPERATORS, "operator", &mut change)
    })
}

/// `parent` with each table of the vector in `slot` changed.
fn each(
    parent: Table,
    slot: u16,
    noun: &str,
    mut change: impl FnMut(Table) -> Result<Table>,
) -> Result<Table> {
    let Field::Tables(tables) = parent.get(slot) else { return Ok(parent) };
    let changed = |(index, table)| change(table).within(|| format!("{noun} {index}"));
    let tables: Vec<_> = tables.iter().cloned().enumerate().map(changed).collect::<Result<_>>()?;
    Ok(parent.with(slot, tables))
}
