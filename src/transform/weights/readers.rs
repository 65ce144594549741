//! What the operators that read a quantized constant demand of its scales.

use rustc_hash::FxHashMap;

use super::constant::{Constant, Scaling};
use crate::ir::{Module, ValueId};
use crate::model::TensorType;
use crate::ops::OpRole;
use crate::transform::rewrite::{Operator, Tensor};

/// A quantized bias, whose scales are those of its filter times that of the input.
pub struct Bias {
    /// Its position in the list of constants.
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
            _ if tensor.is_variable() => return bound("it is state"),
            Scaling::Blockwise(.., keys) if self.holders[keys[0].as_str()] > 1 => {
                return bound("another tensor has the same scales");
            }
            Scaling::Blockwise(..) => {}
            Scaling::Listed(_) if tensor.ty().uniform().is_some() => {}
            _ => return bound("they are not listed in the usual way"),
        }

        let mut biases = FxHashMap::default();
        for user in tensor.users() {
            if sums(user).any(|sum| sum.bias == tensor) {
                return Freedom::Follows;
            }
            let quantized: Vec<_> = sums(user).filter(|sum| !is_float(sum.bias)).collect();
            // If this constant is the operator's input, the scale of the bias depends on its scale.
            let is_factor = !quantized.is_empty() && user.input_named("input") == Some(tensor);
            if is_factor || !takes_any_scale(user) {
                return bound(&format!("{} relies on them", user.name()));
            }
            for Sum { bias, filter, .. } in quantized {
                if filter != tensor || biases.contains_key(&bias.id()) {
                    continue;
                }
                let Some(found) = self.bias(listed.function, bias, filter) else {
                    return bound("its bias cannot follow, as it is shared or is no constant");
                };
                biases.insert(bias.id(), found);
            }
        }
        Freedom::Free(biases.into_values().collect())
    }

    /// `None` unless every reader adds `bias` to products of `filter` and inputs of one scale.
    fn bias(&self, function: usize, bias: Tensor<'_>, filter: Tensor<'_>) -> Option<Bias> {
        let position = *self.positions.get(&(function, bias.id()))?;
        let input_scale = |user: Operator<'_>| {
            let mut own = sums(user).filter(|sum| sum.bias == bias);
            let scale = own.clone().next()?.input_scale()?;
            own.all(|sum| sum.filter == filter).then_some(scale)
        };
        let scale = input_scale(bias.users().next()?)?;
        let is_listed = matches!(self.constants[position].scaling, Scaling::Listed(_));
        let can_follow = is_listed && bias.ty().uniform().is_some() && !bias.is_output();
        (can_follow && bias.users().all(|user| input_scale(user) == Some(scale)))
            .then_some(Bias { position, input_scale: scale })
    }
}

/// A bias that an operator adds to the products of a filter.
#[derive(Clone, Copy)]
struct Sum<'a> {
    operator: Operator<'a>,
    bias: Tensor<'a>,
    filter: Tensor<'a>,
}

impl Sum<'_> {
    /// The scale of what the filter is multiplied by.
    fn input_scale(self) -> Option<f32> {
        if self.operator.input_named("filter").is_some() {
            return scale(self.operator.input_named("input")?);
        }
        // In a recurrent op that value may have no tensor. Its scale is then the ratio of the
        // present scales of the bias and the filter.
        Some(scale(self.bias)? / scale(self.filter)?)
    }
}

fn sums(operator: Operator<'_>) -> impl Iterator<Item = Sum<'_>> + Clone {
    let operands = operator.operation().def().map_or(&[][..], |def| def.biases);
    operands.iter().filter_map(move |operand| {
        let filter = operand.weights.iter().find_map(|name| operator.input_named(name))?;
        Some(Sum { operator, bias: operator.input_named(operand.name)?, filter })
    })
}

fn scale(tensor: Tensor<'_>) -> Option<f32> {
    let (scale, _) = tensor.ty().quantization().next()?;
    // A type shows a scale of zero as the smallest float.
    (scale > f32::MIN_POSITIVE).then_some(scale)
}

fn is_float(tensor: Tensor<'_>) -> bool {
    tensor.ty().storage().is_some_and(TensorType::is_float)
}

/// Whether `user` works with any scales on its inputs. A builtin op with a float result does, since
/// it has to dequantize by whatever scales they have.
fn takes_any_scale(user: Operator<'_>) -> bool {
    let Some(def) = user.operation().def().filter(|def| def.role == OpRole::Builtin) else {
        return false;
    };
    def.takes_any_scale || def.calls.is_empty() && user.output(0).is_some_and(is_float)
}
