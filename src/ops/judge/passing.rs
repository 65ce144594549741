//! Checks the scales of the data that an op passes through: the operands that its row marks `T`.

use super::typing::Match;
use crate::model::TensorType;
use crate::ops::facts::types::{self, QUANTIZED};
use crate::ops::facts::{Port, Scaling};
use crate::ops::rules::scales;
use crate::ops::view::{Judged, Op, Step};

pub fn check<'a>(judged: &mut Judged<'a>, found: Match<'a>) -> Step {
    let op: Op<'a> = **judged;
    let Some(lead) = found.lead else { return Ok(()) };
    let data = || op.all_inputs().chain(op.all_outputs()).filter(|arg| found.is_data(arg.port));
    if op.def.symmetric_int16 && lead.ty == TensorType::I16 {
        data().try_for_each(scales::is_symmetric)?;
    }
    let Scaling::Kept { demanded, rescaled } = op.def.scaling else { return Ok(()) };
    if types::contains(rescaled, lead.ty) {
        return Ok(());
    }
    if let Port::Input(position) = lead.port {
        for (index, result) in judged.outcome.results.iter_mut().enumerate() {
            if found.is_data(Port::Output(index)) {
                result.quantized_like = Some(position);
            }
        }
    }
    if types::contains(demanded, lead.ty) {
        return data().try_for_each(|other| scales::has_scale_of(other, lead));
    }
    // Calibration leaves scales on floats, where they mean nothing.
    if types::contains(QUANTIZED, lead.ty) {
        let is_kept = data().try_for_each(|other| scales::needs_no_rescaling(other, lead));
        judged.miscomputes_unless(is_kept);
    }
    Ok(())
}
