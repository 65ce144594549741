//! Pools, and the resizing of images.

use super::loops::axis::Axis;
use super::loops::bilinear::{Neighbors, resize};
use super::loops::pools::Pool;
use super::loops::vectors::{map, to_integer, vectorized};
use super::quantized::{Quantized, stored};
use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::stablehlo::{Bounds, ImageSide, fused_bounds};
use crate::eval::value::Value;
use crate::model::TensorType::F32;
use crate::model::options::Pool2DOptions;
use crate::model::schema::tflite::BuiltinOperator::AVERAGE_POOL_2D;
use crate::ops::{self, Op};

/// While the integers of a window sum to no more than this, floats give their rounded mean exactly.
const MOST_EXACT_SUM: usize = 1 << 22;

/// The rows and the columns of windows of `sizes` that lead from one image to another.
pub fn windows(op: Op<'_>, sizes: [usize; 2], from: &[usize], to: &[usize]) -> Option<[Axis; 2]> {
    let along = |index: usize, name| {
        let (size, from, to) = (sizes[index], *from.get(index + 1)?, *to.get(index + 1)?);
        let window = op.window(name, size);
        let [padding, _] = window.overhang(from as i64, to as i64);
        let positive = |number: i64| usize::try_from(number).ok().filter(|&number| number > 0);
        let (stride, dilation) = (positive(window.stride)?, positive(window.dilation)?);
        let axis = Axis { from, to, size, stride, dilation, padding: padding as usize };
        (![size, from, to].contains(&0)).then_some(axis)
    };
    Some([along(0, ops::Axis::Height)?, along(1, ops::Axis::Width)?])
}

pub fn pool(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let (op, from, shape) = (task.op, task.input_shape(0)?, task.output_shape()?);
    let (input, output, bounds) = (op.optional(0)?, op.output(0)?, fused_bounds(&op).ok()?);
    let options: Pool2DOptions = op.options();
    let sizes = [options.filter_height.try_into().ok()?, options.filter_width.try_into().ok()?];
    let [rows, columns] = windows(op, sizes, &from, &shape)?;
    let (channels, is_average) = (*from.get(3)?, code == AVERAGE_POOL_2D);
    let pool = Pool { rows, columns, channels, is_average, bounds: bounds.finite() };
    if (input.ty, output.ty) == (F32, F32) {
        return Some(single(move |inputs| Ok(Value::new(&shape, pool.run(inputs.elements(0)?)))));
    }

    // A pool keeps the stored integers, whatever their scales.
    let output = Quantized::of(output).filter(|output| output.ty == input.ty)?;
    let taps = rows.size.min(rows.from) * columns.size.min(columns.from);
    if is_average && taps > MOST_EXACT_SUM >> input.ty.bits()? {
        return None;
    }
    let (pool, mut target) =
        (Pool { bounds: Bounds::NONE.finite(), ..pool }, output.target(bounds)?);
    target.zero_point = 0;
    Some(single(move |inputs| {
        let image = inputs.get(0)?;
        let mut floats = vec![0.0; image.count()];
        stored(image).read_real(0, &mut floats, 1.0, 0);
        let pooled = pool.run(&floats);
        let mut integers = vec![0; pooled.len()];
        vectorized!(map(&pooled, &mut integers, |number| to_integer(number.round())));
        Ok(output.collect(&shape, |result| target.store(&integers, result)))
    }))
}

pub fn resize_bilinear(task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let (op, from, shape) = (task.op, task.input_shape(0)?, task.output_shape()?);
    let from: [usize; 4] = from[..].try_into().ok()?;
    if (op.optional(0)?.ty, op.output(0)?.ty) != (F32, F32) {
        return None;
    }
    let sizes = [from[..].try_into().ok()?, shape[..].try_into().ok()?];
    let [sizes_before, sizes_after] = sizes.map(|sizes: [usize; 4]| sizes.map(|size| size as i64));
    let [rows, columns] = ImageSide::of(&op, sizes_before, sizes_after).ok()?.map(|side| {
        let neighbors = |(positions, shares): ([i64; 2], _)| Neighbors {
            positions: positions.map(|position| position.clamp(0, side.from - 1) as usize),
            shares,
        };
        (0..side.to).map(|index| neighbors(side.float_neighbors(index))).collect::<Vec<_>>()
    });
    Some(single(move |inputs| {
        Ok(Value::new(&shape, resize(inputs.elements(0)?, from, &rows, &columns)))
    }))
}
