//! Keeps some of the entry points.

use rustc_hash::FxHashSet;

use super::liveness::Liveness;
use super::{card, prune};
use crate::base::typo::nearest;
use crate::base::{ByteString, Result, Warning, invalid};
use crate::ir::{EntryPoint, Module};

pub fn keep_signatures(module: &mut Module, wanted: &[&str]) -> Result<Vec<Warning>> {
    let known: FxHashSet<_> = module.signatures.iter().map(|one| one.key.as_bytes()).collect();
    if let Some(key) = wanted.iter().find(|key| !known.contains(key.as_bytes())) {
        return Err(match known.is_empty() {
            true => invalid!("there is no signature \"{key}\"; the model has none"),
            false => invalid!("there is no signature \"{key}\"{}", nearest(key, known)),
        });
    }
    let wanted: FxHashSet<_> = wanted.iter().map(|key| key.as_bytes()).collect();
    module.signatures.retain(|signature| wanted.contains(signature.key.as_bytes()));
    let kept: FxHashSet<ByteString> = (module.signatures.iter())
        .filter_map(|signature| match &signature.entry {
            EntryPoint::Function(name) => Some(name.clone()),
            EntryPoint::Nowhere(_) => None,
        })
        .collect();
    for function in &mut module.functions {
        function.is_entry = kept.contains(&function.name);
        function.is_private = !function.is_entry;
    }
    let successor = module.functions.iter().position(|function| function.is_entry);
    let successor =
        successor.ok_or_else(|| invalid!("no signature with a subgraph would be left"))?;

    let mut main_origin = Some(0);
    if let Some(old) = module.entry_index().filter(|&old| !module.functions[old].is_entry) {
        let new = &module.functions[successor];
        main_origin = new.block(new.body()).record.index;
        let old = &mut module.functions[old];
        old.block_mut(old.body()).record.index = None;
        module.make_first(successor);
    }
    let liveness = Liveness::of(module, |_| false);
    prune::sweep(module, &liveness);

    let others = module.functions.iter().flat_map(|function| {
        function.blocks().filter_map(|block| function.block(block).record.index)
    });
    let mut origins: Vec<_> = others.filter(|&index| index != 0).map(Some).collect();
    origins.sort_unstable();
    origins.insert(0, main_origin);
    card::follow_subgraphs(module, &origins)
}
