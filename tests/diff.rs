//! `tflir diff`

mod support;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};
use support::{chain, from_json, open, push, to_json};
use tflir::Model;
use tflir::report::Target;

const MODELS: &[&str] = &[
    "control_while_nested",
    "flex_in_cond_branch",
    "format_external_buffer",
    "quant_int8_full",
    "quant_keras2_lstm_fused_int8",
    "quant_multi_axis",
    "quant_sparse_block_1x4",
    "stablehlo_composite",
    "type_string_gather_equal",
];

fn diff(old: &Json, new: &Json) -> Vec<String> {
    let differences = from_json(old).unwrap().diff(&from_json(new).unwrap());
    differences
        .iter()
        .map(|difference| format!("{} {difference}", difference.change.name()))
        .collect()
}

/// Puts an operator after `position` that all readers of its first output then read instead.
fn insert_after(model: &mut Json, position: usize, op: &str, more_inputs: &[usize]) {
    let code = push(&mut model["operator_codes"], json!({ "builtin_code": op }));
    let graph = &mut model["subgraphs"][0];
    let source = graph["operators"][position]["outputs"][0].clone();
    let mut tensor = graph["tensors"][source.as_u64().unwrap() as usize].clone();
    if tensor.get("name").is_some() {
        tensor["name"] = json!("inserted");
    }
    let result = json!(push(&mut graph["tensors"], tensor));
    let redirect = |indices: &mut Json| {
        let indices = indices.as_array_mut().unwrap().iter_mut();
        indices.filter(|index| **index == source).for_each(|index| *index = result.clone());
    };
    redirect(&mut graph["outputs"]);
    let operators = graph["operators"].as_array_mut().unwrap();
    operators.iter_mut().for_each(|operator| redirect(&mut operator["inputs"]));
    let inputs: Json =
        [source].into_iter().chain(more_inputs.iter().map(|&at| json!(at))).collect();
    operators.insert(
        position + 1,
        json!({ "opcode_index": code, "inputs": inputs, "outputs": [result] }),
    );
}

fn reverse_tensors(model: &mut Json) {
    let graph = &mut model["subgraphs"][0];
    let tensors = graph["tensors"].as_array_mut().unwrap();
    tensors.reverse();
    let last = tensors.len() as u64 - 1;
    let renumber = |owner: &mut Json| {
        for side in ["inputs", "outputs"] {
            for index in owner[side].as_array_mut().unwrap() {
                *index = index.as_u64().map_or(json!(-1), |index| json!(last - index));
            }
        }
    };
    renumber(graph);
    graph["operators"].as_array_mut().unwrap().iter_mut().for_each(renumber);
}

fn without_signatures(model: &str) -> Json {
    let mut model = to_json(&open(model));
    model["signature_defs"] = json!([]);
    model
}

#[test]
fn rewriting_a_model_changes_nothing() {
    for name in MODELS.iter().chain(&["odd_float_bit_patterns", "odd_label_file_appended"]) {
        let model = open(name);
        assert_eq!(model.diff(&Model::decode(model.to_bytes().unwrap()).unwrap()), [], "{name}");
    }
}

#[test]
fn numbering_means_nothing() {
    let old = without_signatures("flex_in_cond_branch");
    let mut new = old.clone();
    reverse_tensors(&mut new);
    new["subgraphs"].as_array_mut().unwrap().swap(1, 2);
    let mut operators = new["subgraphs"][0]["operators"].as_array_mut().unwrap().iter_mut();
    let branch =
        operators.find(|operator| operator["builtin_options_type"] == "IfOptions").unwrap();
    for index in branch["builtin_options"].as_object_mut().unwrap().values_mut() {
        *index = json!(3 - index.as_u64().unwrap());
    }
    assert_eq!(diff(&old, &new), [""; 0]);
}

#[test]
fn an_inserted_operator_is_one_difference_wherever_it_stands() {
    let old = without_signatures("quant_int8_full");
    for position in 0..old["subgraphs"][0]["operators"].as_array().unwrap().len() {
        let mut new = old.clone();
        insert_after(&mut new, position, "TANH", &[]);
        reverse_tensors(&mut new);
        for (change, differences) in [("added", diff(&old, &new)), ("removed", diff(&new, &old))] {
            let start = format!("{change} subgraph 0, operator {} (TANH)", position + 1);
            assert!(
                matches!(&differences[..], [only] if only.starts_with(&start)),
                "{differences:?}"
            );
        }
    }
}

