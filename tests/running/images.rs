//! Images as samples.

use std::fs;

use tflir::{Input, Model, Samples, WarningKind};

use crate::models::{array, assert_refused, binary, identity, output};
use crate::support::files;

fn orange() -> Samples {
    Samples::open("testdata/samples/orange.png").unwrap()
}

fn every_kind() -> Vec<std::path::PathBuf> {
    ["png", "jpg"].map(|extension| files("testdata/samples/images", extension)).concat()
}

#[test]
fn every_kind_of_file_gives_the_same_upright_pixels() {
    for (path, channels) in every_kind().iter().flat_map(|path| [(path, 1), (path, 3)]) {
        let model = identity(&format!("1x16x16x{channels}xui8"));
        let levels = output(&model, Samples::open(path).unwrap()).to_vec::<u8>().unwrap();
        for (index, level) in levels.into_iter().enumerate() {
            let (row, column) = (index / channels / 16, index / channels % 16);
            let expected = [[0, 60], [120, 240]][row / 8][column / 8];
            assert!(level.abs_diff(expected) <= 1, "{path:?} has {level} for {expected}");
        }
    }
}

#[test]
fn an_image_takes_the_size_and_the_layout_of_the_input() {
    let bytes = |shape: &str| output(&identity(&format!("{shape}xui8")), orange());
    assert_eq!(bytes("1x2x2x3"), array(&[1, 1, 2, 2, 3], &[255_u8, 51, 0].repeat(4)));
    assert_eq!(bytes("2x2x4"), array(&[1, 2, 2, 4], &[255_u8, 51, 0, 255].repeat(4)));
    assert_eq!(bytes("1x3x2x2"), array(&[1, 1, 3, 2, 2], &[[255_u8; 4], [51; 4], [0; 4]].concat()));
    assert_eq!(bytes("1x2x2"), array(&[1, 1, 2, 2], &[106_u8; 4]));
    assert_eq!(bytes("?x?x?x3").shape(), [1, 1, 3, 5, 3]);
    let signed = output(&identity("1x2x2x3xi8"), orange());
    assert_eq!(signed.to_vec::<i8>().unwrap()[..3], [127, -77, -128]);
}

#[test]
fn pixels_are_normalized_as_the_caller_or_the_metadata_says() {
    let first_pixel =
        |model: &Model, samples| output(model, samples).to_vec::<f32>().unwrap()[..3].to_vec();
    // This model ends in a `RELU`.
    let described = Model::open("testdata/metadata/metadata_with_normalization.tflite").unwrap();
    assert_eq!(first_pixel(&described, orange()), [1.0, 0.0, 0.0]);
    let chosen = orange().with_normalization(&[5.0, 1.0, -4.0], &[2.0]);
    assert_eq!(first_pixel(&described, chosen), [125.0, 25.0, 2.0]);

    let (outputs, warnings) = identity("1x2x2x3xf32").run(&orange()).unwrap();
    assert_eq!(outputs[0].array.to_vec::<f32>().unwrap()[..3], [1.0, 0.2, 0.0]);
    assert_eq!(warnings[0].kind(), WarningKind::Samples);
}

#[test]
fn what_cannot_become_an_input_is_refused() {
    let model = identity("1x2x2x3xf32");
    assert_refused(
        model.run(&orange().with_normalization(&[0.0; 2], &[1.0])),
        "the mean has 2 numbers",
    );
    assert_refused(model.run(&orange().with_normalization(&[0.0], &[0.0])), "must not be 0");
    assert_refused(
        identity("1x10xf32").run(&orange()),
        r#"the model takes "x" (@0, FLOAT32[1, 10])"#,
    );
    assert_refused(binary("add", "f32").run(&orange()), "an image needs one input");
    for path in every_kind() {
        let file = fs::read(path).unwrap();
        let cut = Input::from(&file[..file.len() * 2 / 3]);
        assert_refused(model.run(&cut.into()), "the image cannot be read");
    }
}

#[test]
fn a_jpeg_that_states_its_height_only_at_its_end_is_refused_before_it_is_decoded() {
    let jpeg = every_kind().into_iter().find(|path| path.extension().unwrap() == "jpg").unwrap();
    let mut file = fs::read(jpeg).unwrap();
    let frame = file.windows(2).position(|marker| matches!(marker, [0xFF, 0xC0 | 0xC2])).unwrap();
    file[frame + 5..][..2].fill(0);
    assert_refused(identity("1x2x2x3xf32").run(&Input::from(file).into()), "gives no height");
}
