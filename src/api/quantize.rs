//! Making a model compute with narrower numbers.

use super::{Model, Samples};
use crate::base::output::Progress;
use crate::base::{Error, Result, Warning, invalid, unsupported, warning};
use crate::model::TensorType;
use crate::report::{OutputQuality, Quantized, Target};
use crate::transform::optimize::Kernels;
use crate::transform::quantize::{self, Bench, Job, Outcome, Scheme, Share};

/// Without samples, a model of up to this size is measured on noise. A run holds all its weights.
const MOST_BYTES_FOR_NOISE: u64 = 32 << 20;
const NOISE_SAMPLES: usize = 4;
/// Below this ratio, an output is mostly noise.
const FEWEST_DECIBELS: f64 = 1.0;

/// Choices for [`Model::quantize_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct QuantizeOptions {
    /// Typical inputs, for each entry point that they fit.
    pub samples: Option<Samples>,
    /// Samples for single signatures, by their keys.
    pub signature_samples: Vec<(String, Samples)>,
    /// The type for the inputs and outputs, as for [`Module::set_io_type`](crate::Module::set_io_type).
    pub io_type: Option<TensorType>,
    /// The layers to keep in float: by their output, their weights, or their op, such as `SOFTMAX`.
    pub skip: Vec<String>,
    /// The signal-to-noise ratio in decibels that each output must keep.
    pub min_snr: Option<f64>,
    /// The release, or TFLite Micro, in which the result must run.
    pub target: Target,
    /// Whether to give a result even if an output is mostly noise.
    pub force: bool,
    progress: Progress,
}

impl QuantizeOptions {
    /// Has quantizing call `report` with the number of times that it has run a sample so far.
    pub fn on_progress(&mut self, report: impl Fn(u64) + Send + Sync + 'static) {
        self.progress = Progress::new(move |done, _| report(done));
    }
}

impl Model {
    /// A model with the same interface that computes as `scheme` says, and how close it comes.
    ///
    /// Ranges and weights are fitted to most of the samples, and the result is measured on the rest.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/samples/float_twin.tflite")?;
    /// let samples = tflir::Samples::open("testdata/samples/calibration.npy")?;
    /// let (_int8, report, _warnings) = model.quantize(tflir::Scheme::Int8, Some(&samples))?;
    /// assert!(report.after.bytes < report.before.bytes && report.outputs[0].snr > 30.0);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn quantize(
        &self,
        scheme: Scheme,
        samples: Option<&Samples>,
    ) -> Result<(Self, Quantized, Vec<Warning>)> {
        self.quantize_with(
            scheme,
            &QuantizeOptions { samples: samples.cloned(), ..Default::default() },
        )
    }

    /// Like [`Model::quantize`], with options.
    pub fn quantize_with(
        &self,
        scheme: Scheme,
        options: &QuantizeOptions,
    ) -> Result<(Self, Quantized, Vec<Warning>)> {
        let own: Vec<_> =
            options.signature_samples.iter().map(|(key, it)| (&**key, &it.source)).collect();
        let has_samples = options.samples.is_some() || !own.is_empty();
        check_request(scheme, options, has_samples)?;
        let (original, noise) = (self.self_contained()?, Samples::noise(NOISE_SAMPLES));
        let common = if has_samples { options.samples.as_ref() } else { Some(&noise) };
        let common = common.map(|samples| &samples.source);
        let entries = match self.blame(quantize::entries(&original.tables, common, &own)) {
            Err(_) if !has_samples => Vec::new(),
            entries => entries?,
        };
        let bench = || Bench::new(&entries, !has_samples, &options.progress);
        let bench = if has_samples {
            Some(bench()?)
        } else if entries.is_empty() || self.measure()?.bytes > MOST_BYTES_FOR_NOISE {
            None
        } else {
            bench().ok().filter(|it| it.quality(&original.tables, Share::HELD_OUT).is_ok())
        };
        let mut warnings = bench.as_ref().map_or(Ok(Vec::new()), Bench::vet)?;

        let (mut result, Outcome { kept, losses, .. }) =
            self.blame(original.narrowed(scheme, options, bench.as_ref(), &mut warnings))?;
        let all_samples =
            options.signature_samples.iter().map(|(_, it)| it).chain(&options.samples);
        all_samples.for_each(|samples| samples.add_to(&mut result.sources));
        let outputs = bench.as_ref().map(|bench| bench.final_quality(&result.tables));
        let outputs = self.blame(outputs.transpose())?.unwrap_or_default();
        warnings.extend(self.blame(judge(&outputs, options))?);
        let count = |share| bench.as_ref().map_or(0, |bench| bench.count(share));
        let report = Quantized {
            before: self.measure()?,
            after: result.measure()?,
            fitted_samples: count(Share::FITTED),
            measured_samples: count(Share::HELD_OUT),
            is_noise: bench.as_ref().is_some_and(|bench| bench.is_noise),
            outputs,
            losses,
            kept,
        };
        let (before, after) = (report.before.bytes, report.after.bytes);
        if after > before && scheme != Scheme::Float32 {
            warnings.push(warning!(
                Quantization,
                "the file grows from {before} to {after} bytes, since its weights were few, sparse \
                 or narrow already"
            ));
        }
        Ok((result, report, warnings))
    }

    fn narrowed(
        &self,
        scheme: Scheme,
        options: &QuantizeOptions,
        bench: Option<&Bench<'_>>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(Self, Outcome)> {
        let mut kernels = Kernels::of_target(&options.target);
        let repairs = kernels.micro || kernels.release.is_some();
        if !repairs && scheme.needs_samples() {
            kernels.micro = Kernels::running(&self.tables).micro;
        }
        let mut module = self.import()?;
        if scheme == Scheme::Float32 && quantize::has_quantized_edge(&module) {
            warnings.extend(module.set_io_type(TensorType::F32)?);
        }
        let (skip, min_snr) = (&options.skip, options.min_snr);
        let has_integer_edges = options.io_type.is_some_and(|ty| ty.is_integer());
        let job = Job { scheme, kernels, repairs, skip, min_snr, has_integer_edges, bench };
        let mut outcome = quantize::quantize(module, &job)?;
        if !outcome.is_narrower && scheme != Scheme::Float32 {
            warnings
                .push(warning!(Quantization, "no layer can be made {scheme}, so all stay float"));
        }
        if let Some(ty) = options.io_type {
            warnings.extend(outcome.module.set_io_type(ty)?);
        }
        let (result, of_export) = outcome.module.export()?;
        warnings.extend(of_export);
        kernels.require(&result.tables)?;
        Ok((result, outcome))
    }
}

