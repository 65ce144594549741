//! The schemes of quantization that a dense layer can name in its option `quant_spec`.

use crate::model::TensorType::{F32, I2};
use crate::model::flexbuffer::{self, Value};
use crate::model::options::FullyConnectedOptions;
use crate::ops::view::{Arg, Int, Op, Step, refuse_if};

/// Both have weights of 2 bits, and an input that the kernel quantizes to 4 bits in blocks.
const SCHEMES: [&str; 2] = ["int2_fp32_int4_e8m0_drq", "cint2_fp32_int4_e8m0_drq"];
const INPUT_BLOCK: i64 = 32;

pub fn check(op: &Op<'_>, input: Arg<'_>, filter: Arg<'_>) -> Step {
    let bytes = op.options::<FullyConnectedOptions>().quant_spec.unwrap_or_default();
    if bytes.is_empty() || op.is_micro() {
        return Ok(());
    }
    let spec = flexbuffer::decode(&bytes).ok();
    let entry = |key| spec.as_ref()?.get(key);
    let scheme = entry("spec").and_then(Value::as_bytes);
    refuse_if!(
        !SCHEMES.iter().any(|known| scheme == Some(known.as_bytes())),
        Option,
        "the `spec` of quant_spec must be one of {SCHEMES:?}"
    )?;
    let number = |value: &Value| value.as_f64().or(value.as_i64().map(|integer| integer as f64));
    let dilation = entry("act_dilation").and_then(number);
    refuse_if!(
        !dilation.is_some_and(|dilation| dilation.is_finite() && dilation >= 0.0),
        Option,
        "the `act_dilation` of quant_spec must be a finite number that is not negative"
    )?;
    input.has_type(F32)?;
    filter.has_type(I2)?;
    let [units, depth] = filter.sizes()?;
    refuse_if!(
        units.differs(filter.scale_count()) || filter.tensor.sparsity().is_some(),
        Quantization(filter),
        "quant_spec needs {filter} to be dense, with a scale for each of its {units} units"
    )?;
    refuse_if!(
        (depth % Int::from(INPUT_BLOCK)).differs(0),
        Shape(filter),
        "{}, but quant_spec needs rows of a multiple of {INPUT_BLOCK}",
        filter.with_shape()
    )
}
