//! What the operators that read a quantized constant demand of its scales.

use rustc_hash::FxHashMap;

use super::constant::{Constant, Scaling};
use crate::ir::{Module, ValueId};
use crate::model::TensorType;
use crate::ops::OpRole;
use crate::rewrite::{Operator, Tensor};

/// A quantized bias, whose scales are those of its filter times that of the input.
pub struct Bias {
    /// Among the constants.
    pub position: usize,
    pub input_scale: f32,
}

/// Whether a constant's scales can change.
pub enum Freedom {
    /// They can, and those of these biases must follow.
    Free(Vec<Bias>),
    /// It is a bias, so its filter decides.
    Follows,
    /// They cannot, for this reason.
    Bound(String),
}

pub struct Readers<'a> {
    constants: &'a [Constant],
    /// The position of each constant, by its function and its value.
    positions: FxHashMap<(usize, ValueId), usize>,
    /// How many constants have their scales in the tensor with each key.
    holders: FxHashMap<&'a str, usize>,
}

impl<'a> Readers<'a> {
    pub fn new(constants: &'a [Constant]) -> Self {
        let (mut positions, mut holders) = (FxHashMap::default(), FxHashMap::default());
        for (position, Constant { listed, scaling, .. }) in constants.iter().enumerate() {
            positions.extend(listed.values.iter().map(|&id| ((listed.function, id), position)));
            if let Scaling::Blockwise(.., keys) = scaling {
                *holders.entry(keys[0].as_str()).or_default() += 1;
            }
        }
        Self { constants, positions, holders }
    }

    pub fn freedom(&self, module: &Module, constant: &Constant) -> Freedom {
        let (listed, bound) = (&constant.listed, |reason: &str| Freedom::Bound(reason.into()));
        let function = &module.functions[listed.function];
        let Some(tensor) = listed.values.first().and_then(|&value| function.tensor(value)) else {
            return bound("no operator reads it");
        };
        match &constant.scaling {
            _ if tensor.is_output() => return bound("it is an output"),
            Scaling::Blockwise(.., keys) if self.holders[keys[0].as_str()] > 1 => {
                return bound("another tensor has the same scales");
            }
            Scaling::Blockwise(..) => {}
            Scaling::Listed(_) if tensor.ty().uniform().is_some() => {}
            _ => return bound("they are not listed in the usual way"),
        }

        let mut biases = FxHashMap::default();
        for user in tensor.users() {
            if user.input_named("bias") == Some(tensor) && user.input_named("filter").is_some() {
                return Freedom::Follows;
            } else if !takes_any_scale(user) {
                return bound(&format!("{} relies on them", user.name()));
            }
            let bias = user.input_named("bias").filter(|bias| !is_float(*bias));
            let Some(bias) = bias.filter(|bias| !biases.contains_key(&bias.id())) else { continue };
            match self.bias(listed.function, bias, tensor) {
                Some(found) => biases.insert(bias.id(), found),
                None => return bound("its bias cannot follow, as it is shared or is no constant"),
            };
        }
        Freedom::Free(biases.into_values().collect())
    }

    /// `None` unless every reader adds `bias` to products of `filter` and inputs of one scale.
    fn bias(&self, function: usize, bias: Tensor<'_>, filter: Tensor<'_>) -> Option<Bias> {
        let position = *self.positions.get(&(function, bias.id()))?;
        let input_scale = |user: Operator<'_>| {
            let is_paired =
                user.input_named("filter")? == filter && user.input_named("bias")? == bias;
            let (scale, _) = user.input_named("input")?.ty().quantization().next()?;
            is_paired.then_some(scale)
        };
        let scale = input_scale(bias.users().next()?)?;
        let is_listed = matches!(self.constants[position].scaling, Scaling::Listed(_));
        let can_follow = is_listed && bias.ty().uniform().is_some() && !bias.is_output();
        (can_follow && bias.users().all(|user| input_scale(user) == Some(scale)))
            .then_some(Bias { position, input_scale: scale })
    }
}

fn is_float(tensor: Tensor<'_>) -> bool {
    tensor.ty().storage().is_some_and(TensorType::is_float)
}

/// A builtin kernel that makes floats of quantized weights has to go by their scales.
fn takes_any_scale(user: Operator<'_>) -> bool {
    let Some(def) = user.operation().def().filter(|def| def.role == OpRole::Builtin) else {
        return false;
    };
    def.takes_any_scale || def.calls.is_empty() && user.output(0).is_some_and(is_float)
}
