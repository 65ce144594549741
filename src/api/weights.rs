//! The constants of a model, to and from safetensors.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use super::{Input, Model};
use crate::base::output::{Output, Progress};
use crate::base::{Result, Warning};
use crate::convert::import::{self, ImportOptions};
use crate::file::Sources;
use crate::ir::Module;
use crate::model::Array;
use crate::transform::weights::{self, Arrays, Precision, Rescaling, safetensors};

/// Named arrays, as a safetensors file holds them. They refer to their source and copy nothing.
///
/// ```
/// let mut module = tflir::read("testdata/models/quant_int8_full.tflite")?;
/// let (weights, _skipped) = module.dequantized_weights()?;
/// let mut file = Vec::new();
/// weights.write_to(&mut file)?;
///
/// module.set_weights(&tflir::Safetensors::decode(file)?)?;
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Safetensors {
    arrays: Arrays,
    source: Option<Input>,
    /// The files of the model that the arrays were taken from.
    model: Sources,
    progress: Progress,
}

impl Safetensors {
    /// Maps and decodes the file at `path`. See [`Input::map`] for what mapping asks of you.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(Input::map(path)?)
    }

    /// Decodes a safetensors file, checking its header and reading no data.
    pub fn decode(input: impl Into<Input>) -> Result<Self> {
        let input = input.into();
        let arrays = input.blame(safetensors::read(&input.bytes))?;
        Ok(Self {
            arrays,
            source: Some(input),
            model: Sources::default(),
            progress: Progress::default(),
        })
    }

    /// Has each write call `report` now and then, with the bytes written and the bytes in all.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Progress::new(report), ..self }
    }

    /// Writes a safetensors file to `path`. An old file stays whole if anything fails.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        self.model.protect(path.as_ref())?;
        Output::to_file(path.as_ref(), |out| safetensors::write(&self.arrays, out, &self.progress))
    }

    /// Streams a safetensors file to `writer`.
    pub fn write_to(&self, mut writer: impl Write) -> Result<()> {
        Output::to_writer(&mut writer, |out| safetensors::write(&self.arrays, out, &self.progress))
    }

    /// The file that the arrays were decoded from.
    fn sources(&self) -> Sources {
        self.source.as_ref().map(|file| file.sources.for_extract()).unwrap_or_default()
    }

    /// Adds the name of the file to an error.
    fn blame<T>(&self, result: Result<T>) -> Result<T> {
        match &self.source {
            Some(source) => source.blame(result),
            None => result,
        }
    }
}

impl Model {
    /// [`Module::weights`] of this model, even of one that is too new to import.
    pub fn weights(&self) -> Result<(Safetensors, Vec<Warning>)> {
        self.import_known()?.weights()
    }

    /// [`Module::dequantized_weights`] of this model, even of one that is too new to import.
    pub fn dequantized_weights(&self) -> Result<(Safetensors, Vec<Warning>)> {
        self.import_known()?.dequantized_weights()
    }

    /// The module without what decoding skipped. It must never be exported.
    pub(super) fn import_known(&self) -> Result<Module> {
        let module = self.blame(import::import_known(&self.tables, &ImportOptions::default()))?;
        Ok(Module { sources: self.sources.clone(), ..module })
    }
}

/// Arrays to write to a file, or to give to [`Module::set_weights`].
impl FromIterator<(String, Array)> for Safetensors {
    fn from_iter<I: IntoIterator<Item = (String, Array)>>(named: I) -> Self {
        // A file holds each name once, so the last array of a name counts.
        let named: BTreeMap<_, _> = named.into_iter().collect();
        let named = named.into_iter().collect();
        let arrays = Arrays { named, notes: Vec::new() };
        Self { arrays, source: None, model: Sources::default(), progress: Progress::default() }
    }
}

impl Module {
    /// The constants as they are stored, and a warning for each that an array cannot hold.
    ///
    /// An array has its tensor's name, followed by `@` and its indices if that is not unique. The
    /// parameters of a quantized one are the arrays `NAME:scale` and `NAME:zero_point`.
    pub fn weights(&self) -> Result<(Safetensors, Vec<Warning>)> {
        self.extract(Precision::Stored)
    }

    /// Like [`Module::weights`], with quantized constants and narrow floats as 32-bit floats.
    pub fn dequantized_weights(&self) -> Result<(Safetensors, Vec<Warning>)> {
        self.extract(Precision::Dequantized)
    }

    fn extract(&self, precision: Precision) -> Result<(Safetensors, Vec<Warning>)> {
        let (arrays, warnings) = weights::extract(self, precision)?;
        let model = self.sources.clone();
        Ok((Safetensors { arrays, source: None, model, progress: Progress::default() }, warnings))
    }

    /// Replaces the constants that `weights` names, or none if a name, shape or type does not fit.
    ///
    /// Floats for a quantized tensor are rounded to its scales. A channel that these do not fit
    /// gets a new scale, and the bias follows. Nothing is clipped: if an operator relies on the old
    /// scale, the call fails. A tensor that changes no longer shares its buffer.
    pub fn set_weights(&mut self, weights: &Safetensors) -> Result<Vec<Warning>> {
        self.sources.merge(&weights.sources());
        weights.blame(self.transaction(|module| {
            weights::replace(module, &weights.arrays, Rescaling::WhereNeeded)
        }))
    }

    /// Like [`Module::set_weights`], but each channel of a quantized tensor that is given other
    /// floats gets the finest scale that holds them. The scales of activations stay.
    ///
    /// A tensor whose scales an operator relies on keeps them, with a warning.
    pub fn set_weights_requantized(&mut self, weights: &Safetensors) -> Result<Vec<Warning>> {
        self.sources.merge(&weights.sources());
        weights.blame(
            self.transaction(|module| weights::replace(module, &weights.arrays, Rescaling::All)),
        )
    }
}
