//! A module as tables that can be run and judged, with the way back from their indices.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::base::Result;
use crate::convert::export::{ExportOptions, export_with_origins};
use crate::eval::Value;
use crate::ir::{Module, OpId, Operator, ValueId};
use crate::model::schema::tflite::BuiltinOperator::VAR_HANDLE;
use crate::model::{StoredModel, StoredOperator, StoredTensor, TensorType};
use crate::report::analysis::Graph;

/// The position of a function, and a handle in it. Both hold for a clone of the module too.
pub type OpAt = (usize, OpId);
pub type TensorAt = (usize, ValueId);

/// Every operator in the order in which they run, with the position of its function.
pub fn operators(module: &Module) -> impl Iterator<Item = (OpAt, Operator<'_>)> {
    let functions = module.functions.iter().enumerate();
    functions.flat_map(|(at, function)| function.operators().map(move |op| ((at, op.id()), op)))
}

#[derive(Clone)]
pub struct Snapshot {
    pub tables: StoredModel,
    /// By subgraph, and then by the index in it.
    operators: Vec<Vec<Option<OpAt>>>,
    tensors: Vec<Vec<Option<TensorAt>>>,
}

impl Snapshot {
    pub fn of(module: &Module) -> Result<Self> {
        let (tables, _warnings, origins) = export_with_origins(module, &ExportOptions::default())?;
        let (mut operators, mut tensors) = (Vec::new(), Vec::new());
        for origin in origins {
            let (at, function) = (origin.function, &module.functions[origin.function]);
            let operator = |&op| Some((at, function.operator(op)?.id()));
            let tensor = |&value: &Option<_>| Some((at, function.tensor(value?)?.id()));
            operators.push(origin.operators.iter().map(operator).collect());
            tensors.push(origin.tensors.iter().map(tensor).collect());
        }
        Ok(Self { tables, operators, tensors })
    }

    /// Without what the main subgraph does after the last of `wanted`, unless that may leave state.
    pub fn up_to(mut self, wanted: &FxHashSet<OpAt>) -> Self {
        let last =
            self.operators[0].iter().rposition(|at| at.is_some_and(|at| wanted.contains(&at)));
        let has_variables = self.tables.operator_codes.iter().any(|it| it.builtin == VAR_HANDLE);
        if let Some(last) = last.filter(|_| !has_variables && self.tables.subgraphs.len() == 1) {
            self.tables.subgraphs[0].operators.truncate(last + 1);
            self.tables.subgraphs[0].outputs.clear();
        }
        self
    }

    pub fn tensor_at(&self, subgraph: usize, tensor: usize) -> Option<TensorAt> {
        *self.tensors.get(subgraph)?.get(tensor)?
    }

    pub fn operators(&self) -> impl Iterator<Item = (OpAt, Graph<'_>, &StoredOperator)> {
        Graph::all(&self.tables).zip(&self.operators).flat_map(|(graph, origins)| {
            let operators = origins.iter().zip(&graph.subgraph.operators);
            operators.filter_map(move |(&at, operator)| Some((at?, graph, operator)))
        })
    }
}

/// The real numbers of a value of floats, or of integers with one scale.
pub fn reals<'v>(tensor: &StoredTensor, value: &'v Value) -> Option<Cow<'v, [f32]>> {
    fn widened<T: bytemuck::Pod + Into<f32>>(value: &Value, scale: f32, zero: f32) -> Vec<f32> {
        value.words::<T>().iter().map(|&integer| (integer.into() - zero) * scale).collect()
    }
    if value.ty() == TensorType::F32 {
        return Some(value.words().into());
    }
    let parameters = tensor.quantization.as_ref()?;
    let (scale, zero) = (parameters.scale.first()?.0, *parameters.zero_point.first()? as f32);
    match value.ty() {
        TensorType::I8 => Some(widened::<i8>(value, scale, zero).into()),
        TensorType::I16 => Some(widened::<i16>(value, scale, zero).into()),
        _ => None,
    }
}
