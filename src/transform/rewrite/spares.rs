//! Tensors that only other tensors, operators' records or signatures refer to, by recorded index.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Tensor;
use crate::base::ByteString;
use crate::ir::{BlockId, EntryPoint, Function, Module, PortTarget, SignatureEntry, ValueId};

/// The recorded indices of the tensors that hold the scales and zero points of `tensor`.
fn parameters(function: &Function, tensor: Tensor<'_>) -> Vec<u32> {
    // No type can refer to a tensor, so only a record can.
    if function.overrides(tensor.id()).is_none_or(|overrides| overrides.quantization.is_none()) {
        return Vec::new();
    }
    let stored = tensor.stored().ok();
    stored.iter().flat_map(|stored| stored.parameter_tensors()).map(|index| index as u32).collect()
}

fn overridden(function: &Function) -> impl Iterator<Item = Tensor<'_>> {
    function.overridden_values().filter_map(|value| function.tensor(value))
}

/// Each tensor of the body that has its scales or zero points in other tensors, with the values of
/// those tensors.
pub fn parameter_values(function: &Function) -> Vec<(ValueId, Vec<ValueId>)> {
    let in_body = overridden(function).filter(|tensor| tensor.block() == function.body());
    let owners = in_body.map(|tensor| (tensor.id(), parameters(function, tensor)));
    let owners: Vec<_> = owners.filter(|(_, indices)| !indices.is_empty()).collect();
    if owners.is_empty() {
        return Vec::new();
    }
    let by_index: FxHashMap<_, _> = (function.values_in(function.body()))
        .filter_map(|value| Some((function.value(value).record.index()?, value)))
        .collect();
    let found =
        |indices: Vec<u32>| indices.iter().filter_map(|i| by_index.get(i)).copied().collect();
    owners.into_iter().map(|(owner, indices)| (owner, found(indices))).collect()
}

/// The indices by which a signature names tensors that are no inputs or outputs of its function.
fn offered_by(signature: &SignatureEntry) -> impl Iterator<Item = u32> {
    signature.inputs.iter().chain(&signature.outputs).filter_map(|port| match port.slot {
        PortTarget::Tensor(index) => Some(index),
        PortTarget::Position(_) => None,
    })
}

/// The indices by which the signatures of a function name its inner tensors.
pub(super) fn offered(module: &Module, function: &ByteString) -> Vec<u32> {
    let entry = EntryPoint::Function(function.clone());
    module
        .signatures
        .iter()
        .filter(|signature| signature.entry == entry)
        .flat_map(offered_by)
        .collect()
}

/// Every recorded index that something refers to, with the block that it counts in.
pub(super) fn referred_to(function: &Function, offered: &[u32]) -> FxHashSet<(BlockId, u32)> {
    let mut pending: Vec<_> = offered.iter().map(|&index| (function.body(), index)).collect();
    for tensor in overridden(function) {
        pending
            .extend(parameters(function, tensor).into_iter().map(|index| (tensor.block(), index)));
    }
    let mut spares = FxHashMap::default();
    for block in function.blocks() {
        let record = &function.block(block).record;
        let records = function.operators_in(block).filter_map(|op| op.operation().record());
        let intermediates = records.filter_map(|record| Some(&record.intermediates.as_ref()?.0));
        let listed = intermediates.chain(&record.captures).flatten();
        pending.extend(listed.map(|&index| (block, index as u32)));
        spares.extend(record.spares.iter().map(|spare| ((block, spare.index), &spare.tensor)));
    }

    let mut referred = FxHashSet::default();
    while let Some(place @ (block, _)) = pending.pop() {
        let is_new = referred.insert(place);
        if is_new && let Some(spare) = spares.get(&place) {
            pending.extend(spare.parameter_tensors().map(|index| (block, index as u32)));
        }
    }
    referred
}

/// Removes the spare tensors that nothing refers to, from each function that is `chosen`.
pub fn drop_unused(module: &mut Module, chosen: impl Fn(usize) -> bool) {
    let mut offered: FxHashMap<_, Vec<u32>> = FxHashMap::default();
    for signature in &module.signatures {
        if let EntryPoint::Function(name) = &signature.entry {
            offered.entry(name).or_default().extend(offered_by(signature));
        }
    }
    for (_, function) in module.functions.iter_mut().enumerate().filter(|(at, _)| chosen(*at)) {
        let has_spares = |&block: &BlockId| !function.block(block).record.spares.is_empty();
        let blocks: Vec<_> = function.blocks().filter(has_spares).collect();
        if blocks.is_empty() {
            continue;
        }
        let referred = referred_to(function, offered.get(&function.name).map_or(&[], |o| o));
        for block in blocks {
            let spares = &mut function.block_mut(block).record.spares;
            spares.retain(|spare| referred.contains(&(block, spare.index)));
        }
    }
}
