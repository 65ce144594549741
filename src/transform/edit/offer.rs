//! Gives the function that a runtime calls by default a signature.

use super::{Side, interface};
use crate::base::{ByteString, Result, Warning, invalid, warning};
use crate::ir::{EntryPoint, Function, Module, SignatureEntry};

pub fn add_entry_signature(module: &mut Module, key: &str) -> Result<Vec<Warning>> {
    if key.is_empty() {
        return Err(invalid!("the key of a signature cannot be empty"));
    }
    if module.signatures.iter().any(|signature| signature.key == key) {
        return Err(invalid!("there already is a signature \"{key}\""));
    }
    let mut signature = named_after_tensors(module.entry()?, key.into());
    let mut warnings = Vec::new();
    if let Some(old) = module.signatures.iter().find(|old| old.entry == signature.entry) {
        (signature.inputs, signature.outputs) = (old.inputs.clone(), old.outputs.clone());
        warnings.push(warning!(
            Signature,
            "the signature \"{}\" runs the same subgraph and stays; \
             `--keep-signature` can drop it afterwards",
            old.key.abridged()
        ));
    }
    add(module, signature)?;
    Ok(warnings)
}

/// Gives the entry point a signature with this key, unless it has one.
pub fn ensure_entry_signature(module: &mut Module, key: ByteString) -> Result<()> {
    let signature = named_after_tensors(module.entry()?, key);
    if module.signatures.iter().any(|old| old.entry == signature.entry) {
        return Ok(());
    }
    add(module, signature)
}

fn add(module: &mut Module, signature: SignatureEntry) -> Result<()> {
    let entry = module.entry_mut()?;
    (entry.is_entry, entry.is_private) = (true, false);
    module.signatures.push(signature);
    Ok(())
}

pub fn named_after_tensors(function: &Function, key: ByteString) -> SignatureEntry {
    SignatureEntry {
        key,
        entry: EntryPoint::Function(function.name.clone()),
        inputs: interface::new_ports(function, Side::Input),
        outputs: interface::new_ports(function, Side::Output),
        deprecated_tag: ByteString::default(),
    }
}
