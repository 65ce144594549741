//! One operator as a model of its own, whose tensors have the shapes of the current run.
//!
//! The rules in `ops`, the StableHLO rules and the kernels all read a model. With an excerpt, none
//! of them needs to know that shapes can change.

use crate::base::{Payload, Result, unsupported};
use crate::eval::value::{Shape, Value};
use crate::model::schema::Field;
use crate::model::{Buffer, StoredModel, StoredOperator, StoredTensor, Subgraph, TensorType};
use crate::ops::{self, OpDef, StoredTensors};

/// How an input of the operator gets into the excerpt.
pub enum Passed<'v> {
    LeftOut,
    /// As the constant that the file holds.
    AsStored,
    /// As a constant with these elements.
    AsConstant(&'v Value),
    /// As an input of the excerpt, with the type and the shape of this value.
    AsInput(&'v Value),
}

/// Its subgraph gives the operator's outputs, and then the new elements of its variables.
pub struct Excerpt {
    pub model: StoredModel,
    /// The positions of the operator's inputs that the subgraph takes.
    pub inputs: Vec<usize>,
    /// Those among them that are variables.
    pub variables: Vec<usize>,
}

impl Excerpt {
    pub fn new(
        source: &StoredModel,
        subgraph: &Subgraph,
        operator: &StoredOperator,
        passed: &[Passed<'_>],
    ) -> Self {
        let buffers = vec![Buffer::default()];
        let mut copier = Copier { source, model: StoredModel { buffers, ..Default::default() } };
        let (mut own, mut operator) = (Subgraph::default(), copier.operator(operator));
        let (mut inputs, mut variables, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        for (position, (index, passed)) in operator.inputs.iter_mut().zip(passed).enumerate() {
            *index = copier.add_tensor(subgraph, *index, &mut own);
            let Some(tensor) = own.tensors.get_mut(*index as usize) else { continue };
            match passed {
                Passed::LeftOut | Passed::AsStored => {}
                Passed::AsConstant(value) => {
                    describe(tensor, value.ty(), value.shape());
                    (tensor.buffer, tensor.is_variable) =
                        (copier.buffer(packed(value, tensor.ty)), false);
                }
                Passed::AsInput(value) => {
                    describe(tensor, value.ty(), value.shape());
                    inputs.push(position);
                    own.inputs.push(*index);
                    if tensor.is_variable {
                        variables.push(position);
                        kept.push(*index);
                    }
                }
            }
        }
        let intermediates =
            operator.extras.as_mut().and_then(|extras| extras.intermediates.as_mut());
        for index in operator.outputs.iter_mut().chain(intermediates.into_iter().flatten()) {
            *index = copier.add_tensor(subgraph, *index, &mut own);
        }
        own.outputs = operator.outputs.iter().copied().chain(kept).collect();
        own.operators.push(operator);
        copier.model.subgraphs.push(own);
        Self { model: copier.model, inputs, variables }
    }

    pub fn operator(&self) -> &StoredOperator {
        &self.model.subgraphs[0].operators[0]
    }

    pub fn tensors(&self) -> StoredTensors<'_> {
        StoredTensors { subgraph: &self.model.subgraphs[0], buffers: &self.model.buffers }
    }

    pub fn outputs(&self) -> impl Iterator<Item = &StoredTensor> {
        self.operator().outputs.iter().filter_map(|&index| self.model.subgraphs[0].tensor(index))
    }

    pub fn describe_outputs(&mut self, outputs: impl Iterator<Item = (TensorType, Shape)>) {
        let Subgraph { tensors, operators, .. } = &mut self.model.subgraphs[0];
        for (&index, (ty, shape)) in operators[0].outputs.iter().zip(outputs) {
            if let Some(tensor) = tensors.get_mut(index as usize) {
                describe(tensor, ty, &shape);
                tensor.is_variable = false;
            }
        }
    }

    /// Adds the subgraph by which a reduction, a scatter or a sort combines its elements.
    pub fn add_region(&mut self, source: &StoredModel, def: &OpDef) -> Result<()> {
        let ([call], &[index]) = (def.calls, &ops::callees(&self.operator().options)[..]) else {
            return Ok(());
        };
        let runs_nothing = |region: &&Subgraph| {
            region.operators.iter().all(|operator| ops::callees(&operator.options).is_empty())
        };
        let region = source.subgraphs.get(index as usize).filter(runs_nothing).cloned();
        let mut region =
            region.ok_or_else(|| unsupported!("its subgraph is no function of its elements"))?;
        let mut copier = Copier { source, model: std::mem::take(&mut self.model) };
        region.tensors.iter_mut().for_each(|tensor| *tensor = copier.tensor(tensor));
        region.operators.iter_mut().for_each(|operator| *operator = copier.operator(operator));
        self.model = copier.model;
        self.model.subgraphs.push(region);
        if let Field::Table(options) = &mut self.model.subgraphs[0].operators[0].options {
            options.set(call.0, 1);
        }
        Ok(())
    }
}

/// Gives a tensor a type and a shape, and takes away its stored elements.
fn describe(tensor: &mut StoredTensor, ty: TensorType, shape: &[usize]) {
    if tensor.ty.unpacked() != ty {
        tensor.ty = ty;
    }
    tensor.shape = shape.iter().map(|&size| size as i32).collect();
    tensor.shape_signature = Default::default();
    (tensor.has_rank, tensor.buffer, tensor.extras) = (true, 0, None);
}

/// The elements as a file stores them in the type `ty`.
fn packed(value: &Value, ty: TensorType) -> Payload {
    match ty.bits() {
        Some(bits @ ..8) => value.to_payload().pack(bits),
        _ => value.to_payload(),
    }
}

/// Copies parts of `source`, and adds the buffers and op codes that they refer to to `model`.
struct Copier<'m> {
    source: &'m StoredModel,
    model: StoredModel,
}

impl Copier<'_> {
    fn buffer(&mut self, data: Payload) -> u32 {
        self.model.buffers.push(Buffer { data, appended: false });
        self.model.buffers.len() as u32 - 1
    }

    fn tensor(&mut self, tensor: &StoredTensor) -> StoredTensor {
        let buffer = match tensor.buffer {
            0 => 0,
            _ => self.buffer(self.source.data(tensor).clone()),
        };
        StoredTensor { buffer, ..tensor.clone() }
    }

    fn operator(&mut self, operator: &StoredOperator) -> StoredOperator {
        let opcode_index = self.model.operator_codes.len() as u32;
        self.model.operator_codes.push(self.source.code(operator).clone());
        StoredOperator { opcode_index, ..operator.clone() }
    }

    /// Adds a tensor of `from` to `to`, after those that hold its scales, and gives its new index.
    fn add_tensor(&mut self, from: &Subgraph, index: i32, to: &mut Subgraph) -> i32 {
        let Some(tensor) = from.tensor(index) else { return -1 };
        let mut tensor = self.tensor(tensor);
        tensor.renumber_parameter_tensors(|index| {
            let Some(parameters) = from.tensor(index) else { return -1 };
            to.tensors.push(self.tensor(parameters));
            to.tensors.len() as i32 - 1
        });
        to.tensors.push(tensor);
        to.tensors.len() as i32 - 1
    }
}
