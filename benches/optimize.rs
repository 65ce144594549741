//! Times `optimize` on 15,000 and 150,000 operators. Anything worse than linear shows as a ratio
//! above 10.

use std::fmt::Write;
use std::time::Instant;

use anyhow::Result;
use tflir::{Module, OptimizeOptions};

const ROW: &str = "tensor<1x4xf32>";

/// A name, whether it is repaired for TFLite Micro, and the ops that are applied in turn. Each takes
/// the last result as `%x`.
const WORKLOADS: [(&str, bool, &[&str]); 5] = [
    ("nothing to do", false, &["tanh(%x)"]),
    ("layers that fuse", false, &["fully_connected(%x, %w, %c)", "mul(%x, %c)", "relu(%x)"]),
    ("one long chain", false, &["relu(%x)"]),
    ("users of one value", false, &["add(%x, %x0)", "relu(%x)"]),
    ("ops to rewrite", true, &["relu_n1_to_1(%x)", "neg(%x)"]),
];

fn main() -> Result<()> {
    println!("{:24}{:>8}{:>8}{:>9}", "workload", "ops", "after", "ms");
    for (name, micro, ops) in WORKLOADS {
        for count in [15_000, 150_000] {
            let (model, _warnings) = Module::parse(&*text(ops, count)?)?.export()?;
            let (mut options, start) = (OptimizeOptions::default(), Instant::now());
            options.target.micro = micro;
            let (_result, report, _warnings) = model.optimize_with(&options)?;
            let time = start.elapsed().as_millis();
            println!("{name:24}{count:8}{:8}{time:9}", report.after.operators);
        }
    }
    Ok(())
}

fn text(ops: &[&str], count: usize) -> Result<String> {
    let mut text = format!("func.func @main(%x0: {ROW}) -> {ROW} {{\n");
    for (index, op) in ops.iter().cycle().take(count).enumerate() {
        let (name, list) = op.trim_end_matches(')').split_once('(').unwrap_or_default();
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        for operand in list.split(", ") {
            let ty = match operand {
                "%w" => "tensor<4x4xf32>",
                "%c" => "tensor<4xf32>",
                _ => ROW,
            };
            let own = if operand == "%x0" { operand.into() } else { format!("{operand}{index}") };
            if ty != ROW {
                let value = 0.2 + index as f32 * 1e-7;
                writeln!(text, "{own} = arith.constant dense<{value:?}> : {ty}")?;
            }
            operands.push(own);
            types.push(ty);
        }
        let (result, operands, types) = (index + 1, operands.join(", "), types.join(", "));
        writeln!(text, "%x{result} = \"tfl.{name}\"({operands}) : ({types}) -> {ROW}")?;
    }
    Ok(text + &format!("return %x{count} : {ROW}\n}}"))
}
