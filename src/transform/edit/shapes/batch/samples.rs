//! Passes samples through an operator, along a dimension that it does not work on.

use super::placement::Placement;
use super::traced::{Dependence, Traced};
use super::trial::Trial;
use crate::base::{Error, Result, unsupported};
use crate::ops::batch::{Batching, Dimension, Lane, Passage};
use crate::ops::{Op, Port, ResultFacts};

/// How many inputs are tried as the [`Lead`], since an op can have thousands.
const MOST_LEADS: usize = 3;

/// The input that says where the samples go, which the others then follow.
#[derive(Clone, Copy)]
struct Lead<'a> {
    position: usize,
    shape: &'a [i32],
    placement: Placement,
}

/// What each result depends on. The inputs of `trial` get the fixes that they need.
pub fn pass(trial: &mut Trial<'_>, row: Batching) -> Result<Vec<Dependence>> {
    let lead = |(position, input): (usize, &Traced<'_>)| Some((position, input.placement()?));
    let mut leads = Vec::new();
    for (position, placement) in trial.present().filter_map(lead).take(MOST_LEADS) {
        let shape = trial.inputs[position].as_ref().and_then(|input| input.old.shape);
        leads.extend(shape.map(|shape| Lead { position, shape, placement }));
    }
    if let Some(&first) = leads.first() {
        let vacancies = trial.batch.vacancies(first.shape);
        leads.extend(vacancies.map(|placement| Lead { placement, ..first }));
    }

    let mut first_error = None;
    for lead in leads {
        let mut attempt = trial.clone();
        match follow_lead(&mut attempt, row, lead) {
            Ok(results) => {
                *trial = attempt;
                return Ok(results);
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| unsupported!("the rank of its input is unknown")))
}

fn follow_lead(trial: &mut Trial<'_>, row: Batching, lead: Lead<'_>) -> Result<Vec<Dependence>> {
    let (batch, operands) = (trial.batch, &trial.def.operands);
    let axes = trial.as_it_was(|op| counterparts(trial, op, row, lead))?;
    let sizes = row.repeats_size_in.and_then(|(name, _)| operands.position(name));
    for (position, (input, axis)) in trial.inputs.iter_mut().zip(axes).enumerate() {
        let Some(input) = input else { continue };
        let Some(axis) = axis else {
            if Some(position) != sizes {
                input.freeze(batch)?;
            }
            continue;
        };
        let size = input.old_shape()?[axis];
        if row.broadcasts && size == 1 && input.placement().is_none() {
            input.freeze(batch)?;
            continue;
        }
        // Kernels take a state of any shape, and some files store it flat.
        let mut run = lead.placement.run;
        if operands.is_state(position) {
            run = run.saturating_mul(size / lead.shape[lead.placement.axis]);
        }
        input.place(batch, Placement { axis, run })?;
    }
    match (results(trial, row, lead), sizes) {
        (Err(_), Some(sizes)) => {
            rewrite_size(trial, row, lead, sizes)?;
            results(trial, row, lead)
        }
        (results, _) => results,
    }
}

/// For each input, its dimension that goes together with the one in which the lead has samples.
fn counterparts(
    trial: &Trial<'_>,
    op: &Op<'_>,
    row: Batching,
    lead: Lead<'_>,
) -> Result<Vec<Option<usize>>> {
    let lane_of = |dimension: Dimension| -> Result<Option<Lane>> {
        let unknown = |_| unsupported!("only its data can tell whether it keeps the samples apart");
        (row.lanes)(op, dimension).map_err(unknown)
    };
    let lane = lane_of(lead.dimension())?.ok_or_else(|| lead.mixes(trial))?;
    let mut axes = vec![None; trial.inputs.len()];
    for (operand, input) in trial.present() {
        let rank = input.old_shape()?.len();
        for axis in 0..rank {
            if lane_of(Dimension { operand, axis, rank })? == Some(lane) {
                axes[operand] = Some(axis);
            }
        }
        if axes[operand].is_none() && input.placement().is_some() {
            let [one, other] = [lead.position, operand].map(|at| trial.def.label(Port::Input(at)));
            return Err(unsupported!("each sample of {one} would meet all those of {other}"));
        }
    }
    Ok(axes)
}

/// Puts the new size into the input at `position`, which repeats the shape of the lead.
fn rewrite_size(
    trial: &mut Trial<'_>,
    row: Batching,
    lead: Lead<'_>,
    position: usize,
) -> Result<()> {
    let find = |op: &Op<'_>| (row.repeats_size_in?.1)(op, lead.dimension()).ok()?;
    let entry = trial.as_it_was(find).ok_or_else(|| lead.mixes(trial))?;
    let size = trial.batch.resized(lead.shape, lead.placement)?[lead.placement.axis];
    let name = trial.def.label(Port::Input(position));
    let unknown = || unsupported!("{name} has the batch size built in, and depends on data");
    let input = trial.inputs.get_mut(position).and_then(Option::as_mut).ok_or_else(unknown)?;
    let mut values = input.old_values().ok_or_else(unknown)?;
    *values.get_mut(entry).ok_or_else(unknown)? = size.into();
    input.replace(input.old.ty, input.old_shape()?, &values);
    Ok(())
}

/// Finds the samples in each result: one of its dimensions, and no other, changes with the batch.
fn results(trial: &Trial<'_>, row: Batching, lead: Lead<'_>) -> Result<Vec<Dependence>> {
    let batch = trial.batch;
    let results = trial.judge().map_err(|error| {
        unsupported!("it cannot take more or fewer samples {}: {error}", lead.describe(trial))
    })?;
    let find = |old: &[i32], result: &ResultFacts| {
        let axis = batch.resized_axis(old, result.shape.as_deref()?)?;
        match row.passage {
            Passage::Flattens if axis + 1 == old.len() => None,
            Passage::Flattens => {
                batch.with_rounds(old, axis, batch.rounds(lead.shape, lead.placement)?)
            }
            _ => Some(Placement { axis, ..lead.placement }).filter(|&to| batch.fits(old, to)),
        }
    };
    let of_result = |(output, result): (&Option<Traced<'_>>, &ResultFacts)| {
        let Some(output) = output else { return Ok(Dependence::None) };
        let placement = find(output.old_shape()?, result);
        placement.map(Dependence::OnSamples).ok_or_else(|| lead.mixes(trial))
    };
    trial.outputs.iter().zip(&results).map(of_result).collect()
}

impl Lead<'_> {
    fn dimension(self) -> Dimension {
        Dimension { operand: self.position, axis: self.placement.axis, rank: self.shape.len() }
    }

    fn describe(self, trial: &Trial<'_>) -> String {
        let name = trial.def.label(Port::Input(self.position));
        format!("along dimension {} of {name}", self.placement.axis)
    }

    fn mixes(self, trial: &Trial<'_>) -> Error {
        unsupported!("it would mix the samples, which lie {}", self.describe(trial))
    }
}
