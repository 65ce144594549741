//! The rules that leave fewer operators.
//!
//! A rule need not ask whether others read what it consumes, whether its constants are larger, or
//! whether the runtime has its ops. The driver applies only a patch that gains.

mod activations;
mod constants;
mod conversions;
mod idioms;
mod layers;
mod layout;

pub use activations::Clamp;
pub use constants::{evaluate, fold, fold_shape};

use super::rule::Rule;

pub static RULES: &[&[Rule]] = &[
    constants::RULES,
    layout::RULES,
    conversions::RULES,
    activations::RULES,
    idioms::RULES,
    layers::RULES,
];
