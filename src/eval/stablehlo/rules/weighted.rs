//! What convolutions and matrix products share: sums of products, a bias, a new scale, and bounds.

use super::activation::fused_bounds;
use super::hybrid::{self, RowSpread};
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::fixed::{Multiplier, Wide};
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::TensorType::{self, F64, I16, I32, I64, U8};

pub struct Layer<'a> {
    pub input: SourceTensor<'a>,
    pub filter: SourceTensor<'a>,
    pub bias: Option<SourceTensor<'a>>,
    /// The dimension of the filter that becomes the last one of the output.
    pub channel_axis: usize,
    /// The zero point of the filter, or 0 if the kernel ignores it.
    pub filter_zero_point: i64,
    /// Whether the kernel brings its sums to the scale of the output in floats of 64 bits.
    pub rescales_in_floats: bool,
    /// How a kernel with integer weights rounds a float input to 8 bits.
    pub spread: RowSpread,
    /// How many elements of the input share one scale in that rounding.
    pub row_length: i64,
}

impl<'a> Layer<'a> {
    /// Builds the whole layer. `product` gets the input and the filter in one element type, and
    /// gives the sums of their products.
    pub fn apply(
        &self,
        op: &Lowering<'a>,
        product: impl FnOnce(HloValue<'a>, HloValue<'a>) -> HloValue<'a>,
    ) -> Result<HloValue<'a>> {
        let (output, bounds) = (op.output()?, fused_bounds(op)?);
        if self.input.ty.is_float() {
            let sums = product(self.float_input()?, hybrid::float_weights(self.filter)?);
            let sums = self.biased(sums);
            return Ok(if op.activation_option().is_some() {
                bounds.clamp_fused(sums)
            } else {
                sums
            });
        }
        let element = self.sum_type(op);
        let is_widening = (self.input.ty, output.ty) == (U8, I16);
        let cuts_bias = element == I32 && self.bias.is_some_and(|bias| bias.ty == I64);
        if output.ty != self.input.ty && !is_widening || cuts_bias {
            return Err(unsupported!("the kernel misreads this mix of types"));
        }
        let input = self.input.widened(element, self.input.zero_point());
        let filter = self.filter.widened(element, self.filter_zero_point);
        output.encode(self.rescaled(self.biased(product(input, filter)), output)?, bounds)
    }

    fn float_input(&self) -> Result<HloValue<'a>> {
        let input = self.input.value();
        if self.filter.ty.is_float() {
            return Ok(input);
        }
        if !self.filter.is_blockwise() {
            // The kernels apply per-axis scales along the output channels, whatever dimension the
            // file names. So scales along any other dimension are refused.
            self.filter.scales_along(self.channel_axis)?;
        }
        let row_count = self.input.count().checked_div(self.row_length).unwrap_or(0);
        let rows = input.reshape(&[row_count, self.row_length]);
        Ok(self.spread.round_rows(rows).reshape(&input.shape()))
    }

    fn biased(&self, sums: HloValue<'a>) -> HloValue<'a> {
        let Some(bias) = self.bias else { return sums };
        sums + bias.value().reshape(&[bias.count()]).convert(sums.element())
    }

    /// The type of the sums. Kernels with a 16-bit input use 64 bits, unless the filter is narrower
    /// than the input and the bias has 32 bits. All others use 32.
    fn sum_type(&self, op: &Lowering<'a>) -> TensorType {
        let has_short_bias = match self.bias {
            Some(bias) => bias.ty == I32,
            None => op.bias_type() == I32,
        };
        if self.input.ty == I16 && (self.filter.ty == I16 || !has_short_bias) { I64 } else { I32 }
    }

    fn rescaled(&self, sums: HloValue<'a>, output: SourceTensor<'a>) -> Result<Wide<'a>> {
        let (from, to) = (f64::from(self.input.scale()?), f64::from(output.scale()?));
        let scales = self.filter.scales_along(self.channel_axis)?;
        let factors: Vec<_> =
            scales.into_iter().map(|scale| from * f64::from(scale) / to).collect();
        if self.rescales_in_floats {
            let exact = sums.convert(F64) * sums.builder.list(F64, factors);
            return Ok(exact.round().clamp(I32.range().0, I32.range().1).into());
        }
        let factor = Multiplier::of_each(sums.builder, &factors)?;
        if sums.element() != I64 {
            return Ok(factor.apply(sums.into()));
        }
        factors.into_iter().try_for_each(Multiplier::check_long)?;
        Ok(factor.apply_to_long(sums.into()))
    }
}
