//! The record of the whole model, which stands in the location of the module.

use super::code::{read_code, write_code};
use super::dictionary::{self, EntryReader, Writer};
use super::missing;
use super::table::{self, OVER};
use crate::base::digest::{Digest, Fingerprint};
use crate::base::{Payload, Result, invalid, limits};
use crate::file;
use crate::ir::baseline::KnownFault;
use crate::ir::record::ModelRecord;
use crate::ir::{
    Attribute, Attributes, EntryPoint, MetadataEntry, PortTarget, SignatureEntry, SignaturePort,
};
use crate::model::schema::tflite;
use crate::model::{AcceleratorProgram, OperatorCode, Trailer};

const OPERATOR_CODES: &str = "tflir.operator_codes";
const ORPHANS: &str = "tflir.orphans";
const EMPTY_ORPHANS: &str = "tflir.empty_orphans";
const APPENDED: &str = "tflir.appended";
const METADATA_BUFFER: &str = "tflir.metadata_buffer";
const EXTERNAL_GROUPS: &str = "tflir.external_buffer_groups";
const EXTERNAL_BUFFERS: &str = "tflir.external_buffers";
const PROGRAMS: &str = "tflir.programs";
const TRAILER: &str = "tflir.trailer";
const METADATA: &str = "tflir.metadata";
const FAULTS: &str = "tflir.faults";
const SIGNATURES: &str = "tflir.signatures";
pub const EMPTY_DESCRIPTION: &str = "tflir.empty_description";
pub const DATA: &str = "data";
const NAME: &str = "name";
const BUFFER: &str = "buffer";
const SPLIT: &str = "split";

pub fn write(out: &mut Writer, record: &ModelRecord) {
    let code = |(code, unused): &(OperatorCode, bool)| {
        let version = Some(code.version).filter(|&version| version != 1);
        let mut out = Writer::default();
        out.put("op", write_code(code.builtin))
            .text("custom_code", &code.custom)
            .number("version", version)
            .flag("unused", *unused)
            .finish()
    };
    let (empty, filled): (Vec<_>, Vec<_>) =
        record.orphans.iter().partition(|(_, data)| data.is_empty());
    let orphan = |(index, data): &(u32, Payload)| {
        Writer::default().number(BUFFER, Some(*index)).data(DATA, data).finish()
    };
    let runs = record.appended.chunk_by(|a, b| a.checked_add(1) == Some(*b));
    let program = |program: &AcceleratorProgram| {
        Writer::default().put("offset", program.offset as i64).data(DATA, &program.data).finish()
    };
    let trailer = |trailer: &Trailer| {
        Writer::default()
            .data(DATA, &trailer.data)
            .flag("absolute_offsets", trailer.absolute_offsets)
            .finish()
    };
    out.list(OPERATOR_CODES, record.operator_codes.iter().map(code))
        .list(EMPTY_ORPHANS, empty.into_iter().map(|(index, _)| i64::from(*index)))
        .list(ORPHANS, filled.into_iter().map(orphan))
        .list(APPENDED, runs.map(|run| dictionary::numbers([run[0], run[run.len() - 1]])))
        .list(METADATA_BUFFER, record.metadata_buffer.iter().map(|&index| i64::from(index)))
        .list(EXTERNAL_GROUPS, record.external_buffer_groups.iter().map(table::attribute))
        .list(EXTERNAL_BUFFERS, record.external_buffers.iter().map(table::attribute))
        .list(PROGRAMS, record.programs.iter().map(program))
        .optional(TRAILER, record.trailer.as_ref().map(trailer));
    missing::write_metadata(out, &record.missing_metadata);
}

/// `text_size` bounds how many buffers the text can mean.
pub fn read(fields: &mut EntryReader<'_>, text_size: usize) -> Result<ModelRecord> {
    let code = |fields: &mut EntryReader<'_>| {
        let builtin = read_code(fields.take("op").unwrap_or(&Attribute::Unit))?;
        let (custom, version) =
            (fields.or_default("custom_code")?, fields.get("version")?.unwrap_or(1));
        Ok((OperatorCode { builtin, custom, version }, fields.flag("unused")))
    };
    let mut orphans =
        fields.each(ORPHANS, |fields| Ok((fields.require(BUFFER)?, fields.require(DATA)?)))?;
    orphans.extend(
        fields
            .or_default::<Vec<u32>>(EMPTY_ORPHANS)?
            .into_iter()
            .map(|index| (index, Payload::default())),
    );
    orphans.sort_by_key(|(index, _)| *index);
    let mut appended = Vec::new();
    for run in fields.or_default::<Vec<Vec<u32>>>(APPENDED)? {
        let [first, last] = run[..] else {
            return Err(invalid!("`{APPENDED}` must list pairs of a first and a last buffer"));
        };
        limits::expansion(text_size)
            .check(4 * (appended.len() as u64 + u64::from(last.saturating_sub(first))))?;
        appended.extend(first..=last);
    }
    appended.sort_unstable();
    let program = |fields: &mut EntryReader<'_>| {
        Ok(AcceleratorProgram {
            offset: fields.require::<i64>("offset")? as u64,
            data: fields.require(DATA)?,
        })
    };
    let trailer = |fields: &mut EntryReader<'_>| {
        let data = fields.require(DATA)?;
        let trailer = Trailer { data, absolute_offsets: fields.flag("absolute_offsets") };
        if file::is_movable(&trailer) { Ok(trailer) } else { Err(invalid!("its zip is damaged")) }
    };
    Ok(ModelRecord {
        operator_codes: fields.each(OPERATOR_CODES, code)?,
        orphans,
        appended,
        metadata_buffer: fields.or_default(METADATA_BUFFER)?,
        missing_metadata: missing::read_metadata(fields)?,
        external_buffer_groups: fields
            .each(EXTERNAL_GROUPS, |fields| table::read(fields, &tflite::ExternalBufferGroup))?,
        external_buffers: fields
            .each(EXTERNAL_BUFFERS, |fields| table::read(fields, &tflite::ExternalBuffer))?,
        programs: fields.each(PROGRAMS, program)?,
        trailer: fields.nested(TRAILER, trailer)?,
    })
}

