//! Generates `src/model/schema/generated.rs` from `schema/*.fbs`.
//!
//! Run it with `cargo run --example generate-schema`.

mod emit;
mod parse;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

const SCHEMAS: &[&str] =
    &["model", "debug_metadata", "model_metadata", "compression_metadata", "litertlm_header"];
const OUTPUT: &str = "src/model/schema/generated.rs";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn generate() -> Result<String> {
    let mut code = String::from(emit::HEADER);
    for name in SCHEMAS {
        let path = format!("schema/{name}.fbs");
        let source = fs::read_to_string(root().join(&path)).with_context(|| path.clone())?;
        let declarations = parse::schema(&source).with_context(|| path.clone())?;
        emit::module(&mut code, name, &declarations).context(path)?;
    }
    Ok(code)
}

fn main() -> Result<()> {
    fs::write(root().join(OUTPUT), generate()?).context(OUTPUT)
}

#[test]
fn the_committed_descriptors_are_current() -> Result<()> {
    let committed = fs::read_to_string(root().join(OUTPUT))?;
    assert!(committed == generate()?, "run `cargo run --example generate-schema`");
    Ok(())
}
