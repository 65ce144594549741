//! Tensors of every element type, shape and form of quantization.

use serde_json::{Value as Json, json};

use super::choices::Choices;
use super::table::{set_union, table};
use crate::schema::generated::model as schema;

/// `earlier` is how many tensors its subgraph has so far.
pub fn tensor(choices: &mut Choices<'_>, earlier: usize) -> Json {
    let ty = match choices.one_in(2) {
        true => choices.pick(schema::TensorType.members),
        false => choices.pick(&["FLOAT32", "INT8", "INT32", "INT64"]),
    };
    let shape = choices.up_to(3, |choices| choices.pick(&[1, 2, 3, 4, 0]));
    let mut tensor = json!({ "name": choices.name(), "type": ty, "shape": shape, "has_rank": choices.one_in(2) });
    if choices.one_in(6) {
        let hide = |&size: &i32| if size == 1 { -1 } else { size };
        tensor["shape_signature"] = shape.iter().map(hide).collect();
    }
    if choices.one_in(2) {
        tensor["quantization"] = quantization(choices, &shape, earlier);
    }
    match choices.below(24) {
        21 => tensor["is_variable"] = json!(true),
        22 => tensor["sparsity"] = table(choices, &schema::SparsityParameters, 0),
        23 => tensor["variant_tensors"] = json!([table(choices, &schema::VariantSubType, 0)]),
        _ => {}
    }
    tensor
}

fn quantization(choices: &mut Choices<'_>, shape: &[i32], earlier: usize) -> Json {
    let axis = choices.below(shape.len());
    let channels = shape.get(axis).map_or(1, |&size| size as usize);
    let count = choices.pick(&[1, channels, channels + 1]);
    let mut parameters = json!({ "quantized_dimension": axis });
    if !choices.one_in(4) {
        parameters["scale"] = json!(choices.repeat(count, Choices::float));
        parameters["zero_point"] =
            json!(choices.repeat(count, |c| c.pick(&[0, -128, 3, i64::MAX])));
    }
    if choices.one_in(3) {
        parameters["min"] = json!(choices.repeat(count, Choices::float));
        parameters["max"] = json!(choices.repeat(count, Choices::float));
    }
    if earlier > 0 && choices.one_in(5) {
        let def = choices.pick(schema::QuantizationDetails.members);
        let mut details = table(choices, def, 0);
        if def.field("scales").is_some() {
            details["scales"] = json!(choices.below(earlier));
            details["zero_points"] = json!(choices.below(earlier + 1) as i32 - 1);
        }
        set_union(&mut parameters, "details", def, details);
    }
    parameters
}

/// The content of a buffer that fits `tensor`, if its elements have a size.
pub fn data(choices: &mut Choices<'_>, tensor: &Json) -> Vec<u8> {
    let sizes = tensor["shape"].as_array().into_iter().flatten().filter_map(Json::as_u64);
    let count = sizes.product::<u64>() as usize;
    let ty = tensor["type"].as_str().unwrap_or_default();
    if ty == "STRING" {
        let header = 4 * (count + 2);
        let numbers = [count].into_iter().chain(header..=header + count);
        let header = numbers.flat_map(|number| (number as u32).to_le_bytes());
        return header.chain(choices.repeat(count, Choices::any::<u8>)).collect();
    }
    let bits = ty.trim_start_matches(char::is_alphabetic).parse().unwrap_or(8);
    let pattern = [choices.up_to(7, Choices::any::<u8>), vec![0]].concat();
    pattern.into_iter().cycle().take((count * bits).div_ceil(8)).collect()
}
