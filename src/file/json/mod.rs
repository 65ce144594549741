//! A model as JSON in the shape that `flatc` uses, both ways and with every bit kept.
//!
//! The reader is our own because what `flatc` prints is often not JSON, and because the schema
//! lets it turn weights into bytes at once, without a tree of numbers.

mod appendix;
mod bulk;
mod float;
mod lexer;
mod read;
mod write;

pub use lexer::begins;
pub use write::{Style, document as write, model as write_model};

use crate::base::sniff::MODEL_IDENTIFIER;
use crate::base::{Bytes, Result};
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

/// Reads a document whose root is a `def`.
pub fn read_table(text: &[u8], def: &'static TableDef) -> Result<Table> {
    read::document(text, def).map(|(root, _)| root).map_err(|error| error.in_text(text))
}

pub fn read(text: &[u8]) -> Result<StoredModel> {
    let (root, appendix) =
        read::document(text, &tflite::Model).map_err(|error| error.in_text(text))?;
    let (root, bulk) = bulk::detach(root)?;
    let mut model = file::read(&file::encode_root(&root, MODEL_IDENTIFIER)?.into())?;
    bulk.attach(&mut model);
    // If the reader found a program, that is just bytes of the temporary flatbuffer, which the
    // offset of a DISPATCH_OP happened to point into.
    appendix::apply(&appendix, &mut model)?;
    Ok(model)
}