pub fn write_faults(out: &mut Writer, faults: Vec<KnownFault>) {
    let fault = |KnownFault { kind, subject, message }| {
        Writer::default().put("kind", kind).text("of", &subject).put(OVER, message).finish()
    };
    out.list(FAULTS, faults.into_iter().map(fault));
}

pub fn read_faults(fields: &mut EntryReader<'_>) -> Result<Vec<KnownFault>> {
    fields.each(FAULTS, |fields| {
        let (kind, subject) = (fields.require("kind")?, fields.or_default("of")?);
        Ok(KnownFault { kind, subject, message: fields.require(OVER)? })
    })
}

/// A metadata entry as its record has it.
pub struct ListedMetadata {
    /// Its `data` is empty unless `has_data`.
    pub entry: MetadataEntry,
    /// Whether the record holds the data, because `tfl.metadata` does not.
    pub has_data: bool,
}

pub fn write_metadata(out: &mut Writer, entries: impl Iterator<Item = ListedMetadata>) {
    let entry = |ListedMetadata { entry, has_data }| {
        let data = has_data.then(|| dictionary::bytes(&entry.data));
        Writer::default()
            .put(NAME, entry.name)
            .number(BUFFER, entry.buffer)
            .optional(OVER, entry.basis)
            .optional(SPLIT, entry.split)
            .optional(DATA, data)
            .finish()
    };
    out.list(METADATA, entries.map(entry));
}

pub fn read_metadata(fields: &mut EntryReader<'_>) -> Result<Vec<ListedMetadata>> {
    fields.each(METADATA, |fields| {
        let data: Option<Payload> = fields.get(DATA)?;
        let has_data = data.is_some();
        let (name, buffer, basis) = (fields.require(NAME)?, fields.get(BUFFER)?, fields.get(OVER)?);
        let split = fields.get(SPLIT)?;
        Ok(ListedMetadata {
            entry: MetadataEntry { name, data: data.unwrap_or_default(), buffer, basis, split },
            has_data,
        })
    })
}

/// Records `stored` in the place of `derived`, which the attributes of the functions say.
pub fn write_signatures(out: &mut Writer, stored: &[SignatureEntry], derived: &[SignatureEntry]) {
    let port = |SignaturePort { name, slot }: &SignaturePort| {
        let (key, number) = match *slot {
            PortTarget::Position(position) => ("position", position),
            PortTarget::Tensor(index) => ("tensor", index),
        };
        Writer::default().put(NAME, name.clone()).number(key, Some(number)).finish()
    };
    let signature = |signature: &SignatureEntry| -> Attributes {
        let mut out = Writer::default();
        match &signature.entry {
            EntryPoint::Function(name) => out.put("function", name.clone()),
            EntryPoint::Nowhere(index) => out.number("subgraph", Some(*index)),
        };
        out.put("key", signature.key.clone()).text("deprecated_tag", &signature.deprecated_tag);
        out.list("inputs", signature.inputs.iter().map(port))
            .list("outputs", signature.outputs.iter().map(port))
            .finish()
    };
    out.put(
        SIGNATURES,
        Writer::default()
            .list("stored", stored.iter().map(signature))
            .put(OVER, basis(derived))
            .finish(),
    );
}

pub struct RecordedSignatures {
    pub signatures: Vec<SignatureEntry>,
    /// Whether the attributes of the functions still say what they did.
    pub is_current: bool,
}

pub fn read_signatures(
    fields: &mut EntryReader<'_>,
    derived: &[SignatureEntry],
) -> Result<Option<RecordedSignatures>> {
    let port = |fields: &mut EntryReader<'_>| {
        let slot = match fields.get("position")? {
            Some(position) => PortTarget::Position(position),
            None => PortTarget::Tensor(fields.require("tensor")?),
        };
        Ok(SignaturePort { name: fields.require(NAME)?, slot })
    };
    let signature = |fields: &mut EntryReader<'_>| {
        let entry = match fields.get("function")? {
            Some(name) => EntryPoint::Function(name),
            None => EntryPoint::Nowhere(fields.require("subgraph")?),
        };
        Ok(SignatureEntry {
            entry,
            key: fields.require("key")?,
            inputs: fields.each("inputs", port)?,
            outputs: fields.each("outputs", port)?,
            deprecated_tag: fields.or_default("deprecated_tag")?,
        })
    };
    fields.nested(SIGNATURES, |fields| {
        Ok(RecordedSignatures {
            signatures: fields.each("stored", signature)?,
            is_current: fields.require::<Fingerprint>(OVER)? == basis(derived),
        })
    })
}

fn basis(signatures: &[SignatureEntry]) -> Fingerprint {
    let mut digest = Digest::default();
    for signature in signatures {
        digest.bytes(&signature.key);
        if let EntryPoint::Function(name) = &signature.entry {
            digest.bytes(name);
        }
        for ports in [&signature.inputs, &signature.outputs] {
            for SignaturePort {
                name,
                slot: PortTarget::Position(number) | PortTarget::Tensor(number),
            } in ports
            {
                digest.bytes(name).number(*number);
            }
            digest.number(-1);
        }
    }
    digest.finish()
}
