//! What a model computes.

use std::borrow::Cow;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use super::{Model, Samples};
use crate::base::output::{self, Output, Progress};
use crate::base::{Result, Warning, invalid, unsupported};
use crate::eval::entry::Entry;
use crate::eval::samples::Feed;
use crate::file;
use crate::model::StoredModel;
use crate::ops::Runtime;
use crate::report::run::{Role, Run, Stacks, Summarizer, Tensors, header, npz};
use crate::report::{CheckOptions, Computed, Finding, RunSummary, embed};

/// Choices for [`Model::run_with`] and its kin.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The key of the signature to run, in place of subgraph 0.
    pub signature: Option<String>,
    /// The inner tensors to keep after the outputs.
    pub tensors: Tensors,
    /// Whether to give TFLite Micro's bits, and to refuse what that would refuse or misread.
    pub micro: bool,
    /// The most threads to use, in place of `rayon`'s current pool. It never changes a result.
    pub threads: Option<NonZeroUsize>,
    progress: Progress,
}

impl RunOptions {
    /// Has a run call `report` with the samples that are done and the samples in all.
    pub fn on_progress(&mut self, report: impl Fn(u64, u64) + Send + Sync + 'static) {
        self.progress = Progress::new(report);
    }
}

impl Model {
    /// Computes what LiteRT's reference kernels do: integers bit for bit, and floats to rounding.
    ///
    /// It gives each output, in the model's order. State starts anew with each call, and carries
    /// over from one sample to the next.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let input = tflir::Array::from_slice(&[1, 8, 8, 8], &[0.5_f32; 512])?;
    /// let (outputs, _warnings) = model.run(&input.into())?;
    /// assert_eq!(outputs[0].name, "output_0");
    /// assert_eq!(outputs[0].array.shape(), [1, 1, 4]);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn run(&self, samples: &Samples) -> Result<(Vec<Computed>, Vec<Warning>)> {
        self.run_with(samples, &RunOptions::default())
    }

    /// Like [`Model::run`], with options.
    pub fn run_with(
        &self,
        samples: &Samples,
        options: &RunOptions,
    ) -> Result<(Vec<Computed>, Vec<Warning>)> {
        self.with_run(samples, options, |run| {
            let mut stacks = Stacks::default();
            run.each_sample(|origin, sample| {
                let mut results = sample.iter().filter(|kept| kept.role != Role::Input);
                self.blame(results.try_for_each(|kept| stacks.add(origin, kept)))
            })?;
            stacks.into_arrays()
        })
    }

    /// Runs the model, and keeps only the ranges and the best classes. Memory does not grow with
    /// the number of samples.
    pub fn summarize_run(
        &self,
        samples: &Samples,
        options: &RunOptions,
    ) -> Result<(RunSummary, Vec<Warning>)> {
        self.with_run(samples, options, |run| {
            let mut summarizer = Summarizer::new(run);
            run.each_sample(|origin, sample| {
                summarizer.add(origin, sample);
                Ok(())
            })?;
            Ok(summarizer.finish())
        })
    }

    /// Like [`Model::summarize_run`], and writes the arrays of [`Model::run`] to `path`.
    ///
    /// An `.npz` file is for NumPy. An `.h` file is for a test in C, and has the inputs too. The old
    /// file stays whole if anything fails, as it does for an input or a header written by hand.
    pub fn write_run(
        &self,
        path: impl AsRef<Path>,
        samples: &Samples,
        options: &RunOptions,
    ) -> Result<(RunSummary, Vec<Warning>)> {
        let path = path.as_ref();
        self.sources.protect(path)?;
        samples.protect(path)?;
        let header_name = header_name(path).map_err(|error| error.in_file(path))?;
        self.with_run(samples, options, |run| {
            // The system's folder for temporary files may be memory.
            let beside = path.parent().filter(|_| !path.exists() || output::is_file(path));
            let folder = beside.map_or_else(std::env::temp_dir, |folder| folder.join("."));
            let stacks = Stacks::spilling_into(folder);
            Output::to_file(path, |out| write(run, stacks, header_name.as_deref(), out))
        })
    }

    /// Like [`Model::write_run`], and streams the `.npz` file to `writer`.
    pub fn write_run_to(
        &self,
        mut writer: impl Write + Send,
        samples: &Samples,
        options: &RunOptions,
    ) -> Result<(RunSummary, Vec<Warning>)> {
        self.with_run(samples, options, |run| {
            let stacks = Stacks::spilling_into(std::env::temp_dir());
            Output::to_writer(&mut writer, |out| write(run, stacks, None, out))
        })
    }

    /// Refuses all that can be known to fail, and then calls `work` on the threads that were asked for.
    fn with_run<T: Send>(
        &self,
        samples: &Samples,
        options: &RunOptions,
        work: impl FnOnce(&Run<'_>) -> Result<T> + Send,
    ) -> Result<(T, Vec<Warning>)> {
        on_threads(options.threads, || {
            let tables = self.tables_to_run()?;
            let key = options.signature.as_deref().map(str::as_bytes);
            let runtime = if options.micro { Runtime::Micro } else { Runtime::LiteRt };
            if options.micro {
                self.blame(self.require_micro(options))?;
            }
            let entry = self.entry(&tables, key, runtime)?;
            let feed = Feed::new(&samples.source, &entry)?;
            let result = work(&Run::new(&entry, &feed, &options.tensors, &options.progress)?)?;
            Ok((result, feed.warnings()))
        })
    }

    fn require_micro(&self, RunOptions { signature, .. }: &RunOptions) -> Result<()> {
        let mut options = CheckOptions::default();
        (options.target.micro, options.signature) = (true, signature.clone().map(Into::into));
        let Some(first) = self.check_with(&options).into_iter().find(Finding::is_error) else {
            return Ok(());
        };
        let error =
            unsupported!("{}; `tflir check --runtime micro` lists all faults", first.message);
        Err(error.within(first.site))
    }

    pub(super) fn entry<'m>(
        &'m self,
        tables: &'m StoredModel,
        key: Option<&[u8]>,
        runtime: Runtime,
    ) -> Result<Entry<'m>> {
        let file = self.source.as_ref().and_then(|source| source.name.as_deref());
        Ok(self.blame(Entry::new(tables, key, runtime))?.in_file(file))
    }

    /// The tables with all their weights. A field of a newer schema could change any result.
    pub(super) fn tables_to_run(&self) -> Result<Cow<'_, StoredModel>> {
        self.blame(self.tables.unread.refuse_unknown())?;
        let mut tables = Cow::Borrowed(&self.tables);
        if !tables.external_buffers.is_empty() {
            self.blame(file::external::take_in(tables.to_mut(), self.sources.folder()))?;
        }
        Ok(tables)
    }
}

