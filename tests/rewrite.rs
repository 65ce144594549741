//! Passes, through the rewriter.

mod fuzzing;
mod support;

#[allow(dead_code)]
#[path = "../examples/fold_relu.rs"]
mod fold_relu;
#[allow(dead_code)]
#[path = "../examples/rewrite_op.rs"]
mod rewrite_op;

use fuzzing::generator::choices::Choices;
// The generated descriptors look for their types at the root of the crate.
use fuzzing::{generator, rewrites, schema};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use support::{export, files, open};
use tflir::ir::{Elements, Function, OpId, OperationState, Type};
use tflir::rewrite::{OpenPass, Operator, Rewriter};
use tflir::{Model, Module, TensorType};

fn import(name: &str) -> Module {
    open(name).import().unwrap()
}

fn ids(function: &Function, name: &str) -> Vec<OpId> {
    function.operators().filter(|op| op.name() == name).map(Operator::id).collect()
}

fn names(module: &Module) -> Vec<String> {
    module.entry().unwrap().operators().map(|op| op.name().to_string()).collect()
}

/// The pairs of operator indices in the metadata of a model with one subgraph.
fn control_edges(module: &Module) -> Vec<(u8, u8)> {
    let module = export(module).import().unwrap();
    let Some(stored) = module.metadata("model_control_dependencies") else { return Vec::new() };
    stored[3..].chunks(2).map(|edge| (edge[0] / 2, edge[1] / 2)).collect()
}

/// Gives each operator's fused RELU an operator of its own.
fn unfold_relus(rewriter: &mut Rewriter) -> tflir::Result<()> {
    const ACTIVATION: &str = "fused_activation_function";
    let is_fused = |op: &Operator| op.options().unwrap().case(ACTIVATION) == Some("RELU");
    let fused = rewriter.function().operators().filter(is_fused).map(Operator::id);
    for op in fused.collect::<Vec<_>>() {
        let operator = rewriter.operator(op)?;
        let plain = OperationState::new(operator.name().clone())
            .attributes(operator.operation().attributes().clone())
            .attribute(ACTIVATION, "NONE")
            .operands(operator.operation().operands().to_vec())
            .result_types([operator.output(0).unwrap().ty().clone()]);
        let plain = rewriter.insert_before(op, plain)?;
        let between = rewriter.operator(plain)?.output(0).unwrap().id();
        rewriter.replace_op(op, OperationState::new("tfl.relu").operands([between]))?;
    }
    Ok(())
}

#[test]
fn folding_undoes_unfolding_with_control_dependencies_ranges_and_scales() {
    for name in ["format_control_dependencies", "quant_calibrate_only_min_max", "quant_int8_full"] {
        let mut module = import(name);
        let fuse = |rewriter: &mut Rewriter| {
            let adds = ids(rewriter.function(), "tfl.add").into_iter();
            adds.into_iter()
                .try_for_each(|op| rewriter.set_attribute(op, "fused_activation_function", "RELU"))
        };
        module.rewrite(fuse).unwrap();
        let (original, edges) = (export(&module), control_edges(&module));

        module.rewrite(unfold_relus).unwrap();
        assert!(names(&module).contains(&"tfl.relu".to_owned()), "{name}");
        let mut module = export(&module).import().unwrap();
        module.rewrite(fold_relu::fold_relus).unwrap();
        assert_eq!(original.diff(&export(&module)), [], "{name}");
        assert_eq!(control_edges(&module), edges, "{name}");
    }
}

#[test]
fn a_relu_is_not_folded_where_its_input_is_needed_too() {
    let text = r#"func.func @main(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
      %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<4xf32>
      %1 = "quantfork.stats"(%0) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (tensor<4xf32>) -> tensor<4xf32>
      %2 = "tfl.relu"(%1) : (tensor<4xf32>) -> tensor<4xf32>
      return %2, %1 : tensor<4xf32>, tensor<4xf32>
    }"#;
    let mut module = Module::parse(text).unwrap();
    module.rewrite(fold_relu::fold_relus).unwrap();
    assert_eq!(names(&module), ["tfl.add", "tfl.relu"]);
    let sum = module.entry().unwrap().output_tensors().nth(1).unwrap().unwrap();
    assert_eq!((sum.range(), sum.users().count()), (Some((-1.0, 2.0)), 1));
}

/// Three ordered operators that each read the input, the second a TANH.
fn ordered() -> Module {
    let text = r#"func.func @main(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
      %a, %first = tfl.control_node controls "tfl.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
      %b, %second = tfl.control_node(%first) controls "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
      %c, %third = tfl.control_node(%second) controls "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
      return %a, %c : tensor<4xf32>, tensor<4xf32>
    }"#;
    Module::parse(text).unwrap()
}

