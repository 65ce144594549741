//! Writes a model or its text, and the warnings that came with it.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tflir::report::Target;
use tflir::{BufferLayout, ExportOptions, Model, Module, PrintOptions, Warning};

use crate::cli::files::is_stream;
use crate::cli::outfile::{self, OutputKind};
use crate::cli::progress::ProgressDisplay;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Buffers {
    /// As in the source, or appended if the flatbuffer would pass 2 GB
    #[default]
    Auto,
    /// In the flatbuffer, which every runtime can read
    Inline,
    /// After the flatbuffer
    Appended,
}

impl From<Buffers> for BufferLayout {
    fn from(buffers: Buffers) -> Self {
        match buffers {
            Buffers::Auto => Self::Auto,
            Buffers::Inline => Self::Inline,
            Buffers::Appended => Self::Appended,
        }
    }
}

/// The arguments that say where and how to write a model.
#[derive(clap::Args)]
pub struct ModelOutput {
    /// The .tflite file to write, or a .task or .litertlm for the whole bundle of --member
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Where the file keeps its weights
    #[arg(long, value_enum, default_value_t)]
    pub buffers: Buffers,
}

impl ModelOutput {
    /// Like [`Self::write`], for a model that was made to work in `target`.
    pub fn write_for(
        &self,
        model: Model,
        target: &Target,
        progress: &ProgressDisplay,
    ) -> Result<()> {
        if matches!(self.buffers, Buffers::Appended) && (target.micro || target.runtime.is_some()) {
            model.clone().with_buffers(BufferLayout::Appended).require_working(target)?;
        }
        self.write(model, progress)
    }

    pub fn write(&self, model: Model, progress: &ProgressDisplay) -> Result<()> {
        let model = model.with_buffers(self.buffers.into()).with_progress(progress.reporter());
        let path = &self.output;
        let written = if is_stream(path) {
            model.write_to(io::stdout().lock()).map_err(Into::into)
        } else {
            outfile::write(path, OutputKind::Model, progress, || model.write(path))
        };
        leave(model);
        written
    }
}

/// The flag of each command that makes a new model.
#[derive(clap::Args)]
pub struct Force {
    /// Write the result even if it has an error that the input did not have
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// Exports `module`, and prints the warnings.
    pub fn export(&self, module: Module, progress: &ProgressDisplay) -> Result<Model> {
        let mut options = ExportOptions::default();
        options.force = self.force;
        let (model, warnings) = module.export_with(&options)?;
        leave(module);
        warn(&warnings, progress);
        Ok(model)
    }
}

pub fn write_text(
    module: Module,
    mut options: PrintOptions,
    path: &Path,
    progress: &ProgressDisplay,
) -> Result<()> {
    // A bar would run into text that goes to the same terminal.
    if is_stream(path) {
        progress.cancel_if_output_is_terminal();
    }
    options.on_progress(progress.reporter());
    let written = if is_stream(path) {
        module.print(io::stdout().lock(), &options).map_err(Into::into)
    } else {
        outfile::write(path, OutputKind::Text, progress, || module.write_text(path, &options))
    };
    leave(module);
    written
}

pub fn warn(warnings: &[Warning], progress: &ProgressDisplay) {
    warnings.iter().for_each(|warning| progress.warn(warning));
}

/// Frees a large graph while the work goes on, so that its memory can be used again.
pub fn discard<T: Send + 'static>(value: T) {
    // If there is no thread to be had, the value is dropped here.
    let _ = std::thread::Builder::new().spawn(move || drop(value));
}

/// The process is about to end, which frees a large graph far faster than dropping it does.
pub fn leave<T>(value: T) {
    std::mem::forget(value);
}
