//! `tflir stablehlo`

#[cfg(feature = "cli")]
mod command;
#[path = "../fuzzing/mod.rs"]
mod fuzzing;
mod models;
mod rules;
#[path = "../support/mod.rs"]
mod support;

// The generated descriptors look for their types at the root of the crate.
use fuzzing::schema;
use tflir::Model;

/// The program after its warnings, or else the refusal.
fn outcome(model: &Model) -> Result<String, String> {
    let converted = model.import().unwrap().to_stablehlo();
    let (program, warnings) = converted.map_err(|error| format!("// error: {error}\n"))?;
    let warnings = warnings.iter().map(|warning| format!("// warning: {warning}\n"));
    Ok(warnings.chain([program.to_text().unwrap()]).collect())
}
