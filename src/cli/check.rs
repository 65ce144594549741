//! `tflir check`

use std::collections::HashMap;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use tflir::report::{CheckOptions, Finding, FindingKind, Severity, Site, Target};
use tflir::{ByteString, RuntimeVersion};

use crate::cli::models::{self, ModelSource};
use crate::cli::terminal::{self, GREEN, RED, Styled, YELLOW, counted};
use crate::cli::{files, json};

/// How often the text repeats one message for one model. JSON has them all.
const REPEATS: usize = 10;

/// Finds what would stop models from loading or running
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 no errors, 1 an error in any model, 2 wrong usage.

Examples:
  tflir check models/*.tflite --runtime 2.14.0 --stock
  tflir check kws.tflite --runtime micro --allow-custom MyFrontend --deny rescale
  tflir check kws.tflite --max-size 300KiB --max-arena 64KiB --deny warnings")]
pub struct CheckArgs {
    /// The .tflite files, or .task and .litertlm bundles
    #[arg(value_name = "MODEL", required = true)]
    paths: Vec<PathBuf>,
    /// Check only this model of each bundle
    #[arg(long, value_name = "NAME")]
    member: Option<OsString>,
    /// The oldest TensorFlow Lite release that has to load them, such as 2.14.0, or `micro`; can be
    /// repeated
    #[arg(long, value_name = "VERSION|micro", value_parser = runtime)]
    runtime: Vec<RuntimeFlag>,
    /// Refuse a file that is larger, as in 300KiB or 2MB
    #[arg(long, value_name = "SIZE")]
    max_size: Option<ByteSize>,
    /// Refuse a model that needs a larger arena in TFLite Micro; implies --runtime micro
    #[arg(long, value_name = "SIZE")]
    max_arena: Option<ByteSize>,
    /// Refuse each op that this file does not name, as in CONV_2D; `#` starts a comment
    #[arg(long, value_name = "FILE")]
    allow_ops: Option<PathBuf>,
    /// Refuse each op that the stock build of the runtime lacks
    #[arg(long)]
    stock: bool,
    /// Accept a custom or Flex op that the app has a kernel for
    #[arg(long, value_name = "NAME")]
    allow_custom: Vec<String>,
    /// Judge only what this signature runs
    #[arg(long, value_name = "KEY")]
    signature: Option<String>,
    /// Leave out findings of this kind
    #[arg(long, value_name = "KIND", value_parser = kind())]
    allow: Vec<FindingKind>,
    /// Make errors of the warnings of this kind, or of all `warnings`
    #[arg(long, value_name = "KIND|warnings", value_parser = denied(), hide_possible_values = true)]
    deny: Vec<Denied>,
    /// Refuse ops that need the Flex delegate
    #[arg(long)]
    no_flex: bool,
    /// Refuse custom ops other than Flex ops
    #[arg(long)]
    no_custom: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Denied {
    Kind(FindingKind),
    Warnings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RuntimeFlag {
    Release(RuntimeVersion),
    Micro,
}

impl RuntimeFlag {
    pub fn target(self) -> Target {
        let mut target = Target::default();
        match self {
            Self::Release(release) => target.runtime = Some(release),
            Self::Micro => target.micro = true,
        }
        target
    }
}

impl fmt::Display for RuntimeFlag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Release(release) => release.fmt(f),
            Self::Micro => f.write_str("micro"),
        }
    }
}

pub fn runtime(text: &str) -> Result<RuntimeFlag, String> {
    if text == "micro" {
        return Ok(RuntimeFlag::Micro);
    }
    text.parse().map(RuntimeFlag::Release).map_err(|error| format!("{error}, nor is it `micro`"))
}

fn kind() -> impl TypedValueParser<Value = FindingKind> {
    let names = FindingKind::ALL.iter().map(|kind| kind.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<FindingKind>())
}

fn denied() -> impl TypedValueParser<Value = Denied> {
    let names = FindingKind::ALL.iter().map(|kind| kind.name()).chain(["warnings"]);
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Denied::Warnings, Denied::Kind))
}

impl CheckArgs {
    fn options(&self) -> Result<CheckOptions> {
        let with_kernels = |mut target: Target| {
            (target.stock, target.no_flex, target.no_custom) =
                (self.stock, self.no_flex, self.no_custom);
            target
        };
        let mut targets = self.runtime.iter().map(|runtime| runtime.target());
        let mut options = CheckOptions::from(with_kernels(targets.next().unwrap_or_default()));
        options.other_targets = targets.map(with_kernels).collect();
        options.allow_custom = self.allow_custom.iter().map(|name| name.clone().into()).collect();
        options.signature = self.signature.clone().map(Into::into);
        options.allow = self.allow.clone();
        for &denied in &self.deny {
            match denied {
                Denied::Kind(kind) => options.deny.push(kind),
                Denied::Warnings => options.deny_warnings = true,
            }
        }
        options.max_size = self.max_size.map(|size| size.as_u64());
        options.max_arena = self.max_arena.map(|size| size.as_u64());
        if let Some(path) = &self.allow_ops {
            options.allow_listed_ops(files::input(path)?.as_bytes());
        }
        Ok(options)
    }
}

/// The findings for one model, or why it cannot be read.
struct Verdict {
    file: ByteString,
    member: Option<ByteString>,
    findings: Result<Vec<Finding>>,
    /// The runtimes for which `optimize` can mend the errors.
    remedies: Vec<RuntimeFlag>,
}

impl Verdict {
    fn count(&self, severity: Severity) -> usize {
        match &self.findings {
            Ok(findings) => findings.iter().filter(|finding| finding.severity == severity).count(),
            Err(_) => usize::from(severity == Severity::Error),
        }
    }
}

pub fn run(mut args: CheckArgs) -> Result<ExitCode> {
    if let Some(kind) = args.allow.iter().find(|&&kind| args.deny.contains(&Denied::Kind(kind))) {
        let message = format!("--allow and --deny both name {}\n", kind.name());
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    if args.max_arena.is_some() && !args.runtime.contains(&RuntimeFlag::Micro) {
        args.runtime.push(RuntimeFlag::Micro);
    }
    let options = args.options()?;
    let verdicts: Vec<_> =
        args.paths.par_iter().flat_map(|path| check_file(path, &args, &options)).collect();
    let [errors, warnings] = [Severity::Error, Severity::Warning]
        .map(|severity| verdicts.iter().map(|verdict| verdict.count(severity)).sum::<usize>());
    if args.json {
        let models: Vec<_> = verdicts.iter().map(verdict_json).collect();
        json::print(&json!({ "errors": errors, "warnings": warnings, "models": models }))?;
    } else {
        terminal::print(|out| {
            verdicts.iter().try_for_each(|verdict| show(out, verdict))?;
            let outcome = if errors == 0 { Styled(GREEN, "ok") } else { Styled(RED, "failed") };
            let (models, errors) = (counted(verdicts.len(), "model"), counted(errors, "error"));
            writeln!(out, "{outcome}: {models}, {errors}, {}", counted(warnings, "warning"))
        })?;
    }
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_file(path: &Path, args: &CheckArgs, options: &CheckOptions) -> Vec<Verdict> {
    let verdict = |member, findings| Verdict {
        file: models::name(path),
        member,
        findings,
        remedies: Vec::new(),
    };
    let check = |source: &ModelSource| {
        let member = source.member().cloned();
        let model = match source.decode() {
            Ok(model) => model,
            Err(error) => return verdict(member, Err(error.into())),
        };
        let findings = model.check_with(options);
        let is_mendable = |runtime: &RuntimeFlag| {
            let is_own =
                |finding: &Finding| finding.is_error() && finding.kind != FindingKind::Bundle;
            // An error may also come from a flag other than the runtime.
            findings.iter().any(is_own)
                && model.check(&runtime.target()).iter().any(is_own)
                && model.can_be_repaired(&runtime.target())
        };
        let remedies = args.runtime.iter().copied().filter(is_mendable).collect();
        Verdict { remedies, ..verdict(member, Ok(findings)) }
    };
    match ModelSource::all_in(path, args.member.as_deref()) {
        Ok(sources) => sources.par_iter().map(check).collect(),
        Err(error) => vec![verdict(None, Err(error))],
    }
}

fn show(out: &mut dyn Write, verdict: &Verdict) -> io::Result<()> {
    let findings = match &verdict.findings {
        Ok(findings) => findings,
        Err(error) => return writeln!(out, "{}: {error:#}", heading(Severity::Error)),
    };
    let label = models::label(&verdict.file, verdict.member.as_ref());
    let mut totals = HashMap::<&str, usize>::new();
    findings.iter().for_each(|finding| *totals.entry(&finding.message).or_default() += 1);
    let mut shown = HashMap::<&str, usize>::new();
    for finding in findings {
        let count = shown.entry(&finding.message).or_default();
        *count += 1;
        if *count > REPEATS {
            continue;
        }
        let hidden = totals[&*finding.message].saturating_sub(REPEATS);
        let more = if *count == REPEATS && hidden > 0 {
            format!(", as in {}", counted(hidden, "later place"))
        } else {
            String::new()
        };
        let (severity, kind) = (heading(finding.severity), finding.kind.name());
        writeln!(out, "{severity}: {label}: {finding}{more} [{kind}]")?;
    }
    for runtime in &verdict.remedies {
        let (file, member) =
            (&verdict.file, verdict.member.iter().map(|name| format!(" --member {name}")));
        let command = format!(
            "tflir optimize {file}{} --runtime {runtime} -o OUT",
            String::from_iter(member)
        );
        writeln!(out, "note: `{command}` rewrites what this runtime lacks")?;
    }
    Ok(())
}

fn heading(severity: Severity) -> Styled<Severity> {
    Styled(if severity == Severity::Error { RED } else { YELLOW }, severity)
}

fn verdict_json(verdict: &Verdict) -> Json {
    let findings = match &verdict.findings {
        Ok(findings) => json!(findings),
        Err(error) => json!([{
            "severity": Severity::Error,
            "kind": "unreadable",
            "site": Site::default(),
            "message": format!("{error:#}"),
        }]),
    };
    json!({
        "file": verdict.file,
        "member": verdict.member,
        "findings": findings,
        "repairable": !verdict.remedies.is_empty(),
    })
}
