//! The page of `tflir --help`, which lists the commands by job. `clap` has one list for all.

use std::fmt::Write;

use clap::Command;

const JOBS: &[(&str, &[&str])] = &[
    ("Look at a model", &["inspect", "check", "diff", "graph", "metadata", "weights", "dump"]),
    ("Run it", &["run", "compare"]),
    ("Change it", &["edit", "optimize", "quantize", "join", "convert"]),
    ("Work on it as text", &["import", "export", "translate"]),
    ("Take it elsewhere", &["stablehlo", "embed"]),
    ("Set up a shell", &["completions"]),
];

pub fn grouped_by_job(command: Command) -> Command {
    let styles = command.get_styles();
    let (heading, literal) = (*styles.get_header(), *styles.get_literal());
    let mut page = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (job, names) in JOBS {
        _ = writeln!(page, "\n{heading}{job}:{heading:#}");
        for subcommand in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
            _ = writeln!(page, "  {literal}{:<11}{literal:#}  {about}", subcommand.get_name());
        }
    }
    _ = write!(page, "\n{heading}Options:{heading:#}\n{{options}}");
    command.help_template(page)
}

#[test]
fn every_command_has_one_job() {
    let command = <crate::cli::Command as clap::CommandFactory>::command();
    let mut existing: Vec<_> = command.get_subcommands().map(Command::get_name).collect();
    let mut listed: Vec<_> = JOBS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
    existing.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, existing);
}
