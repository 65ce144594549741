//! `TFLITE_METADATA`, which describes a model to applications, and the files attached to a model.

use std::path::{Path, PathBuf};

use super::{Input, Model};
use crate::base::{ByteString, Result, Warning};
use crate::file::json::Style;
use crate::file::metadata::{self, Card, Files};
use crate::ir::Module;
use crate::model::keys;
use crate::report::Normalization;
use crate::transform::edit;

impl Model {
    /// `TFLITE_METADATA` as the JSON that `tflite-support` shows, or `None` if the model has none.
    ///
    /// A float has six places as there, or more if that would change it.
    pub fn metadata_json(&self) -> Result<Option<(String, Vec<Warning>)>> {
        self.card_as_json(Style::Flatc)
    }

    /// Like [`Model::metadata_json`], with each float in its shortest form and each list on one line.
    pub fn exact_metadata_json(&self) -> Result<Option<(String, Vec<Warning>)>> {
        self.card_as_json(Style::Exact)
    }

    fn card_as_json(&self, style: Style) -> Result<Option<(String, Vec<Warning>)>> {
        let Some(data) = self.tables.metadata(keys::MODEL_CARD) else { return Ok(None) };
        self.blame(Card::decode(data).and_then(|card| metadata::to_json(&card, style))).map(Some)
    }

    /// The name and the content of each file in the zip that follows the model.
    pub fn attached_files(&self) -> Result<Vec<(ByteString, Vec<u8>)>> {
        let files = self.blame(self.files()?.read_all())?;
        Ok(files.into_iter().map(|(name, content)| (name, content.to_vec())).collect())
    }

    /// Writes the attached files into `folder`, which is made if need be, and returns their paths.
    ///
    /// Nothing is written if a name, or a link in the folder, would lead out of it, or if a file
    /// would replace one with other content.
    pub fn extract_files(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        self.blame(metadata::extract(&self.files()?, folder.as_ref(), &self.sources))
    }

    fn files(&self) -> Result<Files> {
        self.blame(Files::of(self.tables.trailer.as_ref()))
    }

    /// Adds the name of the model's file to an error.
    pub(super) fn blame<T>(&self, result: Result<T>) -> Result<T> {
        match &self.source {
            Some(source) => source.blame(result),
            None => result,
        }
    }
}

impl Module {
    /// Sets `TFLITE_METADATA` from what [`Model::metadata_json`] gives, and attaches `files`.
    ///
    /// It is an error if the JSON describes another number of inputs or outputs than there are.
    /// [`Module::export`] refuses all else that does not fit, such as a missing file. Files that the
    /// JSON names as labels or as a vocabulary are stored as UTF-8 with plain line ends.
    ///
    /// ```
    /// let mut module = tflir::read("testdata/models/quant_int8_full.tflite")?;
    /// let json = r#"{ "name": "demo", "associated_files": [{ "name": "notes.txt" }] }"#;
    /// let warnings = module.set_metadata_json(json, &[("notes.txt", b"hello")])?;
    /// assert!(warnings.is_empty());
    ///
    /// let (model, _) = module.export()?;
    /// assert_eq!(model.inspect().card.unwrap().name, "demo");
    /// assert_eq!(model.attached_files()?[0].1, b"hello");
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn set_metadata_json(
        &mut self,
        json: impl Into<Input>,
        files: &[(&str, &[u8])],
    ) -> Result<Vec<Warning>> {
        let json = json.into();
        let card = json.blame(metadata::from_json(&json.bytes))?;
        self.sources.merge(&json.sources.for_extract());
        self.transaction(|module| edit::describe(module, Some(card), files))?;
        Ok(Vec::new())
    }

    /// Attaches files by name and content. Each replaces the attached file of its name, if any.
    pub fn attach_files(&mut self, files: &[(&str, &[u8])]) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::describe(module, None, files))?;
        Ok(Vec::new())
    }

    /// Describes a classifier as MediaPipe needs it, with one label on each line of `labels`.
    ///
    /// The labels go to the output that has as many classes. A float image needs a `normalization`,
    /// unless the metadata has one. All else in the metadata stays. [`Module::export`] refuses an
    /// image that MediaPipe cannot feed; [`Module::take_pixels`] mends that.
    ///
    /// ```
    /// let mut module = tflir::read("testdata/samples/float_twin.tflite")?;
    /// module.set_labels(b"up\ndown\nleft\nright\n", None)?;
    /// let card = module.export()?.0.inspect().card.unwrap();
    /// assert_eq!(card.outputs[0].labels[0].count, Some(4));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn set_labels(
        &mut self,
        labels: &[u8],
        normalization: Option<&Normalization>,
    ) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::set_labels(module, labels, normalization))
    }

    /// Removes the metadata entry with this name, such as one that cannot follow an edit. Attached
    /// files stay. Export writes an entry anew if the model cannot do without it.
    pub fn remove_metadata(&mut self, name: &str) -> Result<()> {
        self.transaction(|module| edit::remove_metadata(module, name))
    }
}
