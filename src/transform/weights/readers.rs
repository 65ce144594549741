//! What the operators that read a quantized constant demand of its scales.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::constant::{Constant, Scaling, gives_floats};
use super::scales::Steps;
use crate::base::Result;
use crate::ir::{Module, OpId, Operator, Tensor, ValueId};
use crate::model::TensorType;
use crate::model::constant::Packing;
use crate::ops;

/// A quantized bias, whose scales are those of its filter times that of the input.
pub struct Bias {
    /// Its position in the list of constants.
    pub position: usize,
    pub input_scale: f32,
    /// The operands where it is added to products of that filter and such an input.
    pub operands: BTreeSet<(OpId, usize)>,
    /// Whether it is read elsewhere too, and so has to be copied before its scales change.
    pub is_shared: bool,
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
            Scaling::Blockwise(affine, ..) if !affine.is_symmetric() => {
                return bound("its blocks have zero points");
            }
            Scaling::Blockwise(..) => {}
            Scaling::Listed(_) if tensor.ty().uniform().is_some() => {}
            _ => return bound("they are not listed in the usual way"),
        }

        let mut groups = BTreeMap::new();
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
            for sum in quantized.into_iter().filter(|sum| sum.filter == tensor) {
                let found = self.position(listed.function, sum.bias).zip(sum.input_scale());
                let (Some((position, scale)), Scaling::Listed(_)) = (found, &constant.scaling)
                else {
                    return bound("the scales of its bias cannot follow");
                };
                let group = groups.entry((position, scale.to_bits()));
                group.or_insert((sum.bias, BTreeSet::new())).1.insert((user.id(), sum.slot));
            }
        }
        let biases = groups.into_iter().map(|((position, scale), (bias, operands))| Bias {
            position,
            input_scale: f32::from_bits(scale),
            is_shared: is_read_besides(bias, &operands),
            operands,
        });
        Freedom::Free(biases.collect())
    }

    /// The position of a bias, if it is a constant that can take other scales.
    fn position(&self, function: usize, bias: Tensor<'_>) -> Option<usize> {
        let position = *self.positions.get(&(function, bias.id()))?;
        let Constant { scaling, packing, .. } = &self.constants[position];
        let is_plain = matches!(packing, Packing::Dense | Packing::Palette);
        (is_plain && matches!(scaling, Scaling::Listed(_)) && bias.ty().uniform().is_some())
            .then_some(position)
    }
}

fn is_read_besides(tensor: Tensor<'_>, operands: &BTreeSet<(OpId, usize)>) -> bool {
    let reads_besides = |user: Operator<'_>| {
        let mut inputs = user.inputs().enumerate();
        inputs.any(|(slot, input)| input == Some(tensor) && !operands.contains(&(user.id(), slot)))
    };
    tensor.is_output() || tensor.users().any(reads_besides)
}

/// The integers that the kernels can take for a constant.
pub fn steps(module: &Module, constant: &Constant) -> Result<Steps> {
    /// SVDF adds up products of these and its 16-bit state in 32 bits.
    const MOST_TIME_WEIGHT: i64 = 512;
    let (old, function) = (constant.array()?, &module.functions[constant.listed.function]);
    let (lowest, highest) = constant.tensor.ty.range();
    let tensor = constant.listed.values.first().and_then(|&value| function.tensor(value));
    let is_time_weights = |tensor: Tensor<'_>| {
        tensor.users().any(|user| user.input_named("time_weights") == Some(tensor))
    };
    let (least, most) = match constant.tensor.ty {
        TensorType::U8 if old.ty() == TensorType::I8 => (-127, 127),
        // The type of a filter leaves the lowest integer out, as its kernels expect.
        TensorType::I8 | TensorType::U8 => {
            tensor.and_then(|tensor| tensor.ty().uniform()).map_or((lowest, highest), |ty| ty.range)
        }
        TensorType::I16 if tensor.is_some_and(is_time_weights) => {
            (-MOST_TIME_WEIGHT, MOST_TIME_WEIGHT)
        }
        _ => return Ok(Steps { usual: lowest..=highest, allowed: lowest..=highest }),
    };
    let used = old.integers().fold((least, most), |(low, high), n| (low.min(n), high.max(n)));
    Ok(Steps { usual: least..=most, allowed: used.0..=used.1 })
}

/// A bias that an operator adds to the products of a filter.
#[derive(Clone, Copy)]
struct Sum<'a> {
    operator: Operator<'a>,
    bias: Tensor<'a>,
    /// The position of the bias among the operator's inputs.
    slot: usize,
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
    let def = operator.operation().def();
    def.map_or(&[][..], |def| def.biases).iter().filter_map(move |operand| {
        let filter = operand.weights.iter().find_map(|name| operator.input_named(name))?;
        let slot = def?.operands.position(operand.name)?;
        Some(Sum { operator, bias: operator.input(slot)?, slot, filter })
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

/// Whether `user` works with any scales on its inputs.
fn takes_any_scale(user: Operator<'_>) -> bool {
    user.operation().def().is_some_and(|def| def.scaling == ops::Scaling::Any) || gives_floats(user)
}
