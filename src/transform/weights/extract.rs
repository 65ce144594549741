//! From a module's constants to named arrays.

use serde_json::json;

use super::constant::{Constant, ScaleBlock, Scaling, constants};
use super::safetensors::Arrays;
use crate::base::{Result, Warning, warning};
use crate::ir::Module;
use crate::model::Array;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Stored,
    Dequantized,
}

/// A constant that an array can hold.
pub struct Extracted {
    pub constant: Constant,
    pub array: Array,
    /// Whether the array has the real numbers that the stored ones stand for.
    is_real: bool,
}

/// The constants with their parameters and notes, as a safetensors file has them.
pub fn extract(module: &Module, precision: Precision) -> Result<(Arrays, Vec<Warning>)> {
    let (extracted, warnings) = extract_constants(module, precision)?;
    let mut arrays = Arrays::default();
    for Extracted { constant, array, is_real } in extracted {
        if array.ty().part() != constant.tensor.ty || constant.scaling.affine().is_some() {
            arrays.notes.push((constant.key.clone(), note(&constant)));
        }
        arrays.named.push((constant.key.clone(), array));
        if !is_real {
            arrays.named.extend(constant.parameters().map(|(key, array)| (key, array.clone())));
        }
    }
    Ok((arrays, warnings))
}

pub fn extract_constants(
    module: &Module,
    precision: Precision,
) -> Result<(Vec<Extracted>, Vec<Warning>)> {
    let (mut extracted, mut warnings) = (Vec::new(), Vec::new());
    for constant in constants(module)? {
        let key = &constant.key;
        let stored = match &constant.array {
            Ok(stored) => stored,
            Err(why) => {
                warnings.push(warning!(Incomplete, "\"{key}\" was skipped: {why}"));
                continue;
            }
        };
        if let Scaling::Unknown = constant.scaling {
            warnings.push(warning!(
                Quantization,
                "\"{key}\" is written as stored: its quantization is not understood"
            ));
        }
        let real = match precision {
            Precision::Dequantized => constant.reals(),
            Precision::Stored => None,
        };
        let is_real = real.is_some();
        let array = match (real, precision) {
            (Some(real), _) => real,
            (None, Precision::Dequantized) => stored.widened(),
            (None, Precision::Stored) => stored.clone(),
        };
        extracted.push(Extracted { constant, array, is_real });
    }
    Ok((extracted, warnings))
}

/// What the array does not say of the tensor, as JSON.
fn note(constant: &Constant) -> String {
    let mut note = json!({ "type": constant.tensor.ty.name() });
    if let Scaling::Blockwise(_, block, keys) = &constant.scaling {
        match block {
            ScaleBlock::Size(size) => note["block_size"] = json!(size),
            ScaleBlock::Shape(extents) => note["block_shape"] = json!(extents),
        }
        for (field, key) in ["scales", "zero_points"].into_iter().zip(keys) {
            note[field] = json!(key);
        }
    }
    note.to_string()
}
