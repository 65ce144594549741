//! Ops that cut a box out of a tensor, or put one around it or into it.

use crate::base::{Result, invalid};
use crate::eval::stablehlo::build::{HloValue, Shape};
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::options::{MirrorPadMode, MirrorPadOptions};

pub fn slice<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input, begin, size], shape) = (op.inputs()?, op.shape());
    // The kernel trusts the stored shape of its output, even against sizes that say otherwise.
    let agrees = |sizes: Vec<i64>| {
        sizes.iter().zip(&shape).all(|(&size, &stored)| size == stored || size == -1)
    };
    if !size.integers().is_ok_and(agrees) {
        return Err(invalid!("{size} is not known to be {shape:?}, the shape of its output"));
    }
    Ok(match begin.integers() {
        Ok(starts) => input.value().slice(&starts, &shape, &vec![1; shape.len()]),
        Err(_) => input.value().dynamic_slice(&begin.value().scalars(input.rank()), &shape),
    })
}

pub fn strided_slice<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, begin] = op.inputs()?;
    let mut elements = input.value();
    let (mut starts, mut counts, mut strides) = (Shape::new(), Shape::new(), Shape::new());
    let mut reversed = Vec::new();
    for (axis, cut) in op.cuts()?.into_iter().enumerate() {
        let known = cut.count.get().zip(cut.stride.get());
        let (count, stride) =
            known.ok_or_else(|| invalid!("its strides are only known when the model runs"))?;
        let start = match (cut.start.get(), cut.entry) {
            (Some(start), _) if stride < 0 => start + (count - 1) * stride,
            (Some(start), _) => start,
            // Only a dimension that shrinks to one element has a known size and an unknown start.
            (None, Some(entry)) if count == 1 => {
                let index = begin.value().part(0, entry as i64..entry as i64 + 1);
                let from_start = index.compare("LT", 0).select(index + elements.size(axis), index);
                elements = elements.take(axis, from_start);
                0
            }
            (None, _) => return Err(invalid!("{begin} is only known when the model runs")),
        };
        if stride < 0 && count > 1 {
            reversed.push(axis);
        }
        starts.push(start);
        counts.push(count);
        strides.push(stride.abs());
    }
    Ok(elements.slice(&starts, &counts, &strides).reverse(&reversed).reshape(&op.shape()))
}

/// The amounts for `pad`, from a matrix with a row `[before, after]` for each dimension.
pub fn edges(paddings: SourceTensor<'_>) -> Result<Vec<[i64; 3]>> {
    Ok(paddings.integers()?.chunks_exact(2).map(|pair| [pair[0], pair[1], 0]).collect())
}

pub fn pad<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, paddings] = op.inputs()?;
    let fill = match op.optional(2) {
        Some(fill) => fill.value(),
        None => input.value().scalar(op.output()?.zero_point()),
    };
    Ok(input.value().pad(fill, &edges(paddings)?))
}

pub fn mirror_pad<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, paddings] = op.inputs()?;
    // `REFLECT` skips the element at the edge. The runtime treats any other mode as `SYMMETRIC`,
    // which repeats it.
    let skipped = i64::from(op.options::<MirrorPadOptions>().mode == MirrorPadMode::Reflect);
    let mirror = |elements: HloValue<'a>, (axis, [before, after, _]): (usize, [i64; 3])| {
        let image = |range| elements.part(axis, range).reverse(&[axis]);
        let end = elements.size(axis) - skipped;
        let first = (before > 0).then(|| image(skipped..skipped + before));
        let last = (after > 0).then(|| image(end - after..end));
        let parts: Vec<_> = [first, Some(elements), last].into_iter().flatten().collect();
        op.builder.concatenate(&parts, axis)
    };
    Ok(edges(paddings)?.into_iter().enumerate().fold(input.value(), mirror))
}

pub fn dilate<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, dilations, fill] = op.inputs()?;
    let gaps: Vec<_> = dilations.integers()?.into_iter().map(|step| [0, 0, step - 1]).collect();
    Ok(input.value().pad(fill.value(), &gaps))
}

pub fn dynamic_update_slice<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, update, starts] = op.values()?;
    Ok(input.update_slice(update, &starts.scalars(input.rank())))
}
