//! Chooses the subgraph to run, and describes its inputs and outputs.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::port::Port;
use crate::base::{Context, Result, invalid, typo};
use crate::eval::{Evaluator, Session, Value};
use crate::file::metadata::{self, Card, SideSlots};
use crate::model::schema::Table;
use crate::model::{SignatureDef, StoredModel, Subgraph, TensorMap, TensorType, keys};
use crate::ops::Runtime;

/// A subgraph that is ready to run.
pub struct Entry<'m> {
    pub model: &'m StoredModel,
    /// The index of the subgraph.
    pub index: usize,
    pub signature: Option<&'m SignatureDef>,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    pub evaluator: Evaluator<'m>,
    /// The name that errors give the model.
    file: Option<&'m Path>,
}

impl<'m> Entry<'m> {
    /// The subgraph of the signature `key`, or else the main one.
    pub fn new(model: &'m StoredModel, key: Option<&[u8]>, runtime: Runtime) -> Result<Self> {
        let signature = match key {
            Some(key) => Some(signature(model, key)?),
            None => model.signatures.iter().find(|signature| signature.subgraph == 0),
        };
        let index = signature.map_or(0, |signature| signature.subgraph as usize);
        let subgraph = (model.subgraphs.get(index))
            .ok_or_else(|| invalid!("there is no subgraph {index} to run"))?;
        let evaluator = Evaluator::new(model, index, runtime)?;

        let (input_names, output_names) =
            signature.map_or((&[][..], &[][..]), |named| (&named.inputs, &named.outputs));
        let mut inputs = ports(subgraph, &subgraph.inputs, input_names)?;
        let outputs = ports(subgraph, &subgraph.outputs, output_names)?;
        let described = descriptions(model, index, &metadata::INPUTS);
        for (input, description) in inputs.iter_mut().zip(&described) {
            input.normalization = metadata::normalization(description);
        }
        if runtime == Runtime::Micro {
            // TFLite Micro cannot resize a tensor.
            inputs.iter_mut().for_each(|input| input.is_dynamic.fill(false));
        }
        Ok(Self { model, index, signature, inputs, outputs, evaluator, file: None })
    }

    #[must_use]
    pub fn in_file(self, file: Option<&'m Path>) -> Self {
        Self { file, ..self }
    }

    pub fn subgraph(&self) -> &'m Subgraph {
        &self.model.subgraphs[self.index]
    }

    /// What the model's metadata says of each output.
    pub fn output_descriptions(&self) -> Vec<Table> {
        descriptions(self.model, self.index, &metadata::OUTPUTS)
    }

    /// The tensors that operators write, in order, each after the position of its operator.
    pub fn written(&self) -> impl Iterator<Item = (usize, usize)> {
        let operators = self.subgraph().operators.iter().enumerate();
        operators.flat_map(|(position, operator)| {
            let tensors = operator.outputs.iter().filter_map(|&index| usize::try_from(index).ok());
            tensors.map(move |tensor| (position, tensor))
        })
    }

    /// Whether a tensor holds numbers or strings, unlike the handle of a variable.
    pub fn has_elements(&self, tensor: usize) -> bool {
        !matches!(self.subgraph().tensors[tensor].ty, TensorType::Resource | TensorType::Variant)
    }

    /// [`Session::run`], with the name of the model in its error.
    pub fn run(
        &self,
        session: &mut Session<'_>,
        inputs: Vec<Value>,
        watch: &mut dyn FnMut(usize, &Value),
    ) -> Result<Vec<Value>> {
        self.blame(session.run(inputs, watch))
    }

    /// Adds the name of the model's file to an error.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        match self.file {
            Some(file) => result.in_file(file),
            None => result,
        }
    }
}

fn signature<'m>(model: &'m StoredModel, key: &[u8]) -> Result<&'m SignatureDef> {
    model.signatures.iter().find(|signature| signature.key == key).ok_or_else(|| {
        let key = String::from_utf8_lossy(key);
        let hint = typo::nearest(&key, model.signatures.iter().map(|signature| &signature.key));
        invalid!("there is no signature \"{key}\"{hint}")
    })
}

/// The inputs or the outputs, each under the name that the signature gives it, if any.
fn ports(subgraph: &Subgraph, indices: &[i32], names: &[TensorMap]) -> Result<Vec<Port>> {
    // A tensor that is listed twice has a name for each place.
    let mut unused = FxHashMap::<_, Vec<_>>::default();
    for named in names.iter().rev().filter(|named| !named.name.is_empty()) {
        unused.entry(named.tensor as usize).or_default().push(&named.name);
    }
    let port = |&index: &i32| {
        let index = usize::try_from(index).ok().filter(|&index| index < subgraph.tensors.len());
        let index = index.ok_or_else(|| invalid!("an input or an output is no tensor"))?;
        let mut port = Port::of(subgraph, index);
        if let Some(name) = unused.get_mut(&index).and_then(Vec::pop) {
            port.name = name.abridged_tensor_name();
        }
        Ok(port)
    };
    indices.iter().map(port).collect()
}

/// Metadata that cannot be read says nothing here. `check` reports it.
fn descriptions(model: &StoredModel, subgraph: usize, side: &SideSlots) -> Vec<Table> {
    let card = model.metadata(keys::MODEL_CARD).and_then(|data| Card::decode(data).ok());
    let described = card.as_ref().and_then(|card| card.subgraphs().get(subgraph));
    described.map(|described| described.tables(side.tensors).to_vec()).unwrap_or_default()
}
