//! Any model runs or is refused, and so does any file of samples.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use tflir::{Input, Model, Module, Result, RunOptions, Samples, Tensors};

use super::generator::{self, choices::Choices};
use super::rules::{ALL_CASES, spoiled};

/// A model may rightly take gigabytes and minutes, which a fuzzer cannot spare.
const MOST_BYTES: u64 = 1 << 20;
const MOST_MACS: u64 = 1 << 24;

/// The input is a model. If it is none, its bytes are choices for the generator, or choose the
/// case of an op and how to spoil it.
pub fn small_model(bytes: &[u8]) -> Result<Option<Model>> {
    let model = Model::decode(bytes).or_else(|_| {
        let mut choices = Choices::new(bytes);
        let tables = if choices.one_in(4) {
            generator::model(bytes)
        } else {
            spoiled(&ALL_CASES, &mut choices)
        };
        Model::from_json(&*tables.to_string())
    })?;
    let cost = model.cost()?;
    Ok((cost.peak_activation_bytes <= MOST_BYTES && cost.macs <= MOST_MACS).then_some(model))
}

/// The input is what [`small_model`] takes.
pub fn runs_or_is_refused(bytes: &[u8]) -> Result<()> {
    let Some(model) = small_model(bytes)? else { return Ok(()) };
    let samples = Samples::noise(2);
    let run = |threads, micro| {
        let mut options = RunOptions::default();
        (options.tensors, options.threads, options.micro) =
            (Tensors::All, NonZeroUsize::new(threads), micro);
        model.run_with(&samples, &options)
    };
    _ = run(1, true);
    let results = run(1, false)?;
    assert!(run(2, false).is_ok_and(|again| again == results), "the threads changed a result");

    if !results.0.is_empty()
        && let Ok((comparison, _)) = model.compare(&model, &samples)
    {
        let mut rows = comparison.outputs.iter().chain(&comparison.layers);
        assert!(rows.all(|row| row.snr == f64::INFINITY), "it differs from itself: {comparison:?}");
        assert_eq!(comparison.missing_outputs, []);
    }
    Ok(())
}

/// The input is an `.npy`, `.npz`, PNG or JPEG file.
pub fn samples_are_read_or_refused(bytes: &[u8]) -> Result<()> {
    static MODEL: LazyLock<Model> = LazyLock::new(|| {
        let text = "func.func @main(%x: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
                      return %x : tensor<2x2x3xf32>
                    }";
        Module::parse(text).and_then(|module| module.export()).unwrap().0
    });
    let (outputs, _warnings) = MODEL.run(&Input::from(bytes).into())?;
    assert_eq!(outputs[0].array.shape()[1..], [2, 2, 3]);
    Ok(())
}
