//! Nothing is lost on the way through the IR or through text, and the bytes are always the same.

use tflir::ir::{Elements, OperationState, Type};
use tflir::{Model, Module, TensorType};

use crate::support::{chain, content, export, files, from_json, print, push};

fn convert(model: &Model) -> Vec<u8> {
    export(&model.import().unwrap()).to_bytes().unwrap()
}

fn through_text(text: &str) -> Vec<u8> {
    export(&Module::parse(text).unwrap()).to_bytes().unwrap()
}

fn models() -> impl Iterator<Item = (String, Model)> {
    let paths = files("testdata/models", "tflite").into_iter();
    paths.map(|path| (path.display().to_string(), Model::open(path).unwrap()))
}

#[test]
fn the_ir_keeps_every_field_and_index() {
    for (name, model) in models() {
        let converted = Model::decode(convert(&model)).unwrap();
        let (old, new) = (content(&model), content(&converted));
        // A writer spells op codes in its own way, so `diff` compares those.
        let fields = old.as_object().unwrap().keys().chain(new.as_object().unwrap().keys());
        for field in fields.filter(|&field| field != "operator_codes") {
            assert!(old[field] == new[field], "{name}: {field}");
        }
        assert_eq!(model.diff(&converted), [], "{name}");
        assert_eq!(model.inspect().attached_files, converted.inspect().attached_files, "{name}");
    }
}

#[test]
fn a_second_conversion_changes_nothing() {
    for (name, model) in models() {
        let first = convert(&model);
        assert!(convert(&Model::decode(first.clone()).unwrap()) == first, "{name}");
    }
}

#[test]
fn text_keeps_all_that_the_ir_does() {
    for (name, model) in models() {
        let (expected, mut module) = (convert(&model), model.import().unwrap());
        let text = module.to_text().unwrap();
        assert!(through_text(&text) == expected, "{name}");
        assert!(Module::parse(text.as_str()).unwrap().to_text().unwrap() == text, "{name}");
        let generic = print(&module, |options| options.generic = true);
        assert!(through_text(&generic) == expected, "{name}, generic");
        drop(module.lift());
        assert!(through_text(&module.to_text().unwrap()) == expected, "{name}, lifted");
    }
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    // Only large models are split among threads: by operators, by subgraphs and within a weight.
    let mut large = chain(5_000);
    for _ in 0..100 {
        push(&mut large["subgraphs"], chain(3)["subgraphs"][0].take());
    }
    let mut large = from_json(&large).unwrap().import().unwrap();
    let bytes = (0..251).collect::<Vec<u8>>().repeat(5_000);
    let ty = Type::tensor(TensorType::U8, &[5_000, 251]);
    let weights = Elements::new(ty.clone(), bytes).unwrap();
    let constant = OperationState::new("tfl.pseudo_const").attribute("value", weights);
    let main = large.entry_mut().unwrap();
    let end = main.terminator(main.body()).unwrap();
    let constant = main.insert_before(end, constant.result_types([ty])).unwrap();
    main.set_operand(end, 0, main.op(constant).result(0).unwrap()).unwrap();
    let mut models: Vec<_> = models().collect();
    models.push(("large".into(), export(&large)));

    let pools = [1, 4].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    let pools = pools.map(Result::unwrap);
    for (name, model) in &models {
        let outputs = || {
            let text = model.import().unwrap().to_text().unwrap();
            (convert(model), through_text(&text), text)
        };
        let [one, many] = pools.each_ref().map(|pool| pool.install(outputs));
        assert!(one == many && one.0 == one.1, "{name}");
    }
}

#[test]
fn equal_op_codes_leave_no_record() {
    let mut model = crate::support::chain(2);
    crate::support::push(
        &mut model["operator_codes"],
        serde_json::json!({ "builtin_code": "ADD" }),
    );
    model["subgraphs"][0]["operators"][1]["opcode_index"] = 1.into();
    let text = crate::support::from_json(&model).unwrap().import().unwrap().to_text().unwrap();
    assert!(!text.contains("tflir.operator_codes"), "{text}");
}
