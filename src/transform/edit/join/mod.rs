//! Makes one model of two: a chain, or two entry points side by side.
//!
//! Each must have a recorded index for every tensor and buffer, as an imported module does. The
//! second's names and indices are then moved clear of the first's.

mod card;
mod chain;
mod files;
mod indices;
mod merge;
mod names;
mod seam;
mod state;
mod walk;

use std::fmt;

use super::fresh::FreshNames;
use super::{offer, shapes, strip};
use crate::base::{Context, Result, Warning, unsupported};
use crate::convert::export::{ExportOptions, export};
use crate::convert::import::{ImportOptions, import};
use crate::convert::indexed;
use crate::ir::record::OptionsRecord;
use crate::ir::{MetadataEntry, Module};
use crate::model::keys::DEBUG_METADATA;
use crate::ops::{self, OpRole};
use seam::Seam;

/// Feeds outputs of `first` to inputs of `second`: those that `connections` name, or all in order.
pub fn chain(
    first: &Module,
    second: &Module,
    connections: &[(&str, &str)],
) -> Result<(Module, Vec<Warning>)> {
    let seam = Seam::between([first, second], connections)?;
    // The two entry points become one subgraph.
    let mut pair = Pair::new([first, second], 1)?;
    let offset = indices::tensor_count(&pair.modules[0].functions[0]);
    indices::shift_entry_tensors(&mut pair.modules[1], offset);
    card::chain(&mut pair, &seam)?;
    chain::link(&mut pair, &seam, offset as usize)?;
    let (mut joined, mut warnings) = pair.merge()?;
    if seam.changes_shapes {
        if [first, second].into_iter().all(|half| shapes::require_runnable(half).is_ok()) {
            shapes::require_runnable(&joined).within(|| "the joined model")?;
        }
        warnings.extend(shapes::infer_shapes(&mut joined).within(|| "the joined model")?);
    }
    Ok((joined, warnings))
}

/// Keeps the entry points of both, each with a signature.
pub fn side_by_side(first: &Module, second: &Module) -> Result<(Module, Vec<Warning>)> {
    let mut pair = Pair::new([first, second], 0)?;
    for (half, module) in Half::BOTH.into_iter().zip(&mut pair.modules) {
        let mut keys = FreshNames::besides(module.signatures.iter().map(|old| old.key.clone()));
        offer::ensure_entry_signature(module, keys.claim(half.name().as_bytes()))?;
    }
    let offset = indices::subgraph_count(&pair.modules[0]);
    card::side_by_side(&mut pair, offset)?;
    pair.merge()
}

/// A copy of `module` as if it had just been imported. Fails unless it has a subgraph 0.
fn as_imported(module: &Module) -> Result<(Module, Vec<Warning>)> {
    module.entry()?;
    if module.baseline.is_untouched {
        return Ok((module.clone(), Vec::new()));
    }
    let (model, warnings) = export(module, &ExportOptions::default())?;
    Ok((import(&model, &ImportOptions::default())?, warnings))
}

/// Fails if `module` would stop running with this many `added` subgraphs in its file.
fn require_room(half: Half, module: &Module, added: usize) -> Result<()> {
    let count = indices::subgraph_count(module) as i64;
    for op in walk::operators(module).map(|operator| operator.operation()) {
        // Import shows a call of a missing subgraph as an unknown op, with its options in a record.
        if op.role() == OpRole::UnknownBuiltin
            && let Some(OptionsRecord::Whole { stored, .. }) =
                op.record().and_then(|r| r.options.as_ref())
            && let Some(missing) = ops::callees(stored).into_iter().find(|&callee| callee >= count)
        {
            return Err(unsupported!(
                "{half} calls subgraph {missing}, which it lacks, and would get one of the other \
                 model"
            ));
        }
        if let Some(def) = op.def().filter(|def| def.litert.claims_all_subgraphs && added > 0) {
            return Err(unsupported!(
                "{half} has {}, whose kernel in LiteRT would take the other model's subgraphs for \
                 its own branches",
                def.name
            ));
        }
    }
    Ok(())
}

/// Fails for an entry that counts on the indices of its own model.
fn require_movable_metadata(half: Half, module: &Module) -> Result<()> {
    // The subgraphs and operators of the first model keep their places.
    let is_debug_data =
        |entry: &MetadataEntry| half == Half::Second && entry.name == DEBUG_METADATA;
    match module.metadata.iter().find(|entry| indexed::is_opaque(entry) || is_debug_data(entry)) {
        Some(MetadataEntry { name, .. }) => Err(unsupported!(
            "the metadata \"{name}\" holds for {half} alone; `tflir edit --drop-metadata {name}` \
             drops it"
        )),
        None => Ok(()),
    }
}

/// One of the two models. It is also an index into anything that is listed for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Half {
    First,
    Second,
}

impl Half {
    const BOTH: [Self; 2] = [Self::First, Self::Second];

    fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }
}

impl fmt::Display for Half {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} model", self.name())
    }
}

/// Two modules whose functions can stand in one. In each, function 0 is subgraph 0.
struct Pair {
    modules: [Module; 2],
    warnings: Vec<Warning>,
}

impl Pair {
    /// `shared` is the number of subgraphs that the two will have in common.
    fn new(given: [&Module; 2], shared: usize) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut prepare = |half: Half| -> Result<Module> {
            let (module, own) = as_imported(given[half as usize]).within(|| half)?;
            warnings.extend(own.into_iter().map(|warning| warning.within(half)));
            require_movable_metadata(half, &module).map(|()| module)
        };
        let mut modules = [prepare(Half::First)?, prepare(Half::Second)?];
        let [first, second] = &mut modules;
        require_room(Half::First, first, indices::subgraph_count(second) - shared)?;
        require_room(Half::Second, second, indices::subgraph_count(first) - shared)?;
        second.functions.iter_mut().for_each(strip::drop_debug_data);
        names::separate(&mut modules)?;
        state::separate(&mut modules)?;
        indices::shift_buffers_and_subgraphs(&mut modules)?;
        Ok(Self { modules, warnings })
    }
}
