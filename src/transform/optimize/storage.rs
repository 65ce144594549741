//! Repairs how a model stores its weights and its op versions.

use super::kernels::Kernels;
use super::rule::{Fidelity, Fired};
use crate::base::Result;
use crate::ir::{Elements, Module, OpId, Operator, Tensor, Type, ValueId};
use crate::model::constant::Packing;
use crate::model::{Array, TensorType};
use crate::ops::version;
use crate::transform::rewrite::Rewriter;
use crate::transform::weights::{self, Constant};

/// Gives each layer that the runtime lacks dense weights of whole bytes, and floats if it is hybrid.
/// Layers that share their weights still do.
pub fn make_weights_plain(module: &mut Module, kernels: Kernels, fired: &mut Fired) -> Result<()> {
    let mut changes = vec![Vec::new(); module.functions.len()];
    for constant in weights::constants(module)? {
        let position = constant.listed.function;
        let value = constant.listed.values.first();
        let Some(tensor) = value.and_then(|&it| module.functions[position].tensor(it)) else {
            continue;
        };
        for gives_floats in [true, false] {
            let Some(elements) = plain(&constant, tensor, gives_floats) else { continue };
            let is_wanting = |user: &Operator<'_>| {
                user.def.multiplies
                    && weights::gives_floats(*user) == gives_floats
                    && !kernels.take(module, position, &[*user])
            };
            let users: Vec<_> = tensor.users().filter(is_wanting).map(Operator::id).collect();
            if !users.is_empty() {
                // A hybrid kernel rounds its input to 8 bits, and a float kernel does not.
                let was_hybrid =
                    elements.ty().storage() != constant.array.as_ref().ok().map(Array::ty);
                let fidelity = if was_hybrid { Fidelity::RoundsIntegers } else { Fidelity::Exact };
                fired.add("plain-weights", fidelity);
                changes[position].push((tensor.id(), elements, users));
            }
        }
    }
    for (position, changes) in changes.into_iter().enumerate() {
        Rewriter::run(module, position, |rewriter| {
            let mut changes = changes.into_iter();
            changes.try_for_each(|(old, new, users)| substitute(rewriter, old, new, &users))
        })?;
    }
    Ok(())
}

/// `None` if the constant is as plain as it can be.
fn plain(constant: &Constant, tensor: Tensor<'_>, as_floats: bool) -> Option<Elements> {
    let (array, shape) = (constant.array.as_ref().ok()?, tensor.sizes()?);
    if let Some(reals) = constant.reals().filter(|_| as_floats) {
        return Some(Elements::unchecked(
            Type::tensor(TensorType::F32, shape),
            reals.data().clone(),
        ));
    }
    if matches!(constant.packing, Packing::Dense) && constant.tensor.ty == array.ty() {
        return None;
    }
    let (mut ty, scales) =
        (Type::tensor(array.ty(), shape), Vec::from_iter(tensor.ty().quantization()));
    if constant.tensor.quantization.is_some() && array.ty().is_integer() {
        ty = ty.quantized(&scales, tensor.ty().quantized_dimension()).ok()?;
    }
    Some(Elements::unchecked(ty, array.data().clone()))
}

fn substitute(
    rewriter: &mut Rewriter<'_>,
    old: ValueId,
    new: Elements,
    users: &[OpId],
) -> Result<()> {
    let new = rewriter.successor(Some(old), new)?;
    for &user in users {
        let inputs = rewriter.operator(user)?.inputs().enumerate();
        let places = inputs.filter(|(_, input)| input.is_some_and(|input| input.id() == old));
        for place in places.map(|(place, _)| place).collect::<Vec<_>>() {
            rewriter.set_input(user, place, new)?;
        }
    }
    Ok(())
}

/// Forgets each stored op version that the release lacks, so that export derives the lowest that
/// will do. A runtime looks up unused op codes too, so those go as well.
pub fn lower_versions(module: &mut Module, kernels: Kernels, fired: &mut Fired) {
    module.record.operator_codes.clear();
    let Some(release) = kernels.release else { return };
    for function in &mut module.functions {
        for id in function.walk().collect::<Vec<_>>() {
            let too_new = function.op(id).record().filter(|record| {
                let first = |stored| version::first_to_register(record.builtin, stored);
                let stored = record.version.as_ref().map(|version| version.stored);
                stored.is_some_and(|stored| first(stored).is_none_or(|first| first > release))
            });
            if let Some(mut record) = too_new.cloned() {
                record.version = None;
                function.op_mut(id).set_record(Some(Box::new(record)));
                fired.add("lower-version", Fidelity::Exact);
            }
        }
    }
}
