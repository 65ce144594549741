//! Simplifies a module, and rewrites what a runtime lacks into what it has.
//!
//! | Part | Its job |
//! |---|---|
//! | `patch` | What a rule offers in the place of an operator, built apart from the graph |
//! | `rule`, `simplify`, `lower` | The rules |
//! | `kernels` | Whether a runtime takes an operator |
//! | `delicate` | The floats that must keep their bits |
//! | `driver`, `twins` | Apply rules until none fits, and drop dead and equal operators |
//! | `shapes`, `storage` | The steps that concern a whole module |
//! | `static_shapes` | The one edit that folds: it fixes dimensions, and leaves the rest alone |
//! | `proof` | Runs the model before and after |

mod delicate;
mod driver;
mod kernels;
mod lower;
mod patch;
mod proof;
mod rule;
mod shapes;
mod simplify;
mod static_shapes;
mod storage;
mod twins;

use driver::Driver;
pub use kernels::{Kernels, objection};
pub use lower::ROUNDING_RULE;
pub use patch::{Patch, Wire, float_elements};
pub use proof::prove;
pub use rule::{Fired, Rule};
pub use simplify::Clamp;
pub use static_shapes::make_static;

use super::rewrite::{Rewriter, spares};
use crate::base::{Result, limits};
use crate::ir::Module;
use crate::ir::calls::CallGraph;
use crate::model::keys;

pub struct Goal<'a> {
    /// No rule may bring in an operator that these lack.
    pub kernels: Kernels,
    /// Whether the operators that they lack are to be rewritten.
    pub repairs: bool,
    /// Whether `UINT8` filters keep their numbers, which takes more operators and memory.
    pub keeps_filters: bool,
    pub own_rules: &'a [Rule],
}

pub fn optimize(module: &mut Module, goal: &Goal<'_>) -> Result<Fired> {
    let mut fired = Fired::default();
    if is_compiled(module) {
        return Ok(fired);
    }
    module.transaction(|module| {
        let roots = uncalled(module);
        rewrite(module, goal, false, &mut fired)?;
        if goal.repairs {
            rewrite(module, goal, true, &mut fired)?;
            storage::lower_versions(module, goal.kernels, &mut fired);
        }
        let reached = CallGraph::of_module(module).reachable(roots);
        spares::drop_unused(module, |_| true);
        module.retain_functions(|position| reached[position]);
        Ok(fired)
    })
}

/// Applies rules until none fits. What one round folds may tell the next one more shapes.
fn rewrite(module: &mut Module, goal: &Goal<'_>, lowers: bool, fired: &mut Fired) -> Result<()> {
    let rules = (goal.own_rules.iter())
        .chain(simplify::RULES.iter().copied().flatten())
        .chain((lowers && goal.keeps_filters).then_some(&lower::EXACT_RULE))
        .chain(lower::RULES.iter().copied().flatten().filter(|_| lowers));
    let mut driver = Driver::new(rules.collect(), goal.kernels, module);
    for round in 1.. {
        limits::OPTIMIZING_ROUNDS.check(round)?;
        let uncertain = shapes::settle(module, goal.repairs && goal.kernels.micro)?;
        let before = fired.total();
        if lowers {
            storage::make_weights_plain(module, goal.kernels, fired)?;
        }
        for (position, delicate) in delicate::results(module).into_iter().enumerate() {
            Rewriter::run(module, position, |rewriter| {
                driver.run(rewriter, &uncertain[position], delicate, fired)
            })?;
        }
        if fired.total() == before {
            break;
        }
    }
    Ok(())
}

/// Whether addresses or encodings in the model depend on its graph staying as it is.
pub fn is_compiled(module: &Module) -> bool {
    let mut operators = module.functions.iter().flat_map(|function| function.operators());
    [keys::OFFLINE_MEMORY_ALLOCATION, keys::COMPRESSION]
        .iter()
        .any(|key| module.metadata(key).is_some())
        || operators.any(|op| op.runs_accelerator())
}

/// The functions that stay whether or not anything calls them afterwards.
fn uncalled(module: &Module) -> Vec<usize> {
    let (calls, entries) = (CallGraph::of_module(module), super::edit::entries(module));
    (0..entries.len()).filter(|&at| entries[at] || calls.calls_to(at).is_empty()).collect()
}
