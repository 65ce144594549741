//! No rule panics, overflows or says too much, whatever is wrong with an operator.
//!
//! Random operators fail the first thing that a rule checks. So each input starts from a case in
//! `testdata/rules`, and spoils a few things in it.

use std::sync::LazyLock;

use serde_json::{Value as Json, json};
use tflir::report::Target;
use tflir::{Model, Result};

use super::generator::choices::Choices;
use super::notation::{self, FAMILIES, STABLEHLO_FAMILIES};
use crate::schema::generated::model as schema;

const NUMBERS: &[i64] =
    &[0, 1, 2, 3, -1, -2, 5, 31, 64, 65, 1 << 16, i32::MAX as i64, i32::MIN as i64];

/// The model of each case of the rules, and of the conversion to StableHLO.
pub static ALL_CASES: LazyLock<Vec<Json>> = LazyLock::new(|| {
    let families = FAMILIES.iter().chain(STABLEHLO_FAMILIES);
    let lines = families.flat_map(|(_, text)| notation::lines(text));
    lines.map(|line| notation::case(line).model).collect()
});

pub fn spoiled_models_are_judged(choices: &[u8]) -> Result<()> {
    const LONGEST_MESSAGE: usize = 4096;
    let json = spoiled(&ALL_CASES, &mut Choices::new(choices)).to_string();
    let model = Model::from_json(&*json)?;
    _ = model.cost();
    _ = model.import().and_then(|module| module.check());
    for (is_micro, runtime) in [(false, None), (false, "2.14".parse().ok()), (true, None)] {
        let mut target = Target::default();
        (target.micro, target.runtime) = (is_micro, runtime);
        for finding in model.check(&target) {
            assert!(finding.message.len() < LONGEST_MESSAGE, "{finding}\n{json}");
        }
    }
    Ok(())
}

/// One of `models`, with up to three things wrong.
pub fn spoiled(models: &[Json], choices: &mut Choices<'_>) -> Json {
    let mut model = models[choices.below(models.len())].clone();
    for _ in 0..choices.pick(&[1, 2, 3, 0]) {
        if choices.one_in(6) {
            hide_operand(choices, &mut model);
            continue;
        }
        let buffer =
            member(choices, &mut model["buffers"]).and_then(|buffer| buffer.get_mut("data"));
        if let Some(Json::Array(data)) = buffer.filter(|_| choices.one_in(3)) {
            spoil_data(choices, data);
        } else if let Some(subgraph) = member(choices, &mut model["subgraphs"]) {
            let tensor_count = subgraph["tensors"].as_array().map_or(0, Vec::len);
            if let Some(tensor) =
                member(choices, &mut subgraph["tensors"]).filter(|_| choices.one_in(2))
            {
                spoil_tensor(choices, tensor);
            } else if let Some(operator) = member(choices, &mut subgraph["operators"]) {
                spoil_operator(choices, operator, tensor_count);
            }
        }
    }
    model
}

/// Lets a custom op write an operand in subgraph 0, so that only its type is known.
fn hide_operand(choices: &mut Choices<'_>, model: &mut Json) -> Option<()> {
    let codes = model["operator_codes"].as_array_mut()?;
    codes.push(json!({ "builtin_code": "CUSTOM", "custom_code": "Own" }));
    let code = codes.len() - 1;
    let subgraph = &mut model["subgraphs"][0];
    let hidden = subgraph["tensors"].as_array()?.len();
    let reader = subgraph["operators"].as_array_mut()?.last_mut()?;
    let shown = member(choices, &mut reader["inputs"])?;
    let index = std::mem::replace(shown, json!(hidden)).as_u64().unwrap_or(0) as usize;
    let tensors = subgraph["tensors"].as_array_mut()?;
    let mut tensor = tensors.get(index).cloned().unwrap_or(json!({}));
    tensor["buffer"] = json!(0);
    tensors.push(tensor);
    let writer = json!({ "opcode_index": code, "outputs": [hidden] });
    subgraph["operators"].as_array_mut()?.insert(0, writer);
    Some(())
}

fn member<'a>(choices: &mut Choices<'_>, list: &'a mut Json) -> Option<&'a mut Json> {
    let list = list.as_array_mut()?;
    let position = choices.below(list.len());
    list.get_mut(position)
}

fn spoil_data(choices: &mut Choices<'_>, data: &mut [Json]) {
    let number =
        if choices.one_in(4) { choices.pick(&[i64::MAX, i64::MIN]) } else { choices.pick(NUMBERS) };
    let width = choices.pick(&[4, 8]);
    let start = choices.below(data.len() / width) * width;
    for (byte, new) in data[start..].iter_mut().zip(&number.to_le_bytes()[..width]) {
        *byte = json!(new);
    }
}

fn spoil_tensor(choices: &mut Choices<'_>, tensor: &mut Json) {
    match choices.below(7) {
        0 => tensor["type"] = json!(choices.pick(schema::TensorType.members)),
        1 => {
            let count = choices.below(4);
            let scale = choices.repeat(count, Choices::float);
            let zero_point = choices.repeat(count, |choices| choices.pick(&[0, 3, i64::MIN]));
            let axis = choices.pick(NUMBERS);
            tensor["quantization"] =
                json!({ "scale": scale, "zero_point": zero_point, "quantized_dimension": axis });
        }
        2 => tensor["shape"] = json!(vec![choices.pick(NUMBERS); choices.pick(&[0, 1, 9, 64])]),
        3 => {
            let sizes = tensor["shape"].as_array().into_iter().flatten();
            let hide = |size: &Json| if choices.one_in(2) { json!(-1) } else { size.clone() };
            tensor["shape_signature"] = sizes.map(hide).collect();
        }
        _ => spoil_list(choices, &mut tensor["shape"], |choices| choices.pick(NUMBERS)),
    }
}

fn spoil_operator(choices: &mut Choices<'_>, operator: &mut Json, tensor_count: usize) {
    let index = |choices: &mut Choices<'_>| choices.below(tensor_count + 1) as i64 - 1;
    let is_first = operator.get("builtin_options").is_some();
    let options = operator.get_mut(if is_first { "builtin_options" } else { "builtin_options_2" });
    let Some(Json::Object(fields)) = options.filter(|_| !choices.one_in(3)) else {
        let side = choices.pick(&["inputs", "inputs", "outputs"]);
        return spoil_list(choices, &mut operator[side], index);
    };
    let position = choices.below(fields.len());
    // The options of StableHLO ops have 64 bits.
    let number = |choices: &mut Choices<'_>| match !is_first && choices.one_in(4) {
        true => choices.pick(&[i64::MAX, i64::MIN]),
        false => choices.pick(NUMBERS),
    };
    match fields.values_mut().nth(position) {
        Some(list @ Json::Array(_)) => spoil_list(choices, list, number),
        Some(Json::Bool(truth)) => *truth = !*truth,
        Some(field) => *field = json!(number(choices)),
        None => {}
    }
}

/// Replaces, adds or removes one number.
fn spoil_list(
    choices: &mut Choices<'_>,
    list: &mut Json,
    number: impl Fn(&mut Choices<'_>) -> i64,
) {
    let Json::Array(list) = list else { return };
    let position = choices.below(list.len());
    match choices.below(4) {
        0 | 1 if !list.is_empty() => list[position] = json!(number(choices)),
        2 if !list.is_empty() => drop(list.remove(position)),
        _ => list.insert(position, json!(number(choices))),
    }
}
