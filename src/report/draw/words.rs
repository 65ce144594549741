//! Names, shapes and figures, short enough for a box.

use crate::base::string::Printable;

/// The most characters on a line of a message.
pub const BOX_WIDTH: usize = 44;
pub const HEADING_WIDTH: usize = 72;

/// A model's own text, with its middle left out if it is long.
pub fn name(text: &[u8]) -> String {
    const KEPT_AT_EACH_END: usize = 18;
    let characters: Vec<char> = Printable(text).to_string().chars().collect();
    if characters.len() <= 2 * KEPT_AT_EACH_END + 1 {
        return characters.into_iter().collect();
    }
    let (start, end) = (..KEPT_AT_EACH_END, characters.len() - KEPT_AT_EACH_END..);
    characters[start].iter().chain(&['…']).chain(&characters[end]).collect()
}

/// As in `1×?×3`.
pub fn shape(dimensions: Option<&[i32]>) -> String {
    let size = |&size: &i32| if size < 0 { "?".to_owned() } else { size.to_string() };
    match dimensions {
        None => "any shape".to_owned(),
        Some([]) => "scalar".to_owned(),
        Some(dimensions) => dimensions.iter().map(size).collect::<Vec<_>>().join("×"),
    }
}

/// As in `1.2M MACs`.
pub fn macs(count: u64) -> String {
    let units = [("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)];
    match units.into_iter().find(|&(_, unit)| count as f64 >= unit) {
        Some((prefix, unit)) => format!("{:.1}{prefix} MACs", count as f64 / unit),
        None => format!("{count} MACs"),
    }
}

pub fn bytes(count: u64) -> String {
    let units = [("GiB", 30), ("MiB", 20), ("KiB", 10)];
    match units.into_iter().find(|(_, bits)| count >> bits > 0) {
        Some((unit, bits)) => format!("{:.1} {unit}", count as f64 / f64::from(1 << bits)),
        None => format!("{count} B"),
    }
}

/// The first few items, and the number of the others.
pub fn few(mut items: Vec<String>, most: usize) -> Vec<String> {
    if items.len() > most {
        let others = items.len() - (most - 1);
        items.truncate(most - 1);
        items.push(format!("and {others} more"));
    }
    items
}

/// A message on up to four lines.
pub fn wrapped(message: &str, width: usize) -> Vec<String> {
    const MOST: usize = 4;
    let mut lines: Vec<String> = Vec::new();
    for word in message.split(' ').map(|word| name(word.as_bytes())) {
        let count = lines.len();
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.push(' ');
                line.push_str(&word);
            }
            Some(line) if count == MOST => {
                line.push('…');
                break;
            }
            _ => lines.push(word),
        }
    }
    lines
}
