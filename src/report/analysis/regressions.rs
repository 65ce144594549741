//! Tells the faults that an edit has added from those that the model came with.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::check::check;
use crate::base::ByteString;
use crate::base::digest::Digest;
use crate::ir::baseline::{Baseline, KnownFault};
use crate::model::StoredModel;
use crate::report::{CheckOptions, Finding};

/// The findings of an exported model.
pub struct Verdict {
    /// The faults that its baseline lacks. Any one is a reason not to write the model.
    pub added: Vec<Finding>,
    pub others: Vec<Finding>,
}

/// The baseline for the modules that are imported from `model`.
pub fn faults(model: &StoredModel) -> Vec<KnownFault> {
    check(model, None, &CheckOptions::default()).iter().filter_map(fault).collect()
}

pub fn judge(model: &StoredModel, baseline: &Baseline) -> Verdict {
    let findings = check(model, None, &CheckOptions::default());
    let mut faults: Vec<_> = findings.iter().map(fault).collect();
    if faults.iter().any(Option::is_some) {
        let mut known: Vec<_> = baseline.faults().into_iter().map(Some).collect();
        cancel(&mut faults, &mut known, KnownFault::clone);
        // Messages give indices, names and shapes, which an edit changes while the fault stays.
        cancel(&mut faults, &mut known, |fault| (fault.kind.clone(), fault.subject.clone()));
    }
    let mut verdict = Verdict { added: Vec::new(), others: Vec::new() };
    for (finding, fault) in findings.into_iter().zip(faults) {
        let list = if fault.is_some() { &mut verdict.added } else { &mut verdict.others };
        list.push(finding);
    }
    verdict
}

fn fault(finding: &Finding) -> Option<KnownFault> {
    let Finding { kind, site, message, .. } = finding;
    finding.is_error().then(|| KnownFault {
        kind: kind.name().into(),
        subject: if site.operator.is_some() { site.name.clone() } else { ByteString::default() },
        message: Digest::default().bytes(message.as_bytes()).finish(),
    })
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
