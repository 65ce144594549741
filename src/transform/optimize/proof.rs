//! Runs a model before and after it was optimized.

use super::rule::{Fidelity, Fired};
use crate::base::output::Progress;
use crate::base::{Error, Result, unsupported};
use crate::eval::entry::Entry;
use crate::eval::samples::{Part, Source};
use crate::model::StoredModel;
use crate::ops::Runtime;
use crate::report::compare::Comparer;
use crate::report::{Comparison, Proof};

const SAMPLES: usize = 4;

/// The lowest signal-to-noise ratios. A deep model amplifies each rounding, most of all on noise.
const FLOAT_DECIBELS: f64 = 60.0;
const REQUANTIZED_DECIBELS: f64 = 25.0;

/// Fails if an output differs by more than the rules that were `fired` allow.
pub fn prove(before: &StoredModel, after: &StoredModel, fired: &Fired) -> Result<Proof> {
    let others = before.signatures.iter().filter(|signature| signature.subgraph != 0);
    let mut proof = Proof { samples: 0, snr: f64::INFINITY, unproven: None };
    for key in [None].into_iter().chain(others.map(|signature| Some(&*signature.key))) {
        let (first, runtime) = match running(before, key) {
            Ok(found) => found,
            Err(why) => {
                proof.unproven.get_or_insert(why.to_string());
                continue;
            }
        };
        let compared = Entry::new(after, key, runtime).and_then(|second| compare(&first, &second));
        match compared {
            Ok(comparison) => {
                proof.snr = proof.snr.min(judge(&first, &comparison, fired.fidelity)?)
            }
            Err(error) => match compare(&first, &first) {
                Ok(_) => return Err(refusal(format!("the result fails: {error}"))),
                Err(why) => _ = proof.unproven.get_or_insert(why.to_string()),
            },
        }
    }
    proof.samples = if proof.unproven.is_none() { SAMPLES } else { 0 };
    Ok(proof)
}

/// Some ops run in TFLite Micro alone.
fn running<'m>(model: &'m StoredModel, key: Option<&[u8]>) -> Result<(Entry<'m>, Runtime)> {
    let entry = |runtime| Entry::new(model, key, runtime).map(|entry| (entry, runtime));
    entry(Runtime::LiteRt).or_else(|error| entry(Runtime::Micro).map_err(|_| error))
}

fn compare(first: &Entry<'_>, second: &Entry<'_>) -> Result<Comparison> {
    let noise = Source::from(Part::Noise(SAMPLES));
    Comparer::new(first, second, &noise)?.without_layers().compare(None, &Progress::default())
}

/// Gives the lowest ratio of any output.
fn judge(first: &Entry<'_>, comparison: &Comparison, fidelity: Fidelity) -> Result<f64> {
    if let Some(missing) = comparison.missing_outputs.first() {
        return Err(refusal(format!("the result lacks the output \"{}\"", missing.name)));
    }
    for output in &comparison.outputs {
        let ty = first.subgraph().tensors[output.first.tensor].ty;
        let lowest = match fidelity {
            Fidelity::RoundsIntegers => REQUANTIZED_DECIBELS,
            _ if ty.part().is_float() => FLOAT_DECIBELS,
            _ => f64::INFINITY,
        };
        if output.snr < lowest {
            let (name, snr) = (&output.first.name, output.snr);
            return Err(refusal(format!(
                "the output \"{name}\" would agree to {snr:.1} dB on noise, and the rules that were \
                 applied allow no less than {lowest}"
            )));
        }
    }
    Ok(comparison.outputs.iter().map(|output| output.snr).fold(f64::INFINITY, f64::min))
}

fn refusal(reason: String) -> Error {
    unsupported!("it cannot be optimized, since {reason}")
}
