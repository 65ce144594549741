//! A model as source code for firmware.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use super::Model;
use crate::base::output::Output;
use crate::base::{Result, Warning};
use crate::file::{self, BufferLayout};
use crate::report::Target;
use crate::report::embed::{self, Code, Kernels};

/// A model as C++ for TFLite Micro.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Embedded {
    /// The text of `NAME.h`. It declares the array, and defines `NAME_register_ops`.
    pub header: String,
    /// The text of `NAME.cc`, which defines the array `NAME_tflite`.
    pub source: String,
    /// What TFLite Micro would refuse, and the kernels that the application has to add.
    pub warnings: Vec<Warning>,
}

impl Model {
    /// With `true`, [`Model::embed`] and its kin only warn of what TFLite Micro would refuse.
    #[must_use]
    pub fn with_forced_embedding(mut self, is_forced: bool) -> Self {
        self.is_forced = is_forced;
        self
    }

    /// The model as an aligned array, with a function that registers its ops in TFLite Micro.
    ///
    /// Every identifier starts with `name`. A decoded model gives the bytes that it came from,
    /// unless it has appended or external weights, which are moved into the flatbuffer.
    /// It fails with [`ErrorKind::Broken`](crate::ErrorKind::Broken) if TFLite Micro would refuse
    /// the model.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let code = model.embed("kws")?;
    /// assert!(code.header.contains("resolver.AddConv2D()") && code.warnings.is_empty());
    /// assert_eq!(model.diff(&tflir::Model::decode(code.source)?), []);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn embed(&self, name: &str) -> Result<Embedded> {
        let (mut header, mut source) = (Vec::new(), Vec::new());
        let warnings = self.with_code(name, |code| {
            code.write_header(&mut header)?;
            Ok(code.write_source(&mut source, &format!("{name}.h"))?)
        })?;
        let [header, source] = [header, source].map(|text| String::from_utf8_lossy(&text).into());
        Ok(Embedded { header, source, warnings })
    }

    /// Streams the source of [`Model::embed`] to `path`, and writes the header beside it.
    ///
    /// Without a `name`, the file's own is taken. Both old files stay whole if anything fails,
    /// as it does for a source or a header that was written by hand.
    pub fn write_embedded(
        &self,
        path: impl AsRef<Path>,
        name: Option<&str>,
    ) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let name = name.map_or_else(|| embed::name_for(path), str::to_owned);
        self.with_code(&name, |code| embed::write_files(code, path, &self.sources))
    }

    /// Streams the header and the source of [`Model::embed`] to `writer`, as one text.
    pub fn write_embedded_to(&self, mut writer: impl Write, name: &str) -> Result<Vec<Warning>> {
        self.with_code(name, |code| {
            Output::to_writer(&mut writer, |out| Ok(code.write_whole(out)?))
        })
    }

    /// Runs `write`, and gives the warnings.
    fn with_code(
        &self,
        name: &str,
        write: impl FnOnce(&Code<'_>) -> Result<()>,
    ) -> Result<Vec<Warning>> {
        let model = self.self_contained()?;
        let micro = Target { micro: true, ..Target::default() };
        let mut warnings = Vec::new();
        if self.is_forced {
            warnings = embed::refusals(&model.check(&micro));
        } else {
            self.blame(model.require_working(&micro))?;
        }
        let file = match &model.source {
            Some(source) => Cow::Borrowed(&*source.bytes),
            None => Cow::Owned(model.to_bytes()?),
        };
        let kernels = Kernels::of(&self.tables);
        write(&Code::new(name, &file, &kernels)?)?;
        warnings.extend(kernels.warnings());
        Ok(warnings)
    }

    /// The model with all its data in the flatbuffer. TFLite Micro looks nowhere else.
    pub(super) fn self_contained(&self) -> Result<Cow<'_, Self>> {
        if self.tables.external_buffers.is_empty() && !file::has_appended(&self.tables) {
            return Ok(Cow::Borrowed(self));
        }
        Ok(Cow::Owned(self.with_external_weights()?.with_buffers(BufferLayout::Inline)))
    }
}
