//! Any model converts to StableHLO, or is refused.

use tflir::{Model, Module, PrintOptions, Result};

use super::generator::choices::Choices;
use super::rules::{ALL_CASES, spoiled};
use super::support::print;

/// The input is a model. If it is none, its bytes choose one of the cases and how to spoil it.
pub fn converts_or_is_refused(bytes: &[u8]) -> Result<()> {
    let model = Model::decode(bytes).or_else(|_| {
        Model::from_json(&*spoiled(&ALL_CASES, &mut Choices::new(bytes)).to_string())
    })?;
    let (program, _warnings) = model.import()?.to_stablehlo()?;
    let mut options = PrintOptions::default();
    options.generic = true;
    assert_is_plain(&print(&program, &options)?);
    let text = print(&program, &PrintOptions::default())?;
    Module::parse(&*text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    Ok(())
}

/// Checks that a text in the generic form has only the promised ops and types.
fn assert_is_plain(text: &str) {
    for line in text.lines() {
        // Names are the model's own text, and come last.
        let line = line.split(" loc(").next().unwrap_or_default();
        assert!(!line.contains(['!', '?', '*']), "a type is not static or not stored: {line}");
        let start = line.trim_start();
        let operation =
            if start.starts_with('%') { start.split_once(" = ").unwrap().1 } else { start };
        if let Some(name) = operation.strip_prefix('"') {
            let dialects = ["stablehlo.", "func.", "builtin.module"];
            assert!(dialects.iter().any(|dialect| name.starts_with(dialect)), "{line}");
        }
    }
}
