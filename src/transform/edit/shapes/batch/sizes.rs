//! Passes the batch size through an operator that reads no sample, as those do that compute shapes.

use super::traced::{Dependence, Traced};
use super::trial::Trial;
use crate::base::{Result, unsupported};
use crate::ops::ResultFacts;
use crate::ops::batch::Batching;

/// What each result depends on. If the results cannot be worked out for the new batch size, the
/// operator's inputs are frozen at their old values.
pub fn pass(trial: &mut Trial<'_>, row: Option<Batching>) -> Result<Vec<Dependence>> {
    if let Ok(results) = trial.judge() {
        let repeated = || repeated(trial, row?.repeats_data_by?, &results);
        if let Some(dependences) = computed(trial, &results).or_else(repeated) {
            return Ok(dependences);
        }
    }
    let batch = trial.batch;
    trial.inputs.iter_mut().flatten().try_for_each(|input| input.freeze(batch))?;
    Ok(Vec::new())
}

/// What each result depends on, for an op such as `SHAPE` that reads only the shape of its input.
pub fn measure(trial: &Trial<'_>) -> Result<Vec<Dependence>> {
    let results = trial.judge()?;
    let pairs = trial.outputs.iter().zip(&results);
    let dependences = pairs.map(|(output, result)| dependence(output.as_ref()?, result));
    dependences.collect::<Option<_>>().ok_or_else(|| unsupported!("its result cannot be computed"))
}

fn computed(trial: &Trial<'_>, results: &[ResultFacts]) -> Option<Vec<Dependence>> {
    let of_result = |(output, result): (&Option<Traced<'_>>, &ResultFacts)| {
        // An unknown element could hide a multiple of the batch size.
        let is_known = result.values.as_ref()?.iter().all(|value| value.is_known());
        if is_known { dependence(output.as_ref()?, result) } else { None }
    };
    trial.outputs.iter().zip(results).map(of_result).collect()
}

fn dependence(output: &Traced<'_>, result: &ResultFacts) -> Option<Dependence> {
    let values = result.values.as_ref()?;
    if output.old.shape != result.shape.as_deref() {
        return None;
    }
    Some(match output.old.values == Some(values) {
        true => Dependence::None,
        false => Dependence::OnBatchSize(values.clone()),
    })
}

/// An op that repeats its data as often as the batch size says makes a copy for each sample.
fn repeated(trial: &Trial<'_>, counts: &str, results: &[ResultFacts]) -> Option<Vec<Dependence>> {
    let (batch, position) = (trial.batch, trial.def.operands.position(counts)?);
    if trial.present().any(|(at, input)| at != position && input.dependence != Dependence::None) {
        return None;
    }
    let ([Some(output)], [result]) = (&trial.outputs[..], results) else { return None };
    let axis = batch.resized_axis(output.old.shape?, result.shape.as_deref()?)?;
    let count = trial.inputs.get(position)?.as_ref()?.old.values?.get(axis)?;
    let placement = batch.in_order(output.old.shape?, axis)?;
    (*count % batch.old).is(0).then(|| vec![Dependence::OnSamples(placement)])
}
