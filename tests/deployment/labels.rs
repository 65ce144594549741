//! `tflir edit --labels`

use tflir::report::{Normalization, Target};
use tflir::{ChannelOrder, ErrorKind, Model, Module};

use crate::support::{expect, export};

const LABELS: &[u8] = "red\ngreen\nblåt\n".as_bytes();

/// It scores each channel of an image.
fn classifier(shape: &str, axes: &str) -> Module {
    let text = format!(
        r#"func.func @main(%x: tensor<{shape}xf32>) -> tensor<1x3xf32>
               attributes {{tf.entry_function = {{inputs = "image", outputs = "scores"}}}} {{
             %axes = "tfl.pseudo_const"() {{value = dense<{axes}> : tensor<2xi32>}} : () -> tensor<2xi32>
             %y = "tfl.mean"(%x, %axes) {{keep_dims = false}} : (tensor<{shape}xf32>, tensor<2xi32>) -> tensor<1x3xf32>
             return %y : tensor<1x3xf32>
           }}"#
    );
    Module::parse(text).unwrap()
}

fn centered() -> Normalization {
    Normalization::new(&[127.5], &[127.5])
}

fn labelled(labels: &[u8]) -> tflir::Result<Model> {
    let mut module = classifier("1x8x8x3", "[1, 2]");
    module.set_labels(labels, Some(&centered()))?;
    Ok(export(&module))
}

#[test]
fn a_float_image_classifier_gets_all_that_mediapipe_needs() {
    let model = labelled(LABELS).unwrap();
    expect("labels.json", &model.exact_metadata_json().unwrap().unwrap().0);
    assert_eq!(model.attached_files().unwrap(), [("labels.txt".into(), LABELS.to_vec())]);
    assert_eq!(model.check(&Target::default()), []);
}

#[test]
fn how_the_file_was_saved_changes_no_byte() {
    let plain = labelled(LABELS).unwrap().to_bytes().unwrap();
    let utf16 =
        "\u{feff}red\r\ngreen\r\nblåt\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "red\ngreen\nblåt",
        "red \rgreen\t\rblåt",
        "red\ngreen\nblåt\n\n",
        "\u{feff}red\r\ngreen\r\nblåt\r\n\r\n",
    ];
    for labels in texts.map(Vec::from).into_iter().chain([utf16]) {
        assert!(labelled(&labels).unwrap().to_bytes().unwrap() == plain, "{labels:?}");
    }
}

#[test]
fn labels_that_do_not_fit_are_refused() {
    for (labels, reason) in [
        (
            &b"a\nb\n"[..],
            "each of the 2 labels: output \"scores\" has 3; is a label for the background",
        ),
        (b"a\nb\nc\nd\n", "each of the 4 labels"),
        (b"a\nb\n\xe5\n", "not UTF-8"),
        (b"\r\n", "no labels"),
    ] {
        let error = labelled(labels).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
    let error = classifier("1x8x8x3", "[1, 2]").set_labels(LABELS, None).unwrap_err();
    assert!(error.message().contains("--mean 127.5 --std 127.5"), "{error}");
}

#[test]
fn an_image_that_mediapipe_cannot_feed_is_refused_until_the_model_takes_pixels() {
    let by_channel = Normalization::new(&[120.0, 110.0, 100.0], &[60.0]);
    for (mut module, levels) in [
        (classifier("1x3x8x8", "[2, 3]"), centered()),
        (classifier("1x8x8x3", "[1, 2]"), by_channel),
    ] {
        module.set_labels(LABELS, Some(&levels)).unwrap();
        let error = module.export().unwrap_err();
        assert!(
            error.kind() == ErrorKind::Broken && error.message().contains("--pixels"),
            "{error}"
        );
        module.take_pixels(ChannelOrder::Rgb, None).unwrap();
        assert_eq!(export(&module).check(&Target::default()), []);
    }
}

#[test]
fn a_series_from_three_sensors_is_no_image() {
    let mut module = classifier("1x128x1x3", "[1, 2]");
    module.set_labels(LABELS, None).unwrap();
    assert_eq!(export(&module).check(&Target::default()), []);
}

#[test]
fn new_labels_replace_the_old_ones_and_nothing_else() {
    let mut module = classifier("1x8x8x3", "[1, 2]");
    module.set_metadata_json(r#"{ "author": "someone" }"#, &[]).unwrap();
    assert_eq!(module.attach_files(&[("labels.txt", b"notes")]).unwrap(), []);
    module.set_labels(LABELS, Some(&centered())).unwrap();
    module.set_labels(b"r\ng\nb", None).unwrap();
    let model = export(&module);
    let files =
        [("labels.txt".into(), b"notes".to_vec()), ("labels_2.txt".into(), b"r\ng\nb\n".to_vec())];
    assert_eq!(model.attached_files().unwrap(), files);
    let card = model.inspect().card.unwrap();
    assert_eq!((card.author, &card.inputs[0].normalization), ("someone".into(), &Some(centered())));
}

#[cfg(feature = "cli")]
#[test]
fn with_pixels_the_mean_and_the_std_go_into_the_model() {
    use crate::support::{fail, succeed};

    let folder = tempfile::tempdir().unwrap();
    classifier("1x3x8x8", "[2, 3]").write(folder.path().join("model.tflite")).unwrap();
    let line = "edit model.tflite -o - --pixels bgr --mean 104,117,123 --labels -";
    let card = Model::decode(succeed(&folder, line, LABELS)).unwrap().inspect().card.unwrap();
    assert_eq!(card.inputs[0].normalization, None);
    fail(&folder, "edit model.tflite -o - --mean 104", b"", 2, "--pixels");
}

#[test]
fn a_grey_image_and_a_stored_batch_are_refused() {
    let mut grey = tflir::read("examples/firmware/shapes.tflite").unwrap();
    let labels = std::fs::read("examples/firmware/labels.txt").unwrap();
    let error = grey.set_labels(&labels, Some(&centered())).unwrap_err();
    assert!(error.message().contains("--pixels"), "{error}");

    grey.take_pixels(ChannelOrder::Rgb, Some(&centered())).unwrap();
    grey.set_labels(&labels, None).unwrap();
    assert_eq!(export(&grey).check(&Target::default()), []);
    grey.set_batch(2).unwrap();
    let findings = grey.check().unwrap();
    assert!(findings[0].message().contains("[2, 32, 32, 3]"), "{findings:?}");
}

#[test]
fn a_batch_of_one_does_not_fit_one_label() {
    let mut module = labelled(b"a\nb\nc\n").unwrap().import().unwrap();
    module.attach_files(&[("labels.txt", b"only\n")]).unwrap();
    assert!(module.export().unwrap_err().to_string().contains("the 1 labels"));
}
