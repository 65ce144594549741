//! An edit wins over a record: text that someone changed exports to a correct model.

use serde_json::json;
use tflir::report::{Finding, Target};
use tflir::{Input, Model, Module};

use crate::support::{open, to_json};

const ADD: &str = "    %1 = tfl.add";
const MUL: &str = "    %3 = tfl.mul";
const RETURN: &str = "    return %4";

/// The text of `y = (x + a) - (x * b)`, where `%0` is `a` and `%2` is `b`.
fn text() -> String {
    let model = Model::from_json(Input::map("testdata/text/editable.json").unwrap()).unwrap();
    model.import().unwrap().to_text().unwrap()
}

#[track_caller]
fn replace(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "the text has no {old:?}:\n{text}");
    text.replace(old, new)
}

fn line<'a>(text: &'a str, start: &str) -> &'a str {
    text.split_inclusive('\n').find(|line| line.starts_with(start)).unwrap()
}

/// An exported model in which `check` finds no error.
struct Edited {
    model: Model,
}

impl Edited {
    #[track_caller]
    fn from(text: &str) -> Self {
        let exported = Module::parse(text).and_then(|module| module.export());
        let (model, warnings) = exported.unwrap_or_else(|error| panic!("{error}"));
        let model = Model::decode(model.to_bytes().unwrap()).unwrap();
        let findings = model.check(&Target::default());
        assert!(!findings.iter().any(Finding::is_error), "{findings:?}");
        assert_eq!(warnings, []);
        Self { model }
    }

