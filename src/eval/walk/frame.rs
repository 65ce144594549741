//! The tensors that are live in one run of a subgraph.

use super::constants;
use super::plan::{Plan, SubgraphPlan};
use crate::base::Result;
use crate::eval::kernel::Inputs;
use crate::eval::value::Value;
use crate::ops::Runtime;

pub struct Frame<'p> {
    plan: &'p Plan<'p>,
    pub graph: &'p SubgraphPlan<'p>,
    values: Vec<Option<Value>>,
    /// The size of all its values.
    pub bytes: usize,
}

impl<'p> Frame<'p> {
    pub fn new(plan: &'p Plan<'p>, graph: &'p SubgraphPlan<'p>) -> Self {
        Self { plan, graph, values: vec![None; graph.origins.len()], bytes: 0 }
    }

    pub fn get(&self, tensor: usize) -> Result<Value> {
        match &self.values[tensor] {
            Some(value) => Ok(value.clone()),
            None => self.plan.constant(self.graph, tensor),
        }
    }

    pub fn get_all(&self, indices: &[i32]) -> Result<Inputs> {
        let get =
            |&index: &i32| usize::try_from(index).ok().map(|tensor| self.get(tensor)).transpose();
        indices.iter().map(get).collect::<Result<_>>().map(Inputs)
    }

    pub fn set(&mut self, tensor: usize, value: Value) -> &Value {
        let value = self.as_kept(tensor, value);
        self.release(&[tensor]);
        self.bytes += value.bytes();
        self.values[tensor].insert(value)
    }

    /// A value as the runtime has it in a tensor. TFLite Micro never changes a stored shape.
    pub fn as_kept(&self, tensor: usize, value: Value) -> Value {
        if self.plan.runtime != Runtime::Micro {
            return value;
        }
        let stored = &self.graph.subgraph.tensors[tensor];
        match constants::stored_shape(stored) {
            Ok(shape) if stored.element_count() == Some(value.count() as u64) => {
                value.reshaped(&shape)
            }
            _ => value,
        }
    }

    pub fn release(&mut self, tensors: &[usize]) {
        for &tensor in tensors {
            self.bytes -= self.values[tensor].take().map_or(0, |value| value.bytes());
        }
    }
}
