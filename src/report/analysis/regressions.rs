//! Tells the faults that an edit has added from those that the model came with.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::card;
use super::check::check;
use crate::base::ByteString;
use crate::base::digest::Digest;
use crate::file::metadata::fit::{Misfit, Topic};
use crate::ir::baseline::{CardOrigin, KnownFault};
use crate::ir::{Arrangement, Module};
use crate::model::StoredModel;
use crate::ops::infer::{self, InferOptions};
use crate::report::{CheckOptions, Finding, FindingKind, Severity, Site, Target};

/// The kind of a known fault that is a misfit of the card.
const CARD: &str = "card";

/// The findings of an exported model.
#[derive(Default)]
pub struct Verdict {
    /// The faults that its baseline lacks. Any one is a reason not to write the model.
    pub added: Vec<Finding>,
    /// The faults that the baseline lacks too, but that are no such reason.
    pub cautions: Vec<Finding>,
    /// The errors that the baseline has, and the warnings.
    pub others: Vec<Finding>,
}

/// The baseline for the modules that are imported from `model`.
pub fn faults(model: &StoredModel) -> Vec<KnownFault> {
    let findings = check(model, None, &CheckOptions::default());
    let errors = findings.iter().filter_map(of_error);
    errors.chain(card::misfits(model).iter().map(of_misfit)).collect()
}

/// `model` is what `module` was exported to.
pub fn judge(model: &StoredModel, module: &Module) -> Verdict {
    let (findings, misfits) = (check(model, None, &CheckOptions::default()), card::misfits(model));
    let of_card = misfits.iter().map(|misfit| Some(of_misfit(misfit)));
    let mut faults: Vec<_> = findings.iter().map(of_error).chain(of_card).collect();
    if faults.iter().any(Option::is_some) {
        let mut known: Vec<_> = module.baseline.faults().into_iter().map(Some).collect();
        if module.baseline.card == CardOrigin::New {
            known.retain(|fault| fault.as_ref().is_some_and(|fault| fault.kind != CARD));
        }
        cancel(&mut faults, &mut known, KnownFault::clone);
        // Messages give indices, names and shapes, which an edit changes while the fault stays.
        cancel(&mut faults, &mut known, |fault| (fault.kind.clone(), fault.subject.clone()));
    }

    let mut is_new = faults.iter().map(Option::is_some);
    let mut verdict = Verdict::default();
    for (finding, is_new) in findings.into_iter().zip(&mut is_new) {
        let list = if is_new { &mut verdict.added } else { &mut verdict.others };
        list.push(finding);
    }
    // Stored text must keep exporting if any runtime accepts its model.
    if module.baseline.is_unknown && !verdict.added.is_empty() && !stops_every_runtime(model) {
        verdict.cautions.append(&mut verdict.added);
    }
    for (Misfit { topic, message }, _) in misfits.into_iter().zip(is_new).filter(|(_, new)| *new) {
        let list = if stops(topic, module) { &mut verdict.added } else { &mut verdict.cautions };
        let (severity, kind) = (Severity::Warning, FindingKind::Metadata);
        list.push(Finding { severity, kind, site: Site::default(), message });
    }
    verdict
}

/// Whether an operator surely fails in LiteRT, and TFLite Micro has an error too.
fn stops_every_runtime(model: &StoredModel) -> bool {
    let inference = infer::infer(model, InferOptions::default());
    let micro = CheckOptions::from(Target { micro: true, ..Target::default() });
    inference.violations().any(|(.., violation)| violation.is_fatal())
        && check(model, None, &micro).iter().any(Finding::is_error)
}

/// Whether a misfit that the baseline lacks is a reason not to write the model.
fn stops(topic: Topic, module: &Module) -> bool {
    match module.baseline.card {
        CardOrigin::New => true,
        // The card stays true when a model gets the batch or the type that was asked for.
        CardOrigin::Imported => ![Topic::MediaPipe, Topic::Newer].contains(&topic),
        // Hardly any model has this fault of its own, so it comes from an edit of the text.
        CardOrigin::Unknown => topic == Topic::Order && module.layout == Arrangement::Recorded,
    }
}

fn of_error(finding: &Finding) -> Option<KnownFault> {
    let Finding { kind, site, message, .. } = finding;
    let op = if site.operator.is_some() { site.name.clone() } else { ByteString::default() };
    finding.is_error().then(|| known(kind.name(), op, message))
}

fn of_misfit(misfit: &Misfit) -> KnownFault {
    known(CARD, misfit.topic.name().into(), &misfit.message)
}

fn known(kind: &str, subject: ByteString, message: &str) -> KnownFault {
    let message = Digest::default().bytes(message.as_bytes()).finish();
    KnownFault { kind: kind.into(), subject, message }
}

/// Strikes out pairs of a `found` and a `known` fault that have the same key.
fn cancel<K: Eq + Hash>(
    found: &mut [Option<KnownFault>],
    known: &mut [Option<KnownFault>],
    key: impl Fn(&KnownFault) -> K,
) {
    let mut unpaired = FxHashMap::<K, Vec<_>>::default();
    for slot in known {
        if let Some(key) = slot.as_ref().map(&key) {
            unpaired.entry(key).or_default().push(slot);
        }
    }
    for slot in found {
        if let Some(twin) = slot.as_ref().and_then(|fault| unpaired.get_mut(&key(fault))?.pop()) {
            (*slot, *twin) = (None, None);
        }
    }
}
