//! Makes a model compute with narrower numbers, chosen by what they cost on samples.
//!
//! | Part | Its job |
//! |---|---|
//! | `scheme`, `eligibility`, `hazards`, `plan` | The form that each operator takes, and why not a narrower one |
//! | `snapshot`, `bench` | Run modules on samples, and show their tensors |
//! | `preparing`, `equalize` | Give the float model operators and channels that round well |
//! | `ranges`, `encodings` | The scale of each computed tensor |
//! | `filters` | The integers of each layer's weights |
//! | `convert` | Writes all that into the IR, or takes it out again |
//! | `quantizer`, `fitting`, `losses` | Calibrate, fit layer after layer, and find those that lose the most |

mod bench;
mod convert;
mod eligibility;
mod encodings;
mod equalize;
mod filters;
mod fitting;
mod hazards;
mod losses;
mod naming;
mod plan;
mod preparing;
mod quantizer;
mod ranges;
mod scheme;
mod snapshot;

pub use bench::{Bench, Share, entries};
pub use quantizer::Job;
pub use scheme::Scheme;

use crate::base::{Result, invalid, unsupported};
use crate::ir::Module;
use crate::report::{KeptLayer, LayerLoss};
use crate::transform::optimize::{self, Goal};
use plan::Plan;
use quantizer::Quantizer;

pub struct Outcome {
    pub module: Module,
    pub kept: Vec<KeptLayer>,
    pub losses: Vec<LayerLoss>,
    /// Whether any operator was quantized.
    pub is_narrower: bool,
}

pub fn quantize(mut module: Module, job: &Job<'_>) -> Result<Outcome> {
    if optimize::is_compiled(&module) {
        return Err(unsupported!(
            "it is compiled for an NPU, has a memory plan or lists compressed constants, so its \
             tensors cannot change; quantize the model that it was made from"
        ));
    }
    convert::to_floats(&mut module)?;
    let own_rules = preparing::rules(job.scheme);
    let goal = Goal { kernels: job.kernels, repairs: job.repairs, keeps_filters: false, own_rules };
    optimize::optimize(&mut module, &goal)?;

    let skipped = naming::named(&module, job.skip)?;
    let mut quantizer = Quantizer::calibrated(module, job, &skipped)?;
    let plan = Plan::new(&quantizer.float, job.scheme, &skipped, &quantizer.ranges);
    let mut plan = quantizer.settle(plan)?;
    let losses = quantizer.worst_layers(&plan)?;
    let mut module = quantizer.refitted(&plan)?;
    if let Some(lowest) = job.min_snr {
        job.bench.ok_or_else(|| invalid!("--min-snr needs samples; give them with --data"))?;
        if quantizer.snr(&module, Share::HELD_OUT)? < lowest {
            (plan, module) = quantizer.reach(&plan, job.scheme, lowest)?;
        }
    }
    if job.scheme.needs_samples() && has_quantized_edge(&module) {
        let goal = Goal { repairs: false, own_rules: preparing::JOIN_CONVERSIONS, ..goal };
        optimize::optimize(&mut module, &goal)?;
    }
    if job.has_integer_edges {
        convert::round_float_edges(&mut module, &mut quantizer.ranges)?;
    }
    let (kept, is_narrower) = (plan.kept(&quantizer.float), plan.has_any());
    Ok(Outcome { module, kept, losses, is_narrower })
}

/// Whether an entry point takes or gives quantized integers.
pub fn has_quantized_edge(module: &Module) -> bool {
    let entries = module.functions.iter().filter(|function| function.is_entry);
    let mut edges = entries.flat_map(|entry| entry.input_tensors().chain(entry.output_tensors()));
    edges.any(|edge| edge.is_some_and(|tensor| tensor.ty().uniform().is_some()))
}
