//! Lists the public API in `docs/public-api.txt`, so that each change to it shows in review.
//!
//! Run it with `cargo run --example public-api`. With `-- --check` it writes nothing, and fails if
//! the listing is stale.
//!
//! It reads the HTML of `cargo doc`, which sees through macros and re-exports and needs no nightly
//! compiler.

mod page;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

const LISTING: &str = "docs/public-api.txt";
const HEADER: &str = "# Written by `cargo run --example public-api`.\n";

fn main() -> Result<()> {
    let is_check = match env::args().nth(1).as_deref() {
        None => false,
        Some("--check") => true,
        Some(_) => bail!("usage: public-api [--check]"),
    };
    env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["doc", "--lib", "--no-deps", "--target-dir"]).arg(&target);
    ensure!(cargo.status()?.success(), "cargo doc failed");

    let current = listing(&Path::new(&target).join("doc/tflir"))?;
    if !is_check {
        return fs::write(LISTING, current).context(LISTING);
    }
    let committed = fs::read_to_string(LISTING).context(LISTING)?;
    let [old, new] = [&committed, &current].map(|text| text.lines().collect::<BTreeSet<_>>());
    old.difference(&new).for_each(|line| eprintln!("- {line}"));
    new.difference(&old).for_each(|line| eprintln!("+ {line}"));
    ensure!(old == new, "{LISTING} is stale; run `cargo run --example public-api`");
    Ok(())
}

/// One line for each fact, led by the path of its item.
fn listing(docs: &Path) -> Result<String> {
    let read = |name: &str| fs::read_to_string(docs.join(name)).with_context(|| name.to_owned());
    let mut lines = BTreeSet::new();
    for (file, item) in page::items(&read("all.html")?) {
        let facts = page::facts(&read(file)?);
        ensure!(!facts.is_empty(), "{file} declares nothing; has rustdoc's HTML changed?");
        lines.extend(facts.iter().map(|fact| format!("{item}: {fact}\n")));
    }
    ensure!(!lines.is_empty(), "all.html lists nothing; has rustdoc's HTML changed?");
    Ok(HEADER.to_owned() + &lines.into_iter().collect::<String>())
}
