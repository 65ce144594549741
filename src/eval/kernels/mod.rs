//! The kernels of the ops that take the time, and of those that StableHLO cannot state.

use super::kernel::{Kernel, Task};
use crate::model::OperatorCode;

pub fn prepare(_: &Task<'_>) -> Option<Box<dyn Kernel>> {
    None
}

pub fn stands_alone(_: &OperatorCode) -> bool {
    false
}
