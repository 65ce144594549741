//! Pairs the inputs and the outputs of two models.

use crate::base::{Result, invalid};
use crate::eval::entry::{Entry, Port};
use crate::eval::samples::expected;
use crate::report::analysis::Pairing;

/// For each input of `first`, the position of its counterpart, and what a sample for both must be.
pub fn inputs(first: &Entry<'_>, second: &Entry<'_>) -> Result<Vec<(usize, Port)>> {
    let unlike = || {
        let (first, second) = (expected(&first.inputs), expected(&second.inputs));
        invalid!("no sample fits both models: the first takes {first}, and the second {second}")
    };
    if first.inputs.len() != second.inputs.len() {
        return Err(unlike());
    }
    let mut pairing = by_names((first, &first.inputs), (second, &second.inputs));
    pairing.join_equal(|at| Some(&first.inputs[at].shape), |at| Some(&second.inputs[at].shape));
    pairing.join_rest();
    let shared = |(a, b): (usize, usize)| Some((b, common(&first.inputs[a], &second.inputs[b])?));
    pairing.pairs().map(|pair| shared(pair).ok_or_else(unlike)).collect()
}

/// Pairs the outputs that have one name in the signatures, or else one name of their own.
pub fn named_outputs(first: &Entry<'_>, second: &Entry<'_>) -> Pairing {
    by_names((first, &first.outputs), (second, &second.outputs))
}

fn by_names<'m>(first: (&Entry<'m>, &[Port]), second: (&Entry<'m>, &[Port])) -> Pairing {
    let own_name = |(entry, ports): (&Entry<'m>, &[Port]), at: usize| {
        Some(&entry.subgraph().tensors[ports[at].tensor].name).filter(|name| !name.is_empty())
    };
    // A port without any name is called after its index, which means nothing in another model.
    let shown_name = |(_, ports): (&Entry<'m>, &[Port]), at: usize| {
        Some(ports[at].name.clone()).filter(|name| !name.starts_with(b"@"))
    };
    let mut pairing = Pairing::new(first.1.len(), second.1.len());
    pairing.join_equal(|at| shown_name(first, at), |at| shown_name(second, at));
    pairing.join_equal(|at| own_name(first, at), |at| own_name(second, at));
    pairing
}

/// The input whose samples both `first` and `second` take, if there are any.
///
/// It has the type of a quantized one, so that noise stays in its range, and stored integers mean
/// something to the other.
fn common(first: &Port, second: &Port) -> Option<Port> {
    let are_counts = [first, second].iter().all(|port| port.ty.is_integer() && !port.is_real());
    let are_alike = first.ty == second.ty && first.is_real() == second.is_real();
    if !(are_alike || are_counts || (first.is_real() && second.is_real())) {
        return None;
    }
    let typed =
        if first.quantization.is_none() && second.quantization.is_some() { second } else { first };
    let size = |axis: usize| match (first.is_dynamic[axis], second.is_dynamic[axis]) {
        (true, true) => first.shape[axis].max(second.shape[axis]),
        (true, false) => second.shape[axis],
        (false, _) => first.shape[axis],
    };
    let axes = 0..first.shape.len().min(second.shape.len());
    let common = Port {
        tensor: first.tensor,
        name: first.name.clone(),
        ty: typed.ty,
        shape: axes.clone().map(size).collect(),
        is_dynamic: axes.map(|axis| first.is_dynamic[axis] && second.is_dynamic[axis]).collect(),
        quantization: typed.quantization.clone(),
        normalization: first.normalization.clone().or_else(|| second.normalization.clone()),
    };
    (first.has_shape(&common.shape) && second.has_shape(&common.shape)).then_some(common)
}
