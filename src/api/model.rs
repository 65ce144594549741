//! A model in the shape of its file.

use std::io::Write;
use std::path::Path;

use super::Input;
use crate::analysis::repetition;
use crate::base::output::{Output, Progress};
use crate::base::{Bytes, ErrorKind, Result};
use crate::file::{self, BufferLayout, Image};
use crate::model;

/// A `.tflite` model as its file lays it out: what is inspected, checked, compared and written.
///
/// It refers to the weights of its [`Input`] and holds no copy of them.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) tables: model::Model,
    /// The file that it was decoded from, if any.
    pub(crate) source: Option<Input>,
    layout: BufferLayout,
    progress: Progress,
}

impl Model {
    pub(crate) fn new(tables: model::Model, source: Option<Input>) -> Self {
        Self { tables, source, layout: BufferLayout::Auto, progress: Progress::default() }
    }

    /// Maps and decodes the file at `path`. See [`Input::map`] for what mapping asks of you.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(Input::map(path)?)
    }

    /// Decodes a `.tflite` flatbuffer, checking every offset and index and reading no weights.
    ///
    /// C source, such as `xxd -i` writes, stands for the model in its array.
    pub fn decode(input: impl Into<Input>) -> Result<Self> {
        let input = input.into().into_flatbuffer()?;
        let tables = Self::read_with(&input, file::read).map_err(|error| input.explain(error))?;
        Ok(Self::new(tables, Some(input)))
    }

    /// Tables from outside are held to the limits that no single reader can check.
    pub(super) fn read_with(
        input: &Input,
        read: impl FnOnce(&Bytes) -> Result<model::Model>,
    ) -> Result<model::Model> {
        let tables = input.blame(read(&input.bytes))?;
        input.blame(repetition::check(&tables, input.bytes.len())).map(|()| tables)
    }

    /// Moves the weights into the flatbuffer, or to after it.
    #[must_use]
    pub fn with_buffers(mut self, layout: BufferLayout) -> Self {
        if layout != BufferLayout::Auto {
            file::move_buffers(&mut self.tables, layout == BufferLayout::Appended);
            self.source = None;
        }
        Self { layout, ..self }
    }

    /// Has each write call `report` now and then, with the bytes written and the bytes in all.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Progress::new(report), ..self }
    }

    /// Writes the model to `path`, which may be the file that it came from.
    ///
    /// The old file is replaced in one step, and stays whole if anything fails.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let image = self.image()?;
        Output::to_file(path.as_ref(), |out| image.write(out, &self.progress))
    }

    /// Streams the model to `writer`.
    pub fn write_to(&self, mut writer: impl Write) -> Result<()> {
        let image = self.image()?;
        Output::to_writer(&mut writer, |out| image.write(out, &self.progress))
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).map(|()| bytes)
    }

    fn image(&self) -> Result<Image> {
        match (Image::of(&self.tables), self.layout) {
            (Err(error), BufferLayout::Auto) if error.kind() == ErrorKind::Limit => {
                let mut tables = self.tables.clone();
                file::move_buffers(&mut tables, true);
                Image::of(&tables)
            }
            (Err(error), BufferLayout::Inline) if error.kind() == ErrorKind::Limit => {
                Err(error.within("the weights cannot be inline, and must be appended"))
            }
            (image, _) => image,
        }
    }
}
