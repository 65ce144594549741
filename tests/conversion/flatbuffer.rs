//! Files that the generated code of the `flatbuffers` crate would misread or write wrongly.

use std::fs;

use flatbuffers::{FlatBufferBuilder, TableFinishedWIPOffset, WIPOffset};
use serde_json::json;
use tflir::{BufferLayout, ErrorKind, Model};

use crate::support::{chain, export, from_json, open, path, push, to_json};

type Table = WIPOffset<TableFinishedWIPOffset>;

fn convert(model: &Model) -> Model {
    Model::decode(export(&model.import().unwrap()).to_bytes().unwrap()).unwrap()
}

fn slot(number: u16) -> u16 {
    4 + 2 * number
}

/// A table with `items` as its only field.
fn list_in(builder: &mut FlatBufferBuilder<'_>, field: u16, items: &[Table]) -> Table {
    let list = builder.create_vector(items);
    let table = builder.start_table();
    builder.push_slot_always(slot(field), list);
    builder.end_table(table)
}

fn finish(mut builder: FlatBufferBuilder<'_>, root: Table) -> Vec<u8> {
    builder.finish(root, Some("TFL3"));
    builder.finished_data().to_vec()
}

#[test]
fn buffers_of_every_length_are_aligned_to_16() {
    let mut model = chain(1);
    let contents: Vec<_> = (5..40u8).map(|length| vec![0x80 + length; length.into()]).collect();
    contents.iter().for_each(|data| _ = push(&mut model["buffers"], json!({ "data": data })));
    for layout in [BufferLayout::Inline, BufferLayout::Appended] {
        let bytes = convert(&from_json(&model).unwrap()).with_buffers(layout).to_bytes().unwrap();
        for data in &contents {
            let start = bytes.windows(data.len()).position(|window| window == data).unwrap();
            assert_eq!(start % 16, 0, "{} bytes, {layout:?}", data.len());
            assert!(start + data.len() + 16 <= bytes.len(), "kernels read past a tensor");
        }
    }
}

#[test]
fn an_unknown_field_or_union_tag_is_refused_by_name() {
    for (file, reason) in [
        ("unknown_field", "AddOptions has a field in slot 5"),
        ("unknown_options_table", "BuiltinOptions has tag 250"),
    ] {
        let error = Model::open(format!("testdata/newer-schema/{file}.tflite")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().contains(reason), "{error}");
    }
}

#[test]
fn unknown_op_codes_and_enum_values_are_kept_as_numbers() {
    let mut model = chain(2);
    push(&mut model["operator_codes"], json!({ "builtin_code": 5000 }));
    let operators = &mut model["subgraphs"][0]["operators"];
    operators[0]["builtin_options_type"] = json!("AddOptions");
    operators[0]["builtin_options"] = json!({ "fused_activation_function": 99 });
    operators[1]["opcode_index"] = json!(1);
    let kept = to_json(&convert(&from_json(&model).unwrap()));
    assert_eq!(kept["operator_codes"][1]["builtin_code"], 5000);
    assert_eq!(kept["subgraphs"][0]["operators"], model["subgraphs"][0]["operators"]);
}

#[test]
fn a_deprecated_field_is_kept() {
    let mut model = chain(1);
    model["signature_defs"] = json!([{ "signature_key": "run", "deprecated_tag": "serve" }]);
    let kept = to_json(&convert(&from_json(&model).unwrap()));
    assert_eq!(kept["signature_defs"][0]["deprecated_tag"], "serve");
}

#[test]
fn a_name_need_not_be_utf8() {
    let names = |model: &Model| {
        let module = model.import().unwrap();
        let main = module.entry().unwrap();
        let results = main.walk().flat_map(|op| main.op(op).results());
        let values = main.arguments(main.body()).iter().copied().chain(results);
        values.filter_map(|value| main.name_of(value).cloned()).collect::<Vec<_>>()
    };
    let model = open("odd_name_not_utf8");
    assert!(names(&model).iter().any(|name| name.to_str().is_none()));
    assert_eq!(names(&convert(&model)), names(&model));
}

#[test]
fn a_union_tag_needs_no_table() {
    let kept = to_json(&convert(&open("odd_options_tag_without_table")));
    let operator = &kept["subgraphs"][0]["operators"][0];
    assert_eq!(operator["builtin_options_type"], "AddOptions");
    assert_eq!(operator.get("builtin_options"), None);
}

#[test]
fn an_empty_vector_of_longs_need_not_be_aligned_to_8() {
    let model = open("odd_empty_int64_vector_unaligned");
    assert_eq!(model.diff(&convert(&model)), []);
}

#[test]
fn the_identifier_is_checked() {
    let mut bytes = fs::read(path("control_cond")).unwrap();
    bytes[4..8].copy_from_slice(b"TFL2");
    let error = Model::decode(bytes).unwrap_err();
    assert!(error.message().contains("TFL3"), "{error}");
}

#[test]
fn a_model_can_have_over_a_million_tables() {
    const BUFFERS: u16 = 4;
    let mut builder = FlatBufferBuilder::new();
    let mut empty = || {
        let table = builder.start_table();
        builder.end_table(table)
    };
    let buffers: Vec<_> = (0..1_000_001).map(|_| empty()).collect();
    let root = list_in(&mut builder, BUFFERS, &buffers);
    Model::decode(finish(builder, root)).unwrap();
}

#[test]
fn tables_that_are_referred_to_many_times_use_up_a_budget() {
    const SUBGRAPHS: u16 = 2;
    const TENSORS: u16 = 0;
    let repeating = |count| {
        let mut builder = FlatBufferBuilder::new();
        let tensor = builder.start_table();
        let tensor = builder.end_table(tensor);
        let subgraph = list_in(&mut builder, TENSORS, &vec![tensor; count]);
        let root = list_in(&mut builder, SUBGRAPHS, &vec![subgraph; count]);
        Model::decode(finish(builder, root))
    };
    assert_eq!(repeating(3).unwrap().inspect().subgraphs[2].tensors, 3);
    assert_eq!(repeating(10_000).unwrap_err().kind(), ErrorKind::Limit);
}

/// The builder would hold the whole file in memory, and hand it over in one piece.
#[test]
fn weights_reach_the_writer_without_a_copy() {
    struct Watcher {
        weights: std::ops::Range<*const u8>,
        borrowed: usize,
    }

    impl std::io::Write for Watcher {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.borrowed += if self.weights.contains(&bytes.as_ptr()) { bytes.len() } else { 0 };
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    const SIZE: usize = 16 << 20;
    let ty = format!("tensor<{SIZE}xi8>");
    let text = format!(
        "func.func @main() -> {ty} {{ %0 = arith.constant dense<7> : {ty} return %0 : {ty} }}"
    );
    let file = export(&tflir::Module::parse(text.as_str()).unwrap()).to_bytes().unwrap();
    let mut watcher = Watcher { weights: file.as_ptr_range(), borrowed: 0 };
    export(&Model::decode(file).unwrap().import().unwrap()).write_to(&mut watcher).unwrap();
    assert!(watcher.borrowed > SIZE / 2, "only {} bytes were borrowed", watcher.borrowed);
}