#[test]
fn insertions_are_found_among_identical_operators_with_or_without_names() {
    let named = chain(300);
    let mut nameless = named.clone();
    for tensor in nameless["subgraphs"][0]["tensors"].as_array_mut().unwrap() {
        tensor.as_object_mut().unwrap().remove("name");
    }
    for old in [named, nameless] {
        let mut new = old.clone();
        insert_after(&mut new, 200, "ADD", &[0]);
        assert_eq!(diff(&old, &new).len(), 1);
        insert_after(&mut new, 100, "RELU", &[]);
        assert_eq!(diff(&old, &new).len(), 2);
    }
}

#[test]
fn a_last_operator_may_take_over_the_name_of_the_output() {
    let (old, mut new) = (chain(2), chain(2));
    insert_after(&mut new, 1, "RELU", &[]);
    new["subgraphs"][0]["tensors"][3]["name"] = json!("raw");
    new["subgraphs"][0]["tensors"][4]["name"] = json!("sum2");
    let added = "added subgraph 0, operator 2 (RELU): reads tensor 3 (raw); writes tensor 4 (sum2)";
    assert_eq!(diff(&old, &new), [added]);
}

#[test]
fn a_replaced_op_and_a_new_order_are_one_difference_each() {
    let mut old = chain(2);
    old["subgraphs"][0]["operators"][1]["inputs"] = json!([1, 0]);
    let (mut replaced, mut reordered) = (old.clone(), old.clone());
    let code = push(&mut replaced["operator_codes"], json!({ "builtin_code": "MUL" }));
    replaced["subgraphs"][0]["operators"][0]["opcode_index"] = json!(code);
    assert_eq!(diff(&old, &replaced), ["changed subgraph 0, operator 0 (MUL): op: ADD -> MUL"]);
    reordered["subgraphs"][0]["operators"].as_array_mut().unwrap().reverse();
    assert!(matches!(&diff(&old, &reordered)[..], [only] if only.contains(": order: ")));
}

#[test]
fn changed_weights_come_with_their_count_and_largest_difference() {
    let mut new = chain(3);
    new["buffers"][1]["data"] = json!([1f32, 2.5].map(f32::to_le_bytes).concat());
    let differences = from_json(&chain(3)).unwrap().diff(&from_json(&new).unwrap());
    let [difference] = &differences[..] else { panic!("{differences:?}") };
    let elements = difference.elements.unwrap();
    assert_eq!((elements.changed, elements.total, elements.largest_difference), (1, 2, 0.5));
}

/// Keys whose values only number things, or may be re-encoded with the same meaning.
const MEANINGLESS: &[&str] =
    &["buffer", "deprecated_builtin_code", "custom_options", "composite_attributes"];

/// Collects the pointer to every number, flag and string, but only to the ends of long lists.
fn leaves(json: &Json, pointer: String, found: &mut Vec<String>) {
    match json {
        Json::Object(fields) => {
            for (key, value) in
                fields.iter().filter(|(key, _)| !MEANINGLESS.contains(&key.as_str()))
            {
                leaves(value, format!("{pointer}/{key}"), found);
            }
        }
        Json::Array(items) => {
            let is_bulk = items.len() > 4 && items[0].is_number();
            let ends =
                |&(index, _): &(usize, _)| !is_bulk || index == 0 || index == items.len() - 1;
            for (index, item) in items.iter().enumerate().filter(ends) {
                leaves(item, format!("{pointer}/{index}"), found);
            }
        }
        _ => found.push(pointer),
    }
}

fn is_in_orphan_buffer(model: &Json, pointer: &str) -> bool {
    fn items(list: &Json) -> impl Iterator<Item = &Json> {
        list.as_array().into_iter().flatten()
    }
    let tensors = items(&model["subgraphs"]).flat_map(|graph| items(&graph["tensors"]));
    let mut owners = tensors.chain(items(&model["metadata"]));
    pointer.starts_with("/buffers/")
        && !owners.any(|owner| pointer.starts_with(&format!("/buffers/{}/", owner["buffer"])))
}

