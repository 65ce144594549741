//! `optimize`: its rules, its promises and its command.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod command;
mod models;
mod rules;

use tflir::OptimizeOptions;

/// `runtime` is a release or `micro`.
fn options_for(runtime: Option<&str>) -> OptimizeOptions {
    let mut options = OptimizeOptions::default();
    options.target.micro = runtime == Some("micro");
    options.target.runtime = runtime.and_then(|release| release.parse().ok());
    options
}
