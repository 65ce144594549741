//! A memory plan stays safe through each edit.

use serde_json::{Value as Json, json};
use tflir::ir::{OperationState, Type};
use tflir::{Module, TensorType};

use super::{
    PLAN, assert_refused, case, edited, entry, export_warning, import, offsets, with_plan,
    without_records,
};
use crate::support::{chain, export, print, push, to_json};

const NPU_INPUT: &str = "tfl.quantize";
const NPU_OUTPUT: &str = "StatefulPartitionedCall_1:01";

/// Four additions of 8 bytes each, whose results take turns at two places.
fn taking_turns() -> Module {
    import(&with_plan(chain(4), &[-1, 0, 16, 0, 16, 0]))
}

/// `x`, an accelerator, `a`, RELU, `b`, RELU, `c`, the accelerator, `y`. Scratch spans `b` too.
fn two_programs() -> Module {
    let tensor = |name: &str| json!({ "name": name, "shape": [16], "type": "INT8" });
    let mut tensors =
        vec![json!({ "name": "program", "shape": [1], "type": "UINT8", "buffer": 1 })];
    tensors.push(json!({ "name": "scratch", "shape": [48], "type": "UINT8" }));
    tensors.extend(["x", "a", "b", "c", "y"].map(tensor));
    let program = |from: i32| json!({ "inputs": [0, 0, 1, 1, from], "outputs": [from + 1] });
    let relu = |from: i32| json!({ "opcode_index": 1, "inputs": [from], "outputs": [from + 1] });
    let model = json!({
        "version": 3,
        "operator_codes": [
            { "builtin_code": "CUSTOM", "custom_code": "ethos-u" }, { "builtin_code": "RELU" },
        ],
        "subgraphs": [{
            "tensors": tensors, "inputs": [2], "outputs": [6],
            "operators": [program(2), relu(3), relu(4), program(5)],
        }],
        "buffers": [{}, { "data": [1] }],
    });
    import(&with_plan(model, &[-1, 0, 0, 16, 32, 0, 16]))
}

#[test]
fn a_cut_keeps_the_offset_of_each_tensor_that_stays() {
    for mut module in [case("vela_float_io"), edited(&case("vela_float_io"), &[])] {
        module.cut(&["@1"], &["@5"]).unwrap();
        assert_eq!(offsets(&export(&module)), json!({ NPU_INPUT: 0, "scratch": 0, NPU_OUTPUT: 0 }));
    }
    let mut head = case("vela_float_io");
    head.cut(&[], &["@1"]).unwrap();
    let expected = json!({ "serving_default_keras_tensor:0": 512, NPU_INPUT: 0 });
    assert_eq!(offsets(&export(&head)), expected);
}

#[test]
fn a_tensor_that_now_outlives_its_place_is_left_to_the_runtime() {
    let mut module = taking_turns();
    module.add_outputs(&["sum3"]).unwrap();
    assert_eq!(offsets(&export(&module))["sum3"], 16);
    module.add_outputs(&["sum1"]).unwrap();
    let (model, warning) = export_warning(&module);
    assert_eq!(offsets(&model), json!({ "sum0": 0, "sum2": 0, "sum3": 16, "sum4": 0 }));
    assert!(warning.contains("leaves \"sum1\" for the runtime"), "{warning}");
}

#[test]
fn a_tensor_keeps_its_place_while_it_grows_into_no_other() {
    let grown = |rows: i32| {
        let mut module = taking_turns();
        let main = module.entry().unwrap();
        let sum2 = main.operators().nth(1).unwrap().output(0).unwrap().id();
        module
            .rewrite(|pass| pass.set_type(sum2, Type::tensor(TensorType::F32, &[rows, 2])))
            .unwrap();
        module
    };
    assert_eq!(offsets(&export(&grown(2)))["sum2"], 0);
    let expected = json!({ "sum0": 0, "sum1": 16, "sum3": 16, "sum4": 0 });
    assert_eq!(offsets(&export_warning(&grown(3)).0), expected);
}

