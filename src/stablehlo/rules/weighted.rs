//! What convolutions and matrix products share: sums of products, a bias, a new scale, and bounds.

use super::activation::fused_bounds;
use super::hybrid::{self, Spread};
use crate::base::{Result, unsupported};
use crate::model::TensorType::{self, F64, I16, I32, I64};
use crate::stablehlo::build::Value;
use crate::stablehlo::fixed::{Multiplier, Wide};
use crate::stablehlo::source::{Operator, Tensor};

pub struct Layer<'a> {
    pub input: Tensor<'a>,
    pub filter: Tensor<'a>,
    pub bias: Option<Tensor<'a>>,
    /// The dimension of the filter that becomes the last one of the output.
    pub channel_axis: usize,
    /// The zero point of the filter, as far as the kernel looks at it.
    pub filter_zero_point: i64,
    /// Whether the kernel brings its sums to the scale of the output in floats of 64 bits.
    pub rescales_in_floats: bool,
    /// How a kernel with integer weights rounds a float input, and how many elements share a scale.
    pub spread: (Spread, i64),
}

impl<'a> Layer<'a> {
    /// `product` sums the products of the input and the filter, which it gets in one type.
    pub fn apply(
        &self,
        op: &Operator<'a>,
        product: impl FnOnce(Value<'a>, Value<'a>) -> Value<'a>,
    ) -> Result<Value<'a>> {
        let (output, bounds) = (op.output()?, fused_bounds(op)?);
        if self.input.ty.is_float() {
            let sums = product(self.float_input(), hybrid::float_weights(self.filter)?);
            return Ok(bounds.clamp(self.biased(sums)));
        }
        let element = self.sum_type(op)?;
        let input = self.input.value().convert(element) - self.input.zero_point();
        let sums = self
            .biased(product(input, self.filter.value().convert(element) - self.filter_zero_point));
        output.encode(self.rescaled(sums, output)?, bounds)
    }

    fn float_input(&self) -> Value<'a> {
        let (input, (spread, length)) = (self.input.value(), self.spread);
        if self.filter.ty.is_float() {
            return input;
        }
        let rows = input.reshape(&[self.input.count().checked_div(length).unwrap_or(0), length]);
        spread.round_rows(rows).reshape(&input.shape())
    }

    fn biased(&self, sums: Value<'a>) -> Value<'a> {
        let Some(bias) = self.bias else { return sums };
        sums + bias.value().reshape(&[bias.count()]).convert(sums.element())
    }

    /// Kernels for 16 bits sum in 64, unless an option asks for 32.
    fn sum_type(&self, op: &Operator<'a>) -> Result<TensorType> {
        const OPTION: &str = "quantized_bias_type";
        let asks_for_32 = op.has_option(OPTION) && op.case(OPTION) == Some(I32.name());
        let element = if self.input.ty == I16 && !asks_for_32 { I64 } else { I32 };
        match self.bias {
            Some(bias) if bias.ty != element => {
                Err(unsupported!("{bias} is {}, but the kernel reads it as {element}", bias.ty))
            }
            _ => Ok(element),
        }
    }

    fn rescaled(&self, sums: Value<'a>, output: Tensor<'a>) -> Result<Wide<'a>> {
        let (from, to) = (f64::from(self.input.scale()?), f64::from(output.scale()?));
        let scales = self.filter.scales_along(self.channel_axis)?;
        let factors: Vec<_> =
            scales.into_iter().map(|scale| from * f64::from(scale) / to).collect();
        if self.rescales_in_floats {
            let exact = sums.convert(F64) * sums.builder.list(F64, factors);
            return Ok(exact.round().clamp(I32.range().0, I32.range().1).into());
        }
        let factor = Multiplier::of_each(sums.builder, &factors)?;
        match sums.element() {
            I64 if factors.iter().any(|factor| factor.abs() >= 128.0) => {
                Err(unsupported!("its scales give a factor that is too large for the kernel"))
            }
            I64 => Ok(factor.apply_to_long(sums.into())),
            _ => Ok(factor.apply(sums.into())),
        }
    }
}
