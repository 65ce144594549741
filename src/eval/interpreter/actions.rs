//! Chooses what a step does, by the name of its operation.

use rustc_hash::FxHashMap;

use super::formula::Formula;
use super::operation::{Operation, Shaped};
use super::steps::{Action, Block, Source};
use super::{complex, functions, indexing, layout, reductions};
use crate::base::{Result, unsupported};

pub fn action(op: &Operation<'_>, regions: Vec<Block>) -> Result<Action> {
    Ok(Action::Other(match op.name {
        "while" => return regions.try_into().map(Action::While).map_err(|_| op.misfit()),
        "case" => return Ok(Action::Case(regions)),
        "reshape" => return Ok(Action::Reshape(op.result().shape.clone())),
        "transpose" => layout::read(layout::transpose(op)?),
        "slice" => layout::read(layout::slice(op)),
        "reverse" => layout::read(layout::reverse(op)?),
        "concatenate" => layout::concatenate(op)?,
        "pad" => layout::pad(op),
        "bitcast_convert" => layout::bitcast_convert(op)?,
        "dynamic_slice" => layout::dynamic_slice(op),
        "dynamic_update_slice" => layout::dynamic_update_slice(),
        "gather" => indexing::gather(op)?,
        "scatter" => indexing::scatter(op, formula(op, &regions[0])?)?,
        "require" => indexing::require(op),
        "reduce" => reductions::reduce(op, formula(op, &regions[0])?)?,
        "reduce_window" => reductions::reduce_window(op, formula(op, &regions[0])?)?,
        "sort" => reductions::sort(op, formula(op, &regions[0])?)?,
        "fft" => complex::fft(op)?,
        _ if op.operands.iter().chain(&op.results).any(Shaped::is_complex) => {
            complex::elementwise(op)?
        }
        _ => return elementwise(op),
    }))
}

fn elementwise(op: &Operation<'_>) -> Result<Action> {
    let (Some(last), [result]) = (op.operands.last(), &op.results[..]) else {
        return Err(op.misfit());
    };
    let function = match op.name {
        "convert" => Some(functions::convert(last.ty, result.ty)),
        "compare" => {
            let is_total = op.case("compare_type") == b"TOTALORDER";
            functions::compare(op.case("comparison_direction"), last.ty, is_total)
        }
        name => functions::find(name, last.ty).filter(|_| last.ty == result.ty),
    };
    let function = function
        .ok_or_else(|| unsupported!("tflir cannot compute `{}` of {}", op.name, last.ty))?;
    op.require(op.operands.iter().all(|operand| [1, result.count()].contains(&operand.count())))?;
    let formula = Formula::of(function, op.operands.len(), result.ty);
    Ok(Action::Elementwise(formula, result.shape.clone()))
}

/// The region of a reduction, a scatter or a sort, which may only compute with single real numbers.
fn formula(op: &Operation<'_>, region: &Block) -> Result<Formula> {
    let refusal = || unsupported!("its subgraph is no function of its elements");
    if op.operands.iter().any(Shaped::is_complex) {
        return Err(refusal());
    }
    let mut formula = Formula::new(region.arguments.len());
    let mut registers: FxHashMap<_, _> = region.arguments.iter().copied().zip(0..).collect();
    let register =
        |formula: &mut Formula, registers: &FxHashMap<_, _>, source: &Source| match source {
            Source::Slot(slot) => registers.get(slot).copied().ok_or_else(refusal),
            Source::Constant(value) if value.count() == 1 && value.ty().part() == value.ty() => {
                Ok(formula.constant(value))
            }
            _ => Err(refusal()),
        };
    for step in &region.steps {
        let operands =
            step.operands.iter().map(|operand| register(&mut formula, &registers, operand));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        let result = match &step.action {
            Action::Elementwise(term, shape) if shape.iter().all(|&size| size == 1) => {
                formula.apply(term, &operands)
            }
            Action::Reshape(_) => operands[0],
            _ => return Err(refusal()),
        };
        registers.insert(step.results[0], result);
    }
    // A comparison has one result, whose type nothing asks for.
    for (result, of) in region.results.iter().zip(&op.results) {
        let result = register(&mut formula, &registers, result)?;
        formula.results.push((result, of.ty));
    }
    Ok(formula)
}
