//! The text of models, against the files in `testdata/expected/text`.

use tflir::{ImportOptions, Model, Module, PrintOptions, Weights};

use crate::support::{expect, open, print};

/// Each shows something that the others do not.
const MODELS: [&str; 22] = [
    "control_cond",
    "control_while_growing_shape",
    "flex_buffer_offset_large_custom_options",
    "format_control_dependencies",
    "format_external_buffer",
    "odd_float_bit_patterns",
    "odd_label_file_appended",
    "odd_name_not_utf8",
    "odd_names_with_punctuation",
    "odd_output_written_in_place",
    "odd_tiny_and_zero_scales",
    "odd_unknown_op_code",
    "quant_custom_details",
    "quant_multi_axis",
    "quant_qat_int8",
    "quant_sparse_block_1x4",
    "shape_unknown_rank",
    "signature_passthrough_duplicate_const_outputs",
    "stablehlo_case",
    "stablehlo_reduce",
    "stablehlo_while",
    "type_uint4_odd_length",
];

fn import(model: &str) -> Module {
    open(model).import().unwrap()
}

#[test]
fn each_form_is_as_expected() {
    for model in MODELS {
        let module = import(model);
        let mut options = ImportOptions::default();
        options.origin = Some("model.tflite".into());
        let located = open(model).import_with(&options).unwrap();
        let debug_info =
            |options: &mut PrintOptions| (options.plain, options.locations) = (true, true);
        let forms = [
            ("default", module.to_text().unwrap()),
            ("plain", print(&module, |options| options.plain = true)),
            ("generic", print(&module, |options| options.generic = true)),
            ("debuginfo", print(&located, debug_info)),
        ];
        let sections = forms.map(|(form, text)| format!("// {form}\n{text}"));
        expect(&format!("text/{model}.mlir"), &sections.join("// -----\n"));
    }
}

#[test]
fn plain_text_has_no_records_and_prints_as_it_was_read() {
    // Plain text cannot tell a comma in a name from one between names.
    for model in MODELS.into_iter().filter(|&model| model != "odd_names_with_punctuation") {
        let plain = |module: &Module| print(module, |options| options.plain = true);
        let text = plain(&import(model));
        assert!(!text.contains("tflir."), "{model}");
        assert_eq!(plain(&Module::parse(text.as_str()).unwrap()), text, "{model}");
    }
}

#[test]
fn weights_that_stand_in_no_file_stay_in_the_text() {
    let model = Model::decode(open("quant_int8_full").to_bytes().unwrap()).unwrap();
    let module = model.import().unwrap();
    let linked = print(&module, |options| options.weights = Weights::Linked);
    assert_eq!(linked, module.to_text().unwrap());
}
