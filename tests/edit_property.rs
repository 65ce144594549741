//! Any series of edits gives an error and no change, or a model that passes `check`.

mod support;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};
use support::{from_json, push};
use tflir::report::Target;
use tflir::{Model, Module};

const CODES: [&str; 7] =
    ["ADD", "UNPACK", "IF", "VAR_HANDLE", "READ_VARIABLE", "ASSIGN_VARIABLE", "CALL_ONCE"];
/// The subgraphs after the two entry points.
const BRANCH: usize = 2;
const INITIALIZER: usize = 3;

/// One step of a subgraph: its kind, and which earlier tensors it takes.
type Step = (u8, Index, Index);

#[derive(Default)]
struct Graph {
    tensors: Vec<Json>,
    operators: Vec<Json>,
    /// The tensors that any step can read.
    floats: Vec<usize>,
}

impl Graph {
    /// Names repeat now and then, so that some are ambiguous.
    fn tensor(&mut self, mut fields: Json) -> usize {
        fields["name"] = json!(format!("t{}", self.tensors.len() % 13));
        self.tensors.push(fields);
        self.tensors.len() - 1
    }

    fn float(&mut self, buffer: usize) -> usize {
        let index = self.tensor(json!({ "shape": [2], "buffer": buffer }));
        self.floats.push(index);
        index
    }

    fn op(
        &mut self,
        code: &str,
        inputs: &[usize],
        outputs: &[usize],
        options: Option<(&str, Json)>,
    ) {
        let code = CODES.iter().position(|known| *known == code);
        let mut op = json!({ "opcode_index": code, "inputs": inputs, "outputs": outputs });
        if let Some((table, fields)) = options {
            (op["builtin_options_type"], op["builtin_options"]) = (json!(table), fields);
        }
        self.operators.push(op);
    }

    fn variable(&mut self, name: &str) -> usize {
        let handle = self.tensor(json!({ "type": "RESOURCE" }));
        let options = Some(("VarHandleOptions", json!({ "shared_name": name })));
        self.op("VAR_HANDLE", &[], &[handle], options);
        handle
    }

    fn step(&mut self, &(kind, left, right): &Step) {
        let (a, b) = (*left.get(&self.floats), *right.get(&self.floats));
        let variable = *right.get(&["u", "v"]);
        match kind {
            0 => _ = self.float(1 + left.index(3)),
            1 => {
                let matrix = self.tensor(json!({ "shape": [2, 2], "buffer": 5 }));
                let rows = [self.float(0), self.float(0)];
                self.op("UNPACK", &[matrix], &rows, Some(("UnpackOptions", json!({ "num": 2 }))));
            }
            2 => {
                let flag = self.tensor(json!({ "type": "BOOL", "shape": [1], "buffer": 4 }));
                let branches =
                    json!({ "then_subgraph_index": BRANCH, "else_subgraph_index": BRANCH });
                let result = self.float(0);
                self.op("IF", &[flag, a], &[result], Some(("IfOptions", branches)));
            }
            3 => {
                let (handle, result) = (self.variable(variable), self.float(0));
                self.op("READ_VARIABLE", &[handle], &[result], None);
            }
            4 => {
                let handle = self.variable(variable);
                self.op("ASSIGN_VARIABLE", &[handle, a], &[], None);
            }
            _ => {
                let result = self.float(0);
                self.op("ADD", &[a, b], &[result], None);
            }
        }
    }

    fn finish(self, inputs: &[usize], outputs: &[usize]) -> Json {
        json!({ "tensors": self.tensors, "operators": self.operators, "inputs": inputs, "outputs": outputs })
    }
}

