//! Generates the descriptors and the typed options in `src/model/` from `schema/*.fbs`.
//!
//! Run it with `cargo run --example generate-schema`.

mod emit;
mod options;
mod parse;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

const SCHEMAS: &[&str] =
    &["model", "debug_metadata", "model_metadata", "compression_metadata", "litertlm_header"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The path and the content of each generated file.
fn generate() -> Result<[(&'static str, String); 2]> {
    let (mut descriptors, mut options) = (String::from(emit::HEADER), String::new());
    for &name in SCHEMAS {
        let path = format!("schema/{name}.fbs");
        let source = fs::read_to_string(root().join(&path)).with_context(|| path.clone())?;
        let declarations = parse::schema(&source).with_context(|| path.clone())?;
        if name == "model" {
            options = options::module(&declarations).with_context(|| path.clone())?;
        }
        emit::module(&mut descriptors, name, &declarations).context(path)?;
    }
    Ok([
        ("src/model/schema/generated.rs", descriptors),
        ("src/model/options/generated.rs", options),
    ])
}

fn main() -> Result<()> {
    let write = |(path, code)| fs::write(root().join(path), code).context(path);
    generate()?.into_iter().try_for_each(write)
}

#[test]
fn the_committed_files_are_current() -> Result<()> {
    for (path, code) in generate()? {
        let committed = fs::read_to_string(root().join(path))?;
        assert!(committed == code, "{path} is stale; run `cargo run --example generate-schema`");
    }
    Ok(())
}