#[test]
fn only_the_op_that_was_planned_may_write_over_its_input() {
    let mut module = import(&with_plan(chain(3), &[-1, 0, 0, 0, 0]));
    module.cut(&[], &["sum2"]).unwrap();
    assert_eq!(offsets(&export(&module)), json!({ "sum0": 0, "sum1": 0, "sum2": 0 }));
    let first = module.entry().unwrap().operators().next().unwrap();
    let (op, input) = (first.id(), first.input(0).unwrap().id());
    let other = OperationState::new("tfl.abs").operands([input]);
    module.rewrite(|pass| pass.replace_op(op, other.clone()).map(drop)).unwrap();
    assert_eq!(offsets(&export_warning(&module).0), json!({ "sum0": 0, "sum2": 0 }));
}

#[test]
fn a_tensor_cannot_outlast_a_program_that_works_in_its_place() {
    let with_output = |name| {
        let mut module = two_programs();
        module.add_outputs(&[name]).unwrap();
        module
    };
    let expected = json!({ "scratch": 0, "x": 0, "a": 16, "c": 0, "y": 16 });
    assert_eq!(offsets(&export_warning(&with_output("b")).0), expected);
    for fixed in ["x", "a", "c"] {
        assert_refused(&with_output(fixed), &format!("\"{fixed}\" would still be needed"));
    }
}

#[test]
fn a_new_input_of_a_program_takes_the_address_of_the_old_one() {
    let ty = "tensor<16xi8>";
    let abs =
        format!("%new = \"tfl.cast\"(%arg0) : ({ty}) -> {ty} loc(\"new\")\n%2 = \"tfl.custom\"");
    let module =
        edited(&two_programs(), &[("%1, %arg0)", "%1, %new)"), ("%2 = \"tfl.custom\"", &abs)]);
    let expected = json!({ "scratch": 0, "new": 0, "a": 16, "b": 32, "c": 0, "y": 16 });
    assert_eq!(offsets(&export_warning(&module).0), expected);
}

#[test]
fn the_tensors_of_a_program_keep_their_size() {
    assert_refused(&edited(&two_programs(), &[("<16xi8>", "<8xi8>")]), "the program is for 16");
}

#[test]
fn a_called_subgraph_runs_while_its_caller_keeps_tensors() {
    let mut model = chain(3);
    let branch = |name: &str| {
        let tensors =
            ["in", "out"].map(|end| json!({ "name": format!("{name} {end}"), "shape": [2] }));
        let add = json!({ "inputs": [0, 0], "outputs": [1] });
        json!({ "name": name, "tensors": tensors, "inputs": [0], "outputs": [1], "operators": [add] })
    };
    let [then, other] = ["then", "else"].map(|name| push(&mut model["subgraphs"], branch(name)));
    let code = push(&mut model["operator_codes"], json!({ "builtin_code": "IF" }));
    let main = &mut model["subgraphs"][0];
    let condition =
        push(&mut main["tensors"], json!({ "name": "if", "shape": [1], "type": "BOOL" }));
    push(&mut main["inputs"], json!(condition));
    main["operators"][2] = json!({
        "opcode_index": code, "inputs": [condition, 3], "outputs": [4],
        "builtin_options_type": "IfOptions",
        "builtin_options": { "then_subgraph_index": then, "else_subgraph_index": other },
    });
    let mut module = import(&with_plan(model, &[-1, 0, 16, 32, 48, 64, 16, 80, 96, 112]));
    module.add_outputs(&["sum0"]).unwrap();
    assert_eq!(offsets(&export(&module))["then in"], 16);
    module.add_outputs(&["sum1"]).unwrap();
    assert_eq!(offsets(&export_warning(&module).0)["sum1"], Json::Null);
}

#[test]
fn a_plan_that_is_not_understood_stops_an_edit_until_it_is_dropped() {
    let mut module = import(&with_plan(chain(2), &[0]));
    module.cut(&[], &["sum1"]).unwrap();
    assert_refused(&module, "--drop-metadata OfflineMemoryAllocation");
    module.remove_metadata(PLAN).unwrap();
    assert_eq!(entry(&export(&module), PLAN), None);

    let mut module = import(&with_plan(to_json(&export(&two_programs())), &[0]));
    module.strip().unwrap();
    export(&module);
    module.cut(&["@5"], &[]).unwrap();
    assert_refused(&module, "the ethos-u op cannot do without it");
}

