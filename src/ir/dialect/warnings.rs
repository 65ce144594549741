//! The warnings about the operations of one function.

use super::{describe, describe_function};
use crate::base::{Shortlist, Warning, WarningKind};
use crate::ir::{Function, OpId};

pub struct OpWarnings {
    kind: WarningKind,
    list: Shortlist,
}

impl OpWarnings {
    pub fn new(kind: WarningKind) -> Self {
        Self { kind, list: Shortlist::default() }
    }

    pub fn add(&mut self, function: &Function, op: OpId, message: String) {
        self.list.add(|| Warning::new(self.kind, message).within(describe(function, op)));
    }

    pub fn finish(self, function: &Function) -> Vec<Warning> {
        let place = |warning: Warning| warning.within(describe_function(function));
        self.list.finish().into_iter().map(place).collect()
    }
}
