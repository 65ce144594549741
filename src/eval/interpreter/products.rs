//! Matrix products and convolutions. Each sum takes its terms in order, as the reference kernels
//! do.

use std::num::Wrapping;
use std::ops::{AddAssign, Mul};

use bytemuck::Pod;

use super::formula::convert;
use super::operation::{Axes, Operation, Primitive, Shaped, other_axes, primitive};
use super::reductions::{Sliding, WindowNames};
use super::strided::View;
use crate::base::{Result, limits};
use crate::eval::value::Value;
use crate::model::TensorType::{self, F32, F64, I32, I64};

/// A product of two operands, which must first have their dimensions put in order. That is a step
/// of its own, so that weights are reordered only once.
pub struct Product {
    pub operands: [View; 2],
    pub multiply: Primitive,
}

/// The sizes in a product of `[rows, groups, depth]` and `[depth, groups, columns]`, which gives
/// `[rows, groups, columns]`.
#[derive(Clone, Copy)]
struct Matrices {
    groups: usize,
    depth: usize,
    columns: usize,
}

impl Matrices {
    /// Adds the product of `left` and the matrices from `start` on in `right` to `sums`.
    fn add_product(self, sums: &mut Value, left: &Value, right: &Value, start: usize) {
        match sums.ty() {
            F32 => self.add::<f32>(sums, left, right, start),
            F64 => self.add::<f64>(sums, left, right, start),
            I32 => self.add::<Wrapping<i32>>(sums, left, right, start),
            _ => self.add::<Wrapping<i64>>(sums, left, right, start),
        }
    }

    fn add<T>(self, sums: &mut Value, left: &Value, right: &Value, start: usize)
    where
        T: Pod + AddAssign + Mul<Output = T>,
    {
        let Self { groups, depth, columns } = self;
        if depth == 0 || columns == 0 {
            return;
        }
        let right = &right.words::<T>()[start..];
        let rows = sums.words_mut::<T>().chunks_mut(columns).zip(left.words::<T>().chunks(depth));
        for ((sums, row), group) in rows.zip((0..groups).cycle()) {
            for (step, &factor) in row.iter().enumerate() {
                let weights = &right[(step * groups + group) * columns..];
                sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum += factor * weight);
            }
        }
    }
}

/// The type that the products of an operation are summed in.
fn sum_type(op: &Operation<'_>) -> Result<TensorType> {
    let all = || op.operands.iter().chain(&op.results);
    op.require(!all().any(Shaped::is_complex))?;
    let (is_float, is_wide) = (all().any(|of| of.ty.is_float()), all().any(|of| of.ty.size() == 8));
    Ok(match (is_float, is_wide) {
        (true, false) => F32,
        (true, true) => F64,
        (false, false) => I32,
        (false, true) => I64,
    })
}

fn volume(of: &Shaped, axes: &[usize]) -> usize {
    axes.iter().map(|&axis| of.shape[axis]).product()
}

pub fn dot_general(op: &Operation<'_>) -> Result<Product> {
    let (left, right, result) = (&op.operands[0], &op.operands[1], op.result().clone());
    let split = |side: &str, of: &Shaped| -> Result<[Axes; 3]> {
        let batch = op.axes(&format!("{side}_batching_dimensions"), of.rank())?;
        let summed = op.axes(&format!("{side}_contracting_dimensions"), of.rank())?;
        op.require(!batch.iter().any(|axis| summed.contains(axis)))?;
        let free = other_axes(&[&batch[..], &summed].concat(), of.rank());
        Ok([batch, summed, free])
    };
    let [left_batch, left_summed, rows] = split("lhs", left)?;
    let [right_batch, right_summed, columns] = split("rhs", right)?;
    let operands = [
        View::of(&left.shape).along(&[&rows[..], &left_batch, &left_summed].concat()),
        View::of(&right.shape).along(&[&right_summed[..], &right_batch, &columns].concat()),
    ];
    let (groups, depth) = (volume(left, &left_batch), volume(left, &left_summed));
    let matrices = Matrices { groups, depth, columns: volume(right, &columns) };
    limits::OPERATOR_STEPS.check(result.count().saturating_mul(depth))?;
    let sums =
        Shaped::new(sum_type(op)?, [volume(left, &rows), groups, matrices.columns][..].into())?;
    let by_group = View::of(&sums.shape).along(&[1, 0, 2]);

    let multiply = primitive(move |operands| {
        let [left, right] = [0, 1].map(|side| convert(&operands[side], sums.ty));
        let mut sums = Value::zeros(sums.ty, &sums.shape);
        matrices.add_product(&mut sums, &left, &right, 0);
        convert(&by_group.read(&sums), result.ty).reshaped(&result.shape)
    });
    Ok(Product { operands, multiply })
}

pub fn convolution(op: &Operation<'_>) -> Result<Product> {
    const NAMES: WindowNames = ["window_strides", "rhs_dilation", "lhs_dilation"];
    let (result, ty) = (op.result().clone(), sum_type(op)?);
    let rank = result.rank();
    let (axis, space) = (|name: &str| op.axis(name, rank), |name: &str| op.axes(name, rank));
    // An image is put in the order `[batch, space.., channels]`.
    let image = |side: &str, of: &Shaped| -> Result<View> {
        let mut order = space(&format!("{side}_spatial_dimensions"))?;
        order.insert(0, axis(&format!("{side}_batch_dimension"))?);
        order.push(axis(&format!("{side}_feature_dimension"))?);
        Ok(View::of(&of.shape).along(&order))
    };
    let (input, output) = (image("input", &op.operands[0])?, image("output", &result)?);
    let mut order = space("kernel_spatial_dimensions")?;
    order.push(axis("kernel_input_feature_dimension")?);
    order.push(axis("kernel_output_feature_dimension")?);
    let filter = View::of(&op.operands[1].shape).along(&order);

    let (sizes, sums) = (filter.shape(), Shaped::new(ty, output.shape())?);
    let (depth, channels) = (sizes[rank - 2], sizes[rank - 1]);
    let groups = op.integer("feature_group_count").unwrap_or(1).max(1) as usize;
    let is_reversed = op.list("window_reversal", rank - 2, 0).contains(&1);
    op.require(
        channels % groups == 0 && op.integer("batch_group_count") <= Some(1) && !is_reversed,
    )?;
    let matrices = Matrices { groups, depth, columns: channels / groups };
    limits::OPERATOR_STEPS
        .check(result.count().saturating_mul(volume(&op.operands[1], &order[..rank - 1])))?;
    let image = Shaped::new(ty, input.shape())?;
    let sliding = Sliding::new(op, NAMES, &image, 1, &sizes[..rank - 2], &sums.shape[1..rank - 1])?;

    let multiply = primitive(move |operands| {
        let [image, filter] = [0, 1].map(|side| convert(&operands[side], ty));
        let padded = sliding.padding.apply(&image, &Value::zeros(ty, &[]));
        let mut sums = Value::zeros(ty, &sums.shape);
        for (place, tap) in sliding.taps(&padded).enumerate() {
            matrices.add_product(&mut sums, &tap, &filter, place * depth * channels);
        }
        let mut ordered = Value::zeros(result.ty, &result.shape);
        output.write(&convert(&sums, result.ty), &mut ordered);
        ordered
    });
    Ok(Product { operands: [input, filter], multiply })
}