pub(super) fn on_threads<T: Send>(
    threads: Option<NonZeroUsize>,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let Some(threads) = threads else { return work() };
    let threads = threads.min(std::thread::available_parallelism().unwrap_or(threads));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
    pool.map_err(io::Error::other)?.install(work)
}

/// What the identifiers start with if `path` is a header, and `None` if it is an `.npz` file.
fn header_name(path: &Path) -> Result<Option<String>> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("npz") => Ok(None),
        Some("h" | "hpp") if embed::is_foreign(path, header::BANNER)? => Err(invalid!(
            "`tflir run` did not write this file; move it away, or give the output another name"
        )),
        Some("h" | "hpp") => Ok(Some(embed::name_for(path))),
        _ => Err(invalid!("the name of the output must end in .npz or .h")),
    }
}

fn write<'r>(
    run: &'r Run<'_>,
    mut stacks: Stacks<'r>,
    header_name: Option<&str>,
    out: &mut Output<'_>,
) -> Result<RunSummary> {
    let mut summarizer = Summarizer::new(run);
    run.each_sample(|origin, sample| {
        summarizer.add(origin, sample);
        let mut written =
            sample.iter().filter(|kept| kept.role != Role::Input || header_name.is_some());
        written.try_for_each(|kept| stacks.add(origin, kept))
    })?;
    match header_name {
        Some(name) => header::write(&stacks, name, run.feed.count(), out)?,
        None => npz::write(&stacks, out)?,
    }
    Ok(summarizer.finish())
}
