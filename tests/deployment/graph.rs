//! `tflir graph`

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};
use tflir::{ErrorKind, GraphFormat, GraphOptions, Model};

use crate::cost::with_dynamic_tensor;
use crate::support::{chain, expect, files, from_json, open};

fn draw(model: &Model, choose: impl FnOnce(&mut GraphOptions)) -> tflir::Result<String> {
    let mut options = GraphOptions::default();
    choose(&mut options);
    model.graph(&options)
}

fn svg(model: &Model) -> String {
    draw(model, |_| {}).unwrap()
}

fn dot(model: &Model) -> String {
    draw(model, |options| options.format = GraphFormat::Dot).unwrap()
}

/// The lines of text in each box of a picture, which must be well-formed.
fn boxes(svg: &str) -> Vec<Vec<String>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let boxes = document.descendants().filter(|node| node.attribute("class") == Some("node"));
    let lines = |node: roxmltree::Node<'_, '_>| {
        let texts = node.descendants().filter(|inner| inner.has_tag_name("text"));
        texts.map(|text| text.text().unwrap().to_owned()).collect()
    };
    boxes.map(lines).collect()
}

fn box_titled(svg: &str, title: &str) -> String {
    boxes(svg).into_iter().find(|lines| lines[0] == title).unwrap().join(" ")
}

/// A chain in which operator `reader` also reads tensor `source`, for each pair.
fn chain_with(length: usize, extra_reads: impl IntoIterator<Item = (usize, usize)>) -> Json {
    let mut model = chain(length);
    for (reader, source) in extra_reads {
        model["subgraphs"][0]["operators"][reader]["inputs"][1] = json!(source);
    }
    model
}

#[test]
fn a_small_network_and_a_loop_are_drawn() {
    expect("graph.svg", &svg(&open("quant_int8_full")));
    expect("graph.dot", &dot(&open("control_while_nested")));
}

#[test]
fn every_test_model_gives_well_formed_svg() {
    for path in files("testdata/models", "tflite") {
        let picture = svg(&Model::open(&path).unwrap());
        assert!(!boxes(&picture).is_empty() && !picture.contains("\"NaN"), "{path:?}");
    }
}

#[test]
fn unpacked_weights_are_shown_in_their_readers() {
    let picture = svg(&open("quant_float16"));
    assert!(boxes(&picture).iter().all(|lines| !lines[0].contains("DEQUANTIZE")));
    assert!(picture.contains(" via #0<"));
}

#[test]
fn findings_are_marked_where_they_are() {
    let mut model = chain(3);
    model["subgraphs"][0]["operators"][1]["inputs"] = json!([2, 0, 0]);
    let picture = svg(&from_json(&model).unwrap());
    assert!(box_titled(&picture, "#1 ADD").contains("error: it has 3 inputs"));
    assert!(!box_titled(&picture, "#2 ADD").contains("error"));

    let mut model = chain(3);
    model["buffers"][1]["data"] = json!([0, 0]);
    let picture = svg(&from_json(&model).unwrap());
    assert!(box_titled(&picture, "#0 ADD").contains("error: tensor 0: FLOAT32[2] takes 8 bytes"));
}

#[test]
fn a_size_that_depends_on_data_is_dashed() {
    assert!(dot(&with_dynamic_tensor()).contains(r#"label=" int64 ?×2", style=dashed"#));
}

#[test]
fn names_stay_text() {
    let mut model = chain(1);
    model["subgraphs"][0]["tensors"][1]["name"] = json!("</text>&lt;\"\\N\u{1}\n\u{ffff}");
    let model = from_json(&model).unwrap();
    assert!(box_titled(&svg(&model), "input 0").contains(r#"</text>&lt;"\N\u{1}\n\u{ffff}"#));
    assert!(dot(&model).contains(r#"\l</text>&amp;lt;\"\\N\\u{1}\\n\\u{ffff}\l"#));
}

#[test]
fn a_part_names_what_lies_beyond_it() {
    let model = from_json(&chain(9)).unwrap();
    let picture = draw(&model, |options| options.operators = Some(3..5)).unwrap();
    let expected = [["#3 ADD", "rhs 2", "from #2: 2"], ["#4 ADD", "rhs 2", "to #5"]];
    assert_eq!(boxes(&picture), expected);
    assert!(draw(&model, |options| options.operators = Some(9..12)).is_err());
    assert!(draw(&model, |options| options.subgraph = Some(1)).is_err());
}

#[test]
fn a_model_past_the_limit_is_refused_with_a_way_to_draw_a_part() {
    let model = from_json(&chain(5000)).unwrap();
    let error = draw(&model, |_| {}).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("--operators"));
    assert_eq!(
        boxes(&draw(&model, |options| options.operators = Some(4990..6000)).unwrap()).len(),
        11
    );
}

#[test]
fn a_long_model_is_cut_into_columns_and_fits_a_small_stack() {
    let model = from_json(&chain(510)).unwrap();
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(move || svg(&model));
    let picture = thread.unwrap().join().unwrap();
    assert!(
        picture.contains("column 2 of 2") && box_titled(&picture, "#255 ADD").contains("from #254")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// The reads may go backward and form cycles.
    #[test]
    fn any_wiring_gives_boxes_that_do_not_overlap(
        reads in prop::collection::vec((0..24usize, 1..26usize), 0..40),
    ) {
        let picture = svg(&from_json(&chain_with(24, reads)).unwrap());
        let document = roxmltree::Document::parse(&picture).unwrap();
        let is_box = |node: &roxmltree::Node<'_, '_>| node.has_attribute("stroke-width") && node.has_tag_name("rect");
        let place = |node: roxmltree::Node<'_, '_>| {
            ["x", "y", "width", "height"].map(|key| node.attribute(key).unwrap().parse::<f64>().unwrap())
        };
        let places: Vec<_> = document.descendants().filter(is_box).map(place).collect();
        prop_assert_eq!(places.len(), 26);
        for (position, a) in places.iter().enumerate() {
            let overlaps = |b: &[f64; 4]| (0..2).all(|axis| a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]);
            prop_assert!(!places[..position].iter().any(overlaps));
        }
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_name_of_the_output_gives_the_format() {
    use crate::support::{fail, folder_with, succeed};

    let folder = folder_with("control_cond");
    for (name, start) in
        [("a.svg", "<svg"), ("a.DOT", "digraph"), ("a.txt --format dot", "digraph")]
    {
        succeed(&folder, &format!("graph model.tflite -o {name}"), b"");
        let text = std::fs::read_to_string(folder.path().join(&name[..5])).unwrap();
        assert!(text.starts_with(start), "{name}");
    }
    assert!(succeed(&folder, "graph model.tflite -o - --operators ..1", b"").starts_with(b"<svg"));
    fail(&folder, "graph model.tflite -o a.png", b"", 1, ".svg or .dot");
    fail(&folder, "graph model.tflite -o a.svg --operators 3-4", b"", 2, "START..END");
}
