//! An input or an output as a rule sees it, with the checks that most rules make of one.

use std::fmt;
use std::ops::RangeInclusive;

use super::int::{Int, Ints};
use super::tensors::{Known, Operand};
use super::violation::{Step, Stop, fault, refuse_if};
use crate::base::Payload;
use crate::model::{Quantization, StoredTensor, TensorType};
use crate::ops::facts::{OpFacts, Port};

/// The most elements of a constant that a rule reads: enough for the paddings of any tensor.
const MOST_READ: usize = 128;

/// An input or an output. It displays as its name in the op table, such as `filter`.
#[derive(Clone, Copy)]
pub struct Arg<'a> {
    pub port: Port,
    pub ty: TensorType,
    /// The tensor as it is stored. Its type and shape may be stale.
    pub tensor: &'a StoredTensor,
    def: &'a OpFacts,
    shape: Option<&'a [i32]>,
    data: Option<&'a Payload>,
    computed: Option<&'a [Int]>,
}

impl<'a> Arg<'a> {
    #[inline]
    pub(super) fn new(
        def: &'a OpFacts,
        port: Port,
        operand: Operand<'a>,
        known: Known<'a>,
    ) -> Self {
        let (Operand { tensor, data }, Known { ty, shape, values }) = (operand, known);
        Self { port, ty, tensor, def, shape, data, computed: values }
    }

    pub fn rank(self) -> Int {
        self.shape.map_or(Int::UNKNOWN, |shape| shape.len().into())
    }

    /// The shape. The rule ends here if not even the rank is known.
    pub fn shape(self) -> Step<Ints> {
        Ok(self.shape.ok_or(Stop::Unknown)?.iter().map(|&size| Int::from_size(size)).collect())
    }

    /// The size of one dimension, which is unknown if there is no such dimension.
    pub fn size(self, axis: usize) -> Int {
        let size = self.shape.and_then(|shape| shape.get(axis));
        size.map_or(Int::UNKNOWN, |&size| Int::from_size(size))
    }

    /// The sizes of a tensor that must have `N` dimensions.
    pub fn sizes<const N: usize>(self) -> Step<[Int; N]> {
        self.has_rank(N..=N)?;
        Ok(std::array::from_fn(|axis| self.size(axis)))
    }

    /// The number of elements.
    pub fn count(self) -> Int {
        let Some(shape) = self.shape else { return Int::UNKNOWN };
        shape.iter().map(|&size| Int::from_size(size)).product()
    }

    /// As in `filter has shape [3, ?]`.
    pub fn with_shape(self) -> String {
        match self.shape() {
            Ok(shape) => format!("{self} has shape {shape:?}"),
            Err(_) => format!("{self} has an unknown shape"),
        }
    }

    pub fn has_rank(self, ranks: RangeInclusive<usize>) -> Step {
        let (least, most) = ranks.into_inner();
        if !self.rank().is_below(least) && !self.rank().is_above(most) {
            return Ok(());
        }
        let wanted = match (least, most) {
            (0, 0) => "be a scalar".to_owned(),
            (1, 1) => "be a vector".to_owned(),
            (1, usize::MAX) => "not be a scalar".to_owned(),
            (_, usize::MAX) => format!("have at least {least} dimensions"),
            (0, _) => format!("have at most {most} dimensions"),
            _ if least == most => format!("have {least} dimensions"),
            _ => format!("have {least} to {most} dimensions"),
        };
        Err(fault!(Shape(self), "{}, but must {wanted}", self.with_shape()))
    }

    pub fn has_least_rank(self, least: usize) -> Step {
        self.has_rank(least..=usize::MAX)
    }

    pub fn has_count(self, count: impl Into<Int>) -> Step {
        let count = count.into();
        let noun = if count.is(1) { "element" } else { "elements" };
        refuse_if!(
            self.count().differs(count),
            Shape(self),
            "{}, but must have {count} {noun}",
            self.with_shape()
        )
    }

    pub fn has_shape(self, wanted: &[Int]) -> Step {
        refuse_if!(
            self.differs_from(wanted),
            Shape(self),
            "{}, but must have shape {wanted:?}",
            self.with_shape()
        )
    }

    /// Checks that this is a vector with an element for each dimension of `other`.
    pub fn covers_dimensions_of(self, other: Self) -> Step {
        refuse_if!(
            self.differs_from(&[other.rank()]),
            Shape(self),
            "{}, but must be a vector with an element for each dimension of {other}, which has {}",
            self.with_shape(),
            other.rank()
        )
    }

    pub fn has_shape_of(self, other: Self) -> Step {
        let differs = other.shape().is_ok_and(|shape| self.differs_from(&shape));
        refuse_if!(differs, Shape(self), "{}, but {}", self.with_shape(), other.with_shape())
    }

