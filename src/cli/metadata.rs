//! `tflir metadata`, and the flags of `tflir edit` that write metadata.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use tflir::report::Normalization;
use tflir::{Input, Module, Warning};

use crate::cli::files::{self, ModelArg};
use crate::cli::progress::ProgressDisplay;
use crate::cli::{models, output, terminal};

/// Prints a model's TFLITE_METADATA as JSON, and extracts its attached files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tflir metadata model.tflite --extract files > metadata.json
  tflir edit bare.tflite -o model.tflite --set-metadata metadata.json --attach files/labels.txt")]
pub struct MetadataArgs {
    #[command(flatten)]
    model: ModelArg,
    /// Write the attached files, such as labels, into this folder
    #[arg(long, value_name = "FOLDER")]
    extract: Option<PathBuf>,
    /// Print each float in its shortest form, and each list on one line
    #[arg(long)]
    exact: bool,
}

pub fn run(args: MetadataArgs) -> Result<ExitCode> {
    let model = args.model.open_lenient()?;
    let name = models::name(&args.model.path);
    let progress = ProgressDisplay::hidden();
    let json = if args.exact { model.exact_metadata_json() } else { model.metadata_json() };
    // The files are of use even where the metadata is missing or damaged.
    let extracted = args.extract.as_ref().map(|folder| model.extract_files(folder)).transpose()?;
    let has_extracted = extracted.as_ref().is_some_and(|paths| !paths.is_empty());
    match json? {
        Some((text, warnings)) => {
            output::warn(&warnings, &progress);
            terminal::print_plain(|out| out.write_all(text.as_bytes()))?;
        }
        None if has_extracted => progress.warn(format_args!("{name}: it has no TFLITE_METADATA")),
        None => bail!("{name}: it has no TFLITE_METADATA; `tflir edit --set-metadata` adds that"),
    }
    if extracted.is_some() && !has_extracted {
        progress.warn(format_args!("{name}: it has no attached files to extract"));
    }
    Ok(ExitCode::SUCCESS)
}

/// The flags of `tflir edit` that describe the edited model.
#[derive(clap::Args)]
#[group(id = "metadata")]
pub struct MetadataEdits {
    /// Drop this metadata entry before all other edits, such as one that cannot follow them; can be
    /// repeated
    #[arg(long, value_name = "NAME")]
    drop_metadata: Vec<String>,
    /// Set TFLITE_METADATA from JSON like that which `tflir metadata` prints
    #[arg(long, value_name = "FILE.json")]
    set_metadata: Option<PathBuf>,
    /// Attach a file, such as labels, under its own name without the folder; can be repeated
    #[arg(long, value_name = "FILE")]
    attach: Vec<PathBuf>,
    /// Describe a classifier as MediaPipe needs it, from a file with one label on each line
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl MetadataEdits {
    /// Clears away what is to be dropped or replaced, so that it need not follow the other edits.
    pub fn make_way(&self, module: &mut Module) -> tflir::Result<()> {
        self.drop_metadata.iter().try_for_each(|name| module.remove_metadata(name))?;
        if self.set_metadata.is_some() && module.metadata("TFLITE_METADATA").is_some() {
            module.set_metadata_json("{}", &[])?;
        }
        Ok(())
    }

    pub fn apply(
        &self,
        module: &mut Module,
        normalization: Option<&Normalization>,
        output: &Path,
    ) -> Result<Vec<Warning>> {
        let contents = self.attach.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
        contents.iter().try_for_each(|(_, content)| content.protect(output))?;
        let files: Vec<_> = contents.iter().map(|(name, one)| (*name, one.as_bytes())).collect();
        let mut warnings = match &self.set_metadata {
            Some(path) => module.set_metadata_json(files::input(path)?, &files)?,
            None if files.is_empty() => Vec::new(),
            None => module.attach_files(&files)?,
        };
        if let Some(path) = &self.labels {
            let labels = files::input(path)?;
            labels.protect(output)?;
            let described = module.set_labels(labels.as_bytes(), normalization);
            warnings
                .extend(described.map_err(|error| error.in_file(models::name(path).to_string()))?);
        }
        Ok(warnings)
    }
}

fn read(path: &Path) -> Result<(&str, Input)> {
    let label = || models::name(path).to_string();
    if files::is_stream(path) {
        bail!("--attach needs a file, whose name goes into the model");
    }
    let content = Input::read(path)?;
    let name = path.file_name().and_then(|name| name.to_str());
    Ok((name.context("the name of an attached file must be UTF-8").with_context(label)?, content))
}
