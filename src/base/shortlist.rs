//! A list of warnings that stays short, and says how many it left out.

use super::{Warning, warning};

/// A mistake that is repeated all over a text should not flood the terminal.
const MOST_SHOWN: usize = 20;

#[derive(Default)]
pub struct Shortlist {
    shown: Vec<Warning>,
    more: usize,
}

impl Shortlist {
    /// The warning is made only if it is shown, since finding its place can be costly.
    pub fn add(&mut self, warning: impl FnOnce() -> Warning) {
        if self.shown.len() < MOST_SHOWN {
            self.shown.push(warning());
        } else {
            self.more += 1;
        }
    }

    pub fn finish(mut self) -> Vec<Warning> {
        match self.more {
            0 => {}
            1 => self.shown.push(warning!(Truncated, "1 more warning")),
            more => self.shown.push(warning!(Truncated, "{more} more warnings")),
        }
        self.shown
    }
}
