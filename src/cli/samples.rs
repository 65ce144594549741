//! The arguments that name the samples to run a model on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tflir::report::Normalization;
use tflir::{Input, Samples};

use crate::cli::terminal::counted;
use crate::cli::{files, json};

#[derive(clap::Args)]
pub struct SampleArgs {
    /// An .npy, .npz, PNG or JPEG file, or a folder of them, in place of seeded noise
    #[arg(long, value_name = "SAMPLES")]
    data: Option<PathBuf>,
    /// Subtract this from each pixel of an image, which runs from 0 to 255
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    mean: Vec<f32>,
    /// Then divide by this. Either flag takes the place of the model's metadata
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    std: Vec<f32>,
}

impl SampleArgs {
    /// `noise` is the number of samples if there is no data.
    pub fn open(&self, noise: usize) -> Result<Samples> {
        match &self.data {
            Some(path) => self.open_path(path),
            None => Ok(self.normalized(Samples::noise(noise))),
        }
    }

    /// Opens other samples than those of `--data`, in the same way.
    pub fn open_path(&self, path: &Path) -> Result<Samples> {
        let is_stream = files::is_stream(path);
        Ok(self.normalized(if is_stream { Input::stdin()?.into() } else { Samples::open(path)? }))
    }

    fn normalized(&self, samples: Samples) -> Samples {
        if self.mean.is_empty() && self.std.is_empty() {
            return samples;
        }
        let Normalization { mean, std, .. } = Normalization::new(&self.mean, &self.std);
        samples.with_normalization(&mean, &std)
    }

    pub fn is_noise(&self) -> bool {
        self.data.is_none()
    }

    pub fn is_stream(&self) -> bool {
        self.data.as_deref().is_some_and(files::is_stream)
    }

    /// The first line of a report.
    pub fn describe(&self, count: usize) -> String {
        let noise = if self.is_noise() { " of seeded noise, since there is no --data" } else { "" };
        format!("{}{noise}", counted(count, "sample"))
    }

    /// Prints a report as JSON, with the key `noise` for what [`Self::describe`] says.
    pub fn print_json(&self, report: impl serde::Serialize) -> Result<()> {
        let mut document = serde_json::to_value(report)?;
        document["noise"] = self.is_noise().into();
        Ok(json::print(&document)?)
    }
}