#[test]
fn control_dependencies_follow_a_replacement_and_bridge_a_gap() {
    let mut expanded = ordered();
    expanded.rewrite(rewrite_op::expand_all).unwrap();
    assert_eq!(names(&expanded)[4..], ["tfl.sub", "tfl.neg"]);
    assert_eq!(control_edges(&expanded), [(0, 4), (4, 5)]);

    let mut erased = ordered();
    erased.rewrite(|rewriter| rewriter.erase(ids(rewriter.function(), "tfl.tanh")[0])).unwrap();
    assert_eq!(control_edges(&erased), [(0, 1)]);
}

#[test]
fn an_operator_moves_only_as_far_as_its_dependencies_allow() {
    let mut module = ordered();
    let [abs, neg] = ["tfl.abs", "tfl.neg"].map(|name| ids(module.entry().unwrap(), name)[0]);
    assert!(module.rewrite(|rewriter| rewriter.move_before(neg, abs)).is_err());
    assert!(module.rewrite(|rewriter| rewriter.move_before(abs, neg)).is_err());

    let add_then_move = |rewriter: &mut Rewriter| {
        let ones = rewriter.constant(Elements::from_f32(&[4], &[1.0; 4])?)?;
        let state = OperationState::new("tfl.exp").operands([ones]);
        let exp = rewriter.append(state.result_types([Type::tensor(TensorType::F32, &[4])]))?;
        rewriter.move_before(exp, abs)
    };
    module.rewrite(add_then_move).unwrap();
    assert_eq!(names(&module), ["tfl.exp", "tfl.abs", "tfl.tanh", "tfl.neg"]);
    assert_eq!(control_edges(&module), [(1, 2), (2, 3)]);
}

#[test]
fn operators_have_named_inputs_and_typed_options() {
    let module = import("quant_calibrate_only_min_max");
    let main = module.entry().unwrap();
    let conv = main.operators().next().unwrap();
    assert_eq!(conv.input_name(1), Some("filter"));
    let filter = conv.input_named("filter").unwrap();
    assert_eq!(filter.constant().unwrap().ty().shape(), Some(&[16, 3, 3, 8][..]));
    assert_eq!(filter.users().collect::<Vec<_>>(), [conv]);
    assert!(conv.input_named("input").unwrap().is_input());

    let options = conv.options().unwrap();
    assert_eq!((options.int("stride_h"), options.case("padding")), (Some(1), Some("VALID")));
    assert_eq!((options.float("stride_h"), options.int("strides")), (None, None));
    assert_eq!(main.operators().last().unwrap().options().unwrap().float("beta"), Some(1.0));
    let dense = main.operator(ids(main, "tfl.fully_connected")[0]).unwrap();
    assert_eq!(dense.input_named("bias"), None);

    let signature = module.signatures().next().unwrap();
    assert_eq!(signature.key(), "serving_default");
    assert_eq!(signature.inputs().next().unwrap().1, conv.input(0));
}

#[test]
fn a_pass_that_fails_is_taken_back_and_one_that_succeeds_leaves_no_dead_weights() {
    let mut module = import("quant_calibrate_only_min_max");
    let before = module.to_text().unwrap();
    let bypass = |rewriter: &mut Rewriter| {
        let dense = ids(rewriter.function(), "tfl.fully_connected")[1];
        let input = rewriter.operator(dense)?.input(0).unwrap().id();
        rewriter.replace(dense, &[input]).map(|()| dense)
    };
    let error = module.rewrite(|rewriter| bypass(rewriter).and_then(|gone| rewriter.erase(gone)));
    assert!(error.unwrap_err().message().contains("is no operator of @main"));
    assert_eq!(module.to_text().unwrap(), before);

    module.rewrite_function("main", bypass).unwrap();
    assert!(before.contains("head/MatMul") && !module.to_text().unwrap().contains("4x32xf32"));
}

#[test]
fn a_misspelled_attribute_and_a_wrong_count_are_refused_by_name() {
    let mut module = import("quant_int8_full");
    let conv = ids(module.entry().unwrap(), "tfl.conv_2d")[0];
    let mut refusal = |pass: &dyn Fn(&mut Rewriter) -> tflir::Result<()>| {
        module.rewrite(pass).unwrap_err().to_string()
    };
    let misspelled = refusal(&|rewriter| rewriter.set_attribute(conv, "stride", 2));
    assert_eq!(misspelled, "tfl.conv_2d has no attribute `stride`");
    let bare = refusal(&|rewriter| {
        rewriter.replace_op(conv, OperationState::new("tfl.conv_2d")).map(drop)
    });
    assert_eq!(bare, "tfl.conv_2d takes (input, filter, bias), but is given 0 inputs");
}

#[test]
fn a_renamed_function_keeps_its_callers_and_one_that_is_called_stays() {
    for name in ["control_cond", "control_while_nested", "flex_dataset_map_reduce_func_attr"] {
        let mut module = import(name);
        let functions: Vec<_> = module.functions().iter().map(|f| f.name().clone()).collect();
        for (index, old) in functions.iter().enumerate() {
            module.rename_function(old, format!("f{index}")).unwrap();
        }
        module.prune();
        assert_eq!(module.functions().len(), functions.len(), "{name}");
        assert_eq!(module.entry().unwrap().name(), "f0");
        let differences = open(name).diff(&export(&module));
        assert!(differences.iter().all(|difference| difference.field == "name"), "{differences:?}");
        let error = module.remove_function("f1").unwrap_err();
        assert!(error.message().contains("calls it"), "{error}");
    }
}

