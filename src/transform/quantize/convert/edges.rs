//! Gives a scale to each input and output that only float operators touch, so that it can become integers.

use super::retyper::quantized;
use crate::base::Result;
use crate::ir::{Module, OpId, Operator, Tensor, Type, ValueId};
use crate::model::TensorType::{F32, I8};
use crate::model::schema::tflite::BuiltinOperator::{DEQUANTIZE, QUANTIZE};
use crate::transform::quantize::ranges::{Ranges, UNBOUNDED, spanning};
use crate::transform::rewrite::Rewriter;

pub fn round_float_edges(module: &mut Module, ranges: &mut Ranges) -> Result<()> {
    for position in 0..module.functions.len() {
        if module.functions[position].is_entry {
            Rewriter::run(module, position, |rewriter| round_edges(rewriter, ranges))?;
        }
    }
    Ok(())
}

fn round_edges(rewriter: &mut Rewriter<'_>, ranges: &mut Ranges) -> Result<()> {
    let function = rewriter.function();
    let mut steps = |tensor: Tensor<'_>| {
        let at = (rewriter.position(), tensor.id());
        ranges.spread(at).filter(|spread| spread.is_finite && tensor.is_float())?;
        let range = ranges.best((at, I8), tensor, UNBOUNDED);
        Some((tensor.id(), quantized(I8, spanning(range, I8)).ok()?))
    };
    let inputs = function.input_tensors().flatten();
    let inputs = inputs.filter(|it| !it.is_output() && !it.users().any(|op| op.is(QUANTIZE)));
    let inputs: Vec<_> = inputs.filter_map(&mut steps).collect();
    let outputs = function.output_tensors().flatten();
    let outputs = outputs.filter(|it| it.producer().is_some_and(|op| !op.is(DEQUANTIZE)));
    let outputs: Vec<_> = outputs.filter_map(&mut steps).collect();

    for (input, ty) in inputs {
        let function = rewriter.function();
        let first = function.operators_in(function.body()).next().map(Operator::id);
        let rounded = there_and_back(rewriter, input, &ty, first)?;
        rewriter.replace_uses(input, rounded)?;
    }
    let mut results: Vec<ValueId> =
        rewriter.function().output_tensors().flatten().map(Tensor::id).collect();
    for (output, ty) in outputs {
        if results.contains(&output) {
            let rounded = there_and_back(rewriter, output, &ty, None)?;
            let name = rewriter.tensor(output)?.name().cloned().unwrap_or_default();
            rewriter.bequeath(output, rounded, [&name, &b"_float32"[..]].concat().into())?;
            results.iter_mut().filter(|it| **it == output).for_each(|it| *it = rounded);
        }
    }
    rewriter.set_outputs(&results);
    Ok(())
}

fn there_and_back(
    rewriter: &mut Rewriter<'_>,
    floats: ValueId,
    ty: &Type,
    next: Option<OpId>,
) -> Result<ValueId> {
    let integers = rewriter.convert(floats, ty, next)?;
    rewriter.convert(integers, &Type::unranked(F32), next)
}
