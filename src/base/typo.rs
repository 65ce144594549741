//! Guesses what a misspelled name means.

use rustc_hash::FxHashSet;

use super::ByteString;

const MOST_EDITS: usize = 2;
/// How many names a message lists.
const SHOWN: usize = 5;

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

/// The end of a message about the unknown name `wanted`, with the `known` ones that are most like it.
pub fn nearest(wanted: &str, known: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    // Fused names can run to kilobytes, and an edit distance takes the product of the lengths.
    const COMPARED: usize = 48;
    const LONGEST: usize = 256;
    let wanted: String = wanted.chars().take(LONGEST).flat_map(char::to_lowercase).collect();
    let likeness = |name: &[u8]| {
        let name = String::from_utf8_lossy(name).to_lowercase();
        let likeness = match name.len().max(wanted.len()) {
            ..=COMPARED => strsim::normalized_levenshtein(&wanted, &name),
            _ => strsim::sorensen_dice(&wanted, &name),
        };
        likeness + if name.contains(&wanted) { 0.5 } else { 0.0 }
    };
    let mut seen = FxHashSet::default();
    let known = known.into_iter().map(|name| ByteString::from(name.as_ref()));
    let known = known.filter(|name| !name.is_empty() && seen.insert(name.clone()));
    let mut ranked: Vec<_> = known.map(|name| (likeness(&name), name)).collect();
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    ranked.truncate(SHOWN);
    match listing(ranked.iter().map(|(_, name)| format!("\"{name}\""))) {
        names if names.is_empty() => names,
        names => format!("; the nearest names are {names}"),
    }
}

/// The first few items, and a count of the rest.
pub fn listing(mut items: impl ExactSizeIterator<Item = String>) -> String {
    let shown = items.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match items.len() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