#[test]
fn a_plan_that_is_edited_in_the_text_is_written_as_it_stands() {
    let module = edited(&taking_turns(), &[(r"\FF\00\00\00\00\10", r"\FF\40\00\00\00\10")]);
    assert_eq!(offsets(&export(&module))["sum0"], 64);
    let module = edited(&taking_turns(), &[("offset = 16", "offset = 32")]);
    assert_eq!(offsets(&export(&module))["sum1"], 32);
}

#[test]
fn a_plan_is_not_lost_in_silence_with_the_records() {
    assert_refused(&without_records(&taking_turns()), "no tensor has a record of its offset");
    assert_refused(&without_records(&two_programs()), "the ethos-u op cannot do without it");
}

#[test]
fn a_compiled_model_keeps_every_offset_when_it_is_renamed_and_stripped() {
    let mut module = case("vela_two_programs");
    let before = entry(&export(&module), PLAN);
    module.rename(&[("@0", "image")]).unwrap();
    module.strip().unwrap();
    assert_eq!(entry(&export(&module), PLAN), before);
}

#[test]
fn a_compiled_model_cannot_be_resized() {
    let mut module = case("vela_two_programs");
    module.set_input_shapes(&[("@0", &[2, 8, 8, 8])]).unwrap();
    let error = crate::support::force(&module).unwrap_err();
    assert!(error.message().contains("the program is for 512"), "{error}");
    assert!(case("vela_two_programs").set_batch(2).is_err());
}

#[test]
fn the_halves_of_a_compiled_model_join_with_their_offsets() {
    let whole = offsets(&export(&case("vela_two_programs")));
    for seam in ["@1", "@5", "@6", "@8"] {
        let [mut head, mut tail] = [(); 2].map(|()| case("vela_two_programs"));
        head.cut(&[], &[seam]).unwrap();
        tail.cut(&[seam], &[]).unwrap();
        head.join(&tail, &[]).unwrap();
        let joined = offsets(&export(&head));
        for (name, offset) in whole.as_object().unwrap() {
            assert_eq!(joined[name], *offset, "{name}, with the seam at {seam}");
        }
    }
}

#[test]
fn a_seam_has_the_address_that_a_program_expects() {
    let piece = |input, output| {
        let mut module = two_programs();
        module.cut(&[input], &[output]).unwrap();
        module
    };
    let mut from_cpu = piece("a", "b");
    from_cpu.join(&piece("c", "y"), &[]).unwrap();
    assert_eq!(offsets(&export(&from_cpu)), json!({ "scratch": 0, "a": 16, "b": 0, "y": 16 }));

    let mut from_program = piece("x", "a");
    from_program.join(&piece("c", "y"), &[]).unwrap();
    assert_refused(&from_program, "\"a\" would have to stand at two addresses");
}

#[test]
fn models_side_by_side_share_one_plan() {
    let mut module = taking_turns();
    module.join_side_by_side(&two_programs()).unwrap();
    let mut expected = offsets(&export(&taking_turns()));
    let second = offsets(&export(&two_programs()));
    expected.as_object_mut().unwrap().extend(second.as_object().unwrap().clone());
    assert_eq!(offsets(&export(&module)), expected);

    let mut module = taking_turns();
    let unread = import(&with_plan(to_json(&export(&two_programs())), &[0]));
    let error = module.join_side_by_side(&unread).unwrap_err();
    assert!(error.message().contains("holds for the second model alone"), "{error}");
}

