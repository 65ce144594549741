//! Ops that combine or rank the elements along some dimensions.

use smallvec::smallvec;

use super::arithmetic::encode_total;
use super::extreme::Extreme;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, Literal, Shape, Values, Window, volume};
use crate::eval::stablehlo::fixed::Multiplier;
use crate::eval::stablehlo::source::{Bounds, Lowering};
use crate::model::TensorType::{Bool, F32, I16, I32, I64};
use crate::model::options::CumsumOptions;

const ADD: &str = "stablehlo.add";
/// The floats in a vector register.
const LANES: i64 = 4;

/// Combines `numbers`, which have the shape of input 0, along the axes that input 1 lists.
fn along_axes<'a>(
    op: &Lowering<'a>,
    numbers: HloValue<'a>,
    name: &'static str,
) -> Result<HloValue<'a>> {
    let [input, axes] = op.inputs()?;
    let axes = if input.rank() == 0 { Vec::new() } else { input.axes(axes)? };
    Ok(numbers.reduce(name, &axes).reshape(&op.shape()))
}

pub fn plain<'a>(op: &Lowering<'a>, name: &'static str) -> Result<HloValue<'a>> {
    along_axes(op, op.input(0)?.value(), name)
}

pub fn extreme<'a>(op: &Lowering<'a>, extreme: Extreme) -> Result<HloValue<'a>> {
    let [input, axes] = op.inputs()?;
    let numbers = input.value();
    if input.count() == 0 {
        return Ok(op.builder.splat(&op.output()?.program_type()?, extreme.start(numbers)));
    }
    // LiteRT starts a reduction of all axes from the first element. If that is NaN, so is the result.
    let is_total = input.rank() == 0 || input.axes(axes)?.len() == input.rank();
    let contenders = if is_total && !op.is_micro() {
        let first = numbers.reshape(&[input.count()]).part(0, 0..1).reshape(&[]);
        if input.ty.is_float() { extreme.pick(numbers, first) } else { numbers }
    } else {
        extreme.contenders(numbers)
    };
    along_axes(op, contenders, extreme.op())
}

pub fn product<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input, axes], output) = (op.inputs()?, op.output()?);
    if !input.is_quantized() {
        return plain(op, "stablehlo.multiply");
    }
    let (axes, count) = (input.axes(axes)?, reduced_count(op)?);
    // The kernel rescales after each factor, so it divides by the `count`th root of the output's
    // scale each time.
    let share = libm::pow(output.scale()?.into(), 1.0 / count as f64);
    let factor = f64::from(input.scale()?) / share;
    Multiplier::check_long(factor)?;
    let factor = Multiplier::of(factor)?;
    let kept = (0..input.rank()).filter(|axis| !axes.contains(axis));
    let order: Vec<_> = axes.iter().copied().chain(kept).collect();
    let factors =
        input.centered().value(op.builder).transpose(&order).reshape(&[count, output.count()]);
    let mut product = factors.part(0, 0..1).reshape(&[output.count()]);
    if count > 1 {
        (_, [product]) = factors.part(0, 1..count).scan([product], |next, [product]| {
            [factor.apply_to_long((product * next).into()).wrap(32).value(op.builder)]
        });
    }
    output.encode(factor.apply_to_long(product.reshape(&op.shape()).into()).wrap(32), Bounds::NONE)
}

/// How many elements of the input go into each one of the output.
fn reduced_count(op: &Lowering<'_>) -> Result<i64> {
    let input = op.input(0)?;
    let count = input.count().checked_div(op.output()?.count()).filter(|&count| count > 0);
    count.ok_or_else(|| unsupported!("{input} is empty"))
}

pub fn sum<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let input = op.input(0)?;
    if input.is_fixed_point() || input.ty == I16 { rescaled_sum(op, 1) } else { plain(op, ADD) }
}

pub fn mean<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, count) = (op.input(0)?, reduced_count(op)?);
    match input.ty {
        I32 | I64 => {
            Ok((along_axes(op, input.value().convert(I64), ADD)? / count).convert(input.ty))
        }
        ty if ty.is_float() => Ok(plain(op, ADD)? / count),
        _ => rescaled_sum(op, count),
    }
}

/// The sum of quantized numbers, divided by `count`.
fn rescaled_sum<'a>(op: &Lowering<'a>, count: i64) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    let sums = along_axes(op, input.value().convert(I32) - input.zero_point(), ADD)?;
    let (fraction, exponent) = Multiplier::parts_of_mean(input.ratio_to(output)?, count)?;
    let factor = Multiplier { fraction: fraction.into(), exponent: exponent.into() };
    output.encode(factor.apply(sums.into()), Bounds::NONE)
}

