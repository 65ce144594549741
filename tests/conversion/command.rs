//! What all of `import`, `export` and `convert` do with streams, files and failures.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use tflir::Model;

use crate::support::{fail, folder_with, open, path, print, run_in, succeed};

const MODEL: &str = "quant_int8_full";

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn streams_and_files_give_the_same_bytes() {
    let folder = folder_with(MODEL);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(succeed(&folder, "import model.tflite -o model.mlir", b""), b"");
    assert_eq!(succeed(&folder, "export model.mlir -o new.tflite", b""), b"");
    assert!(read("new.tflite") == open(MODEL).to_bytes().unwrap());
    assert!(succeed(&folder, "import -", &read("model.tflite")) == read("model.mlir"));
    assert!(succeed(&folder, "export - -o -", &read("model.mlir")) == read("new.tflite"));
    assert!(succeed(&folder, "convert - -o -", &read("model.tflite")) == read("new.tflite"));
}

#[test]
fn each_flag_of_import_reaches_the_printer() {
    let model = "flex_matrix_inverse_bool_attr";
    let import = |flag| succeed(".", &format!("import {} {flag}", path(model)), b"");
    let mut module = open(model).import().unwrap();
    assert_eq!(import("--plain"), print(&module, |options| options.plain = true).as_bytes());
    assert_eq!(import("--generic"), print(&module, |options| options.generic = true).as_bytes());
    assert!(module.lift().is_empty());
    assert_eq!(import("--lift"), module.to_text().unwrap().as_bytes());
}

#[test]
fn refused_input_exits_with_1_and_wrong_usage_with_2() {
    let folder = folder_with(MODEL);
    fail(&folder, "import absent.tflite", b"", 1, "error: absent.tflite: ");
    fail(&folder, "convert - -o -", b"no model at all", 1, "error: <stdin>: ");
    fail(&folder, "export - -o -", b"\nfunc.func main", 1, "error: <stdin>:2:11: ");
    fail(&folder, "convert model.tflite -o absent/new.tflite", b"", 1, "absent");
    fail(&folder, "convert model.tflite", b"", 2, "--output");
    fail(&folder, "import model.tflite --weights somewhere", b"", 2, "somewhere");
    fail(&folder, "", b"", 2, "Usage");
}

#[test]
fn warnings_stay_out_of_the_result() {
    let editable = succeed(".", "export testdata/text/editable.json -o -", b"");
    let text = String::from_utf8(succeed(".", "import -", &editable)).unwrap();
    let output =
        run_in(".", "export - -o -", text.replace("%1, %3 {", "%1, %3 {typo, ").as_bytes());
    assert!(output.status.success() && output.stderr.starts_with(b"warning: "), "{output:?}");
    Model::decode(output.stdout).unwrap();
}

#[test]
fn the_output_can_be_the_input() {
    let folder = folder_with(MODEL);
    succeed(&folder, "convert model.tflite -o model.tflite", b"");
    let written = fs::read(folder.path().join("model.tflite")).unwrap();
    assert!(written == open(MODEL).to_bytes().unwrap());
    assert_eq!(names_in(folder.path()), ["model.tflite"]);
}

#[test]
fn a_failure_leaves_the_old_output_whole_and_nothing_else() {
    let folder = folder_with(MODEL);
    let old = fs::read(path(MODEL)).unwrap();
    let unknown_op = b"func.func @main() { \"tfl.nothing\"() : () -> () return }";
    fail(&folder, "export - -o model.tflite", unknown_op, 1, "tfl.nothing");
    fail(&folder, "convert - -o model.tflite", &old[..old.len() / 2], 1, "<stdin>");
    assert!(fs::read(folder.path().join("model.tflite")).unwrap() == old);
    assert_eq!(names_in(folder.path()), ["model.tflite"]);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_output_whole() {
    let folder = folder_with(MODEL);
    for command in ["convert", "import"] {
        let script = format!(
            r#"trap "" XFSZ; ulimit -f 2; exec "$0" {command} model.tflite -o model.tflite"#
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tflir")]).current_dir(&folder);
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert!(output.stderr.starts_with(b"error: model.tflite: "), "{output:?}");
        let kept = fs::read(folder.path().join("model.tflite")).unwrap();
        assert!(kept == fs::read(path(MODEL)).unwrap());
        assert_eq!(names_in(folder.path()), ["model.tflite"]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let model = path(MODEL);
    for line in ["import", "dump", "inspect", "convert -o -"] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_tflir"));
        let output = command.args(line.split(' ')).arg(&model).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[test]
fn buffers_move_out_of_the_flatbuffer_and_back() {
    let convert =
        |layout, model: &[u8]| succeed(".", &format!("convert - -o - --buffers {layout}"), model);
    let has = |field: &str, model: &[u8]| {
        String::from_utf8(succeed(".", "dump -", model)).unwrap().contains(field)
    };
    let inline = convert("auto", &fs::read(path(MODEL)).unwrap());
    let appended = convert("appended", &inline);
    assert!(!has(" offset: ", &inline) && has(" offset: ", &appended));
    assert!(convert("auto", &appended) == appended);
    assert!(convert("inline", &appended) == inline);
    let text = succeed(".", "import -", &inline);
    assert!(succeed(".", "export - -o - --buffers appended", &text) == appended);
}

#[test]
fn each_command_has_an_example_and_completions() {
    let output = |line: &str| String::from_utf8(succeed(".", line, b"")).unwrap();
    let (help, completions) = (output("--help"), output("completions bash"));
    let listed = help.lines().take_while(|line| *line != "Options:");
    let listed = listed.filter_map(|line| line.strip_prefix("  "));
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"import"), "{help}");
    for command in commands {
        let help = output(&format!("{command} --help"));
        let (_, examples) = help.split_once("\nExample").expect(command);
        assert!(examples.contains(&format!("tflir {command} ")), "{help}");
        assert!(completions.contains(&format!("tflir,{command})")), "{command}");
    }
}
