//! The commands in the README and in `docs/` run, and print what the page shows.
#![cfg(all(unix, feature = "cli"))]

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use support::{files, succeed};

/// A line that starts with one of these needs more than `tflir`, or is this very test.
const OTHER_PROGRAMS: &[&str] = &["cargo ", "pip ", "python ", "iree-", "fuzz/"];

/// A command, and the output that the page shows for it if the block is a `console` one.
struct Example {
    command: String,
    shown: Option<Vec<String>>,
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = iter::once("README.md".into()).chain(files("docs", "md"));
    let paths = paths.chain(files("docs/guides", "md")).chain(files("docs/reference", "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// The language and the content of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for (language, block) in blocks(page) {
        for line in block.replace("\\\n", "").lines() {
            match (language, line.strip_prefix("$ ")) {
                ("sh", _) => examples.push(Example { command: line.into(), shown: None }),
                ("console", Some(command)) => {
                    examples.push(Example { command: command.into(), shown: Some(Vec::new()) });
                }
                ("console", None) => {
                    examples.last_mut().unwrap().shown.as_mut().unwrap().push(line.into());
                }
                (_, command) => assert!(command.is_none(), "{line} is not in a console block"),
            }
        }
    }
    examples.retain(|example| !OTHER_PROGRAMS.iter().any(|name| example.command.starts_with(name)));
    examples
}

/// Whether `text` is `pattern`, in which `…` stands for anything and a page may break long lines.
fn fits(pattern: &str, text: &str) -> bool {
    let [pattern, text] =
        [pattern, text].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut parts = pattern.split('…').map(str::trim);
    let rest = text.strip_prefix(parts.next().unwrap());
    let rest = parts.fold(rest, |rest, part| Some(rest?.split_once(part)?.1));
    rest.is_some_and(|rest| rest.is_empty() || pattern.ends_with('…'))
}

fn run(folder: &Path, page: &Path, Example { command, shown }: &Example) {
    let tool_folder = Path::new(env!("CARGO_BIN_EXE_tflir")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", command])
        .env("PATH", format!("{}:{}", tool_folder.display(), env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[&*output.stderr, &*output.stdout].concat()).into_owned();
    let context = format!("{}: {command}\n{said}", page.display());
    match shown {
        Some(lines) => {
            assert!(fits(&lines.join("\n"), &said), "{context}");
            let shows_failure = lines.iter().any(|line| line.starts_with(['+', '-', '~']))
                || lines.iter().any(|line| line.starts_with("error:"));
            assert_eq!(output.status.code(), Some(shows_failure.into()), "{context}");
        }
        None => assert!(output.status.success() && output.stderr.is_empty(), "{context}"),
    }
}

#[test]
fn every_command_runs_as_shown_and_writes_sound_models() {
    let mut count = 0;
    for (path, page) in pages() {
        let clone = tempfile::tempdir().unwrap();
        for folder in ["testdata", "examples"] {
            let original = fs::canonicalize(folder).unwrap();
            std::os::unix::fs::symlink(original, clone.path().join(folder)).unwrap();
        }
        for example in examples(&page) {
            run(clone.path(), &path, &example);
            count += 1;
        }
        for file in fs::read_dir(&clone).unwrap().map(|entry| entry.unwrap().file_name()) {
            if Path::new(&file).extension().is_some_and(|extension| extension == "tflite") {
                succeed(&clone, &format!("check {}", file.display()), b"");
            }
        }
    }
    assert!(count > 60, "only {count} commands were found");
}

#[test]
fn every_whole_text_exports_without_a_warning() {
    let mut count = 0;
    for (_, page) in pages() {
        for (_, text) in blocks(&page).filter(|&(language, _)| language == "mlir") {
            if text.contains("func.func") {
                succeed(".", "export - -o - --strict", text.as_bytes());
                count += 1;
            }
        }
    }
    assert!(count > 1, "only {count} texts were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
        heading.chars().filter(kept).collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        for link in page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = fs::read_to_string(target).unwrap_or_default();
            let mut headings = text.lines().filter(|line| line.starts_with('#')).map(anchor);
            let is_found = heading.is_empty() || headings.any(|own| own == heading);
            assert!(!text.is_empty() && is_found, "{}: {link}", path.display());
        }
    }
}