fn check_request(scheme: Scheme, options: &QuantizeOptions, has_samples: bool) -> Result<()> {
    if scheme.needs_samples() && !has_samples {
        Err(invalid!(
            "{scheme} needs typical inputs to find the range of each tensor, as in `--data photos/` \
             or `--data inputs.npy`; dynamic-int8 and float16 need none"
        ))
    } else if options.min_snr.is_some_and(f64::is_nan) {
        Err(invalid!("the lowest signal-to-noise ratio must be a number"))
    } else if options.target.micro && !scheme.needs_samples() && scheme != Scheme::Float32 {
        Err(unsupported!("TFLite Micro has no kernels for {scheme}; use int8 or int16x8"))
    } else {
        Ok(())
    }
}

/// Fails unless the result is good enough to be written, and says what is amiss with it.
fn judge(outputs: &[OutputQuality], options: &QuantizeOptions) -> Result<Option<Warning>> {
    let Some(worst) = outputs.iter().min_by(|a, b| a.snr.total_cmp(&b.snr)) else {
        return Ok(None);
    };
    let (name, snr) = (&worst.name, worst.snr);
    if let Some(lowest) = options.min_snr.filter(|&lowest| snr < lowest) {
        return Err(unsupported!(
            "with these inputs and outputs, \"{name}\" keeps {snr:.1} dB, which is below {lowest}"
        ));
    }
    let has_data = options.samples.is_some() || !options.signature_samples.is_empty();
    let remedy =
        if has_data { "--min-snr keeps layers finer" } else { "try typical inputs with --data" };
    let noisy = warning!(Quantization, "\"{name}\" is mostly noise, at {snr:.1} dB; {remedy}");
    match (snr < FEWEST_DECIBELS, options.force) {
        (true, false) => Err(Error::broken(noisy, 1)),
        (is_noise, _) => Ok(is_noise.then_some(noisy)),
    }
}
