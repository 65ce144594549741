//! `tflir inspect --cost`

use std::io::{self, Write};

use tflir::report::{Cost, OperatorCost, SubgraphCost};

use crate::cli::terminal::{counted, section, size};

pub fn show(out: &mut dyn Write, cost: &Cost) -> io::Result<()> {
    for (index, subgraph) in cost.subgraphs.iter().enumerate() {
        show_operators(out, index, subgraph, cost)?;
    }

    let mut macs = grouped(cost.macs);
    if cost.uncounted_operators > 0 {
        macs += &format!(", without {}", counted(cost.uncounted_operators, "operator"));
        macs += " whose op or sizes are unknown";
    }
    let mut peak = size(cost.peak_activation_bytes);
    if let Some(site) = &cost.peak {
        peak += &format!(" at {site}");
    }
    if cost.unsized_tensors > 0 {
        peak += &format!(", or more: {} of unknown size", counted(cost.unsized_tensors, "tensor"));
    }
    let arena = match cost.micro_arena_bytes {
        Some(bytes) => format!("{}, or more with a vendor's or custom kernels", size(bytes)),
        None => "none; see `tflir check --runtime micro`".to_owned(),
    };
    let totals = [
        ("Multiply-accumulates", macs),
        ("Weights", size(cost.weight_bytes)),
        ("Peak activations", peak),
        ("TFLite Micro's arena", arena),
    ];
    section(out, "Cost of one run", totals.map(|(title, value)| [title.to_owned(), value]))?;

    let file_bytes = cost.file_parts.iter().map(|(_, bytes)| bytes).sum();
    let width = grouped(file_bytes).len();
    let parts = cost.file_parts.iter().map(|&(part, bytes)| (part.name(), bytes));
    let rows = parts.chain([("all", file_bytes)]).map(|(name, bytes)| {
        [name.replace('-', " "), format!("{:>width$}", grouped(bytes)), share(bytes, file_bytes)]
    });
    section(out, "Bytes of the file", rows)
}

fn show_operators(
    out: &mut dyn Write,
    index: usize,
    subgraph: &SubgraphCost,
    cost: &Cost,
) -> io::Result<()> {
    if subgraph.operators.is_empty() {
        return Ok(());
    }
    let width = grouped(subgraph.macs).len().max("MACs".len());
    let row = |[position, name, macs, share, weights, live, note]: [&str; 7]| {
        let figures = format!("{macs:>width$}  {share:>6}  {weights:>10}  {live:>10}  {note}");
        [format!("{position:>4}"), name.to_owned(), figures]
    };
    let operator = |(position, operator): (usize, &OperatorCost)| {
        let macs = operator.macs.unwrap_or(0);
        row([
            &position.to_string(),
            &operator.site.name.to_string(),
            &operator.macs.map_or("?".to_owned(), grouped),
            &if macs == 0 { String::new() } else { share(macs, cost.macs) },
            &if operator.weight_bytes == 0 { String::new() } else { size(operator.weight_bytes) },
            &size(operator.live_bytes),
            if cost.peak.as_ref() == Some(&operator.site) { "peak" } else { "" },
        ])
    };
    let header = row(["#", "op", "MACs", "share", "weights", "live", ""]);
    let rows = [header].into_iter().chain(subgraph.operators.iter().enumerate().map(operator));
    section(out, format!("Cost of each operator of subgraph {index}"), rows)
}

/// As in `1,234,567`.
fn grouped(number: u64) -> String {
    match (number / 1000, number % 1000) {
        (0, last) => last.to_string(),
        (rest, last) => format!("{},{last:03}", grouped(rest)),
    }
}

fn share(part: u64, whole: u64) -> String {
    format!("{:>5.1}%", 100.0 * part as f64 / whole as f64)
}