#[test]
fn an_imported_function_keeps_its_records_beside_a_built_one() {
    for name in ["quant_aeq_blockwise32_int4", "quant_keras2_lstm_fused_int8"] {
        let mut source = import(name);
        source.rename_function("main", "imported").unwrap();
        let mut module = ordered();
        module.try_add_function(source.functions()[0].clone()).unwrap();
        assert!(module.try_add_function(source.functions()[0].clone()).is_err());

        let through_text = Module::parse(module.to_text().unwrap()).unwrap();
        for model in [export(&module), export(&through_text)] {
            let (summary, original) = (model.inspect(), open(name).inspect());
            assert_eq!(summary.subgraphs[0].operators, 3);
            assert_eq!(summary.subgraphs[1].tensors, original.subgraphs[0].tensors);
            assert_eq!(summary.weights, original.weights);
            assert!(summary.claimed_runtime.is_some_and(|version| !version.is_empty()));
        }
    }
}

#[test]
fn random_rewrites_leave_a_sound_module_or_change_nothing() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut bytes = || {
        let mut bytes = [0; 512];
        random.fill_bytes(&mut bytes);
        bytes
    };
    let small = files("testdata/models", "tflite").into_iter();
    let small = small.filter(|path| path.metadata().unwrap().len() < 20_000);
    let mut models: Vec<_> = small.map(|path| Model::open(path).unwrap()).collect();
    let generated = (0..40).map(|_| generator::model(&bytes()).to_string());
    models.extend(generated.map(|json| Model::from_json(json).unwrap()));

    let mut succeeded = 0;
    for model in models.iter().cycle().take(ROUNDS * models.len()) {
        let module = model.import().unwrap();
        succeeded += rewrites::rewrite_module(module, &mut Choices::new(&bytes())).unwrap();
    }
    assert!(succeeded > models.len(), "only {succeeded} rewrites were accepted");
}

const ROUNDS: usize = 2;

#[test]
fn an_input_that_a_cut_dropped_is_no_tensor() {
    let mut module = import("quant_int8_float_io");
    let main = module.entry().unwrap();
    let old = main.arguments(main.body())[0];
    module.cut(&["tfl.quantize"], &[]).unwrap();
    assert_eq!(module.entry().unwrap().tensor(old), None);
}

#[test]
fn a_function_is_built_in_steps_until_a_signature_runs_it() {
    let mut main = Function::new("main");
    main.append(main.body(), OperationState::new("func.return")).unwrap();
    let mut pass = OpenPass::default();
    pass.finish().add_function(main);

    let ty = Type::tensor(TensorType::F32, &[]);
    let one = || Elements::from_f32(&[], &[1.0]);
    let x = pass.step("main", |rewriter| rewriter.add_input(ty.clone())).unwrap();
    let used = pass.step("main", |rewriter| rewriter.constant(one()?)).unwrap();
    let unused = pass.step("main", |rewriter| rewriter.constant(one()?)).unwrap();
    let failed = pass.step("main", |rewriter| {
        rewriter.constant(one()?)?;
        rewriter.append(OperationState::new("tfl.add"))
    });
    assert!(failed.is_err());
    let add = OperationState::new("tfl.add").operands([x, used]).result_types([ty.clone()]);
    let add = pass.step("main", |rewriter| rewriter.append(add)).unwrap();
    let sum = pass.module().entry().unwrap().op(add).result(0).unwrap();
    pass.step("main", |rewriter| rewriter.add_output(sum)).unwrap();

    let module = pass.finish();
    assert_eq!(module.entry().unwrap().tensor(unused), None);
    module.add_signature("run", "main", &["x"], &["sum"]).unwrap();
    assert_eq!(export(module).inspect().subgraphs[0].tensors, 3);
    let error = pass.step("main", |rewriter| rewriter.add_input(ty)).unwrap_err();
    assert!(error.message().contains(r#"the signature "run" runs it"#), "{error}");
}

#[test]
fn a_spelling_singles_out_a_tensor_whose_name_is_shared() {
    let mut module = import("quant_int8_float_io");
    let outputs = module.entry().unwrap().operators().filter_map(|op| Some(op.output(0)?.id()));
    let twins: Vec<_> = outputs.take(2).collect();
    twins.iter().for_each(|&twin| module.entry_mut().unwrap().set_name(twin, "twin"));
    let spelled = module.spell(&[module.entry().unwrap().tensor(twins[1]).unwrap()]).unwrap();
    module.set_outputs(&[&spelled[0]]).unwrap();
    let main = module.entry().unwrap();
    assert_eq!(main.outputs(main.body()), [twins[1]]);
}
