//! What the integers of a quantized tensor stand for.

use super::SourceTensor;
use crate::base::{Result, invalid, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::fixed::Wide;
use crate::model::constant::Encoding;
use crate::model::schema::Table;
use crate::model::schema::tflite::{self, BlockwiseQuantization};
use crate::model::{Quantization, TensorType};

/// The lowest and the highest real number that an activation lets through.
#[derive(Clone, Copy, PartialEq)]
pub struct Bounds(pub f32, pub f32);

impl Bounds {
    pub const NONE: Self = Self(f32::NEG_INFINITY, f32::INFINITY);

    /// Both bounds of a fused activation of `FLOAT32`, which lets no infinity through.
    pub fn finite(self) -> [f32; 2] {
        [self.0.max(f32::MIN), self.1.min(f32::MAX)]
    }

    /// The lowest and the highest stored integer within the bounds, if there is any.
    pub fn limits(self, ty: TensorType, encoding: Encoding) -> Option<(i64, i64)> {
        let (least, most) = ty.range();
        let (lowest, highest) =
            (encoding.nearest(self.0).max(least), encoding.nearest(self.1).min(most));
        (lowest <= highest).then_some((lowest, highest))
    }

    /// Clamps as a fused activation does, which also turns an infinity into the last finite number.
    pub fn clamp_fused(self, numbers: HloValue<'_>) -> HloValue<'_> {
        let most = match numbers.element() {
            TensorType::F32 => f32::MAX,
            TensorType::F16 => half::f16::MAX.into(),
            _ => return self.clamp(numbers),
        };
        numbers.clamp(self.0.max(-most), self.1.min(most))
    }

    /// Clamps numbers that are not quantized.
    pub fn clamp(self, numbers: HloValue<'_>) -> HloValue<'_> {
        let Self(lowest, highest) = self;
        let (least, most) = numbers.element().range();
        match (self == Self::NONE, numbers.element().is_float()) {
            (true, _) => numbers,
            (false, true) if highest.is_infinite() => numbers.max(lowest),
            (false, true) => numbers.clamp(lowest, highest),
            (false, false) => numbers.clamp((lowest as i64).max(least), (highest as i64).min(most)),
        }
    }
}

/// Tensors with one scale.
impl<'a> SourceTensor<'a> {
    fn parameters(self) -> Option<&'a Quantization> {
        self.stored().quantization.as_deref()
    }

    /// Whether it holds integers that have scales.
    pub fn is_quantized(self) -> bool {
        let has_scales = |all: &Quantization| !all.scale.is_empty() || !all.details.is_absent();
        self.ty.is_integer() && self.parameters().is_some_and(has_scales)
    }

    /// Whether the arithmetic kernels treat it as quantized. They treat all 8-bit integers so, even
    /// those without a scale.
    pub fn is_fixed_point(self) -> bool {
        matches!(self.ty, TensorType::I8 | TensorType::U8)
            || self.ty == TensorType::I16 && self.is_quantized()
    }

    pub fn encoding(self) -> Result<Encoding> {
        match self.parameters().map(|all| &*all.scale) {
            Some(&[scale]) if scale.0.is_normal() && scale.0 > 0.0 => {
                Ok(Encoding { scale: scale.0, zero_point: self.zero_point() })
            }
            _ => Err(unsupported!("{self} needs one positive scale")),
        }
    }

    pub fn scale(self) -> Result<f32> {
        Ok(self.encoding()?.scale)
    }

    /// Its scale divided by the scale of `other`.
    pub fn ratio_to(self, other: Self) -> Result<f64> {
        Ok(f64::from(self.scale()?) / f64::from(other.scale()?))
    }

    /// The zero point of a tensor with one scale, and otherwise 0. The runtime keeps 32 bits of it.
    pub fn zero_point(self) -> i64 {
        if !self.ty.is_integer() {
            return 0;
        }
        let single = self.parameters().filter(|all| all.scale.len() == 1);
        single.and_then(|all| all.zero_point.first()).map_or(0, |&point| (point as i32).into())
    }

    /// Its integers, less the zero point.
    pub fn centered(self) -> Wide<'a> {
        Wide::from(self.value()) - self.zero_point()
    }

    /// Its integers less `zero_point`, as the operand of a product that sums in the type `element`.
    pub fn widened(self, element: TensorType, zero_point: i64) -> HloValue<'a> {
        let integers = self.value().convert(element);
        // IREE folds a conversion into the product that follows it, and then reads the bytes as
        // signed. The mask changes no value, but keeps the two ops apart.
        if self.ty == TensorType::U8 && zero_point == 0 {
            integers & 0xFF
        } else {
            integers - zero_point
        }
    }

    /// The stored integers that stand for `bounds`, clamped to the range of the type.
    pub fn limits(self, bounds: Bounds) -> Result<(i64, i64)> {
        if bounds == Bounds::NONE {
            return Ok(self.ty.range());
        }
        let limits = bounds.limits(self.ty, self.encoding()?);
        limits.ok_or_else(|| invalid!("{self} can hold nothing that the activation lets through"))
    }

    /// The reverse of [`Self::centered`]: adds the zero point to numbers in this tensor's scale,
    /// clamps them to `bounds`, and converts them to its element type.
    pub fn encode(self, centered: Wide<'a>, bounds: Bounds) -> Result<HloValue<'a>> {
        let (lowest, highest) = self.limits(bounds)?;
        Ok(self.narrow((centered + self.zero_point()).clamp(lowest, highest)))
    }

    /// Converts numbers to this tensor's element type. They must already be in its range.
    pub fn narrow(self, numbers: Wide<'a>) -> HloValue<'a> {
        numbers.value(self.builder()).convert(self.element())
    }
}

/// Tensors that may have many scales.
impl<'a> SourceTensor<'a> {
    /// Its one scale, or one for each index of `axis`.
    pub fn scales_along(self, axis: usize) -> Result<Vec<f32>> {
        let (own_axis, scales) = self.listed_scales()?;
        match own_axis {
            Some(own_axis) if own_axis != axis => {
                Err(unsupported!("the scales of {self} run along dimension {own_axis}, not {axis}"))
            }
            _ => Ok(scales),
        }
    }

    /// The scales, and the dimension that they run along if there are several.
    fn listed_scales(self) -> Result<(Option<usize>, Vec<f32>)> {
        let parameters =
            self.parameters().filter(|all| !all.scale.is_empty() && all.details.is_absent());
        let Some(Quantization { scale, dimension, .. }) = parameters else {
            return Err(unsupported!("{self} needs a scale, or one for each index of a dimension"));
        };
        let axis = (scale.len() > 1).then_some(*dimension as usize);
        if axis.is_some_and(|axis| self.shape().get(axis) != Some(&(scale.len() as i64))) {
            return Err(invalid!(
                "{} scales do not fit dimension {dimension} of {self}",
                scale.len()
            ));
        }
        Ok((axis, scale.iter().map(|scale| scale.0).collect()))
    }

    /// Its scales and its zero points as floats, in shapes that broadcast against it. The zero
    /// points are `None` if all of them are 0.
    pub fn scale_tensors(self) -> Result<(HloValue<'a>, Option<HloValue<'a>>)> {
        let (axis, scales) = self.listed_scales()?;
        let shaped = |numbers: Vec<f32>| {
            let mut shape = vec![1; axis.map_or(0, |axis| self.rank() - axis)];
            if let Some(first) = shape.first_mut() {
                *first = numbers.len() as i64;
            }
            self.builder().table(TensorType::F32, &shape, numbers)
        };
        let points = self.parameters().map_or(&[][..], |all| &all.zero_point);
        let has_points = points.iter().any(|&point| point != 0);
        let points = points.iter().cycle().take(scales.len()).map(|&point| point as f32);
        let points = has_points.then(|| shaped(points.collect()));
        Ok((shaped(scales), points))
    }

    /// The table that says where the scales of its blocks are, if it has blocks.
    fn blocks(self) -> Option<&'a Table> {
        let details = self.parameters()?.details.as_table();
        details.filter(|table| *table.def() == tflite::BlockwiseQuantization)
    }

    pub fn is_blockwise(self) -> bool {
        self.blocks().is_some()
    }

    /// The integers of weights and the scales that broadcast against them, as the kernels with
    /// float inputs read them: as signed bytes whatever the type says, and without zero points.
    pub fn integers_and_scales(self) -> Result<[HloValue<'a>; 2]> {
        let integers = match self.ty {
            TensorType::U8 => self.value().map_to("stablehlo.bitcast_convert", TensorType::I8),
            _ => self.value(),
        };
        let Some(blocks) = self.blocks() else { return Ok([integers, self.scale_tensors()?.0]) };
        let holder = |slot| self.source.tensor(blocks.int(slot) as i32, "the tensor of scales");
        let (Some(scales), None) =
            (holder(BlockwiseQuantization::SCALES), holder(BlockwiseQuantization::ZERO_POINTS))
        else {
            return Err(unsupported!("the blocks of {self} need scales, and no zero points"));
        };
        let [rows, columns] = self.sizes()?;
        let size = blocks.int(BlockwiseQuantization::BLOCK_SIZE);
        let count = columns.checked_div(size).unwrap_or(0);
        let scales = scales.value().convert(TensorType::F32).reshape(&[rows, count, 1]);
        Ok([integers.reshape(&[rows, count, size]), scales])
    }
}
