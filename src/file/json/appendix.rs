//! What follows the flatbuffer and is no field of it. JSON has that under a key of its own.

use crate::base::{Payload, Result, invalid};
use crate::file::trailer;
use crate::model::schema::{Field, FieldDef, Kind, Scalar, Table, TableDef};
use crate::model::{AcceleratorProgram, StoredModel, Trailer};

pub const KEY: &str = "tflir_appendix";

const PROGRAMS: u16 = 0;
const TRAILER: u16 = 1;
const ABSOLUTE_OFFSETS: u16 = 2;
pub static APPENDIX: TableDef = TableDef {
    name: KEY,
    fields: &[
        field("programs", PROGRAMS, Kind::Tables(&PROGRAM)),
        field("trailer", TRAILER, Kind::Scalars(Scalar::U8)),
        field("absolute_offsets", ABSOLUTE_OFFSETS, Kind::Scalar(Scalar::Bool)),
    ],
};

const OFFSET: u16 = 0;
const DATA: u16 = 1;
static PROGRAM: TableDef = TableDef {
    name: "program",
    fields: &[
        field("offset", OFFSET, Kind::Scalar(Scalar::U64)),
        field("data", DATA, Kind::Scalars(Scalar::U8)),
    ],
};

const fn field(name: &'static str, slot: u16, kind: Kind) -> FieldDef {
    FieldDef { name, slot, kind, default: 0, align: 1 }
}

/// The table is empty if nothing follows the flatbuffer.
pub fn of(model: &StoredModel) -> Table {
    let bytes = |data: &Payload| Field::Bytes(data.to_plain());
    let mut appendix = Table::new(&APPENDIX);
    if !model.programs.is_empty() {
        let programs = model.programs.iter().map(|program| {
            Table::new(&PROGRAM).with(OFFSET, program.offset).with(DATA, bytes(&program.data))
        });
        appendix.set(PROGRAMS, programs.collect::<Vec<_>>());
    }
    if let Some(trailer) = &model.trailer {
        appendix.set(TRAILER, bytes(&trailer.data));
        appendix.set(ABSOLUTE_OFFSETS, trailer.absolute_offsets);
    }
    appendix
}

/// Replaces what follows the flatbuffer of `model`.
pub fn apply(appendix: &Table, model: &mut StoredModel) -> Result<()> {
    let program = |program: &Table| AcceleratorProgram {
        offset: program.int(OFFSET).cast_unsigned(),
        data: program.bytes(DATA).to_vec().into(),
    };
    model.programs = appendix.tables(PROGRAMS).iter().map(program).collect();

    let (data, absolute_offsets) = (appendix.bytes(TRAILER), appendix.int(ABSOLUTE_OFFSETS) != 0);
    model.trailer =
        (!data.is_empty()).then(|| Trailer { data: data.to_vec().into(), absolute_offsets });
    if !model.trailer.iter().all(trailer::is_movable) {
        return Err(invalid!("the zip in `{KEY}` is damaged"));
    }
    Ok(())
}
