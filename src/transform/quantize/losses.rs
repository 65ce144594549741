//! Finds the layers that cost the outputs the most, and gives the fewest of them a finer scheme.

use super::bench::Share;
use super::naming::{layer_name, op_name};
use super::plan::Plan;
use super::quantizer::Quantizer;
use super::scheme::Scheme;
use super::snapshot::{OpAt, operators};
use crate::base::{Result, unsupported};
use crate::ir::Module;
use crate::report::LayerLoss;

/// Each part takes runs of its own, so a large model has several operators in one.
const REPORTED_PARTS: usize = 24;
const SEARCHED_PARTS: usize = 128;
const SAMPLES: Share = Share::HELD_OUT.first(4);
const MOST_REPORTED: usize = 5;

impl Quantizer<'_> {
    /// Runs of adjacent operators, each with the ratio that the model has if they alone are
    /// quantized. The worst comes first.
    fn ranked_parts(&mut self, plan: &Plan, most: usize) -> Result<Vec<(Vec<OpAt>, f64)>> {
        let narrow = operators(&self.float).map(|(at, _)| at).filter(|&at| plan.form(at).is_some());
        let (narrow, mut parts): (Vec<_>, _) = (narrow.collect(), Vec::new());
        for part in narrow.chunks(narrow.len().div_ceil(most).max(1)) {
            let module = self.build(&plan.only(part))?;
            parts.push((part.to_vec(), self.snr(&module, SAMPLES)?));
        }
        parts.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(parts)
    }

    pub fn worst_layers(&mut self, plan: &Plan) -> Result<Vec<LayerLoss>> {
        if self.bench.is_none() {
            return Ok(Vec::new());
        }
        let parts = self.ranked_parts(plan, REPORTED_PARTS)?.into_iter().take(MOST_REPORTED);
        let loss = |(part, snr): (Vec<OpAt>, f64)| {
            let ops = part
                .iter()
                .filter_map(|&(function, id)| self.float.functions[function].operator(id));
            let (names, ops) = ops.map(|op| (layer_name(op), op_name(op))).unzip();
            LayerLoss { names, ops, snr }
        };
        Ok(parts.filter(|(_, snr)| *snr < f64::INFINITY).map(loss).collect())
    }

    /// A plan and its module, in which every output has at least `lowest` decibels.
    pub fn reach(&mut self, plan: &Plan, scheme: Scheme, lowest: f64) -> Result<(Plan, Module)> {
        let ranked = self.ranked_parts(plan, SEARCHED_PARTS)?;
        let parts: Vec<_> = ranked.iter().map(|(part, _)| &part[..]).collect();
        for &finer in scheme.finer() {
            let mut reaches = |parts: &[&[OpAt]]| -> Result<bool> {
                let plan = self.promoted(plan, parts, finer)?;
                let module = self.build(&plan)?;
                Ok(self.snr(&module, Share::HELD_OUT)? >= lowest)
            };
            if !reaches(&parts)? {
                continue;
            }
            let (mut too_few, mut enough) = (0, parts.len());
            while too_few + 1 < enough {
                let middle = too_few.midpoint(enough);
                *(if reaches(&parts[..middle])? { &mut enough } else { &mut too_few }) = middle;
            }
            // A part may be needless once a later one is promoted.
            let mut chosen = parts[..enough].to_vec();
            for position in (0..enough.saturating_sub(1)).rev() {
                let part = chosen.remove(position);
                if !reaches(&chosen)? {
                    chosen.insert(position, part);
                }
            }
            let plan = self.promoted(plan, &chosen, finer)?;
            if !plan.has_any() {
                break;
            }
            let refitted = self.refitted(&plan)?;
            let holds = self.snr(&refitted, Share::HELD_OUT)? >= lowest;
            let module = if holds { refitted } else { self.build(&plan)? };
            return Ok((plan, module));
        }
        Err(unsupported!("no layer can be quantized if every output is to keep {lowest} dB"))
    }

    fn promoted(&mut self, plan: &Plan, parts: &[&[OpAt]], finer: Scheme) -> Result<Plan> {
        let mut plan = plan.clone();
        for &at in parts.iter().copied().flatten() {
            if let Some(op) = self.float.functions[at.0].operator(at.1) {
                plan.promote((at, op), finer, &self.ranges);
            }
        }
        self.settle(plan)
    }
}
