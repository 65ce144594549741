//! Quantizing gives a model that runs where the old one did, or is refused.

use tflir::report::Target;
use tflir::{QuantizeOptions, Result, Samples, Scheme};

use super::{graphs, running};

fn options() -> QuantizeOptions {
    let mut options = QuantizeOptions::default();
    (options.samples, options.force) = (Some(Samples::noise(16)), true);
    options
}

/// The input is choices for a graph. Gives the signal-to-noise ratio of its `INT8` form.
pub fn keeps_runtimes(bytes: &[u8]) -> f64 {
    let (model, mut micro) = (graphs::model(bytes), Target::default());
    micro.micro = true;
    let [_, snr] = [Scheme::Int16x8, Scheme::Int8].map(|scheme| {
        let (result, report, _) = model.quantize_with(scheme, &options()).unwrap();
        assert_eq!(result.check(&Target::default()).iter().find(|it| it.is_error()), None);
        assert!(model.require_working(&micro).is_err() || result.require_working(&micro).is_ok());
        result.quantize_with(Scheme::Float32, &options()).unwrap();
        report.outputs[0].snr
    });
    snr
}

/// The input is what [`running::small_model`] takes. Its length chooses the scheme.
pub fn is_quantized_or_refused(bytes: &[u8]) -> Result<()> {
    let Some(model) = running::small_model(bytes)? else { return Ok(()) };
    let scheme = Scheme::ALL[bytes.len() % Scheme::ALL.len()];
    model.quantize_with(scheme, &options()).map(drop)
}
