//! Normalization along the last dimension.

use crate::base::{Result, warning};
use crate::eval::stablehlo::build::{HloValue, Window};
use crate::eval::stablehlo::fixed::inverse_square_root;
use crate::eval::stablehlo::source::{Bounds, Lowering};
use crate::model::options::LocalResponseNormalizationOptions;

pub fn l2<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let input = op.input(0)?;
    if input.ty.is_float() {
        let x = input.value();
        return Ok(x / (x * x).sum_rows().sqrt().max(1e-6));
    }
    let x = input.centered();
    let factor = inverse_square_root((x * x).value(op.builder).sum_rows().into());
    // The output has a scale of 1/128. The unsigned kernel applies that to the input, and the
    // signed one to the factor.
    let is_unsigned = input.ty.range().0 == 0;
    let steps = if is_unsigned { factor.apply(x << 7) } else { factor.shifted(7).apply(x) };
    op.output()?.encode(steps, Bounds::NONE)
}

pub fn local_response<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [x] = op.values()?;
    let LocalResponseNormalizationOptions { radius, bias, alpha, beta } = op.options();
    op.warn(warning!(
        Rule,
        "LOCAL_RESPONSE_NORMALIZATION follows the reference kernel, whose window ends one \
channel before that of LiteRT's default kernel"
    ));
    let radius = radius.min(x.size(3));
    let channels = Window { size: 2 * radius, padding: [radius, radius - 1], ..Window::POINT };
    let windows = [Window::POINT, Window::POINT, Window::POINT, channels];
    let energy =
        if radius > 0 { (x * x).reduce_window("stablehlo.add", &windows) } else { x.filled(0) };
    Ok(x * (energy * alpha + bias).zip("stablehlo.power", -beta))
}
