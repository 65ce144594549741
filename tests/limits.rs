//! Past a limit comes a refusal that names it, and up to one a small stack is enough.

mod support;

use serde_json::{Value as Json, json};
use tflir::ir::Attribute;
use tflir::{ErrorKind, Model, Module, PrintOptions, Result};

#[track_caller]
fn assert_past<T>(result: Result<T>, limit: &str) {
    let error = result.map(drop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert!(error.message().contains(limit), "{error}");
}

fn function(body: &str) -> String {
    format!("func.func @main(%x: tensor<f32>) {{\n{body}\nreturn\n}}\n")
}

fn with_attribute(attribute: &str) -> String {
    function(&format!(r#"%0 = "tfl.abs"(%x) {{a.b = {attribute}}} : (tensor<f32>) -> tensor<f32>"#))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn nest(depth: usize, open: &str, core: &str, close: &str) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

fn export(text: &str) -> Result<Model> {
    Ok(Module::parse(text)?.export()?.0)
}

fn regions(depth: usize) -> String {
    let open = "\"tfl.while\"() ({\n\"tfl.yield\"() : () -> ()\n}, {\n";
    function(&nest(depth, open, "", "\"tfl.yield\"() : () -> ()\n}) : () -> ()\n"))
}

#[test]
fn deep_nesting_is_refused() {
    const DEPTH: usize = 1_000_000;
    for open in ["[", "{a = ", "tensor<!tf_type.variant<", "#tf_type.func<@f, "] {
        assert_past(export(&with_attribute(&open.repeat(DEPTH))), "nesting of attributes");
    }
    let location = format!("module {{}} loc({}", "fused[".repeat(DEPTH));
    assert_past(export(&location), "nesting of locations");
    assert_past(export(&regions(1000)), "nesting of regions");
}

#[test]
fn the_deepest_text_fits_a_small_stack() {
    let attribute = nest(70, "{a = ", "1", "}");
    let location = nest(199, "callsite(\"f\" at ", "unknown", ")");
    let op = format!(
        "%0 = \"tfl.no_value\"() {{value, a.b = {attribute}}} : () -> none loc({location})\n"
    );
    let innermost = "}, {\n\"tfl.yield\"";
    let text = regions(24).replace(innermost, &format!("}}, {{\n{op}\"tfl.yield\""));
    assert!(text.contains(&op));
    let work = move || -> Result<()> {
        let module = Module::parse(&*text)?;
        Module::parse(&*module.to_text()?)?;
        Model::decode(support::force(&module)?.0.to_bytes()?)?.import()?.to_text().map(drop)
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap().unwrap();
}

#[test]
fn a_huge_splat_is_refused() {
    let splat = "dense<1.0> : tensor<2000000000x2000000000xf32>";
    assert_past(export(&with_attribute(splat)), "a splat");
}

#[test]
fn a_high_rank_is_refused() {
    assert_past(export(&with_attribute(&format!("tensor<{}f32>", "1x".repeat(65)))), "rank");
    let model = json!({ "subgraphs": [{ "tensors": [{ "shape": vec![1; 65] }] }] });
    assert_past(support::from_json(&model), "rank");
}

#[test]
fn aliases_that_double_are_refused() {
    let aliases = lines(40, |index| format!("#a{} = [#a{index}, #a{index}]", index + 1));
    assert_past(export(&format!("#a0 = 1\n{aliases}")), "aliases");
    let aliases = lines(40, |index| format!("#a{} = loc(fused[#a{index}, #a{index}])", index + 1));
    assert_past(export(&format!("#a0 = loc(\"a\")\n{aliases}")), "parts in a location");
}

#[test]
fn a_part_that_is_referred_to_many_times_is_refused() {
    let name = "n".repeat(64 << 10);
    let mut metadata = vec![json!({}); 200];
    metadata[0] = json!({ "name": name });
    let model = json!({ "buffers": [{}], "metadata": metadata });
    let mut file = support::from_json(&model).unwrap().to_bytes().unwrap();
    let word = |at: usize| u32::from_le_bytes(file[at..][..4].try_into().unwrap()) as usize;
    let list = (0..file.len()).step_by(4).find(|&at| word(at) == 200).unwrap() + 4;
    let first = list + word(list);
    for at in (list..).step_by(4).take(200) {
        file[at..][..4].copy_from_slice(&((first - at) as u32).to_le_bytes());
    }
    assert_past(Model::decode(file), "each time they are referred to");
}

#[test]
fn a_long_name_or_type_that_is_used_many_times_is_refused() {
    let name = "n".repeat(100_000);
    let scales = json!({ "scale": vec![1; 10_000], "zero_point": vec![0; 10_000] });
    let changes: [(&str, &str, Json); 3] = [
        ("/operator_codes/0", "custom_code", json!(name)),
        ("/subgraphs/0/tensors/0", "name", json!(name)),
        ("/subgraphs/0/tensors/0", "quantization", scales),
    ];
    for (table, field, value) in changes {
        let mut model = support::chain(1000);
        model.pointer_mut(table).unwrap()[field] = value;
        assert_past(support::from_json(&model), "counted at each use");
    }
}

#[test]
fn a_buffer_that_very_many_tensors_share_is_refused() {
    let shared_by = |count| {
        let tensors = vec![json!({ "buffer": 1 }); count];
        let buffers = json!([{}, { "data": vec![0; 100_000] }]);
        support::from_json(&json!({ "subgraphs": [{ "tensors": tensors }], "buffers": buffers }))
    };
    shared_by(1000).unwrap();
    assert_past(shared_by(12_000), "counted for each tensor");
}

#[test]
fn many_large_splats_are_refused() {
    let splats = |count| {
        let constant = "arith.constant dense<1.0> : tensor<500000000xf32>";
        export(&function(&lines(count, |index| format!("%{index} = {constant}"))))
    };
    splats(4).unwrap();
    assert_past(splats(5), "all splats together");
}

#[test]
fn many_splats_in_attributes_are_refused() {
    let stats = r#""quantfork.stats"(%x) {layerStats = dense<1.0> : tensor<16384xf32>}"#;
    let op = |index| format!("%{index} = {stats} : (tensor<f32>) -> tensor<f32>");
    assert_past(export(&function(&lines(400, op))), "splats written out");
}

#[test]
fn a_long_name_that_many_tensors_take_is_refused_or_cut() {
    let op = |index| format!("%{index} = tfl.add %x, %x : tensor<f32> loc(#long)");
    let (alias, body) = (format!("#long = loc({:?})\n", "n".repeat(100_000)), lines(400, op));
    let recorded =
        format!("{alias}module attributes {{tflir.format = 1}} {{ {} }}", function(&body));
    assert_past(export(&recorded), "aliases");
    let file = export(&(alias + &function(&body))).unwrap().to_bytes().unwrap();
    assert!(file.len() < 400 * 5000);
}

#[test]
fn a_deep_attribute_that_is_built_by_hand_is_refused() {
    let mut module = Module::parse(&*with_attribute("1")).unwrap();
    let main = module.entry_mut().unwrap();
    let op = main.walk().next().unwrap();
    let deep = (0..500).fold(Attribute::Unit, |inner, _| Attribute::from_iter([inner]));
    main.op_mut(op).attributes_mut().set("a.b", deep);
    assert_past(module.print(Vec::new(), &PrintOptions::default()), "nesting of attributes");
    assert_past(module.export(), "nesting of attributes");
}

#[test]
fn programs_that_overlap_count_with_their_padding() {
    const OFFSET: u64 = 1 << 16;
    let operator = |size: u64| {
        let place = json!({ "bytecode_offset": OFFSET, "bytecode_size": size });
        json!({ "custom_options": flexbuffers::to_vec(place).unwrap() })
    };
    let model = json!({
        "operator_codes": [{ "builtin_code": "CUSTOM", "custom_code": "DISPATCH_OP" }],
        "subgraphs": [{ "operators": (2..100).map(operator).collect::<Json>() }],
    });
    let mut file = support::from_json(&model).unwrap().to_bytes().unwrap();
    file.resize(OFFSET as usize + 100, 0);
    assert_past(Model::decode(file), "all parts");
}
