//! What `inspect` shows of `TFLITE_METADATA`.

use std::io::{self, Write};

use tflir::report::{LabelFile, ModelCard, Normalization};

use crate::cli::terminal::{counted, section};

pub fn show(out: &mut dyn Write, card: &ModelCard) -> io::Result<()> {
    let facts = [
        ("name", &card.name),
        ("version", &card.version),
        ("author", &card.author),
        ("license", &card.license),
    ];
    let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
    let mut rows: Vec<_> = facts.map(|(key, value)| [key.to_owned(), value.to_string()]).collect();
    for (side, tensors) in [("in", &card.inputs), ("out", &card.outputs)] {
        for (position, tensor) in tensors.iter().enumerate() {
            rows.push([format!("{side} {position}"), tensor.name.to_string()]);
            let details = tensor.normalization.iter().map(normalization);
            let details = details.chain(tensor.labels.iter().map(labels));
            rows.extend(details.map(|detail| [String::new(), detail]));
        }
    }
    section(out, "Described for applications", rows)
}

fn normalization(Normalization { mean, std, .. }: &Normalization) -> String {
    let numbers = |numbers: &[f32]| match numbers {
        [one] => one.to_string(),
        _ => format!("{numbers:?}"),
    };
    format!("normalization: mean {}, std {}", numbers(mean), numbers(std))
}

fn labels(file: &LabelFile) -> String {
    let locale = if file.locale.is_empty() { String::new() } else { format!(" ({})", file.locale) };
    let name = format!("{}{locale}", file.name);
    let Some(count) = file.count else { return format!("labels in {name}, which is missing") };
    let mut shown: Vec<_> = file.first.iter().map(ToString::to_string).collect();
    if count > shown.len() {
        shown.push("...".to_owned());
    }
    format!("{} in {name}: {}", counted(count, "label"), shown.join(", "))
}
