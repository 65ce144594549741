//! Refuses to ship a model that the oldest runtime in the field could not load.
//!
//! `cargo run --example gate_deployment -- testdata/models/quant_int8_full.tflite 2.14`

use std::env;

use anyhow::{Result, bail};
use tflir::Model;
use tflir::report::{Finding, Target};

fn main() -> Result<()> {
    let [path, runtime] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: gate_deployment MODEL RUNTIME");
    };
    let mut target = Target::default();
    target.runtime = Some(runtime.parse()?);
    target.no_flex = true;

    let findings = Model::open(path)?.check(&target);
    for finding in &findings {
        eprintln!("{}: {finding}", finding.severity);
    }
    if findings.iter().any(Finding::is_error) {
        bail!("{path} must not ship to runtime {runtime}");
    }
    println!("{path} can ship to runtime {runtime}");
    Ok(())
}
