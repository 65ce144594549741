//! `tflir edit --pixels`

use serde_json::{Value as Json, json};
use tflir::report::{Normalization, Target};
use tflir::{Array, ChannelOrder, Model, Module, RunOptions, TensorType, WarningKind};

use crate::support::export;

const PIXELS: usize = 256;
const IMAGENET: [&[f32]; 2] = [&[123.675, 116.28, 103.53], &[58.395, 57.12, 57.375]];
const CENTERED: [&[f32]; 2] = [&[127.5], &[127.5]];
const UNIT: [&[f32]; 2] = [&[0.0], &[255.0]];

/// A model whose output shows what its input holds.
fn mirror(shape: &str, element: &str) -> Module {
    let (ty, floats) = (format!("tensor<{shape}x{element}>"), format!("tensor<{shape}xf32>"));
    let op = match element {
        "f32" => "\"tfl.maximum\"(%x, %x) : (TY, TY)",
        _ if element.starts_with('!') => "\"tfl.dequantize\"(%x) : (TY)",
        _ => "\"tfl.cast\"(%x) : (TY)",
    };
    let text = format!(
        "func.func @main(%x: TY) -> {floats} {{ %y = {op} -> {floats} return %y : {floats} }}"
    );
    Module::parse(text.replace("TY", &ty)).unwrap()
}

fn normalization([mean, std]: [&[f32]; 2]) -> Normalization {
    Normalization::new(mean, std)
}

/// Each color goes through every level, in an order of its own.
fn level(pixel: usize, color: usize) -> u8 {
    (pixel * [1, 7, 11][color] + 40 * color) as u8
}

fn seen(model: &Model, micro: bool) -> Vec<f32> {
    let image: Vec<_> = (0..3 * PIXELS).map(|index| level(index / 3, index % 3)).collect();
    let (image, mut options) =
        (Array::from_slice(&[1, 8, 32, 3], &image).unwrap(), RunOptions::default());
    options.micro = micro;
    model.run_with(&image.into(), &options).unwrap().0[0].array.to_vec().unwrap()
}

fn ops(model: &Model) -> Vec<String> {
    model.inspect_operators().map(|op| op.site.name.to_string()).collect()
}

#[test]
fn the_model_sees_what_its_training_gave_it_and_still_runs_in_micro() {
    let elements = [
        ("f32", 1e-5),
        ("!quant.uniform<i8:f32, 0.02:-10>", 0.02),
        ("!quant.uniform<u8:f32, 0.02:118>", 0.02),
        ("!quant.uniform<i16:f32, 0.0001>", 0.0003),
    ];
    let shapes = ["1x8x32x3", "?x8x32x3", "1x3x8x32", "1x8x32x1", "1x1x8x32"];
    for ((element, step), shape) in
        elements.into_iter().flat_map(|it| shapes.map(|shape| (it, shape)))
    {
        let channels = if shape.contains("x3x") || shape.ends_with('3') { 3 } else { 1 };
        let all = if channels == 3 { &[IMAGENET, CENTERED, UNIT][..] } else { &[CENTERED, UNIT] };
        for (levels, order) in
            all.iter().flat_map(|&it| [(it, ChannelOrder::Rgb), (it, ChannelOrder::Bgr)])
        {
            let mut module = mirror(shape, element);
            assert_eq!(module.take_pixels(order, Some(&normalization(levels))).unwrap(), []);
            let model = export(&module);
            for (index, &got) in seen(&model, true).iter().enumerate() {
                let is_planar = shape.ends_with("32");
                let (pixel, channel) = if is_planar {
                    (index % PIXELS, index / PIXELS)
                } else {
                    (index / channels, index % channels)
                };
                let [red, green, blue] = [0, 1, 2].map(|color| f32::from(level(pixel, color)));
                let (wanted, slack) = match (channels, order) {
                    (1, _) => (0.299 * red + 0.587 * green + 0.114 * blue, 0.002),
                    (_, ChannelOrder::Bgr) => ([blue, green, red][channel], 0.0001),
                    _ => ([red, green, blue][channel], 0.0001),
                };
                let [mean, std] = levels.map(|list| list[channel % list.len()]);
                let error = (got - (wanted - mean) / std).abs();
                assert!(
                    error <= step * 0.53 + slack,
                    "{shape}x{element} {order:?} {levels:?}: {error}"
                );
            }
        }
    }
}

#[test]
fn plain_integers_get_the_levels_themselves() {
    for element in ["ui8", "i32"] {
        let mut module = mirror("1x8x32x3", element);
        let error = module.take_pixels(ChannelOrder::Bgr, Some(&normalization(UNIT))).unwrap_err();
        assert!(error.message().contains("it has no scale"), "{error}");
        module.take_pixels(ChannelOrder::Bgr, None).unwrap();
        let wanted = (0..3 * PIXELS).map(|index| f32::from(level(index / 3, 2 - index % 3)));
        assert!(seen(&export(&module), false).into_iter().eq(wanted), "{element}");
    }
}