/// The first position of the extreme element. NaN is skipped, and a row of nothing else gives 0.
pub fn position_of<'a>(op: &Lowering<'a>, extreme: Extreme) -> Result<HloValue<'a>> {
    let ([input, axis], output) = (op.inputs()?, op.output()?);
    let axis = input.axis(axis.integer()?)?;
    let mut numbers = if input.ty == Bool { input.value().convert(I32) } else { input.value() };
    let (mut contenders, length) = (numbers, numbers.size(axis));
    if input.ty == F32 && op.is_micro() {
        // TFLite Micro starts from the first element, and nothing beats a NaN there.
        let first = numbers.part(axis, 0..1);
        numbers = first.compare("EQ", first).select(numbers, f64::NAN);
    } else if input.ty == F32 && length >= LANES && volume(&input.shape()[axis + 1..]) == 1 {
        let rows = numbers.reshape(&[input.count() / length, length]);
        numbers = without_lost_lanes(rows).reshape(&input.shape());
    }
    if input.ty.is_float() {
        contenders = numbers.compare("EQ", numbers).select(numbers, numbers.neutral(extreme.op()));
    }
    let is_picked = numbers.compare("EQ", contenders.reduce(extreme.op(), &[axis]).expand(axis));
    let candidates = is_picked.select(op.builder.iota(I32, &input.shape(), axis), length);
    Ok((candidates.reduce("stablehlo.minimum", &[axis]) % length).convert(output.ty))
}

/// The kernel searches a row of floats in four lanes, and then merges lanes 0 and 1, lanes 2 and 3,
/// and those two. A merge keeps its first lane if that holds only NaN. This replaces the numbers
/// that are lost in that way with NaN.
fn without_lost_lanes(rows: HloValue<'_>) -> HloValue<'_> {
    let (count, length) = (rows.size(0), rows.size(1));
    let whole = length - length % LANES;
    let lanes = rows.part(1, 0..whole).reshape(&[count, whole / LANES, LANES]);
    let has_numbers = lanes.compare("EQ", lanes).reduce("stablehlo.or", &[1]);
    let [first, third] = [0, 2].map(|lane| has_numbers.part(1, lane..lane + 1));
    let is_kept = rows.builder.concatenate(&[first, first, first, first & third], 1);
    let kept = is_kept.expand(1).select(lanes, f64::NAN).reshape(&[count, whole]);
    if whole == length {
        return kept;
    }
    rows.builder.concatenate(&[kept, rows.part(1, whole..length)], 1)
}

pub fn cumsum<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, axis] = op.inputs()?;
    let axis = input.axis(axis.integer()?)?;
    let sums = if op.builder.is_for_interpreter() { running_sums } else { window_sums };
    if input.is_fixed_point() {
        return encode_total(op, sums(input.value().convert(I32), axis, op.options()).into());
    }
    Ok(sums(input.value(), axis, op.options()))
}

/// Sums windows that end at their own element, or one before it, and reach back into the padding.
/// Compilers know this form, and do not add each window anew.
fn window_sums(numbers: HloValue<'_>, axis: usize, options: CumsumOptions) -> HloValue<'_> {
    let (length, skipped) = (numbers.size(axis), i64::from(options.exclusive));
    let mut windows = vec![Window::POINT; numbers.rank()];
    windows[axis].size = length;
    let padding = length - 1 + skipped;
    windows[axis].padding = if options.reverse { [0, padding] } else { [padding, 0] };
    let first = if options.reverse { skipped } else { 0 };
    numbers.reduce_window(ADD, &windows).part(axis, first..first + length)
}

/// The same as a loop, which takes the interpreter linear time.
fn running_sums(numbers: HloValue<'_>, axis: usize, options: CumsumOptions) -> HloValue<'_> {
    let mut order: Vec<_> = (0..numbers.rank()).collect();
    order.swap(0, axis);
    let reversed: &[usize] = if options.reverse { &[0] } else { &[] };
    let items = numbers.transpose(&order).reverse(reversed);
    let zeros = numbers.scalar(0).broadcast(&items.shape()[1..]);
    let (sums, _) = items.scan([zeros; 2], |item, [_, before]| {
        let after = before + item;
        [if options.exclusive { before } else { after }, after]
    });
    sums.reverse(reversed).transpose(&order)
}

pub fn top_k<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let (input, shape) = (op.input(0)?, op.shape());
    let (last, count) = (input.axis(-1)?, shape.last().copied().unwrap_or(0));
    let [largest, positions] = input.value().sort_rows().map(|sorted| sorted.part(last, 0..count));
    let index_type = op.all_outputs().nth(1).map_or(I32, |indices| indices.ty);
    Ok(smallvec![largest, positions.convert(index_type)])
}

pub fn segments<'a>(op: &Lowering<'a>, name: &'static str) -> Result<HloValue<'a>> {
    let items = op.input(0)?.value();
    by_segment(op, items, name, items.neutral(name))
}

pub fn segment_extremes<'a>(op: &Lowering<'a>, extreme: Extreme) -> Result<HloValue<'a>> {
    let items = op.input(0)?.value();
    by_segment(op, extreme.contenders(items), extreme.op(), extreme.start(items))
}

/// Combines the items that have the same id, and gives `empty` for an id that none has. An item
/// with a negative id is left out.
fn by_segment<'a>(
    op: &Lowering<'a>,
    items: HloValue<'a>,
    name: &'static str,
    empty: Literal,
) -> Result<HloValue<'a>> {
    let (ids, count) = (op.input(1)?.value(), op.shape().first().copied().unwrap_or(0));
    op.input(1)?
        .require(&format!("but there are {count} segments"), |ids| ids.compare("LT", count));
    let blank = op.builder.splat(&op.output()?.program_type()?, empty);
    let item: Shape = ids.shape().into_iter().chain(op.shape().into_iter().skip(1)).collect();
    Ok(blank.scatter(ids.expand(ids.rank()), items.reshape(&item), Some(name)))
}
