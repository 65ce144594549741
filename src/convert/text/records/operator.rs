//! The record of an operator, which stands in the location of its operation.

use super::clauses;
use super::code::{read_code, write_code};
use super::dictionary::{self, EntryReader, Writer};
use super::missing;
use super::table::{self, OVER, TABLE};
use crate::base::Result;
use crate::ir::custom;
use crate::ir::record::{OperatorRecord, OptionsRecord, VersionRecord};
use crate::ir::{Attribute, Attributes};
use crate::model::OperatorExtras;
use crate::model::schema::{Field, UnionDef, tflite};

const OP: &str = "tflir.op";
const VERSION: &str = "tflir.version";
const OPTIONS: &str = "tflir.options";
const INPUTS: &str = "tflir.inputs";
const INPUT_ORDER: &str = "tflir.input_order";
const INTERMEDIATES: &str = "tflir.intermediates";
const PASSED: &str = "tflir.passed";
const CUSTOM_CODE: &str = "tflir.custom_code";
const CUSTOM_OPTIONS: &str = "tflir.custom_options";
const CUSTOM_OPTIONS_FORMAT: &str = "tflir.custom_options_format";
const APPENDED_OPTIONS: &str = "tflir.appended_options";
const MUTATING_INPUTS: &str = "tflir.mutating_inputs";
const SECOND_OPTIONS: &str = "tflir.second_options";
pub(super) const DEBUG_INDEX: &str = "tflir.debug_index";
const LIFTED: &str = "tflir.lifted";
const STORED: &str = "stored";

static UNIONS: [&UnionDef; 2] = [&tflite::BuiltinOptions, &tflite::BuiltinOptions2];

pub fn write(out: &mut Writer, record: &OperatorRecord) {
    let version = |VersionRecord { stored, derived }| {
        Writer::default().number(STORED, Some(stored)).number("derived", Some(derived)).finish()
    };
    let options = |options: &OptionsRecord| match options {
        OptionsRecord::Fields(patch) => {
            table::write_patch(patch).put(TABLE, patch.table.name).finish()
        }
        OptionsRecord::Whole { stored, basis } => {
            Writer::default().put(STORED, table::write_member(stored)).put(OVER, *basis).finish()
        }
    };
    let intermediates = |(indices, basis): &(Vec<i32>, _)| {
        Writer::default()
            .put("tensors", dictionary::numbers(indices.iter().copied()))
            .put(OVER, Attribute::from(*basis))
            .finish()
    };
    let extras = &record.extras;
    // These records hold only for the op that they were written for, so `tflir.op` names that op.
    let mut guarded = Writer::default();
    guarded
        .optional(VERSION, record.version.map(version))
        .optional(OPTIONS, record.options.as_ref().map(options))
        .number(INPUTS, record.input_count)
        .list(INPUT_ORDER, record.input_order.iter().map(|&input| i64::from(input)))
        .optional(INTERMEDIATES, record.intermediates.as_ref().map(intermediates))
        .optional(
            PASSED,
            record.passed.as_ref().map(|indices| dictionary::numbers(indices.iter().copied())),
        )
        .text(CUSTOM_CODE, &record.custom_code)
        .data(CUSTOM_OPTIONS, &extras.custom_options)
        .number(
            CUSTOM_OPTIONS_FORMAT,
            Some(extras.custom_options_format).filter(|&format| format != 0),
        )
        .flag(APPENDED_OPTIONS, extras.custom_options_appended)
        .list(MUTATING_INPUTS, extras.mutating_variable_inputs.iter().map(|&flag| i64::from(flag)))
        .optional(
            SECOND_OPTIONS,
            (!extras.second_options.is_absent())
                .then(|| table::write_member(&extras.second_options)),
        );
    missing::write_tensors(&mut guarded, &extras.missing_tensors);
    clauses::write_addresses(&mut guarded, &record.addresses);
    out.optional(OP, (!guarded.is_empty()).then(|| write_code(record.builtin)))
        .append(guarded)
        .number(DEBUG_INDEX, record.debug_metadata_index)
        .optional(LIFTED, (!record.lifted.is_empty()).then(|| record.lifted.clone()));
}

pub fn read(fields: &mut EntryReader<'_>) -> Result<OperatorRecord> {
    let unguarded = OperatorRecord {
        debug_metadata_index: fields.get(DEBUG_INDEX)?,
        lifted: fields.nested(LIFTED, read_lifted)?.unwrap_or_default(),
        ..OperatorRecord::default()
    };
    let Some(code) = fields.take(OP) else { return Ok(unguarded) };
    let version = |fields: &mut EntryReader<'_>| {
        Ok(VersionRecord { stored: fields.require(STORED)?, derived: fields.require("derived")? })
    };
    let second_options =
        fields.take(SECOND_OPTIONS).map(|member| table::read_member(member, &UNIONS[1..]));
    Ok(OperatorRecord {
        builtin: read_code(code)?,
        version: fields.nested(VERSION, version)?,
        options: fields.nested(OPTIONS, read_options)?,
        input_count: fields.get(INPUTS)?,
        input_order: fields.or_default(INPUT_ORDER)?,
        intermediates: fields.nested(INTERMEDIATES, |fields| {
            Ok((fields.require("tensors")?, fields.require(OVER)?))
        })?,
        passed: fields.get(PASSED)?,
        custom_code: fields.or_default(CUSTOM_CODE)?,
        extras: OperatorExtras {
            custom_options: fields.or_default(CUSTOM_OPTIONS)?,
            custom_options_appended: fields.flag(APPENDED_OPTIONS),
            custom_options_format: fields.or_default(CUSTOM_OPTIONS_FORMAT)?,
            mutating_variable_inputs: fields.or_default(MUTATING_INPUTS)?,
            intermediates: None,
            second_options: second_options.transpose()?.unwrap_or(Field::Absent),
            missing_tensors: missing::read_tensors(fields)?,
        },
        addresses: clauses::read_addresses(fields)?,
        ..unguarded
    })
}

fn read_lifted(fields: &mut EntryReader<'_>) -> Result<Attributes> {
    let field = |name| Some((name, fields.take(name)?.clone()));
    Ok(custom::RECORD_FIELDS.into_iter().filter_map(field).collect())
}

fn read_options(fields: &mut EntryReader<'_>) -> Result<OptionsRecord> {
    if let Some(stored) = fields.take(STORED) {
        return Ok(OptionsRecord::Whole {
            stored: table::read_member(stored, &UNIONS)?,
            basis: fields.require(OVER)?,
        });
    }
    let def = table::member(&fields.require(TABLE)?, &UNIONS)?;
    table::read_patch(fields, def).map(OptionsRecord::Fields)
}
