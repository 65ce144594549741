//! A whole model as a StableHLO program that computes what LiteRT's reference kernels do.
//!
//! Shapes are inferred on a model, not on the IR. So the module is exported first, as it is for
//! `check`, which copies no weights. Then each subgraph that the entry point reaches becomes a
//! function.
//!
//! | Part | Its job |
//! |---|---|
//! | `program`, `graph`, `state` | Walk the subgraphs and their operators, and thread state through |
//! | `lists` | Give the loops that fill a list static shapes |
//! | `refusals` | List what cannot be converted, and the cut that leaves it off |
//! | `rules` | One rule an op |
//! | `source` | An operator and its tensors, as a rule sees them |
//! | `fixed` | The fixed-point arithmetic of the kernels |
//! | `build` | StableHLO operations as expressions |

mod build;
mod fixed;
mod graph;
mod lists;
mod program;
mod refusals;
mod rules;
mod source;
mod state;

use build::Consumer;
// The fast kernels take their parameters from the rules.
pub use fixed::{Multiplier, power_of_two};
use program::Program;
use refusals::Refusals;
pub use rules::{ImageSide, RowSpread, fused_bounds};
pub use source::Bounds;

use crate::base::{Result, Warning, invalid, typo, unsupported};
use crate::convert::export::{self, ExportOptions};
use crate::ir::{Function, Module};
use crate::model::{OperatorCode, StoredModel, keys};
use crate::ops::{Runtime, infer};

/// Choices for [`Module::to_stablehlo_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StablehloOptions {
    /// The key of the signature whose subgraph becomes `@main`, in place of subgraph 0.
    pub signature: Option<String>,
}

pub fn convert(module: &Module, options: &StablehloOptions) -> Result<(Module, Vec<Warning>)> {
    let (mut model, mut warnings) = export::export(module, &ExportOptions::default())?;
    let entry = entry(&model, options.signature.as_deref())?;
    if model.metadata(keys::COMPRESSION).is_some() {
        return Err(unsupported!("only TFLite Micro can read the model's compressed constants"));
    }
    let mut inference = infer::infer(&model, infer::InferOptions::default());
    let writes = lists::find_writes(&model, &inference);
    if !writes.is_empty() {
        drop(inference);
        lists::replace_writes(&mut model, &writes);
        inference = infer::infer(&model, infer::InferOptions::default());
    }
    let program = Program::new(&model, &inference, entry, Runtime::LiteRt, Consumer::Compiler);
    graph::convert(&program, program.entry)?;
    let functions = program.finish(Refusals::into_error)?;
    warnings.extend(program.warnings.take());
    Ok((Module { functions, ..Module::new() }, warnings))
}

pub fn has_rule(code: &OperatorCode) -> bool {
    rules::find(code).is_ok()
}

/// The program of a model with one operator, which gives the bits of `runtime`, and fails where its
/// kernel does.
pub fn for_interpreter(model: &StoredModel, runtime: Runtime) -> Result<Vec<Function>> {
    let inference = infer::infer(model, infer::InferOptions { runtime, ..Default::default() });
    let program = Program::new(model, &inference, 0, runtime, Consumer::Interpreter);
    graph::convert(&program, program.entry)?;
    program.finish(Refusals::into_first)
}

/// The index of the subgraph that becomes `@main`.
fn entry(model: &StoredModel, key: Option<&str>) -> Result<usize> {
    let index = match key {
        None => 0,
        Some(key) => match model.signatures.iter().find(|signature| signature.key == key) {
            Some(signature) => signature.subgraph as usize,
            None => {
                let keys = model.signatures.iter().map(|signature| &signature.key);
                let hint = typo::nearest(key, keys);
                return Err(invalid!("there is no signature \"{key}\"{hint}"));
            }
        },
    };
    if index >= model.subgraphs.len() {
        return Err(invalid!("there is no subgraph {index} to convert"));
    }
    Ok(index)
}
