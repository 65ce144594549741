//! Renames tensors, and the inputs and outputs of signatures.

use rustc_hash::{FxHashMap, FxHashSet};

use super::select::{Names, PortId};
use crate::base::{Result, invalid};
use crate::ir::Module;

/// All old names are looked up first, so that two can trade places.
pub fn rename(module: &mut Module, pairs: &[(&str, &str)]) -> Result<()> {
    let names = Names::of(module);
    let (mut tensors, mut ports) = (Vec::new(), Vec::new());
    let mut seen = FxHashSet::default();
    for &(old, new) in pairs {
        if new.is_empty() {
            return Err(invalid!("the new name for \"{old}\" is empty"));
        }
        for meaning in names.find(old)? {
            if !seen.insert(meaning) {
                return Err(invalid!("\"{old}\" is renamed twice"));
            }
            match meaning.port {
                Some(port) => ports.push((port, new)),
                None => tensors.push((meaning.tensor, new)),
            }
        }
    }
    // A tensor that was given by its index renames the same ports as if it was given by its name,
    // except those that another pair renames.
    for &(tensor, new) in &tensors {
        let unnamed = names.namesakes(tensor).filter(|meaning| !seen.contains(meaning));
        ports.extend(unnamed.filter_map(|meaning| Some((meaning.port?, new))));
    }
    let mut listed = names.tensors;

    for &(at, new) in &tensors {
        listed[at].rename(module, new.into());
    }
    let mut holders: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (at, tensor) in listed.iter().enumerate() {
        holders.entry((tensor.function, tensor.block, &tensor.name)).or_default().push(at);
    }
    for &(at, new) in &tensors {
        let tensor = &listed[at];
        let holders = &holders[&(tensor.function, tensor.block, &tensor.name)];
        if let Some(&other) = holders.iter().find(|&&other| other != at) {
            return Err(invalid!("the name \"{new}\" is taken by the tensor {}", listed[other]));
        }
    }
    rename_ports(module, &ports)
}

fn rename_ports(module: &mut Module, ports: &[(PortId, &str)]) -> Result<()> {
    for &(PortId { signature, side, position }, new) in ports {
        side.ports_mut(&mut module.signatures[signature])[position].name = new.into();
    }
    let mut counts: FxHashMap<_, FxHashMap<&[u8], usize>> = FxHashMap::default();
    for &(PortId { signature: index, side, .. }, new) in ports {
        let signature = &module.signatures[index];
        let counts = counts.entry((index, side)).or_insert_with(|| {
            let mut counts = FxHashMap::default();
            side.ports(signature)
                .iter()
                .for_each(|port| *counts.entry(&*port.name).or_default() += 1);
            counts
        });
        if counts[new.as_bytes()] > 1 {
            let (key, side) = (&signature.key, side.name());
            return Err(invalid!(
                "the name \"{new}\" is taken by an {side} of the signature \"{key}\""
            ));
        }
    }
    Ok(())
}
