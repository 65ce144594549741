//! What was wrong with the model that a module came from. Export refuses to add to that.

use std::fmt;
use std::sync::Arc;

use crate::base::digest::Fingerprint;
use crate::base::{ByteString, Warning};

/// A finding of `check`, without the indices and the names that an edit may change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KnownFault {
    /// The name of the finding's kind.
    pub kind: ByteString,
    /// The op that it is about, or the part of the card. It is empty for anything else.
    pub subject: ByteString,
    /// A fingerprint of the message, which tells apart faults that are otherwise alike.
    pub message: Fingerprint,
}

type FindFaults = dyn Fn() -> Vec<KnownFault> + Send + Sync;

/// The default is that of a built module, for which every fault is new.
#[derive(Clone, Default)]
pub struct Baseline {
    /// One for each model that went into the module. Most results have no fault to compare, so the
    /// models are checked only on demand.
    sources: Vec<Arc<FindFaults>>,
    /// Whether the module is just as it was imported, so that it cannot have a new fault.
    pub is_untouched: bool,
    /// Whether it came from text that does not record its model's faults.
    pub is_unknown: bool,
    pub card: CardOrigin,
    /// Why an edit may have broken the model where no check can tell.
    pub doubt: Option<Warning>,
}

/// Where the module's `TFLITE_METADATA` came from, which decides what its faults are held against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardOrigin {
    /// From text that does not record it. Any fault may have been the model's own.
    #[default]
    Unknown,
    /// From the model, so the baseline lists the faults that it had.
    Imported,
    /// From an edit, so each of its faults is new.
    New,
}

impl Baseline {
    pub fn of(faults: Vec<KnownFault>) -> Self {
        Self::on_demand(move || faults.clone())
    }

    pub fn unknown() -> Self {
        Self { is_unknown: true, ..Self::default() }
    }

    pub fn on_demand(find: impl Fn() -> Vec<KnownFault> + Send + Sync + 'static) -> Self {
        Self { sources: vec![Arc::new(find)], ..Self::default() }
    }

    /// The baseline of a module that holds two models.
    pub fn joined(&self, other: &Self) -> Self {
        let has_unknown_card = [self.card, other.card].contains(&CardOrigin::Unknown);
        Self {
            sources: [&self.sources[..], &other.sources].concat(),
            is_untouched: false,
            is_unknown: self.is_unknown || other.is_unknown,
            card: if has_unknown_card { CardOrigin::Unknown } else { CardOrigin::Imported },
            doubt: self.doubt.clone().or(other.doubt.clone()),
        }
    }

    pub fn faults(&self) -> Vec<KnownFault> {
        self.sources.iter().flat_map(|find| find()).collect()
    }
}

impl fmt::Debug for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baseline").field("is_untouched", &self.is_untouched).finish_non_exhaustive()
    }
}
