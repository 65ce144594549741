//! `DISPATCH_OP` finds its accelerator program by an offset from the start of the file.

use std::collections::BTreeSet;

use crate::base::{Bytes, Payload, Result, limits};
use crate::model::flexbuffer::{self, Value};
use crate::model::{AcceleratorProgram, OperatorCode, StoredModel, StoredOperator};
use crate::ops::{self, ProgramKeys};

/// The entries of an op's options that say where its program stands, if it runs one.
fn keys(code: &OperatorCode) -> Option<ProgramKeys> {
    ops::for_custom_code(&code.custom)?.storage.program
}

pub fn runs_program(code: &OperatorCode) -> bool {
    keys(code).is_some()
}

/// The offset and the size of the program that `operator` runs, if it runs one.
pub fn program_of(model: &StoredModel, operator: &StoredOperator) -> Option<(u64, u64)> {
    let (options, keys) = (operator.custom_options()?, keys(model.code(operator))?);
    let options = flexbuffer::decode(&options.bytes()).ok()?;
    let number = |key| options.get(key).and_then(Value::as_u64).filter(|&number| number > 1);
    number(keys.offset).zip(number(keys.size))
}

pub fn find_programs(model: &StoredModel, file: &Bytes) -> Result<Vec<AcceleratorProgram>> {
    if !model.operator_codes.iter().any(runs_program) {
        return Ok(Vec::new());
    }
    let places: BTreeSet<_> = model.operators().filter_map(|op| program_of(model, op)).collect();
    let program = |(offset, size)| {
        Some(AcceleratorProgram { offset, data: file.slice_at(offset, size)?.into() })
    };
    let programs: Vec<_> = places.into_iter().filter_map(program).collect();
    // Programs that overlap are written one after another, each with its padding.
    let written_size =
        |program: &AcceleratorProgram| program.data.len() as u64 + alignment(program);
    let total: u128 = programs.iter().map(written_size).map(u128::from).sum();
    limits::expansion(file.len()).check(total)?;
    Ok(programs)
}

/// An accelerator may map its program, so a program keeps the alignment that it had, up to 64 KiB.
pub fn alignment(program: &AcceleratorProgram) -> u64 {
    const LARGEST: u64 = 1 << 16;
    1 << (program.offset | LARGEST).trailing_zeros()
}

/// Drops the programs that no operator runs.
pub fn drop_unused_programs(model: &mut StoredModel) {
    if !model.programs.is_empty() {
        let places: BTreeSet<_> =
            model.operators().filter_map(|op| program_of(model, op)).collect();
        model.programs.retain(|one| places.contains(&(one.offset, one.data.len() as u64)));
    }
}

/// The options of an op, with `offset` as the offset of its program. Their length is the same for
/// any offset, so the file can be laid out before the offset is known.
pub fn with_offset(code: &OperatorCode, options: &Payload, offset: u64) -> Option<Vec<u8>> {
    flexbuffer::with_u64_entry(&options.bytes(), keys(code)?.offset, offset).ok()
}