fn generate(entries: &[Vec<Step>; 2]) -> Model {
    let buffers = [vec![], vec![0; 8], vec![0; 8], vec![1; 8], vec![1], vec![0; 16]];
    let mut model = json!({
        "version": 3,
        "operator_codes": CODES.map(|code| json!({ "builtin_code": code, "deprecated_builtin_code": 0 })),
        "buffers": buffers.map(|data| json!({ "data": data })),
        "subgraphs": [],
        "signature_defs": [],
    });
    for (index, steps) in entries.iter().enumerate() {
        let mut graph = Graph::default();
        let inputs = [graph.float(0), graph.float(0)];
        let options = Some(("CallOnceOptions", json!({ "init_subgraph_index": INITIALIZER })));
        graph.op("CALL_ONCE", &[], &[], options);
        steps.iter().for_each(|step| graph.step(step));
        let output = graph.floats[graph.floats.len() - 1];
        push(&mut model["subgraphs"], graph.finish(&inputs, &[output]));
        let signature = json!({
            "signature_key": format!("key{index}"),
            "subgraph_index": index,
            "inputs": [{ "name": "a", "tensor_index": 0 }, { "name": "b", "tensor_index": 1 }],
            "outputs": [{ "name": format!("y{index}"), "tensor_index": output }],
        });
        push(&mut model["signature_defs"], signature);
    }
    let (mut branch, mut initializer) = (Graph::default(), Graph::default());
    let (x, step, y) = (branch.float(0), branch.float(3), branch.float(0));
    branch.op("ADD", &[x, step], &[y], None);
    for name in ["u", "v"] {
        let inputs = [initializer.variable(name), initializer.float(1)];
        initializer.op("ASSIGN_VARIABLE", &inputs, &[], None);
    }
    push(&mut model["subgraphs"], branch.finish(&[x], &[y]));
    push(&mut model["subgraphs"], initializer.finish(&[], &[]));
    from_json(&model).unwrap()
}

/// An edit's kind, and the two lists of names that it may take.
type Edit = (u8, Vec<String>, Vec<String>);

fn apply(module: &mut Module, (kind, first, second): &Edit) -> tflir::Result<()> {
    let [first, second] =
        [first, second].map(|names| Vec::from_iter(names.iter().map(String::as_str)));
    match kind {
        0 => module.cut(&first, &second).map(drop),
        1 => module.cut(&[], &second).map(drop),
        2 => module.set_inputs(&[&["@0", "@1"], &first[..]].concat()).map(drop),
        3 => module.set_outputs(&first).map(drop),
        4 => module.add_outputs(&first).map(drop),
        5 => module.rename(&Vec::from_iter(first.into_iter().zip(second))),
        6 => module.keep_signatures(&[["key0", "key1"][first.len() % 2]]).map(drop),
        7 => module.strip(),
        8 => module.dequantized_weights().and_then(|(all, _)| module.set_weights(&all)).map(drop),
        _ => {
            module.prune();
            Ok(())
        }
    }
}

fn bytes(module: &Module) -> Vec<u8> {
    module.export().unwrap().0.to_bytes().unwrap()
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let name = prop_oneof![
        6 => (0..14).prop_map(|index| format!("@{index}")),
        2 => (1..3, 0..8).prop_map(|(graph, index)| format!("@{graph}:{index}")),
        1 => (0..14).prop_map(|index| format!("t{index}")),
        1 => prop::sample::select(&["a", "key1:a", "y0", "y1", ""][..]).prop_map(str::to_owned),
    ];
    let names = prop::collection::vec(name, 1..3);
    prop::collection::vec((0..10u8, names.clone(), names), 1..6)
}

fn assert_stays_sound(mut module: Module, edits: &[Edit]) {
    let mut before = bytes(&module);
    for edit in edits {
        let result = apply(&mut module, edit);
        let after = bytes(&module);
        if let Err(error) = result {
            assert!(!error.message().is_empty() && after == before, "{edit:?}: {error}");
        }
        let mut findings = Model::decode(&after[..]).unwrap().check(&Target::default());
        findings.retain(|finding| finding.is_error());
        assert!(findings.is_empty(), "{edit:?}: {findings:?}");
        before = after;
    }
}

const CONVERTED: &[&str] = &[
    "control_while_nested",
    "format_control_dependencies",
    "quant_16x8",
    "quant_aeq_blockwise32_int4",
    "quant_keras2_lstm_fused_int8",
    "quant_sparse_block_1x4",
    "state_on_device_training",
];

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_generated_model_stays_sound(
        entries in prop::array::uniform2(prop::collection::vec((0..8u8, any::<Index>(), any::<Index>()), 1..12)),
        edits in edits(),
    ) {
        assert_stays_sound(generate(&entries).import().unwrap(), &edits);
    }

    #[test]
    fn a_converted_model_stays_sound(name in prop::sample::select(CONVERTED), edits in edits()) {
        assert_stays_sound(support::open(name).import().unwrap(), &edits);
    }
}
