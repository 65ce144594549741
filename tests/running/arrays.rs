//! Arrays and folders as samples.

use std::fs;

use tflir::{ErrorKind, Input, Samples, WarningKind};

use crate::models::{QUARTERS, array, assert_refused, binary, identity, output};
use crate::support::{files, open};

/// An `.npy` file with this header.
fn npy(descr: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn every_way_to_store_an_array_means_the_same() {
    let numbers: Vec<_> = (0..12_u8).map(|number| f32::from(number) / 4.0).collect();
    let folder = "testdata/samples/arrays";
    for path in [files(folder, "npy"), files(folder, "npz")].concat() {
        let samples = Samples::open(&path).unwrap();
        assert_eq!(output(&identity("2x3xf32"), samples), array(&[2, 2, 3], &numbers), "{path:?}");
    }
}

#[test]
fn the_first_axis_of_a_result_always_counts_the_samples() {
    let cases: [(&str, &[usize], &[usize]); 6] = [
        ("2x3", &[2, 3], &[1, 2, 3]),
        ("3", &[2, 3], &[2, 3]),
        ("1x3", &[2, 1, 3], &[2, 1, 3]),
        ("1x3", &[2, 3], &[2, 1, 3]),
        ("?x3", &[2, 3], &[1, 2, 3]),
        ("?x?", &[3, 1, 2], &[3, 1, 2]),
    ];
    for (input, given, expected) in cases {
        let result = output(&identity(&format!("{input}xf32")), array(given, &[0.0_f32; 6]));
        assert_eq!(result.shape(), expected, "{input}");
    }
}

#[test]
fn an_array_is_named_as_an_edit_names_a_tensor() {
    let model = binary("sub", "i32");
    for [first, second] in [["a", "b"], ["@0", "#1"], ["0", "@0:1"], ["arr_0", "arr_1"]] {
        let arrays = [(second, array(&[2], &[1, 2])), (first, array(&[2], &[10, 20]))];
        assert_eq!(output(&model, Samples::from_arrays(arrays)), array(&[1, 2], &[9, 18]));
    }
    let model = open("quant_int8_full");
    for name in ["keras_tensor", "serving_default:keras_tensor", "serving_default_keras_tensor:0"] {
        output(&model, Samples::from_arrays([(name, array(&[1, 8, 8, 8], &[0_i8; 512]))]));
    }
}

#[test]
fn a_sample_that_does_not_fit_is_refused_with_what_was_expected() {
    let (model, pair) = (binary("sub", "i32"), array(&[2], &[1, 2]));
    let cases = [
        ("c", pair.clone(), r#""c" is for no input; the model takes "a" (@0, INT32[2]), "b""#),
        ("@0", pair.clone(), "several arrays for the input a"),
        (
            "b",
            array(&[3], &[1, 2, 3]),
            "input b: the array has the shape [3], but the input is INT32[2]",
        ),
        ("b", array(&[2], &[1.0_f32, 2.0]), "holds FLOAT32, but the input takes INT32"),
        ("b", array(&[2], &[1, 1_i64 << 31]), "INT32 cannot hold 2147483648"),
        ("b", array(&[2, 2], &[1, 2, 3, 4]), "a has 1 and b has 2"),
    ];
    for (name, other, reason) in cases {
        assert_refused(
            model.run(&Samples::from_arrays([("a", pair.clone()), (name, other)])),
            reason,
        );
    }
    assert_refused(model.run(&pair.into()), "there is no array for b");

    let floats = identity("2xf32");
    assert_refused(floats.run(&array::<f32>(&[0, 2], &[]).into()), "there are no samples");
    assert_refused(floats.run(&array(&[2], &[1e300, 0.0]).into()), "FLOAT32 cannot hold 1e300");
    assert_refused(floats.run(&array(&[2], &[1_u8, 2]).into()), "holds UINT8");
}

#[test]
fn floats_are_quantized_and_clipping_is_announced() {
    let model = identity(&format!("4x{QUARTERS}"));
    let expected = array(&[1, 4], &[-4_i8, -3, -10, 127]);
    assert_eq!(output(&model, array(&[4], &[0.1, 0.125, -1.5, 32.75])), expected);
    assert_eq!(output(&model, expected.clone()), expected);

    let (outputs, warnings) = model.run(&array(&[4], &[0.1, 0.125, -1.5, 99.0]).into()).unwrap();
    assert_eq!((&outputs[0].array, warnings[0].kind()), (&expected, WarningKind::Clipped));
    assert_refused(model.run(&array(&[4], &[f32::NAN; 4]).into()), "NaN cannot be quantized");
}

#[test]
fn text_is_read_in_both_of_numpy_s_encodings() {
    let unicode = ['é', '\0', 'a', 'b'].map(|character| u32::from(character).to_be_bytes());
    for file in [npy("'|S3'", "(2,)", b"\xC3\xA9\0ab\0"), npy("'>U2'", "(2,)", &unicode.concat())] {
        let result = output(&identity("2x!tf_type.string"), Input::from(file));
        assert_eq!(result, array(&[1, 2, 2], b"\xC3\xA9ab"));
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let run = |file: Vec<u8>| identity("?x3xf32").run(&Input::from(file).named("bad").into());
    assert_refused(run(npy("'|O'", "(1,)", b"")), "only numbers, bools and text");
    assert_refused(run(npy("[('a', '<f4')]", "(1,)", b"")), "only numbers, bools and text");
    assert_refused(
        run(npy("'<f4'", "(99999999999, 99999999999, 3)", b"")),
        "is the file complete?",
    );
    assert_refused(run(b"1,2,3\n".to_vec()), "bad: samples must be an .npy");
    for name in ["plain.npy", "stored.npz", "compressed.npz"] {
        let file = fs::read(format!("testdata/samples/arrays/{name}")).unwrap();
        assert!(run(file.clone()).is_ok());
        assert!((0..file.len()).all(|length| run(file[..length].to_vec()).is_err()), "{name}");
    }
}

#[test]
fn a_folder_is_read_in_the_order_of_its_numbers() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(Samples::open(&folder), "the folder has no .npy");
    for (name, data) in
        [("10.npy", &[3][..]), ("9.NPY", &[1, 2]), (".9.npy", &[0]), ("notes.txt", &[0])]
    {
        fs::write(folder.path().join(name), npy("'|u1'", &format!("({},)", data.len()), data))
            .unwrap();
    }
    let (outputs, warnings) = identity("ui8").run(&Samples::open(&folder).unwrap()).unwrap();
    assert_eq!(outputs[0].array, array(&[3], &[1_u8, 2, 3]));
    assert!(warnings[0].message().ends_with("no image: notes.txt"), "{warnings:?}");
}

#[test]
fn noise_is_the_same_every_time_and_has_a_limit() {
    let noise = || output(&identity("50xf32"), Samples::noise(2)).to_vec::<f32>().unwrap();
    assert_eq!(noise(), noise());
    assert_ne!(noise()[..50], noise()[50..]);
    assert!(noise().iter().all(|number| number.abs() <= 1.0));

    let huge = identity("100000x100000xf32").run(&Samples::noise(1));
    assert_eq!(huge.unwrap_err().kind(), ErrorKind::Limit);
}
