//! The warnings about one function.

use std::fmt::Display;

use crate::base::{Warning, warning};
use crate::dialect;
use crate::ir::{Function, OpId};

/// Placing an op takes a walk through its block, and nobody reads a thousand warnings.
const MOST_SHOWN: usize = 20;

#[derive(Default)]
pub struct Report {
    shown: Vec<Warning>,
    more: usize,
}

impl Report {
    pub fn warn(&mut self, function: &Function, op: OpId, message: impl Display) {
        if self.shown.len() == MOST_SHOWN {
            self.more += 1;
            return;
        }
        let warning = warning!(CustomOp, "{message}").within(dialect::describe(function, op));
        self.shown.push(warning.within(format!("function @{}", function.name)));
    }

    pub fn finish(mut self, function: &Function) -> Vec<Warning> {
        if self.more > 0 {
            let warning = warning!(Truncated, "{} more warnings", self.more);
            self.shown.push(warning.within(format!("function @{}", function.name)));
        }
        self.shown
    }
}