/// Another value for a leaf. A member of an enum becomes one of the enum's first two.
fn altered(leaf: &Json, key: &str, bit: u32) -> Json {
    const TEXTS: &[&str] = &["name", "description", "signature_key", "custom_code", "packing"];
    match leaf {
        Json::Bool(flag) => json!(!flag),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => json!(integer ^ 1 << bit),
            None => json!(number.as_f64().unwrap() * 2.0 + 1.0),
        },
        Json::String(text) if TEXTS.contains(&key) => json!(format!("{text}'")),
        _ => json!(bit % 2),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_one_changed_field_is_found(name in prop::sample::select(MODELS), leaf: Index, bit in 0..3u32) {
        let old = open(name);
        let (mut fields, mut pointers) = (to_json(&old), Vec::new());
        leaves(&fields, String::new(), &mut pointers);
        let pointer = leaf.get(&pointers);
        prop_assume!(!is_in_orphan_buffer(&fields, pointer));
        let leaf = fields.pointer_mut(pointer).unwrap();
        *leaf = altered(leaf, pointer.rsplit('/').next().unwrap(), bit);

        // The change may leave an index out of range, or spell the same enum member as a number.
        let new = from_json(&fields);
        prop_assume!(new.is_ok());
        let new = new.unwrap();
        prop_assume!(new.to_bytes().unwrap() != old.to_bytes().unwrap());

        prop_assert_ne!(old.diff(&new), [], "{}", pointer);
        prop_assert_ne!(new.diff(&old), [], "{}", pointer);
        prop_assert_eq!(new.diff(&new), []);
        // The other reports have to cope with such a model too.
        let findings = new.check(&Target::default());
        prop_assert!(findings.iter().all(|finding| !finding.message.is_empty()));
        let operators: usize = new.inspect().subgraphs.iter().map(|graph| graph.operators).sum();
        prop_assert_eq!(new.inspect_operators().count(), operators);
    }
}

#[cfg(feature = "cli")]
mod command {
    use super::*;
    use crate::support::{expect, path, tflir};

    #[test]
    fn the_exit_status_is_that_of_diff() {
        let (old, new) = (path("quant_int8_full"), path("quant_int8_float_io"));
        let [same, different, trouble] =
            [&old, &new, "LICENSE"].map(|new| tflir(&["diff", &old, new]));
        assert_eq!([same.status, different.status, trouble.status], [0, 1, 2]);
        assert_eq!((&*same.stdout, &*trouble.stdout), ("", ""));
        assert!(trouble.stderr.starts_with("error: LICENSE: not a .tflite model"));
        expect("diff.txt", &different.stdout);
    }

    #[test]
    fn json_gives_both_places_and_the_numbers() {
        let mut changed = chain(2);
        changed["buffers"][1]["data"] = json!([1f32, f32::NAN].map(f32::to_le_bytes).concat());
        insert_after(&mut changed, 0, "RELU", &[]);
        let [old, new] = [chain(2), changed].map(|model| {
            let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
            from_json(&model).unwrap().write(&file).unwrap();
            file
        });
        let run = tflir(&["diff", old.to_str().unwrap(), new.to_str().unwrap(), "--json"]);
        expect("diff.json", &run.stdout);
    }

    #[test]
    fn a_member_is_taken_from_each_bundle() {
        let bundle = "testdata/bundles/nested.task";
        assert_eq!(tflir(&["diff", bundle, bundle, "--member", "detector.tflite"]).status, 0);
        assert!(tflir(&["diff", bundle, bundle]).stderr.contains("--member NAME"));
    }
}

#[test]
fn a_changed_file_is_named_beside_a_new_one() {
    let with = |files: &[(&str, &[u8])]| {
        let mut module = from_json(&chain(1)).unwrap().import().unwrap();
        module.attach_files(files).unwrap();
        module.export().unwrap().0
    };
    let differences = with(&[("a", b"cat")]).diff(&with(&[("a", b"dog"), ("b", b"x")]));
    let fields: Vec<_> = differences.iter().map(|one| format!("{one}")).collect();
    assert!(
        matches!(&fields[..], [new, changed]
        if new.starts_with("attached_files.b") && changed.starts_with("attached_files.a")),
        "{fields:?}"
    );
}

#[test]
#[cfg(feature = "cli")]
fn a_member_of_no_bundle_gets_a_warning() {
    let model = support::path("quant_int8_full");
    let run = support::tflir(&["diff", &model, &model, "--member", "encoder"]);
    assert!(run.status == 0 && run.stderr.contains("neither file is a bundle"), "{}", run.stderr);
}
