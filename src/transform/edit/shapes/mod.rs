//! Changes the shapes that a module stores.
//!
//! Inference works on a model. So each edit exports the module, which copies no weight, decides on
//! the model what is to change, and finds its way back into the module through the origins.

mod batch;
mod faults;
mod regions;
mod snapshot;
mod spread;
mod store;

use faults::Faults;
use rustc_hash::FxHashSet;
use snapshot::Snapshot;
use spread::Spread;

use super::describe::card_misfits;
use super::select::Names;
use crate::base::{Result, Warning, WarningKind, invalid, limits};
use crate::ir::Module;
use crate::ops::infer::InputShape;

pub fn infer_shapes(module: &mut Module) -> Result<Vec<Warning>> {
    checked(module, |module, snapshot, faults| {
        Spread { snapshot, faults, input_shapes: &[] }.store(module)
    })
}

pub fn set_input_shapes(module: &mut Module, shapes: &[(&str, &[i32])]) -> Result<Vec<Warning>> {
    checked(module, |module, snapshot, faults| {
        let input_shapes = &find_inputs(module, snapshot, shapes)?;
        Spread { snapshot, faults, input_shapes }.store(module)
    })
}

pub fn set_batch(module: &mut Module, size: u32) -> Result<Vec<Warning>> {
    let size = i32::try_from(size).ok().filter(|&size| size > 0);
    let size = size.ok_or_else(|| invalid!("a batch size must be from 1 to {}", i32::MAX))?;
    checked(module, |module, snapshot, faults| {
        let mut warnings = batch::set_size(module, snapshot, size)?;
        let snapshot = &Snapshot::of(module)?;
        let spread = Spread { snapshot, faults, input_shapes: &[] }.store(module)?;
        // The edit has failed by now if samples reach an op whose shapes cannot be inferred. So the
        // stored shapes of such an op still hold, and need no warning that they may be stale.
        warnings.extend(spread.into_iter().filter(|warning| warning.kind() != WarningKind::Shape));
        Ok(warnings)
    })
}

/// Fails if any operator would stop on the shapes that reach it.
pub fn require_runnable(module: &Module) -> Result<()> {
    Faults::default().require_none_added(&Snapshot::of(module)?)
}

/// Runs an edit, fails if that breaks an operator, and warns of metadata that no longer fits.
fn checked(
    module: &mut Module,
    edit: impl FnOnce(&mut Module, &Snapshot, &Faults) -> Result<Vec<Warning>>,
) -> Result<Vec<Warning>> {
    let snapshot = Snapshot::of(module)?;
    let (faults, old_misfits) = (Faults::of(&snapshot), card_misfits(module));
    let mut warnings = edit(module, &snapshot, &faults)?;
    faults.require_none_added(&Snapshot::of(module)?)?;
    // A message names the shape, so an old misfit can have a new text. Only the count tells whether
    // the edit added one.
    let misfits = card_misfits(module);
    if misfits.len() > old_misfits.len() {
        warnings.extend(misfits.into_iter().filter(|misfit| !old_misfits.contains(misfit)));
    }
    Ok(warnings)
}

fn find_inputs(
    module: &Module,
    snapshot: &Snapshot,
    shapes: &[(&str, &[i32])],
) -> Result<Vec<InputShape>> {
    let (names, inputs) = (Names::of(module), snapshot.inputs_by_value());
    let mut seen = FxHashSet::default();
    let find = |&(name, shape): &(&str, &[i32])| {
        let found = names.find(name)?[0].tensor;
        let listed = &names.tensors[found];
        let place = listed.values.iter().find_map(|&value| inputs.get(&(listed.function, value)));
        let Some(&(subgraph, tensor)) = place else {
            return Err(invalid!("{listed} is no input of the model; `--inputs` can make it one"));
        };
        if !seen.insert(found) {
            return Err(invalid!("{listed} is given two shapes"));
        }
        limits::RANK.check(shape.len())?;
        if shape.iter().any(|&size| size < 1) {
            return Err(invalid!("{listed} cannot have shape {shape:?}: sizes must be positive"));
        }
        Ok(InputShape { subgraph, tensor, shape: shape.into() })
    };
    shapes.iter().map(find).collect()
}
