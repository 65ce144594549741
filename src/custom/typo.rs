//! Guesses which op a misspelled name means.

use crate::ops;

const MOST_EDITS: usize = 2;

pub fn closest_op(name: &[u8]) -> Option<&'static str> {
    let name = String::from_utf8_lossy(name).to_ascii_lowercase();
    let names = ops::all().map(|def| def.name);
    // This also bounds the work for a very long name.
    let similar = names.filter(|known| known.len().abs_diff(name.len()) <= MOST_EDITS);
    let (edits, closest) = similar
        .map(|known| (strsim::levenshtein(&name, &known.to_ascii_lowercase()), known))
        .min()?;
    (edits <= MOST_EDITS).then_some(closest)
}