#[test]
fn a_scale_that_normalizes_by_itself_needs_no_convolution() {
    for (element, levels, wanted) in [
        ("f32", UNIT, &["DEQUANTIZE", "MAXIMUM"][..]),
        ("!quant.uniform<i8:f32, 0.003921569:-128>", UNIT, &["QUANTIZE", "DEQUANTIZE"]),
        ("!quant.uniform<i8:f32, 0.007843138:-1>", CENTERED, &["QUANTIZE", "DEQUANTIZE"]),
        ("!quant.uniform<u8:f32, 0.007843138:127>", CENTERED, &["DEQUANTIZE"]),
    ] {
        let mut module = mirror("1x8x32x3", element);
        module.take_pixels(ChannelOrder::Rgb, Some(&normalization(levels))).unwrap();
        assert_eq!(ops(&export(&module)), wanted);
    }
}

#[test]
fn no_image_is_made_just_to_be_converted_again() {
    let text = r#"
        !planes = tensor<1x3x8x32x!quant.uniform<i8:f32, 0.02:-10>>
        !pixels = tensor<1x8x32x3x!quant.uniform<i8:f32, 0.02:-10>>
        func.func @main(%x: tensor<1x3x8x32xf32>) -> tensor<1x8x32x3xf32> {
          %order = "tfl.pseudo_const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
          %q = "tfl.quantize"(%x) {qtype = !planes} : (tensor<1x3x8x32xf32>) -> !planes
          %t = "tfl.transpose"(%q, %order) : (!planes, tensor<4xi32>) -> !pixels
          %y = "tfl.dequantize"(%t) : (!pixels) -> tensor<1x8x32x3xf32>
          return %y : tensor<1x8x32x3xf32>
        }"#;
    let direct = mirror("1x8x32x3", "!quant.uniform<i8:f32, 0.02:-10>");
    let [long, direct] = [Module::parse(text).unwrap(), direct].map(|mut module| {
        module.take_pixels(ChannelOrder::Rgb, Some(&normalization(IMAGENET))).unwrap();
        export(&module)
    });
    assert_eq!(ops(&long), ["QUANTIZE", "CONV_2D", "DEQUANTIZE"]);
    assert_eq!(seen(&long, false), seen(&direct, false));
}

#[test]
fn the_metadata_gives_the_normalization_and_stays_true() {
    let mut module = mirror("1x3x8x32", "f32");
    let options = json!({ "mean": IMAGENET[0], "std": IMAGENET[1] });
    let input = json!({
        "name": "photo",
        "dimension_names": ["n", "c", "h", "w"],
        "process_units": [{ "options_type": "NormalizationOptions", "options": options }],
        "stats": { "min": [-2.2], "max": [2.7] },
    });
    let card =
        json!({ "author": "someone", "subgraph_metadata": [{ "input_tensor_metadata": [input] }] });
    module.set_metadata_json(card.to_string(), &[]).unwrap();
    module.take_pixels(ChannelOrder::Rgb, None).unwrap();
    let model = export(&module);
    assert_eq!(model.check(&Target::default()), []);
    assert!((seen(&model, false)[0] + 123.675 / 58.395).abs() < 1e-5);

    let card: Json =
        serde_json::from_str(&model.exact_metadata_json().unwrap().unwrap().0).unwrap();
    let input = &card["subgraph_metadata"][0]["input_tensor_metadata"][0];
    assert_eq!((&card["author"], &input["name"]), (&json!("someone"), &json!("photo")));
    assert_eq!(input["dimension_names"], json!(["n", "h", "w", "c"]));
    assert_eq!(input["process_units"][0]["options"], json!({ "mean": [0.0], "std": [1.0] }));
    assert_eq!(input["stats"], json!({ "max": [255.0], "min": [0.0] }));
    assert_eq!(input["content"]["content_properties"]["color_space"], "RGB");
}

#[test]
fn a_dynamic_batch_stays_dynamic() {
    let mut module = mirror("?x3x8x32", "f32");
    module.take_pixels(ChannelOrder::Rgb, Some(&normalization(CENTERED))).unwrap();
    let input = &export(&module).inspect().subgraphs[0].inputs[0];
    assert_eq!((input.ty, &input.shape[..]), (TensorType::U8, &[-1, 8, 32, 3][..]));
}

#[test]
fn nothing_is_guessed() {
    for (shape, levels, reason) in [
        ("1x8x32x3", None, "does not say how it normalizes pixels"),
        ("1x8x32x3", Some([&[0.485][..], &[0.229]]), "multiply the mean and the std by 255"),
        ("1x8x32x3", Some([&[1.0, 2.0][..], &[255.0]]), "the mean has 2 numbers"),
        ("1x8x32x3", Some([&[f32::NAN][..], &[255.0]]), "must be finite"),
        ("1x8x32x5", Some(UNIT), "no input is an image"),
    ] {
        let levels = levels.map(normalization);
        let error =
            mirror(shape, "f32").take_pixels(ChannelOrder::Rgb, levels.as_ref()).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
    let mut module = mirror("1x8x32x3", "!quant.uniform<i8:f32, 0.003921569:-128>");
    let warnings = module.take_pixels(ChannelOrder::Rgb, Some(&normalization(CENTERED))).unwrap();
    assert_eq!(warnings[0].kind(), WarningKind::Quantization);
}

#[test]
fn pixels_are_not_normalized_twice() {
    let (mut module, levels) = (mirror("1x8x32x3", "f32"), normalization(UNIT));
    module.take_pixels(ChannelOrder::Bgr, Some(&levels)).unwrap();
    let error = module.take_pixels(ChannelOrder::Bgr, Some(&levels)).unwrap_err();
    assert!(error.message().contains("does it take pixels already?"), "{error}");
}
