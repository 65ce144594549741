//! What becomes of the path after `-o`.

use std::fs;

use crate::support::{fail, folder_with, succeed};

const MODEL: &str = "quant_int8_full";

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = folder_with(MODEL);
    for (line, advice) in [
        ("convert model.tflite -o model.cc", "`tflir embed`"),
        ("edit model.tflite --strip -o MODEL.H", "`tflir embed`"),
        ("convert model.tflite -o model.mlir", "`tflir import`"),
        ("import model.tflite -o text.tflite", "`tflir convert`"),
        ("weights model.tflite -o weights.npz", "would hold safetensors"),
        ("convert model.tflite -o model.task", "no member"),
    ] {
        fail(&folder, line, b"", 1, advice);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    succeed(&folder, "convert model.tflite -o model.bin", b"");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::process::Command;

    use super::*;
    use crate::support::open;

    #[test]
    fn a_redirected_descriptor_keeps_what_stands_before_and_after() {
        let folder = folder_with(MODEL);
        let text = String::from_utf8(succeed(&folder, "import model.tflite", b"")).unwrap();
        symlink("/dev/stdout", folder.path().join("link")).unwrap();
        for script in [
            "echo before > log; import /dev/stdout >> log; echo after >> log",
            "{ echo before; import /dev/stdout; echo after; } > log",
            "{ echo before; import link; echo after; } > log",
            "{ echo before; import /dev/stdout; echo after; } | cat > log",
            "{ echo before >&2; import /dev/stderr; echo after >&2; } 2> log",
            "echo before > log; import /dev/fd/3 3>> log; echo after >> log",
        ] {
            let script = format!(r#"import() {{ "$0" import model.tflite -o "$1"; }}; {script}"#);
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_tflir")]).current_dir(&folder);
            assert!(shell.status().unwrap().success());
            let log = fs::read_to_string(folder.path().join("log")).unwrap();
            assert!(log == format!("before\n{text}after\n"), "{script}");
        }
    }

    #[test]
    fn a_symbolic_link_stays_one_whether_its_file_exists_or_not() {
        let folder = folder_with(MODEL);
        let path = |name| folder.path().join(name);
        fs::create_dir(path("inner")).unwrap();
        symlink("inner/second", path("first")).unwrap();
        symlink("real.tflite", path("inner/second")).unwrap();
        for _ in 0..2 {
            succeed(&folder, "convert model.tflite -o first", b"");
            assert!(path("first").is_symlink() && path("inner/second").is_symlink());
            assert!(
                fs::read(path("inner/real.tflite")).unwrap() == open(MODEL).to_bytes().unwrap()
            );
        }
    }

    #[test]
    fn a_link_that_leads_nowhere_is_refused_and_kept() {
        let folder = folder_with(MODEL);
        for (name, target) in [("cycle", "cycle"), ("lost", "absent/model.tflite")] {
            symlink(target, folder.path().join(name)).unwrap();
            fail(&folder, &format!("convert model.tflite -o {name}"), b"", 1, name);
            assert!(folder.path().join(name).is_symlink());
        }
    }

    #[test]
    fn a_replaced_file_keeps_its_owner_and_permissions() {
        let folder = folder_with(MODEL);
        let path = folder.path().join("model.tflite");
        // This takes root. For anyone else, the permissions are all that can differ.
        let _ = chown(&path, Some(1234), Some(5678));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        let facts = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = facts();
        succeed(&folder, "convert model.tflite -o model.tflite", b"");
        assert_eq!(facts(), before);
    }
}
