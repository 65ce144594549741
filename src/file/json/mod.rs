//! A model as JSON in the shape that `flatc` uses, both ways and with every bit kept.
//!
//! The reader is our own because what `flatc` prints is often not JSON, and because the schema
//! lets it turn weights into bytes at once, without a tree of numbers.

mod bulk;
mod float;
mod lexer;
mod read;
mod write;

pub use lexer::begins;
pub use write::{Style, document as write, model as write_model};

use crate::base::sniff::MODEL_IDENTIFIER;
use crate::base::{Bytes, Result, Warning, warning};
use crate::file::{self, Defaults};
use crate::model::StoredModel;
use crate::model::schema::{Table, TableDef, tflite};

/// The key under which JSON lists what the schema lacks. It keeps that JSON from being read back.
const SKIPPED: &str = "tflir_skipped";

/// The tables of `file` with all their data, and the names of the parts that our schema lacks.
/// [`write_model`] takes both.
pub fn contents(file: &Bytes) -> Result<(Table, Vec<String>)> {
    let (root, unknown) = file::read_known(file, &tflite::Model, Defaults::Kept)?;
    Ok((bulk::embed(root, file)?, unknown))
}

/// What `model` has that its JSON lacks.
pub fn losses(model: &StoredModel) -> Vec<Warning> {
    let trailer = model.trailer.as_ref().map(|trailer| {
        format!(
            "JSON leaves out the {} bytes after the model, such as a zip of label files",
            trailer.data.len()
        )
    });
    let programs = model.programs.iter().map(|program| {
        format!(
            "JSON leaves out the accelerator program at byte {}, which a DISPATCH_OP needs to run",
            program.offset
        )
    });
    programs.chain(trailer).map(|message| warning!(Incomplete, "{message}")).collect()
}

/// Reads a document whose root is a `def`.
pub fn read_table(text: &[u8], def: &'static TableDef) -> Result<Table> {
    read::document(text, def).map_err(|error| error.in_text(text))
}

pub fn read(text: &[u8]) -> Result<StoredModel> {
    let root = read_table(text, &tflite::Model)?;
    let (root, bulk) = bulk::detach(root)?;
    let mut model = file::read(&file::encode_root(&root, MODEL_IDENTIFIER)?.into())?;
    bulk.attach(&mut model);
    // JSON holds no programs and no trailer. If the reader found any, they are just bytes of the
    // temporary flatbuffer, which the offset of a DISPATCH_OP happened to point into.
    Ok(StoredModel { programs: Vec::new(), trailer: None, ..model })
}
