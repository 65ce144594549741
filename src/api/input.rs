//! Bytes to read from, and the name that errors give them.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::output::Output;
use crate::base::{Bytes, Context, Error, Result, invalid, sniff};
use crate::file::{Container, Sources, bundle};

/// The bytes of a model or of its text. Cloning it copies nothing.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) bytes: Bytes,
    pub(crate) name: Option<PathBuf>,
    /// The file that the bytes came from. A text looks for its linked weights relative to it.
    pub(crate) path: Option<PathBuf>,
    pub(crate) sources: Sources,
}

impl Input {
    /// Maps the file at `path` into memory, so that only the parts that are used are read.
    ///
    /// The file must not be changed in place or shortened while anything made from it is alive:
    /// the results would be garbage, or the process would get `SIGBUS`. Replacing or deleting it
    /// is harmless on Unix. Use [`Input::read`] for a file that others may write to.
    pub fn map(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::of_file(Bytes::open(path.as_ref())?, path.as_ref()))
    }

    /// Copies the file at `path` into memory.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::of_file(std::fs::read(&path).in_file(&path)?.into(), path.as_ref()))
    }

    /// Reads all of standard input.
    pub fn stdin() -> Result<Self> {
        const NAME: &str = "<stdin>";
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).in_file(NAME)?;
        // The shell may have redirected it from a file.
        let sources = Sources::of(Path::new("/dev/stdin"));
        Ok(Self { sources, ..Self::from(bytes).named(NAME) })
    }

    fn of_file(bytes: Bytes, path: &Path) -> Self {
        let sources = Sources::of(path);
        Self { bytes, name: Some(path.to_owned()), path: Some(path.to_owned()), sources }
    }

    /// Fails if `output` is the file that this was read from, by any name.
    ///
    /// Each call that writes a file asks this of the inputs that it knows of.
    pub fn protect(&self, output: impl AsRef<Path>) -> Result<()> {
        self.sources.protect(output.as_ref())
    }

    /// Sets the name that errors give this input.
    #[must_use]
    pub fn named(self, name: impl AsRef<Path>) -> Self {
        Self { name: Some(name.as_ref().to_owned()), ..self }
    }

    /// The bytes as they are stored.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Writes the bytes to `path`. The old file is replaced in one step, or else stays whole.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        // A whole file loses nothing by taking its own place, but a member is only a part.
        if self.path.is_none() {
            self.protect(&path)?;
        }
        Output::to_file(path.as_ref(), |out| Ok(out.payload(&self.bytes.clone().into())?))
    }

    /// This input, or if it is C source, the model in its array.
    pub(crate) fn into_flatbuffer(mut self) -> Result<Self> {
        if let Some(bytes) = self.blame(bundle::model_in_c(&self.bytes))? {
            return Ok(Self { bytes, path: None, sources: self.sources.for_extract(), ..self });
        }
        self.sources.identify(Container::Model);
        Ok(self)
    }

    /// If the bytes show signs of a transfer in text mode, puts that likely cause in front of
    /// `error`.
    pub(crate) fn explain(&self, error: Error) -> Error {
        if sniff::Looks::of(&self.bytes) != sniff::Looks::Model {
            return error;
        }
        let Some(damage) = sniff::text_mode_damage(&self.bytes) else { return error };
        let explained = invalid!(
            "the model seems to have gone through a transfer in text mode: {damage}; copy it \
             again as binary (as it is, {})",
            error.message()
        );
        match &self.name {
            Some(name) => explained.in_file(name),
            None => explained,
        }
    }

    /// Adds the name of this input to an error.
    pub(crate) fn blame<T>(&self, result: Result<T>) -> Result<T> {
        match &self.name {
            Some(name) => result.in_file(name),
            None => result,
        }
    }
}

impl From<Vec<u8>> for Input {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes: bytes.into(), name: None, path: None, sources: Sources::default() }
    }
}

impl From<&[u8]> for Input {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl From<String> for Input {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}
