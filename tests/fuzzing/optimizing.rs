//! Optimizing keeps the results of any model that it accepts, and accepts any sound one.

use tflir::{OptimizeOptions, Result, Samples};

use super::{graphs, running};

/// The input is choices for a graph. Gives the number of rules that were applied to it.
pub fn keeps_results(bytes: &[u8]) -> usize {
    let (model, mut applied) = (graphs::model(bytes), 0);
    for micro in [false, true] {
        let mut options = OptimizeOptions::default();
        options.target.micro = micro;
        let (result, report, _) = model.optimize_with(&options).unwrap();
        result.require_working(&options.target).unwrap();
        // The proof has seen only the first few of these.
        let (comparison, _) = model.compare(&result, &Samples::noise(8)).unwrap();
        assert!(comparison.outputs[0].snr > 60.0, "{report:?}");
        assert!(micro || report.after.bytes <= report.before.bytes, "{report:?}");
        assert_eq!(result.optimize_with(&options).unwrap().1.rules, [], "it did not settle");
        applied += report.rules.len();
    }
    applied
}

/// The input is what [`running::small_model`] takes.
pub fn is_optimized_or_refused(bytes: &[u8]) -> Result<()> {
    let Some(model) = running::small_model(bytes)? else { return Ok(()) };
    let mut options = OptimizeOptions::default();
    options.target.micro = true;
    if let Ok((repaired, ..)) = model.optimize_with(&options) {
        repaired.require_working(&options.target).unwrap();
    }
    model.optimize().map(drop)
}
