//! `--static`

use tflir::{ErrorKind, Model, Module, Samples, WarningKind};

use crate::support::{files, force, to_json};
use crate::written;

/// It flattens each sample and doubles the image's size, by shapes that it computes.
const COMPUTED_SHAPES: &str = r#"
    func.func @main(%x: tensor<?x2x3x1xf32>) -> (tensor<?x6xf32>, tensor<?x?x?x1xf32>)
        attributes {tf.entry_function = {inputs = "x", outputs = "flat,large"}} {
      %zero = "tfl.pseudo_const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
      %one = "tfl.pseudo_const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
      %two = "tfl.pseudo_const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
      %six = "tfl.pseudo_const"() {value = dense<6> : tensor<1xi32>} : () -> tensor<1xi32>
      %only_measured = "tfl.tanh"(%x) : (tensor<?x2x3x1xf32>) -> tensor<?x2x3x1xf32>
      %shape = "tfl.shape"(%only_measured) : (tensor<?x2x3x1xf32>) -> tensor<4xi32>
      %batch = "tfl.slice"(%shape, %zero, %one) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
      %target = "tfl.concatenation"(%batch, %six) {axis = 0 : i32} : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
      %flat = "tfl.reshape"(%x, %target) : (tensor<?x2x3x1xf32>, tensor<2xi32>) -> tensor<?x6xf32>
      %sides = "tfl.slice"(%shape, %one, %two) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
      %floats = "tfl.cast"(%sides) : (tensor<2xi32>) -> tensor<2xf32>
      %doubled = tfl.add %floats, %floats : tensor<2xf32>
      %size = "tfl.cast"(%doubled) : (tensor<2xf32>) -> tensor<2xi32>
      %large = "tfl.resize_bilinear"(%x, %size) {align_corners = false} : (tensor<?x2x3x1xf32>, tensor<2xi32>) -> tensor<?x?x?x1xf32>
      return %flat, %large : tensor<?x6xf32>, tensor<?x?x?x1xf32>
    }"#;

fn has_dynamic_dimension(model: &Model) -> bool {
    let model = to_json(model);
    let mut tensors =
        crate::items(&model["subgraphs"]).iter().flat_map(|graph| crate::items(&graph["tensors"]));
    tensors.any(|tensor| crate::items(&tensor["shape_signature"]).contains(&(-1).into()))
}

#[test]
fn every_dimension_is_fixed_and_what_computes_shapes_is_gone() {
    let mut module = Module::parse(COMPUTED_SHAPES).unwrap();
    let warnings = module.set_input_shapes(&[("x", &[5, 2, 3, 1])]).unwrap();
    assert_eq!(warnings[0].kind(), WarningKind::Dynamic);
    assert_eq!(
        warnings[0].message(),
        "input \"x\" stays dynamic in dimension 0; `--static` fixes the sizes"
    );
    let before = written(&module);
    assert_eq!(module.make_static().unwrap(), []);

    let after = written(&module);
    let ops: Vec<_> = after.inspect_operators().map(|op| op.site.name.to_string()).collect();
    assert_eq!(ops, ["RESHAPE", "RESIZE_BILINEAR"]);
    let outputs = &after.inspect().subgraphs[0].outputs;
    assert_eq!([&outputs[0].shape[..], &outputs[1].shape[..]], [&[5, 6][..], &[5, 4, 6, 1]]);
    assert!(has_dynamic_dimension(&before) && !has_dynamic_dimension(&after));
    assert_eq!(
        before.run(&Samples::noise(1)).unwrap().0[1].array,
        after.run(&Samples::noise(1)).unwrap().0[1].array
    );
}

#[test]
fn a_size_that_depends_on_data_is_named_and_needs_force() {
    let text = r#"
        func.func @main(%x: tensor<?x4xi1>) -> tensor<?x2xi64> {
          %found = "tfl.where"(%x) : (tensor<?x4xi1>) -> tensor<?x2xi64> loc("found")
          %negated = "tfl.neg"(%found) : (tensor<?x2xi64>) -> tensor<?x2xi64> loc("negated")
          return %negated : tensor<?x2xi64>
        }"#;
    let mut module = written(&Module::parse(text).unwrap()).import().unwrap();
    let warnings: Vec<_> = module.make_static().unwrap().iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["subgraph 0, operator 0 (WHERE): the size of \"found\" depends on data"]);
    let error = module.export().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Broken);
    assert!(error.message().contains("no static size: \"found\", \"negated\""), "{error}");
    assert_eq!(force(&module).unwrap().0.inspect().subgraphs[0].inputs[0].shape[..], [1, 4]);
}

#[test]
fn every_test_model_keeps_its_results() {
    let mut fixed = 0;
    for path in files("testdata/models", "tflite") {
        let before = Model::open(&path).unwrap();
        let mut module = before.import().unwrap();
        let Ok((after, _)) = module.make_static().and_then(|_| module.export()) else { continue };
        assert!(!has_dynamic_dimension(&after), "{}", path.display());
        if before.compare(&before, &Samples::noise(2)).is_ok() {
            let (comparison, _) = before.compare(&after, &Samples::noise(2)).unwrap();
            assert!(
                comparison.outputs.iter().all(|it| it.snr == f64::INFINITY),
                "{}",
                path.display()
            );
        }
        fixed += usize::from(has_dynamic_dimension(&before));
    }
    assert!(fixed >= 2, "only {fixed} had a dynamic dimension");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_says_that_a_batch_stays_dynamic_unless_it_is_fixed() {
    use crate::support::{run_in, succeed};

    let line = "edit examples/firmware/shapes.tflite -o - --batch 4";
    let said = String::from_utf8(run_in(".", line, b"").stderr).unwrap();
    assert!(said.contains("input \"image\" stays dynamic in dimension 0"), "{said}");
    let fixed = Model::decode(succeed(".", &format!("{line} --static"), b"")).unwrap();
    assert_eq!(fixed.inspect().subgraphs[0].outputs[0].shape[..], [4, 4]);
}