#[test]
fn a_compiled_model_takes_and_gives_other_types() {
    for ty in [TensorType::I8, TensorType::U8] {
        let mut module = case("vela_two_programs");
        module.set_io_type(ty).unwrap();
        let model = module.export().unwrap().0;
        let (json, plan) = (to_json(&model), entry(&model, PLAN).unwrap());
        let offset = |tensor: &Json| {
            i32::from_le_bytes(plan.as_chunks().0[3 + tensor.as_u64().unwrap() as usize])
        };
        let operators = json["subgraphs"][0]["operators"].as_array().unwrap();
        let programs = operators.iter().filter(|op| op["custom_options"].is_array());
        let edges = programs.map(|op| [&op["inputs"][4], &op["outputs"][0]].map(offset));
        assert_eq!(edges.collect::<Vec<_>>(), [[0, 0], [32, 0]]);
    }
}

#[test]
fn an_op_can_be_put_between_two_programs_in_the_text() {
    let ty = "tensor<1x32x!quant.uniform<i8:f32, 7.812500e-03>>";
    let relu = format!("%new = \"tfl.relu\"(%5) : ({ty}) -> {ty} loc(\"new\")\n%6 = ");
    let module = edited(&case("vela_two_programs"), &[("%3, %5)", "%3, %new)"), ("%6 = ", &relu)]);
    let (model, warning) = export_warning(&module);
    assert_eq!(offsets(&model)["new"], 32);
    assert!(warning.contains("leaves \"sequential/fc/Tanh\" for the runtime"), "{warning}");
}

#[test]
fn tensors_that_were_planned_as_one_state_stay_together() {
    let mut model = chain(3);
    for (at, name) in ["state", "same state"].into_iter().enumerate() {
        let state = json!({ "name": name, "shape": [2], "is_variable": true });
        let index = push(&mut model["subgraphs"][0]["tensors"], state);
        model["subgraphs"][0]["operators"][at]["inputs"][1] = json!(index);
    }
    let mut module = edited(&import(&with_plan(model, &[-1, 0, 16, 0, 16, 32, 32])), &[]);
    module.cut(&[], &["sum2"]).unwrap();
    let expected = json!({ "sum0": 0, "sum1": 16, "sum2": 0, "state": 32, "same state": 32 });
    assert_eq!(offsets(&export(&module)), expected);
}

#[test]
fn a_refusal_names_the_line_of_the_tensor() {
    let module = edited(&case("vela_two_programs"), &[("tensor<1x32x", "tensor<2x32x")]);
    let error = module.export().unwrap_err().to_string();
    assert!(error.starts_with("line 7,") && error.contains("has 64 bytes"), "{error}");
}

#[test]
fn plain_text_of_a_compiled_model_is_refused() {
    let plain = print(&case("vela_float_io"), |options| options.plain = true);
    assert_refused(&Module::parse(plain).unwrap(), "the ethos-u op cannot do without it");
}

#[test]
fn tensors_that_a_new_shape_pushes_into_each_other_are_left_to_the_runtime() {
    let mut model = with_plan(chain(4), &[-1, 0, 16, 0, 16, 0]);
    (1..6).for_each(|sum| model["subgraphs"][0]["tensors"][sum]["shape"] = json!([1, 2]));
    let edits: [fn(&mut Module, i32) -> tflir::Result<_>; 2] = [
        |module, rows| module.set_batch(rows as u32),
        |module, rows| module.set_input_shapes(&[("sum0", &[rows, 2])]),
    ];
    for edit in edits {
        let mut module = import(&model);
        edit(&mut module, 2).unwrap();
        assert_eq!(offsets(&export(&module)), offsets(&export(&import(&model))));

        edit(&mut module, 3).unwrap();
        let (grown, warning) = export_warning(&module);
        assert!(warning.contains("for the runtime to place"), "{warning}");
        let planned = offsets(&grown);
        let is_planned = |sum: usize| planned.get(format!("sum{sum}")).is_some();
        assert!((0..4).all(|sum| !is_planned(sum) || !is_planned(sum + 1)), "{planned}");
    }
}

#[test]
fn a_compiled_model_cannot_be_batched() {
    let error = case("vela_two_programs").set_batch(2).unwrap_err();
    assert!(error.to_string().contains("(ethos-u)"), "{error}");
}
