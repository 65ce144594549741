//! Builds functions of single elements from arithmetic.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use crate::ir::Operator;
use crate::model::TensorType::{F32, I32};
use crate::model::options::{BucketizeOptions, FakeQuantOptions, GeluOptions};
use crate::model::schema::tflite::BuiltinOperator::FLOOR_DIV;
use crate::transform::optimize::patch::{Patch, Wire};
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::optimize::simplify::Clamp;
use crate::transform::reading::require;

pub const RULES: &[Rule] = &[
    lowering("expand-clamp", &["tfl.relu_n1_to_1", "tfl.relu_0_to_1"], clamp),
    lowering("expand-gelu", &["tfl.gelu"], gelu).rounding_floats(),
    lowering("expand-power", &["tfl.pow"], power).rounding_floats(),
    lowering("expand-sign", &["tfl.sign"], sign),
    lowering("expand-floor-division", &["tfl.floor_div", "tfl.floor_mod"], floor_division),
    lowering("expand-fake-quant", &["tfl.fake_quant"], fake_quant).rounding_floats(),
    lowering("expand-bucketize", &["tfl.bucketize"], bucketize),
];

/// The first input, if it holds floats.
fn floats<'p>(op: Operator<'_>, patch: &'p Patch<'_>) -> Option<Wire<'p>> {
    op.input(0).filter(|input| input.is_float()).map(|input| patch.wire(input))
}

fn between(input: Wire<'_>, Clamp(lowest, highest): Clamp) -> Wire<'_> {
    input.with("tfl.maximum", lowest).with("tfl.minimum", highest)
}

fn clamp(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    patch.replace([between(floats(op, patch)?, Clamp::of(op)?.1)])
}

fn gelu(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    /// Abramowitz and Stegun's formula 7.1.26, which gives `erfc` to within 1.5e-7.
    const SLOPE: f32 = 0.327_591_1;
    const SERIES: [f32; 5] = [1.061_405_4, -1.453_152, 1.421_413_8, -0.284_496_72, 0.254_829_6];
    let x = floats(op, patch)?;
    if op.options_as::<GeluOptions>()?.approximate {
        // Half of one more than a hyperbolic tangent is the logistic function of twice its argument.
        let slope = 2.0 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2;
        return patch.replace([((x * x * (0.044715 * slope) + slope) * x).map("tfl.logistic") * x]);
    }
    let size = x.map("tfl.abs");
    let t = patch.floats(&[], [1.0]) / (size * (SLOPE * FRAC_1_SQRT_2) + 1.0);
    let half_series =
        SERIES[1..].iter().fold(t * (SERIES[0] / 2.0), |sum, term| (sum + term / 2.0) * t);
    patch.replace([x.map("tfl.relu") - size * half_series * (x * x * -0.5).map("tfl.exp")])
}

fn power(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (base, exponent) = (floats(op, patch)?, op.input(1)?);
    let is_lone =
        exponent.ty().element_count() == Some(1) && exponent.rank() <= op.input(0)?.rank();
    patch.replace([match exponent.scalar().filter(|_| is_lone) {
        Some(0.5) => base.map("tfl.sqrt"),
        Some(-0.5) => base.map("tfl.rsqrt"),
        Some(times @ 2.0..=8.0) if times.fract() == 0.0 => {
            (1..times as u32).fold(base, |power, _| power * base)
        }
        _ => any_power(base, patch.wire(exponent)),
    }])
}

fn any_power<'p>(base: Wire<'p>, exponent: Wire<'p>) -> Wire<'p> {
    let one = base.patch.floats(&[], [1.0]);
    // Where the exponent is 0 any base gives 1, even one whose logarithm is infinite.
    let size = exponent.with("tfl.equal", 0.0).select(1.0, base.map("tfl.abs"));
    // A negative base has no power but a whole one, which is negative if it is odd.
    let parity = exponent.with("tfl.floor_mod", 2.0);
    let sign =
        parity.with("tfl.not_equal", parity.map("tfl.floor")).select(f32::NAN, one - parity * 2.0);
    // A product clamps an infinity, so the sign is applied by choosing.
    let power = (size.map("tfl.log") * exponent).map("tfl.exp");
    base.with("tfl.less", 0.0).select(power * sign, power)
}

fn sign(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let input = op.input(0)?;
    let ty = input.storage().filter(|ty| [F32, I32].contains(ty))?;
    let [above, below] =
        ["tfl.greater", "tfl.less"].map(|op| patch.wire(input).with(op, 0.0).cast(ty));
    patch.replace([above - below])
}

/// `DIV` of integers rounds towards zero, which is one too high where the signs differ.
fn floor_division(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [dividend, divisor] =
        op.operands().filter(|[it, _]| it.storage() == Some(I32))?.map(|it| patch.wire(it));
    let truncated = dividend / divisor;
    let rest = dividend - truncated * divisor;
    let signs_differ =
        rest.with("tfl.less", 0.0).with("tfl.not_equal", divisor.with("tfl.less", 0.0));
    let excess = signs_differ.with("tfl.logical_and", rest.with("tfl.not_equal", 0.0)).cast(I32);
    patch.replace([if op.is(FLOOR_DIV) { truncated - excess } else { rest + excess * divisor }])
}

fn fake_quant(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let FakeQuantOptions { min, max, num_bits, .. } = op.options_as()?;
    require((1..=16).contains(&num_bits) && min < max)?;
    let steps = ((1 << num_bits) - 1) as f32;
    let scale = (max - min) / steps;
    let zero_point = (-min / scale).clamp(0.0, steps).round();
    let range @ Clamp(lowest, _) = Clamp(-zero_point * scale, (steps - zero_point) * scale);
    // `ROUND` would take a half to the even neighbour.
    let level =
        ((between(floats(op, patch)?, range) - lowest) * scale.recip() + 0.5).map("tfl.floor");
    patch.replace([level * scale + lowest])
}

/// Counts the boundaries that each element is not below.
fn bucketize(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let boundaries = Vec::from_iter(op.options_as::<BucketizeOptions>()?.boundaries.iter());
    let (column, shape) = (floats(op, patch)?.reshape(&[-1, 1]), op.output(0)?.sizes()?);
    let below = column.with("tfl.less", patch.floats(&[boundaries.len() as i32], boundaries));
    let count = below.map("tfl.logical_not").cast(F32).reduce("tfl.sum", patch.list(&[1]), false);
    patch.replace([count.cast(I32).reshape(shape)])
}
