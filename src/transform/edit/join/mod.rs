//! Makes one model of two: a chain, or two entry points side by side.
//!
//! Both are exported first, so that every tensor and buffer has an index. The second's names and
//! indices are then moved clear of the first's, and both are imported again.

mod card;
mod chain;
mod files;
mod indices;
mod merge;
mod names;
mod seam;

use std::fmt;

use super::fresh::FreshNames;
use super::{offer, shapes};
use crate::base::{Context, Result, Warning, unsupported};
use crate::convert::export::{ExportOptions, export};
use crate::convert::import::{ImportOptions, import};
use crate::convert::indexed;
use crate::ir::Module;
use crate::model::StoredModel;
use crate::ops;
use seam::Seam;

/// Feeds outputs of `first` to inputs of `second`: those that `connections` name, or all in order.
pub fn chain(
    first: &Module,
    second: &Module,
    connections: &[(&str, &str)],
) -> Result<(Module, Vec<Warning>)> {
    let halves = [first, second];
    let seam = Seam::between(halves, connections)?;
    let mut warnings = Vec::new();
    let [first, mut second] = exported(halves, &mut warnings)?;
    require_room(Half::First, &first, second.subgraphs.len() - 1)?;
    require_room(Half::Second, &second, first.subgraphs.len() - 1)?;
    let offset = first.subgraphs[0].tensors.len();
    let shift = |model: &mut StoredModel| indices::shift_entry_tensors(model, offset);
    let place = || Half::Second.to_string();
    let of_entries = indexed::follow_shift(&mut second, offset, shift).within(place)?;
    warnings.extend(of_entries.into_iter().map(|warning| warning.within(place())));
    let mut pair = Pair::new(first, second, warnings)?;
    card::chain(&mut pair, &seam)?;
    chain::link(&mut pair, &seam, offset)?;
    let (mut joined, mut warnings) = pair.merge()?;
    if seam.changes_shapes {
        if halves.into_iter().all(|half| shapes::require_runnable(half).is_ok()) {
            shapes::require_runnable(&joined).within(|| "the joined model")?;
        }
        warnings.extend(shapes::infer_shapes(&mut joined).within(|| "the joined model")?);
    }
    Ok((joined, warnings))
}

/// Keeps the entry points of both, each with a signature.
pub fn side_by_side(first: &Module, second: &Module) -> Result<(Module, Vec<Warning>)> {
    let mut warnings = Vec::new();
    let [first, second] = exported([first, second], &mut warnings)?;
    require_room(Half::First, &first, second.subgraphs.len())?;
    require_room(Half::Second, &second, first.subgraphs.len())?;
    let offset = first.subgraphs.len();
    let mut pair = Pair::new(first, second, warnings)?;
    for (half, module) in Half::BOTH.into_iter().zip(&mut pair.modules) {
        let mut keys = FreshNames::besides(module.signatures.iter().map(|old| old.key.clone()));
        offer::ensure_entry_signature(module, keys.claim(half.name().as_bytes()))?;
    }
    card::side_by_side(&mut pair, offset)?;
    pair.merge()
}

/// Exports both modules. Fails unless each has a subgraph 0.
fn exported(modules: [&Module; 2], warnings: &mut Vec<Warning>) -> Result<[StoredModel; 2]> {
    let mut one = |half: Half| -> Result<StoredModel> {
        let module = modules[half as usize];
        module.entry().within(|| half.to_string())?;
        let (model, own) = export(module, &ExportOptions::default()).within(|| half.to_string())?;
        warnings.extend(own.into_iter().map(|warning| warning.within(half.to_string())));
        Ok(model)
    };
    Ok([one(Half::First)?, one(Half::Second)?])
}

/// Fails if `model` would stop running with this many `added` subgraphs in its file.
fn require_room(half: Half, model: &StoredModel, added: usize) -> Result<()> {
    let count = model.subgraphs.len() as i64;
    let mut callees = model.operators().flat_map(|op| ops::callees(&op.options));
    if let Some(missing) = callees.find(|&callee| callee >= count) {
        return Err(unsupported!(
            "{half} calls subgraph {missing}, which it lacks, and would get one of the other model"
        ));
    }
    let mut defs = model.operators().filter_map(|op| ops::for_code(model.code(op).builtin));
    match defs.find(|def| def.claims_all_subgraphs) {
        Some(def) if added > 0 => Err(unsupported!(
            "{half} has {}, whose kernel in LiteRT would take the other model's subgraphs for its \
             own branches",
            def.name
        )),
        _ => Ok(()),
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
    fn new(
        mut first: StoredModel,
        mut second: StoredModel,
        mut warnings: Vec<Warning>,
    ) -> Result<Self> {
        names::separate_subgraphs_and_state(&mut first, &mut second)?;
        warnings.extend(indices::drop_debug_metadata(&mut second));
        let options = ImportOptions::default();
        let mut modules = [import(&first, &options)?, import(&second, &options)?];
        indices::shift_buffers_and_subgraphs(&mut modules[1], &first)?;
        names::separate_functions(&mut modules);
        Ok(Self { modules, warnings })
    }
}
