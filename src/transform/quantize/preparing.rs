//! Rules that give a float operator a form whose narrow kernels are better, or exist at all.

use super::eligibility::FEWEST_WEIGHTS;
use super::scheme::Scheme;
use crate::ir::{OperationState, Operator};
use crate::model::TensorType::{I8, I16, I32, U8};
use crate::model::options::{BatchMatMulOptions, GatherOptions, Pool2DOptions};
use crate::model::schema::tflite::BuiltinOperator::DEQUANTIZE;
use crate::transform::edit::covering;
use crate::transform::optimize::{Clamp, Patch, Rule, float_elements};
use crate::transform::reading::{encoding, require};

const DENSE: Rule = Rule::new("product-as-dense", &["tfl.batch_matmul"], product_as_dense);

/// For a model whose inputs or outputs were quantized already, once its inside is too.
pub static JOIN_CONVERSIONS: &[Rule] =
    &[Rule::new("join-conversions", &["tfl.quantize"], requantize)];

pub fn rules(scheme: Scheme) -> &'static [Rule] {
    static INTEGER: &[Rule] = &[
        DENSE,
        Rule::new("pool-as-mean", &["tfl.average_pool_2d"], pool_as_mean),
        Rule::new("negation-as-product", &["tfl.neg"], negation),
        Rule::new("square-as-product", &["tfl.square"], square),
        Rule::new("quotient-as-product", &["tfl.div"], quotient),
        Rule::new("sum-by-pairs", &["tfl.add_n"], sum_by_pairs),
    ];
    static HYBRID: &[Rule] = &[DENSE, Rule::new("gather-as-lookup", &["tfl.gather"], lookup)];
    match scheme {
        Scheme::Int8 | Scheme::Int16x8 => INTEGER,
        Scheme::DynamicInt8 | Scheme::DynamicInt4 => HYBRID,
        Scheme::Float16 | Scheme::Float32 => &[],
    }
}

/// A dense layer has a scale for each unit.
fn product_as_dense(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let ([rows, matrix], options) = (op.operands()?, op.options_as::<BatchMatMulOptions>()?);
    let &[first, second] = matrix.sizes()? else { return None };
    require(!options.adj_x && rows.is_float() && matrix.is_float() && matrix.has_one_user())?;
    let mut elements = matrix.constant()?.clone();
    if !options.adj_y {
        let (floats, [depth, units]) = (matrix.floats()?, [first, second].map(|it| it as usize));
        let transposed = (0..floats.len()).map(|at| floats[at % depth * units + at / depth]);
        elements = float_elements(&[second, first], transposed);
    }
    let inputs = [patch.wire(rows), patch.successor(Some(matrix), elements), patch.left_out()];
    let state = OperationState::new("tfl.fully_connected").attribute("keep_num_dims", true);
    patch.replace([patch.add(state, &inputs)])
}

/// A pool keeps the scale of its input, though the mean of an image spans far less.
fn pool_as_mean(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (image, options) = (op.input(0)?, op.options_as::<Pool2DOptions>()?);
    let (&[_, height, width, _], &[_, 1, 1, _]) =
        (image.ty().shape()?, op.output(0)?.ty().shape()?)
    else {
        return None;
    };
    require(image.is_float())?;
    require([options.filter_height, options.filter_width] == [height, width].map(i64::from))?;
    require(op.options().ok()?.case("padding")? == "VALID")?;
    let mean = patch.wire(image).reduce("tfl.mean", patch.list(&[1, 2]), true);
    patch.replace([Clamp::fused_in(op)?.apply(mean)?])
}

fn negation(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    patch.replace([patch.wire(op.input(0).filter(|input| input.is_float())?) * -1.0])
}

fn square(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let input = patch.wire(op.input(0).filter(|input| input.is_float())?);
    patch.replace([input * input])
}

fn quotient(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [dividend, divisor] = op.operands()?;
    let factors: Vec<_> = divisor.floats()?.into_iter().map(f32::recip).collect();
    require(factors.iter().all(|factor| factor.is_normal()))?;
    let state = Clamp::fused_in(op)?.fuse_into(OperationState::new("tfl.mul"))?;
    patch.replace([
        patch.add(state, &[patch.wire(dividend), patch.floats(divisor.sizes()?, factors)])
    ])
}

fn sum_by_pairs(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    require(op.output(0)?.is_float())?;
    patch.replace(patch.inputs_of(op).into_iter().reduce(|sum, term| sum + term))
}

/// Only a lookup takes a table of integers and gives floats.
fn lookup(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let ([table, indices], options) = (op.operands()?, op.options_as::<GatherOptions>()?);
    require(table.is_float() && table.constant().is_some() && indices.storage() == Some(I32))?;
    require(options.axis == 0 && options.batch_dims == 0 && table.rank() == Some(2))?;
    require(table.ty().element_count()? >= FEWEST_WEIGHTS)?;
    let shape = op.output(0)?.ty().shape()?;
    require(shape.iter().filter(|&&size| size < 0).count() <= 1)?;
    let inputs = [patch.wire(indices).reshape(&[-1]), patch.wire(table)];
    patch.replace([patch.add(OperationState::new("tfl.embedding_lookup"), &inputs).reshape(shape)])
}

/// XNNPACK crashes on a conversion to floats and back, and TFLite Micro makes no `UINT8` of floats.
fn requantize(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let source = op.input(0)?.made_by(DEQUANTIZE)?.input(0)?;
    let (mut wire, ty) = (encoding(source.ty()).map(|_| patch.wire(source))?, op.output(0)?.ty());
    if (source.storage(), ty.storage()) == (Some(I16), Some(U8)) {
        // The kernel has no code for this pair.
        wire = wire.convert("tfl.quantize", &covering(ty, I8)?);
    }
    patch.replace([wire.convert("tfl.quantize", ty)])
}
