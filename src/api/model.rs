//! A model in the shape of its file.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use super::Input;
use crate::base::output::{Output, Progress};
use crate::base::{Bytes, ErrorKind, Result, Warning, WarningKind};
use crate::file::{self, BufferLayout, Image, Sources};
use crate::model;
use crate::report::analysis::repetition;

/// A `.tflite` model as its file lays it out: what is inspected, checked, compared and written.
///
/// It refers to the weights of its [`Input`] and holds no copy of them.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) tables: model::StoredModel,
    /// The file that it was decoded from, if any.
    pub(crate) source: Option<Input>,
    /// All files that went into it, by way of a module too.
    pub(super) sources: Sources,
    /// The very bytes to write, if the tables are not to be laid out anew.
    pub(super) verbatim: Option<Bytes>,
    /// Whether it is embedded even if TFLite Micro would refuse it.
    pub(super) is_forced: bool,
    layout: BufferLayout,
    progress: Progress,
}

impl Model {
    pub(crate) fn new(tables: model::StoredModel, source: Option<Input>) -> Self {
        Self {
            tables,
            sources: source.as_ref().map(|input| input.sources.clone()).unwrap_or_default(),
            source,
            verbatim: None,
            is_forced: false,
            layout: BufferLayout::Auto,
            progress: Progress::default(),
        }
    }

    pub(super) fn made_from(self, mut sources: Sources) -> Self {
        file::external::link(&self.tables, &mut sources);
        Self { sources, ..self }
    }

    /// Maps and decodes the file at `path`. See [`Input::map`] for what mapping asks of you.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(Input::map(path)?)
    }

    /// Decodes a `.tflite` flatbuffer, checking every offset and index and reading no weights.
    ///
    /// C source, such as `xxd -i` writes, stands for the model in its array.
    pub fn decode(input: impl Into<Input>) -> Result<Self> {
        Self::decode_with(input.into(), file::read)
    }

    /// Like [`Model::decode`], but it skips the fields and tables of a newer schema.
    ///
    /// [`Model::warnings`] names them. A model that has any can be looked at in every way, but
    /// writing or importing it fails with [`ErrorKind::Unsupported`], since that would lose them.
    ///
    /// ```
    /// let file = tflir::Input::map("testdata/newer-schema/unknown_field.tflite")?;
    /// let model = tflir::Model::decode_lenient(file)?;
    /// assert_eq!(model.inspect().ops[0].name, "ADD");
    /// assert!(model.warnings()[0].message().contains("AddOptions has a field in slot 5"));
    /// assert!(model.to_bytes().is_err() && model.import().is_err());
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn decode_lenient(input: impl Into<Input>) -> Result<Self> {
        Self::decode_with(input.into(), file::read_leniently)
    }

    /// What decoding passed over: the parts that [`Model::decode_lenient`] does not know, and data
    /// that no kernel needs and that is said to stand past the end of the file.
    pub fn warnings(&self) -> Vec<Warning> {
        let unread = &self.tables.unread;
        let unknown = unread.unknown_messages().map(|text| (WarningKind::UnknownField, text));
        let cut_off = unread.cut_off_messages().map(|text| (WarningKind::Incomplete, text));
        let file = self.source.as_ref().and_then(|source| source.name.as_deref());
        unknown.chain(cut_off).map(|(kind, text)| Warning::new(kind, text).in_file(file)).collect()
    }

    fn decode_with(input: Input, read: fn(&Bytes) -> Result<model::StoredModel>) -> Result<Self> {
        let mut input = input.into_flatbuffer()?;
        let tables = Self::read_with(&input, read).map_err(|error| input.explain(error))?;
        file::external::link(&tables, &mut input.sources);
        Ok(Self::new(tables, Some(input)))
    }

    /// Runs `read`, and then checks the limits on repetition, which hold for any format of input.
    pub(super) fn read_with(
        input: &Input,
        read: impl FnOnce(&Bytes) -> Result<model::StoredModel>,
    ) -> Result<model::StoredModel> {
        let tables = input.blame(read(&input.bytes))?;
        input.blame(repetition::check(&tables, input.bytes.len()))?;
        Ok(tables)
    }

    /// Moves the weights into the flatbuffer, or to after it.
    #[must_use]
    pub fn with_buffers(mut self, layout: BufferLayout) -> Self {
        if layout != BufferLayout::Auto {
            file::move_buffers(&mut self.tables, layout == BufferLayout::Appended);
            (self.source, self.verbatim) = (None, None);
        }
        Self { layout, ..self }
    }

    /// Has each write call `report` now and then, with the bytes written and the bytes in all.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Progress::new(report), ..self }
    }

    /// Writes the model to `path`, which may be a `.tflite` that it came from, but no other input.
    ///
    /// If the model is a [member](Input::member) and `path` ends in `.task` or `.litertlm`, the whole
    /// bundle is written with the model in its place.
    ///
    /// In another folder, the model takes in the external weights that it would leave behind.
    ///
    /// The old file is replaced in one step, and stays whole if anything fails.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, mut model) = (path.as_ref(), Cow::Borrowed(self));
        if file::external::would_miss(&self.tables, self.sources.folder(), path) {
            model = Cow::Owned(self.with_external_weights()?);
        }
        file::save(path, &self.sources, &self.progress, |out, progress| {
            model.image(out)?.write(out, progress)
        })
    }

    /// The model with the data of its external buffers in buffers of its own.
    pub(super) fn with_external_weights(&self) -> Result<Self> {
        let mut model = Self { source: None, verbatim: None, ..self.clone() };
        self.blame(file::external::take_in(&mut model.tables, self.sources.folder()))?;
        Ok(model.with_buffers(self.layout))
    }

    /// Streams the model to `writer`.
    pub fn write_to(&self, mut writer: impl Write) -> Result<()> {
        Output::to_writer(&mut writer, |out| self.image(out)?.write(out, &self.progress))
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).map(|()| bytes)
    }

    /// The size of the model's file in bytes.
    pub(super) fn size(&self) -> Result<u64> {
        let mut size = 0;
        Output::to_writer(&mut std::io::sink(), |out| {
            size = self.image(out)?.size();
            Ok(())
        })?;
        Ok(size)
    }

    fn image(&self, out: &mut Output<'_>) -> Result<Image> {
        if let Some(bytes) = &self.verbatim {
            return Ok(Image::verbatim(bytes.clone().into()));
        }
        match (Image::of(&self.tables, out), self.layout) {
            (Err(error), BufferLayout::Auto) if error.kind() == ErrorKind::Limit => {
                let mut tables = self.tables.clone();
                file::move_buffers(&mut tables, true);
                Image::of(&tables, out)
            }
            (Err(error), BufferLayout::Inline) if error.kind() == ErrorKind::Limit => {
                Err(error.within("the weights cannot be inline, and must be appended"))
            }
            (image, _) => image,
        }
    }
}
