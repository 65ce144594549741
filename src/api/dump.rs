//! A model field by field: as text, and as JSON both ways.

use std::io::Write;

use super::{Input, Model};
use crate::base::Result;
use crate::base::output::Output;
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
    /// [`Model::from_json`] gives all of it back: an attached zip and accelerator programs stand
    /// under the key `tflir_appendix`. If [`Model::decode_lenient`] skipped a part, the JSON says
    /// so under the key `tflir_skipped`, and cannot be read back.
    pub fn dump_json(&self, mut writer: impl Write) -> Result<()> {
        let file = self.file()?;
        let (root, skipped) = file.blame(json::contents(&file.bytes))?;
        // Writing moves the programs, and the options in `root` have their new offsets.
        let is_moved = self.source.is_none() && !self.tables.programs.is_empty();
        let moved = is_moved.then(|| file::read(&file.bytes)).transpose()?;
        let stored = moved.as_ref().unwrap_or(&self.tables);
        Output::to_writer(&mut writer, |out| Ok(json::write_model(out, &root, skipped, stored)?))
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
        let input = input.into();
        let tables = Self::read_with(&input, |text| json::read(text))?;
        Ok(Self::new(tables, None).made_from(input.sources.for_extract()))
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
