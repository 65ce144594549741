//! Guesses what a misspelled name means.

const MOST_EDITS: usize = 2;

/// The end of a message that offers the closest of `known`, or nothing if none is close.
pub fn suggestion<'a>(name: &[u8], known: impl IntoIterator<Item = &'a str>) -> String {
    let name = String::from_utf8_lossy(name).to_ascii_lowercase();
    // This also bounds the work for a very long name.
    let similar = known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= MOST_EDITS);
    let closest =
        similar.map(|known| (strsim::levenshtein(&name, &known.to_ascii_lowercase()), known)).min();
    match closest {
        Some((..=MOST_EDITS, closest)) => format!("; did you mean {closest}?"),
        _ => String::new(),
    }
}
