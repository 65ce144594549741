//! Compares signatures by their keys, and their inputs and outputs by name.

use super::log::Log;
use super::models::Models;
use super::pairing::Pairing;
use super::subgraph::Comparison;
use crate::model::{SignatureDef, TensorMap};

/// `comparisons` has a place for each old subgraph.
pub fn compare(models: &Models<'_>, comparisons: &[Option<Comparison<'_>>], log: &mut Log<'_>) {
    let (old, new) = (&models.old.signatures, &models.new.signatures);
    let field = |signature: &SignatureDef| format!("signatures.{}", signature.key.abridged());
    let pairing = Pairing::by_key(old, new, |signature| &signature.key);
    for (change, signature) in pairing.singles(old, new) {
        log.add(change, field(signature), format_args!("runs subgraph {}", signature.subgraph));
    }
    for (old, new) in pairing.pairs().map(|(before, after)| (&old[before], &new[after])) {
        let field = field(new);
        log.texts(&format!("{field}.deprecated_tag"), &old.deprecated_tag, &new.deprecated_tag);
        if models.renumber_subgraph(old.subgraph.into()) != i64::from(new.subgraph) {
            log.changed(format_args!("{field}.subgraph"), old.subgraph, new.subgraph);
            continue;
        }
        let subgraph = comparisons.get(old.subgraph as usize).and_then(Option::as_ref);
        entries(&format!("{field}.inputs"), subgraph, &old.inputs, &new.inputs, log);
        entries(&format!("{field}.outputs"), subgraph, &old.outputs, &new.outputs, log);
    }
}

fn entries(
    side: &str,
    subgraph: Option<&Comparison<'_>>,
    old: &[TensorMap],
    new: &[TensorMap],
    log: &mut Log<'_>,
) {
    let field = |entry: &TensorMap| format!("{side}.{}", entry.name);
    let pairing = Pairing::by_key(old, new, |entry| &entry.name);
    for (change, entry) in pairing.singles(old, new) {
        log.add(change, field(entry), format_args!("tensor {}", entry.tensor));
    }
    for (old, new) in pairing.pairs().map(|(before, after)| (&old[before], &new[after])) {
        match subgraph {
            Some(subgraph) => {
                subgraph.compare_wire(field(new), old.tensor as i32, new.tensor as i32, log)
            }
            None => log.compare(&field(new), old.tensor, new.tensor),
        }
    }
}