    /// Each operator as `outputs = OP vVERSION inputs`.
    fn operators(&self) -> Vec<String> {
        let json = to_json(&self.model);
        let graph = &json["subgraphs"][0];
        let index = |value: &serde_json::Value| value.as_u64().unwrap_or(0) as usize;
        let names = |list: &serde_json::Value| {
            let tensors = list.as_array().unwrap().iter().map(|at| &graph["tensors"][index(at)]);
            tensors.map(|tensor| tensor["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        let describe = |operator: &serde_json::Value| {
            let code = &json["operator_codes"][index(&operator["opcode_index"])];
            let name = code["builtin_code"].as_str().unwrap_or("ADD");
            let version = code["version"].as_i64().unwrap_or(1);
            let (inputs, outputs) = (names(&operator["inputs"]), names(&operator["outputs"]));
            format!("{outputs} = {name} v{version} {inputs}")
        };
        graph["operators"].as_array().unwrap().iter().map(describe).collect()
    }

    fn runtime(&self) -> String {
        self.model.inspect().claimed_runtime.unwrap().to_string()
    }
}

#[test]
fn an_external_buffer_cannot_start_before_its_file() {
    let text =
        tflir::read("testdata/models/format_external_buffer.tflite").unwrap().to_text().unwrap();
    for (old, new) in
        [("offset = 64, length", "offset = -64, length"), ("64, length = 16", "64, length = -16")]
    {
        let edited = tflir::Module::parse(text.replace(old, new)).unwrap();
        assert!(edited.export().unwrap_err().message().contains("must be from 0"), "{new}");
    }
}

#[test]
fn without_an_edit_every_record_applies() {
    let edited = Edited::from(&text());
    let expected = ["sum = ADD v1 x a", "product = MUL v2 x b", "y = SUB v2 sum product"];
    assert_eq!(edited.operators(), expected);
    assert_eq!(edited.runtime(), "1.14.0");
}

#[test]
fn an_added_op_raises_the_runtime_and_leaves_other_versions_alone() {
    let gelu = r#"%5 = "tfl.gelu"(%4) : (tensor<2xf32>) -> tensor<2xf32>"#;
    let text = replace(&text(), RETURN, &format!("{gelu}\nreturn %5"));
    let text = replace(&text, "stored = 2}}>[unknown]", r#"stored = 2}}>["difference"]"#);
    let edited = Edited::from(&text);
    let expected = [
        "sum = ADD v1 x a",
        "product = MUL v2 x b",
        "difference = SUB v2 sum product",
        "y = GELU v1 difference",
    ];
    assert_eq!(edited.operators(), expected);
    assert_eq!(edited.runtime(), "2.9.0");
    let (_, output) = &edited.model.inspect().signatures[0].outputs[0];
    assert_eq!(output.as_ref(), Some(&edited.model.inspect().subgraphs[0].outputs[0]));
}

#[test]
fn a_copied_line_gets_a_tensor_of_its_own() {
    let text = text();
    let copy = line(&text, MUL).replace("%3 = tfl.mul %arg0", "%9 = tfl.mul %3");
    let text = replace(&text, "    %4 = tfl.sub %1, %3", &format!("{copy}%4 = tfl.sub %9, %3"));
    let json = to_json(&Edited::from(&text).model);
    let operators = &json["subgraphs"][0]["operators"];
    let (first, second) = (&operators[1]["outputs"][0], &operators[2]["outputs"][0]);
    assert_ne!(first, second);
    assert_eq!(operators[3]["inputs"], json!([second, first]));
}

#[test]
fn a_removed_op_takes_its_tensor_and_its_code_along() {
    let text = text();
    let text = replace(&replace(&text, line(&text, MUL), ""), "%1, %3", "%1, %2");
    let edited = Edited::from(&text);
    assert_eq!(edited.operators(), ["sum = ADD v1 x a", "y = SUB v2 sum b"]);
    assert_eq!(edited.model.inspect().subgraphs[0].tensors, 5);
    assert_eq!(to_json(&edited.model)["operator_codes"].as_array().unwrap().len(), 2);
}

#[test]
fn a_moved_op_runs_where_it_stands() {
    let text = text();
    let (add, mul) = (line(&text, ADD), line(&text, MUL));
    let edited = Edited::from(&replace(&replace(&text, add, ""), mul, &format!("{mul}{add}")));
    let expected = ["product = MUL v2 x b", "sum = ADD v1 x a", "y = SUB v2 sum product"];
    assert_eq!(edited.operators(), expected);
}

#[test]
fn another_op_does_not_inherit_a_version() {
    let edited = Edited::from(&replace(&text(), "tfl.mul", "tfl.div"));
    assert_eq!(edited.operators()[1..], ["product = DIV v1 x b", "y = SUB v2 sum product"]);
}

#[test]
fn a_changed_shape_reaches_every_tensor() {
    let text = replace(&text(), "tensor<2xf32>", "tensor<1x2xf32>");
    let text = replace(&text, "[1.000000e+00, 2.000000e+00]", "[[1.0, 2.0]]");
    let edited = Edited::from(&text);
    let json = to_json(&edited.model);
    for tensor in json["subgraphs"][0]["tensors"].as_array().unwrap() {
        assert_eq!(tensor["shape"], json!([1, 2]));
    }
}

#[test]
fn a_changed_shape_wins_over_a_recorded_one() {
    let text = std::fs::read_to_string("testdata/format-v1/tensor_oddities.mlir").unwrap();
    let shape = |text: &str| {
        let model = crate::support::export_broken(&Module::parse(text).unwrap());
        to_json(&model)["subgraphs"][0]["tensors"][0]["shape"].take()
    };
    assert_eq!(shape(&text), json!([3, 2]));
    assert_eq!(shape(&replace(&text, "tensor<?x2xf32>", "tensor<2x3xf32>")), json!([2, 3]));
}

#[test]
fn a_changed_type_gets_the_version_that_it_needs() {
    let text = replace(&text(), "[1.000000e+00, 2.000000e+00]", "[1, 2]");
    let edited = Edited::from(&replace(&text, "xf32>", "xi64>"));
    let expected = ["sum = ADD v4 x a", "product = MUL v5 x b", "y = SUB v4 sum product"];
    assert_eq!(edited.operators(), expected);
    assert_eq!(edited.runtime(), "2.6.0");
}

#[test]
fn a_changed_activation_changes_nothing_else() {
    let text = text();
    let add = line(&text, ADD);
    let edited = Edited::from(&replace(&text, add, &replace(add, "NONE", "RELU6")));
    let mut expected = to_json(&Edited::from(&text).model);
    expected["subgraphs"][0]["operators"][0]["builtin_options"] =
        json!({ "fused_activation_function": "RELU6" });
    assert_eq!(to_json(&edited.model), expected);
}

#[test]
fn a_changed_activation_wins_over_absent_options() {
    let text = open("odd_options_absent").import().unwrap().to_text().unwrap();
    let json = to_json(&Edited::from(&replace(&text, "NONE", "RELU")).model);
    let options = &json["subgraphs"][0]["operators"][0]["builtin_options"];
    assert_eq!(options["fused_activation_function"], "RELU");
}

#[test]
fn an_input_can_be_renamed_in_the_graph_and_in_the_signature() {
    let text = replace(&text(), r#"inputs = "x""#, r#"inputs = "pixels""#);
    let edited = Edited::from(&replace(&text, r#"["in"]"#, r#"["image"]"#));
    assert_eq!(edited.operators()[0], "sum = ADD v1 pixels a");
    let (name, tensor) = &edited.model.inspect().signatures[0].inputs[0];
    assert_eq!(*name, "image");
    assert_eq!(tensor.as_ref(), Some(&edited.model.inspect().subgraphs[0].inputs[0]));
}

#[test]
fn an_edited_constant_stops_sharing_its_buffer() {
    let data = |text: &str| {
        let json = to_json(&Edited::from(text).model);
        let buffer = |tensor: usize| json["subgraphs"][0]["tensors"][tensor]["buffer"].as_u64();
        [1, 2].map(|tensor| json["buffers"][buffer(tensor).unwrap() as usize]["data"].clone())
    };
    let [old, new] = [[1f32, 2.0], [5.0, 2.0]].map(|v| json!(v.map(f32::to_le_bytes).concat()));
    let text = text();
    let edit = |start| {
        let constant = line(&text, start);
        replace(&text, constant, &replace(constant, "1.000000e+00", "5.0"))
    };
    assert_eq!(data(&edit("    %0")), [new.clone(), old.clone()]);
    assert_eq!(data(&edit("    %2")), [old, new]);
}

#[test]
fn a_write_in_place_is_undone_once_the_old_value_is_needed() {
    let text = open("odd_output_written_in_place").import().unwrap().to_text().unwrap();
    let later = r#"%2 = tfl.mul %arg0, %1 {fused_activation_function = "NONE"} : tensor<4xf32>"#;
    let edited = Edited::from(&replace(&text, "return %1", &format!("{later}\nreturn %2")));
    let json = to_json(&edited.model);
    let graph = &json["subgraphs"][0];
    let (input, sum) = (&graph["inputs"][0], &graph["operators"][0]["outputs"][0]);
    assert_ne!(input, sum);
    assert_eq!(graph["operators"][1]["inputs"], json!([input, sum]));
}

#[test]
fn control_dependencies_follow_their_operators() {
    let text = open("format_control_dependencies").import().unwrap().to_text().unwrap();
    let first = line(&text, "    %0");
    let early = r#"%early = "tfl.abs"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>"#;
    let edited = Edited::from(&replace(&text, first, &format!("{early}\n{first}")));
    let module = edited.model.import().unwrap();
    let main = module.entry().unwrap();
    let names: Vec<_> = main.ops(main.body()).map(|op| main.op(op).name().to_string()).collect();
    let node = "tfl.control_node";
    assert_eq!(names, ["tfl.abs", "tfl.pseudo_const", node, node, "func.return"]);
}
