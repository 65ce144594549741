//! Finds the loops that fill a list, which is how TensorFlow converts most recurrent layers.
//!
//! To write item `i`, such a loop joins `list[..i]`, the item and `list[i + 1..]`. The sizes of the
//! two slices change with `i`, but together the three operators are one update of a fixed size.

use crate::model::options::{ActivationFunctionType, AddOptions, ConcatenationOptions};
use crate::model::schema::Field;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::{OperatorCode, StoredModel, StoredOperator};
use crate::ops::infer::Inference;
use crate::ops::{Ints, Tensors};

/// A `CONCATENATION` that writes an item, and the inputs of the `DYNAMIC_UPDATE_SLICE` that does
/// the same.
pub struct ItemWrite {
    subgraph: usize,
    position: usize,
    inputs: [i32; 3],
}

pub fn find_writes(model: &StoredModel, inference: &Inference<'_>) -> Vec<ItemWrite> {
    let mut writes = Vec::new();
    // Subgraph 0 is never the body of a loop.
    for (subgraph, graph) in model.subgraphs.iter().enumerate().skip(1) {
        let mut producers = vec![None; graph.tensors.len()];
        for operator in &graph.operators {
            let outputs = operator.outputs.iter().filter_map(|&index| usize::try_from(index).ok());
            outputs.for_each(|output| producers[output] = Some(operator));
        }
        let body = Body { model, producers, tensors: inference.tensors(subgraph) };
        writes.extend(graph.operators.iter().enumerate().filter_map(|(position, operator)| {
            Some(ItemWrite { subgraph, position, inputs: body.update_inputs(operator)? })
        }));
    }
    writes
}

/// Turns each write into a `DYNAMIC_UPDATE_SLICE`. The slices stay, but nothing reads them.
pub fn replace_writes(model: &mut StoredModel, writes: &[ItemWrite]) {
    let opcode_index = model.operator_codes.len() as u32;
    let code = OperatorCode { builtin: DYNAMIC_UPDATE_SLICE, version: 1, ..Default::default() };
    model.operator_codes.push(code);
    for write in writes {
        let operator = &mut model.subgraphs[write.subgraph].operators[write.position];
        operator.opcode_index = opcode_index;
        operator.inputs = write.inputs[..].into();
        operator.options = Field::Absent;
    }
}

struct Body<'a> {
    model: &'a StoredModel,
    /// For each tensor, the operator that writes it.
    producers: Vec<Option<&'a StoredOperator>>,
    tensors: &'a dyn Tensors,
}

impl<'a> Body<'a> {
    /// If `join` writes an item, gives the list, the item and the position to write it at.
    fn update_inputs(&self, join: &StoredOperator) -> Option<[i32; 3]> {
        let [head, item, tail] = self.inputs(join, CONCATENATION)?;
        let [list, head_begin, head_size] = self.inputs(self.producer(head)?, SLICE)?;
        let [tail_list, tail_begin, tail_size] = self.inputs(self.producer(tail)?, SLICE)?;
        let is_write = list == tail_list
            && join.options_as::<ConcatenationOptions>().axis == 0
            && join.options_as::<ConcatenationOptions>().fused_activation_function
                == ActivationFunctionType::None
            && self.tensors.inferred(item)?.shape?.first() == Some(&1)
            && self.holds(head_begin, 0, 0)
            && self.holds(head_size, 1, -1)
            && self.holds(tail_begin, 1, 0)
            && self.holds(tail_size, 0, -1)
            && self.is_one_more(self.first_element(tail_begin)?, self.first_element(head_size)?);
        // `head_size` is `[i, -1, ..]`. An update clamps each start of -1 to 0, so this tensor also
        // serves as the position `[i, 0, ..]`.
        is_write.then_some([list, item, head_size])
    }

    fn producer(&self, tensor: i32) -> Option<&'a StoredOperator> {
        *self.producers.get(usize::try_from(tensor).ok()?)?
    }

    /// The inputs of an operator, if it has this code and `N` of them.
    fn inputs<const N: usize>(&self, operator: &StoredOperator, builtin: i32) -> Option<[i32; N]> {
        let is_wanted = self.model.code(operator).builtin == builtin;
        if is_wanted { operator.inputs[..].try_into().ok() } else { None }
    }

    fn elements(&self, tensor: i32) -> Option<Ints> {
        let computed = self.tensors.inferred(tensor).and_then(|known| known.values);
        computed.map(Ints::from).or_else(|| self.tensors.operand(tensor)?.small_integers())
    }

    /// Whether all elements but the first `skipped` are known to be `number`.
    fn holds(&self, tensor: i32, skipped: usize, number: i64) -> bool {
        let elements = self.elements(tensor);
        elements.is_some_and(|all| all.iter().skip(skipped).all(|element| element.is(number)))
    }

    /// For a list that is built as `CONCATENATION([scalar], rest)`, the tensor of that scalar.
    fn first_element(&self, list: i32) -> Option<i32> {
        let [first, _] = self.inputs(self.producer(list)?, CONCATENATION)?;
        let wrapper = self.producer(first)?;
        let [scalar, _] =
            self.inputs(wrapper, RESHAPE).or_else(|| self.inputs(wrapper, EXPAND_DIMS))?;
        self.tensors.inferred(scalar)?.shape?.is_empty().then_some(scalar)
    }

    /// Whether the tensor `sum` is computed as `index + 1`.
    fn is_one_more(&self, sum: i32, index: i32) -> bool {
        let Some(add) = self.producer(sum) else { return false };
        let Some([left, right]) = self.inputs(add, ADD) else { return false };
        add.options_as::<AddOptions>().fused_activation_function == ActivationFunctionType::None
            && (left == index && self.holds(right, 0, 1)
                || right == index && self.holds(left, 0, 1))
    }
}
