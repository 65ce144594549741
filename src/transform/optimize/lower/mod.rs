//! The rules that build an operator from others, for a runtime that lacks it.
//!
//! A rule need not ask what the runtime has. It is tried only on an operator that is lacking, and
//! so are the operators of its patch in turn.

mod calls;
mod centering;
mod functions;
mod indexing;
mod layout;
mod recurrent;
mod spectra;
mod types;
mod unsigned;

pub use unsigned::{EXACT_RULE, NAME as ROUNDING_RULE};

use super::rule::{Rule, lowering};
use super::simplify::evaluate;

pub static RULES: &[&[Rule]] = &[
    &[lowering("fold-constants", &[], evaluate)],
    calls::RULES,
    unsigned::RULES,
    functions::RULES,
    indexing::RULES,
    layout::RULES,
    recurrent::RULES,
    spectra::RULES,
    types::RULES,
];
