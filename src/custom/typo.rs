//! Guesses which op a misspelled name means.

use crate::dialect;

const MOST_EDITS: usize = 2;

pub fn closest_op(name: &[u8]) -> Option<&'static str> {
    let names = dialect::all().iter().map(|def| def.name);
    // This also bounds the work for a very long name.
    let similar = names.filter(|known| known.len().abs_diff(name.len()) <= MOST_EDITS);
    let (edits, closest) = similar.map(|known| (edits(name, known.as_bytes()), known)).min()?;
    (edits <= MOST_EDITS).then_some(closest)
}

/// The Levenshtein distance, blind to case.
fn edits(from: &[u8], to: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for old in from {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, new) in to.iter().enumerate() {
            let replaced = diagonal + usize::from(!old.eq_ignore_ascii_case(new));
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[to.len()]
}
