//! A model field by field: as text, and as JSON both ways.

use std::io::Write;

use super::{Input, Model};
use crate::base::output::Output;
use crate::base::{Result, Warning};
use crate::file::dump::text;
use crate::file::json;
use crate::file::{self, Defaults};
use crate::model::schema::tflite;

impl Model {
    /// Streams every stored field to `writer`, as LiteRT's `flatbuffer_to_string` prints them.
    ///
    /// A decoded model shows the file that it came from; any other, the file that it would write.
    /// Floats are cut to six places. [`Model::dump_json`] is exact.
    pub fn dump(&self, mut writer: impl Write) -> Result<()> {
        let file = self.file()?;
        let (root, _) =
            file.blame(file::read_known(&file.bytes, &tflite::Model, Defaults::Kept))?;
        Output::to_writer(&mut writer, |out| Ok(text::write(out, &root)?))
    }

    /// Streams the model to `writer` as JSON in the shape of `flatc --json --strict-json`.
    ///
    /// [`Model::from_json`] gives every field back. The warnings name what is no field and so is
    /// left out: an attached zip, and accelerator programs. If [`Model::decode_lenient`] skipped
    /// a part, the JSON says so under the key `tflir_skipped`, and cannot be read back.
    pub fn dump_json(&self, mut writer: impl Write) -> Result<Vec<Warning>> {
        let file = self.file()?;
        let (root, skipped) = file.blame(json::contents(&file.bytes))?;
        Output::to_writer(&mut writer, |out| Ok(json::write_model(out, &root, skipped)?))?;
        Ok(json::losses(&self.tables))
    }

    /// Reads what [`Model::dump_json`] or `flatc --json` prints.
    ///
    /// ```
    /// let model = tflir::Model::from_json("{ version: 3, description: 'empty' }")?;
    /// let mut json = Vec::new();
    /// model.dump_json(&mut json)?;
    /// assert!(String::from_utf8_lossy(&json).contains(r#""description": "empty""#));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn from_json(input: impl Into<Input>) -> Result<Self> {
        Ok(Self::new(Self::read_with(&input.into(), |text| json::read(text))?, None))
    }

    fn file(&self) -> Result<Input> {
        self.source.clone().map_or_else(|| self.to_bytes().map(Input::from), Ok)
    }
}

impl Input {
    /// Whether this is for [`Model::from_json`]: after any comments, it opens a JSON object.
    pub fn is_json(&self) -> bool {
        json::begins(&self.bytes)
    }
}
