//! Replaces StableHLO ops by their decompositions or by their twins.

use rustc_hash::FxHashMap;

use crate::ir::{OperationState, Operator, Tensor, dialect};
use crate::ops::Flow;
use crate::transform::optimize::patch::{Patch, Wire};
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::reading::require;

pub const RULES: &[Rule] = &[
    lowering("inline-composite", &["stablehlo.composite"], inline),
    lowering("use-tfl-op", &[], use_twin),
];

/// Ops that compute the same from the same operands, and have no options.
#[rustfmt::skip]
const TWINS: &[(&str, &str)] = &[
    ("stablehlo.add", "tfl.add"), ("stablehlo.subtract", "tfl.sub"), ("stablehlo.multiply", "tfl.mul"),
    ("stablehlo.divide", "tfl.div"), ("stablehlo.maximum", "tfl.maximum"),
    ("stablehlo.minimum", "tfl.minimum"), ("stablehlo.and", "tfl.logical_and"),
    ("stablehlo.or", "tfl.logical_or"), ("stablehlo.abs", "tfl.abs"), ("stablehlo.negate", "tfl.neg"),
    ("stablehlo.floor", "tfl.floor"), ("stablehlo.exponential", "tfl.exp"), ("stablehlo.log", "tfl.log"),
    ("stablehlo.logistic", "tfl.logistic"), ("stablehlo.tanh", "tfl.tanh"),
    ("stablehlo.rsqrt", "tfl.rsqrt"), ("stablehlo.cosine", "tfl.cos"), ("stablehlo.power", "tfl.pow"),
    ("stablehlo.select", "tfl.select_v2"),
];

fn use_twin(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (_, twin) = TWINS.iter().find(|(name, _)| *name == op.def.name)?;
    require(op.output(0)?.ty().uniform().is_none())?;
    patch.replace([patch.add(OperationState::new(*twin), &patch.inputs_of(op))])
}

fn inline(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let name =
        dialect::callee_names(op.op, op.def.calls.first()?.attribute()?).into_iter().next()?;
    let callee = patch.module.function(name)?;
    let parameters = callee.arguments(callee.body()).iter().copied();
    let mut wires: FxHashMap<_, _> = parameters.zip(patch.inputs_of(op)).collect();
    let wire = |tensor: Option<Tensor<'_>>, wires: &FxHashMap<_, _>| -> Option<Wire<'_>> {
        let Some(tensor) = tensor else { return Some(patch.left_out()) };
        let constant = || {
            let elements = tensor.constant()?.clone().with_type(tensor.ty().clone());
            Some(patch.successor(Some(tensor), elements))
        };
        wires.get(&tensor.id()).copied().or_else(constant)
    };
    for inner in callee.operators() {
        require(inner.is_pure() || inner.def.flow == Flow::Call && inner.op.regions().is_empty())?;
        let inputs: Vec<_> =
            inner.inputs().map(|input| wire(input, &wires)).collect::<Option<_>>()?;
        wires.extend(inner.results().zip(patch.add_typed(patch.like(inner), &inputs)));
    }
    let results: Option<Vec<_>> = callee.output_tensors().map(|it| wire(it, &wires)).collect();
    patch.replace(results?)
}
