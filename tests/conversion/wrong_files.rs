//! Files that are no flatbuffer: C arrays, which are read, and the rest, which are named.

use std::fs;

use tflir::{Input, Model, Module};

use crate::support::path;

fn case(name: &str) -> Input {
    Input::map(format!("testdata/not-a-model/{name}")).unwrap()
}

fn sample() -> Vec<u8> {
    fs::read(path("quant_int8_full")).unwrap()
}

/// The sample, spelled a byte at a time in lines of twelve.
fn spelled(byte: impl Fn(u8) -> String, between_lines: &str) -> String {
    let line = |bytes: &[u8]| bytes.iter().copied().map(&byte).collect::<String>();
    sample().chunks(12).map(line).collect::<Vec<_>>().join(between_lines)
}

fn hex() -> String {
    spelled(|byte| format!("{byte:#04x}, "), "\n  ")
}

#[track_caller]
fn assert_refused(input: impl Into<Input>, reason: &str) {
    let error = Model::decode(input).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn the_error_says_what_a_file_is() {
    let mut tar = vec![0; 1024];
    tar[..12].copy_from_slice(b"model.tflite");
    tar[257..262].copy_from_slice(b"ustar");
    let utf16 = sample().into_iter().flat_map(|byte| [byte, 0]);
    let kinds = [
        (case("hex_dump.cc"), "a hex dump"),
        (case("json_from_a_web_server.tflite"), "a web server's response"),
        (case("keras_hdf5.tflite"), "HDF5"),
        (case("tensorflow_graph.tflite"), "a protobuf"),
        (tar.into(), "a tar archive"),
        (spelled(|byte| format!("{byte:02X}"), "\n").into(), "a hex dump"),
        ("0000000 001c 0000 4654 334c".into(), "a hex dump"),
        ("HAAAAFRGTDMAAA==".into(), "Base64"),
        ("HTTP/1.1 302 Found\r\n".into(), "a web server's response"),
        ("404: Not Found".into(), "a web server's response"),
        ([b"\xEF\xBB\xBF", &sample()[..]].concat().into(), "text mode"),
        ([0xFF, 0xFE].into_iter().chain(utf16).collect::<Vec<_>>().into(), "text mode"),
    ];
    for (input, kind) in kinds {
        assert_refused(input.clone(), kind);
        assert!(Module::parse(input.clone()).unwrap_err().message().contains(kind), "{kind}");
        assert!(Model::from_json(input).unwrap_err().message().contains(kind), "{kind}");
    }
}

#[test]
fn damage_by_a_transfer_in_text_mode_is_named() {
    assert_refused(case("line_ends_converted.tflite"), "line ends were converted");
    assert_refused(String::from_utf8_lossy(&sample()).into_owned(), "text mode");
    assert_refused(sample().into_iter().map(char::from).collect::<String>(), "text mode");
}

#[test]
fn a_c_array_is_read_however_it_is_written() {
    let (hex, length) = (hex(), sample().len());
    let micro = format!(
        "/* Licence: it's {{ free }} */\n#include <cstdint>\n\n#include \"model_data.h\"\n\n\
         const unsigned int g_size = {length};\nalignas(16) const unsigned char g_data[] = {{{}}};",
        spelled(|byte| format!("{byte:#x},"), "")
    );
    let sources = [
        format!("unsigned char m[] = {{\n  {hex}\n}};\nunsigned int m_len = {length};\n"),
        hex.trim_end_matches([',', ' ']).to_owned(),
        format!("\u{feff}{}", micro.replace('\n', "\r\n")),
        micro.replace('\n', "\r").replace("/* ", "// "),
        micro,
        format!(
            "#ifdef __GNUC__\n#define ALIGN \\\n  __attribute__((aligned(4))) /* {{\n*/\n#endif\n\
             static const float mean[] = {{0.5f, 1}};\nconst char* labels[] = {{\"a\", \"b\"}};\n\
             namespace a {{ const uint8_t m[{length}] ALIGN =\n{{ {} }}; }}",
            spelled(|byte| format!("{byte},\t"), "// 0x00, 1,\n/* 2, */")
        ),
        format!("PROGMEM int8_t m[] = {{{}}};", spelled(|byte| format!("{},", byte as i8), "\n")),
        format!("char m[] = {{{}}};", spelled(|byte| format!("(char)0X{byte:X}U,"), "\n")),
        format!("char m[] = {{{}}};", spelled(|byte| format!("0{byte:o},"), "\\\n")),
        format!("char m[] = {{{}}};", spelled(|byte| format!("'\\x{byte:x}',"), "\n")),
        format!("const char m[] =\n\"{}\";", spelled(|byte| format!("\\{byte:o}"), "\"\n\"")),
    ];
    let expected = Model::decode(sample()).unwrap().to_bytes().unwrap();
    for source in sources {
        let model = Model::decode(&*source).unwrap_or_else(|error| panic!("{error}"));
        assert!(model.to_bytes().unwrap() == expected, "{}", &source[..80]);
        assert_eq!(model.inspect().file_bytes, Some(length as u64));
    }
}

#[test]
fn a_damaged_c_array_is_refused_at_its_line() {
    let source = format!("unsigned char m[] = {{\n{}\n}};", hex());
    let with_third_line = |text| {
        let mut lines: Vec<_> = source.lines().collect();
        lines.insert(2, text);
        lines.join("\n")
    };
    assert_refused(with_third_line("0x100,"), "line 3, column 1: expected a number that fits");
    assert_refused(with_third_line("-129,"), "line 3, column 1: expected a number that fits");
    assert_refused(with_third_line("..."), "line 3, column 1: expected a number");
    assert_refused(with_third_line("1 2,"), "line 3, column 3: expected a comma");
    assert_refused(with_third_line("#if LARGE"), "run the preprocessor");
    assert_refused(&source[..source.len() - 3], "is the file complete?");
    assert_refused("extern const unsigned char m[];", "give the file that defines it");
}

#[test]
fn a_c_array_must_have_the_length_that_is_stated() {
    let (hex, length) = (hex(), sample().len());
    let octal = spelled(|byte| format!("\\{byte:o}"), "");
    for stated in [length - 12, length, length + 1, length + 12] {
        let sources = [
            (format!("char m[{stated}] = {{{hex}}};"), 0),
            (format!("char m[] = {{{hex}}};\nunsigned int m_len = {stated};"), 0),
            (format!("const int g_size = {stated:#x}u;\nconst char g[] = {{{hex}}};"), 0),
            (format!("char m[{stated}] = \"{octal}\";"), 1),
        ];
        for (source, terminator) in sources {
            if stated == length || stated == length + terminator {
                Model::decode(source).unwrap();
            } else {
                assert_refused(
                    source,
                    &format!("{length} bytes, but its length is given as {stated}"),
                );
            }
        }
    }
    let others = "int arena_size = 4; char arena[4]; int m_len = sizeof(m);";
    Model::decode(format!("{others} char m[] = {{{hex}}};")).unwrap();
}

#[test]
fn c_source_with_several_models_is_a_bundle() {
    let source = Input::from(format!("char fast[] = {{{0}}};\nchar exact[] = {{{0}}};", hex()));
    let members = source.members().unwrap().unwrap();
    assert_eq!(members.iter().map(tflir::Member::name).collect::<Vec<_>>(), ["fast", "exact"]);
    Model::decode(source.member("exact").unwrap()).unwrap();
    assert_refused(source, "several models");
}

#[cfg(feature = "cli")]
#[test]
fn every_command_reads_a_c_array() {
    use crate::support::succeed;

    let folder = "testdata/not-a-model";
    let model = succeed(folder, "convert c_array.cc -o -", b"");
    for file in ["c_array.cc", "c_array_after_a_comment.cc"] {
        assert_eq!(succeed(folder, &format!("diff {file} -"), &model), b"");
        for command in [
            "import",
            "inspect",
            "check",
            "dump",
            "weights -o -",
            "edit --strip -o -",
            "translate -tflite-flatbuffer-to-mlir",
        ] {
            assert!(!succeed(folder, &format!("{command} {file}"), b"").is_empty(), "{command}");
        }
    }
}