    /// Checks that dimension `axis` is as large as dimension `other_axis` of `other`.
    pub fn matches(self, axis: usize, other: Self, other_axis: usize) -> Step {
        let (size, wanted) = (self.size(axis), other.size(other_axis));
        refuse_if!(
            size.differs(wanted),
            Shape(self),
            "dimension {axis} of {self} is {size}, but dimension {other_axis} of {other} is {wanted}"
        )
    }

    pub fn differs_from(self, shape: &[Int]) -> bool {
        self.rank().differs(shape.len())
            || shape.iter().enumerate().any(|(axis, size)| size.differs(self.size(axis)))
    }

    pub fn has_type(self, ty: TensorType) -> Step {
        refuse_if!(self.ty != ty, Type(self), "{self} is {}, but must be {ty}", self.ty)
    }

    pub fn has_type_of(self, other: Self) -> Step {
        let (ty, wanted) = (self.ty, other.ty);
        refuse_if!(ty != wanted, Type(self), "{self} is {ty}, but {other} is {wanted}")
    }

    /// The dimension that `axis` names. A negative one counts from the end.
    pub fn axis(self, axis: impl Into<Int>) -> Step<usize> {
        let (axis, rank) = (axis.into(), self.rank());
        let position = if axis.is_below(0) { axis + rank } else { axis };
        refuse_if!(
            position.is_below(0) || position.is_above(rank - 1),
            Value,
            "axis {axis} is out of range, since {}",
            self.with_shape()
        )?;
        if !rank.is_known() {
            return Err(Stop::Unknown);
        }
        position.index().ok_or(Stop::Unknown)
    }

    pub fn is_constant(self) -> bool {
        self.data.is_some()
    }

    /// Whether anything is known of the elements before the model runs.
    pub fn has_values(self) -> bool {
        self.computed.is_some() || self.is_constant()
    }

    /// The elements of a small tensor of integers, each of which may be unknown.
    pub fn values(self) -> Step<Ints> {
        self.values_up_to(MOST_READ)
    }

    /// The rule ends here if there are more than `most` elements, or an unknown number.
    pub fn values_up_to(self, most: usize) -> Step<Ints> {
        let count = self.count().index().filter(|&count| count <= most).ok_or(Stop::Unknown)?;
        Ok((0..count).map(|index| self.value_at(index)).collect())
    }

    /// The elements, for a kernel that reads 32-bit integers whatever the type says.
    pub fn values_as_int32(self) -> Step<Ints> {
        let values = self.values()?;
        if self.ty == TensorType::I32 {
            return Ok(values);
        }
        let Some(data) = self.data else { return Ok(values) };
        refuse_if!(
            data.len() < 4 * values.len() && values.len() > 1,
            Type(self),
            "{self} is {}, but the kernel reads INT32, and so reads past its data",
            self.ty
        )?;
        Ok((0..values.len()).map(|index| self.operand().integer(TensorType::I32, index)).collect())
    }

    /// The first element.
    pub fn value(self) -> Int {
        self.value_at(0)
    }

    pub fn value_at(self, index: usize) -> Int {
        match self.computed {
            Some(values) => values.get(index).copied().unwrap_or(Int::UNKNOWN),
            None => self.operand().integer(self.ty, index),
        }
    }

    /// The first element of a constant of floats.
    pub fn float(self) -> Option<f64> {
        Some(self.ty.float(self.operand().bits(self.ty, 0)?))
    }

    fn operand(self) -> Operand<'a> {
        Operand { tensor: self.tensor, data: self.data }
    }

    /// Its quantization, if that consists of scales and zero points.
    pub fn affine(self) -> Option<&'a Quantization> {
        let quantization = self.tensor.quantization.as_deref()?;
        let has_own_scales = self.tensor.parameter_tensors().next().is_none();
        (has_own_scales && !quantization.scale.is_empty()).then_some(quantization)
    }

    pub fn scale_count(self) -> usize {
        self.affine().map_or(0, |quantization| quantization.scale.len())
    }

    /// The scale of the whole tensor. Kernels see 0 where there is none, or one for each channel.
    pub fn scale(self) -> f32 {
        self.per_tensor().0
    }

    pub fn zero_point(self) -> i64 {
        self.per_tensor().1
    }

    fn per_tensor(self) -> (f32, i64) {
        match self.affine().map(|affine| (&*affine.scale, &*affine.zero_point)) {
            Some(([scale], [zero_point])) => (scale.0, *zero_point),
            _ => (0.0, 0),
        }
    }
}

impl fmt::Display for Arg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.def.label(self.port))
    }
}
